/* Exact cover as a problem in its own right. An instance is a Matrix with names.
 *
 * Witness: the numbers are the chosen options (from 0), in any order, a repeatable one as often as
 * it is used. `value` is their total cost.
 * Move: `place` is an option. */
#ifndef PROBLEMS_COVER_H
#define PROBLEMS_COVER_H

#include "core/matrix.h"
#include "problems/picture.h"

extern const struct Problem cover_problem;
extern const struct Judges cover_judges;
extern const struct Families cover_families;

bool cover_check(const void *instance, const Witness *witness, Error *error);

Drawer cover_draw;
MoveLister cover_list_moves;

/* Adds an option in Knuth's format, without a line end. An item without a name shows its number. */
void cover_write_option(const Matrix *matrix, uint32_t option, Buffer *out);

#endif
