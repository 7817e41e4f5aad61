/* The pattern LP of Gilmore and Gomory.
 *
 * A pattern is one way to make a stick. Could the pile be used up if patterns might be taken in
 * fractions, such as half a stick of 5 + 1? If not, whole sticks cannot do it either. If so, whole
 * sticks nearly always can, and the patterns with large amounts are a good guess at how.
 *
 * Floating point only proposes here: prices, for prices.h to check, and sticks, for the search to
 * try. A rounding error can cost time, and never changes an answer. */
#ifndef DFS_STICKS_LP_H
#define DFS_STICKS_LP_H

#include "dfs/sticks/prices.h"

/* A plan lists the kinds of the pieces of some whole sticks, stick after stick, and then this. */
#define END_OF_PLAN UINT32_MAX

typedef struct Lp Lp;

/* Whether its tables would be of a sensible size. */
bool lp_is_affordable(const Pile *pile, uint32_t stick_length);

/* For this pile, whatever is left of it. NULL if memory ran out. */
Lp *lp_new(const Pile *pile, uint32_t stick_length, Memory *memory);
void lp_free(Lp *lp, Memory *memory);

/* True only if the pile cannot be made into sticks. */
bool lp_refutes(Lp *lp, const Pile *pile, uint32_t stick_count, Search *search);

/* The same, but far cheaper: it only tries prices that have refuted earlier piles. */
bool lp_refutes_again(Lp *lp, const Pile *pile, uint32_t stick_count, Search *search);

/* Rounds what lp_refutes() has just found, if it was false. `plan` has room for all the pieces and
 * one more; the pile has the pieces for whatever is written there. */
void lp_plan(Lp *lp, uint32_t *plan);

#endif
