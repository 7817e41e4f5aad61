/* The pattern LP of Gilmore and Gomory.
 *
 * A pattern is one way to make a stick. Could the stock be used up if patterns might be taken in
 * fractions, such as half a stick of 5 + 1? If not, whole sticks cannot do it either. If so, whole
 * sticks nearly always can, and the patterns with large amounts are a good guess at how.
 *
 * Floating point only proposes here: prices, for prices.h to check, and sticks, for the search to
 * try. A rounding error can cost time, and never changes an answer. */
#ifndef DFS_STICKS_LP_H
#define DFS_STICKS_LP_H

#include "dfs/sticks/prices.h"

/* Amounts that differ by less than this are taken to be equal. */
#define TINY 1e-7

/* The basis has a slot for each row of the market. */
typedef struct Lp {
    Market market;
    Pattern *patterns; /* by slot; one with no lots stands for the loose pieces of that row */
    double *amounts;   /* by slot */
    double *inverse;   /* of the basis; [row][slot] */
    double *prices;    /* by row: the dual solution */
    double *displaced; /* by slot: how much of it one entering stick replaces */
    Lot *lots;         /* room for the patterns */
} Lp;

/* False if memory ran out. */
bool lp_open(Lp *lp, const Stock *stock, Search *search);
void lp_close(Lp *lp);

/* True only if the stock cannot be made into sticks. Otherwise the patterns and their amounts are
 * as near to a solution as it came. */
bool lp_refutes(Lp *lp);

#endif
