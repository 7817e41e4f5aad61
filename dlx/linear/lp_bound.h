/* The rule `lp-bound`. If not even fractions of options can meet the needs, whole ones cannot; and
 * whole ones cost at least what the cheapest fractions do. */
#ifndef DLX_LINEAR_LP_BOUND_H
#define DLX_LINEAR_LP_BOUND_H

#include "dlx/weighted/residual.h"

typedef struct LpBound LpBound;

typedef struct LpAnswer {
    uint64_t least_cost; /* of the rest of a solution, proved; UINT64_MAX if there is none */
    uint32_t favourite;  /* a live option that is worth trying first, or NO_OPTION */
} LpAnswer;

/* NULL if it does not fit. */
LpBound *lp_bound_new(const Matrix *matrix, Progress *progress, bool by_cost);
void lp_bound_free(LpBound *bound, Memory *memory);

/* For a residual whose `live` are just its live options. Gives up when the search's work reaches
 * `until`, and the next call goes on from there. */
LpAnswer lp_bound_solve(LpBound *bound, const Residual *residual, uint64_t until);

/* After that, removes the options whose reduced costs put them in no solution worth having. */
void lp_bound_filter(const LpBound *bound, Residual *residual);

/* Whether its solution spreads the weight thinly over many options. It is then far from any whole
 * one, as in a tiling, and to solve it anew at each guess would cost more than it saves. */
bool lp_bound_is_diffuse(const LpBound *bound);

#endif
