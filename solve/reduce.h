/* An instance as the text of the matrix that `dlx` would search. */
#ifndef SOLVE_REDUCE_H
#define SOLVE_REDUCE_H

#include "solve/settings.h"

/* In the settings' format, encoding and candidate. Part of a matrix would be another problem, so
 * unless it returns true, `out` is of no use. `stop` then tells a limit from a bad setting. */
bool write_reduction(const ProblemEntry *entry, const void *instance, const SolveSettings *settings,
                     Limits limits, Buffer *out, Stop *stop, Error *error);

#endif
