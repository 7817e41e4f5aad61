/* A lower bound on costs, by Lagrangian relaxation. In units of 2^-shift, any solution costs at
 * least `lower_bound` plus the reduced costs of its options.
 *
 * Give each item any price, its multiplier, and let an option's reduced cost be its cost less the
 * prices of its items. A solution's cost is then its options' reduced costs plus each item's price
 * times its uses, and the item's bounds say how little that can be. Good prices are sought in
 * floating point; whatever they are, the bound is worked out in exact integers.
 *
 * For example, let (a), (b) and (a b) cost 3, 4 and 6, and price a at 2 and b at 4. Every solution
 * costs 6 plus its reduced costs, which are 1, 0 and 0. So once (a b) is found, none can be
 * cheaper. */
#ifndef DFS_COVER_BOUNDS_LAGRANGIAN_BOUND_H
#define DFS_COVER_BOUNDS_LAGRANGIAN_BOUND_H

#include "dfs/cover/job.h"

typedef struct CostBound {
    uint32_t shift;
    int64_t lower_bound;
    int64_t *reduced_cost; /* by option; never negative */

    uint64_t cutoff; /* a solution is wanted only if it costs less; UINT64_MAX at first */
    int64_t gap;     /* the most that the reduced costs of a cheaper solution can add up to */
} CostBound;

/* Sets job->bound, and ranks the options by reduced cost. False if the search must stop. */
bool cover_bound_costs(Job *job);

/* From now on only solutions below this cost are wanted. */
static inline void bound_tighten(CostBound *bound, uint64_t cost)
{
    bound->cutoff = cost;
    bound->gap = ((int64_t)cost - 1) * (1 << bound->shift) - bound->lower_bound;
}

#endif
