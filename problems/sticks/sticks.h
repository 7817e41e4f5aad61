/* Sticks of one length were cut into pieces. How short can they have been?
 *
 * Witness: `value` is the length, and numbers[i] the stick (from 0) that piece i belongs to.
 * Move: `place` is a stick (from 0), and `value` the length of a piece added to it. */
#ifndef PROBLEMS_STICKS_H
#define PROBLEMS_STICKS_H

#include "problems/picture.h"

/* The statement's ranges, and what is accepted. The sum of the pieces fits in 30 bits. */
enum { STICKS_LEGAL_PIECES = 64, STICKS_LEGAL_LENGTH = 50 };
enum { STICKS_MAX_PIECES = 5000, STICKS_MAX_LENGTH = 100000 };

typedef struct Sticks {
    uint32_t count;   /* 0 where a judge drops them all, and then there is no solution */
    uint32_t *pieces; /* each at least 1, in the input's order */
} Sticks;

extern const struct Problem sticks_problem;
extern const struct Judges sticks_judges;
extern const struct Families sticks_families;

bool sticks_check(const void *instance, const Witness *witness, Error *error);

Drawer sticks_draw;
MoveLister sticks_list_moves;

#endif
