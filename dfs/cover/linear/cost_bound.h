/* A lower bound on costs for the strategies that solve no LP of their own. It comes from the prices
 * of the LP at the root (relaxation.h): any solution costs at least `lower_bound` plus the reduced
 * costs of its options.
 *
 * For example, let (a), (b) and (a b) cost 3, 4 and 6, and price a at 2 and b at 4. Every solution
 * costs 6 plus its reduced costs, which are 1, 0 and 0. So once (a b) is found, none can be
 * cheaper. */
#ifndef DFS_COVER_LINEAR_COST_BOUND_H
#define DFS_COVER_LINEAR_COST_BOUND_H

#include "dfs/cover/job.h"

typedef struct CostBound {
    int64_t offset; /* what every solution costs besides */
    int64_t unit;   /* what a cost of 1 is in the next two, and in `gap` */
    int64_t lower_bound;
    int64_t *reduced_cost; /* by option; never negative */

    uint64_t cutoff; /* a solution is wanted only if it costs less; UINT64_MAX at first */
    int64_t gap;     /* the most that the reduced costs of a cheaper solution can add up to */
} CostBound;

/* Sets job->bound, and ranks the options by reduced cost. False if the search must stop. */
bool cover_bound_costs(Job *job);

/* Iterative deepening. Until a solution is found the bound cuts nothing, and the first ones may be
 * poor. But a cheapest one seldom has options of high reduced cost. So a search may be made with a
 * cutoff that leaves only the best options, and if it finds nothing, again with twice as many.
 *
 * Returns the cutoff for a round, from 0; or UINT64_MAX if it is time for the whole search. */
uint64_t bound_guess(const Job *job, uint32_t round);

/* From now on only solutions below this cost are wanted. */
static inline void bound_tighten(CostBound *bound, uint64_t cost)
{
    bound->cutoff = cost;
    bound->gap = cost == UINT64_MAX
                     ? INT64_MAX
                     : ((int64_t)cost - 1 - bound->offset) * bound->unit - bound->lower_bound;
}

#endif
