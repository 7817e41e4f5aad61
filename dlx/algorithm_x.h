/* `algorithm-x`: Dancing Links as Knuth published it. It takes the engine's kind of job, so that a
 * reduction serves both, but it runs none of the engine's code. */
#ifndef DLX_ALGORITHM_X_H
#define DLX_ALGORITHM_X_H

#include "dlx/dlx.h"

enum { ALGORITHM_X_FEWEST_OPTIONS, ALGORITHM_X_RULE_COUNT };
extern const Rule algorithm_x_rules[ALGORITHM_X_RULE_COUNT];

/* Secondary items and colours, but no multiplicities, weights or costs. */
static inline bool algorithm_x_takes(const Matrix *matrix)
{
    return (matrix->features & ~(uint32_t)FEATURE_COLOURS) == 0;
}

/* Passes every solution to job->decode, or under GOAL_BEST the first. */
DlxOutcome algorithm_x(const DlxJob *job, Search *search);

#endif
