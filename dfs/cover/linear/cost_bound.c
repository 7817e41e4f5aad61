#include "dfs/cover/linear/cost_bound.h"

#include <math.h>

#include "dfs/cover/linear/relaxation.h"
#include "dfs/cover/tournament.h"

/* The prices of an unfinished LP are sound too, so a slow one is left to the strategy `lp-bound`.
 * NULL if there are none that are of use. */
static const int64_t *price_items(Job *job, CostBound *bound)
{
    enum { MOST_WORK = 300000000 };
    const JobMark mark = job_mark(job);
    Relaxation *const relaxation = relaxation_of(job);
    if (!job_keep(job, &mark) || !relaxation)
        return NULL;
    job->work += relaxation_solve(relaxation, INFINITY, MOST_WORK);
    if (relaxation->status == LP_INFEASIBLE)
        return NULL;
    relaxation_round(relaxation, 0);
    relaxation_absorb(relaxation);
    const int64_t lower_bound = relaxation_bound(relaxation);
    if (lower_bound < 0 || lower_bound > INT64_MAX / 4)
        return NULL;
    bound->offset = relaxation->offset;
    bound->unit = relaxation->prices.unit;
    bound->lower_bound = lower_bound;
    return relaxation->reduced_cost;
}

bool cover_bound_costs(Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    CostBound *bound;
    uint64_t *keys;
    if (!ALLOCATE(memory, bound, 1) || !ALLOCATE(memory, keys, matrix->option_count))
        return false;
    *bound = (CostBound){.unit = 1, .cutoff = UINT64_MAX, .gap = INT64_MAX};
    if (!ALLOCATE(memory, bound->reduced_cost, matrix->option_count))
        return false;
    job->bound = bound;
    const int64_t *const reduced =
        prune(job->search, COVER_PRICES) ? price_items(job, bound) : NULL;
    /* The bound has the negative ones already. To understate the others only weakens it, and then
     * no path's sum can overflow. */
    const int64_t most = INT64_MAX / (job->max_depth + 1);
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const int64_t cost = reduced ? reduced[option] : (int64_t)matrix->options[option].cost;
        bound->reduced_cost[option] = cost < 0 ? 0 : cost < most ? cost : most;
        keys[option] = (uint64_t)bound->reduced_cost[option];
    }
    const bool sorted = tournament_sort(job->search, keys, matrix->option_count, job->ranking);
    memory_free(memory, keys);
    return sorted && job_list_uses(job);
}

uint64_t bound_guess(const Job *job, uint32_t round)
{
    const CostBound *const bound = job->bound;
    const Search *const search = job->search;
    const uint64_t kept = (uint64_t)job->matrix->item_count << round;
    if (!bound || bound->offset + bound->lower_bound == 0 || kept >= job->matrix->option_count ||
        search->request.cutoff || !rule_on(search, COVER_COST_BOUND) ||
        !rule_on(search, COVER_DEEPENING))
        return UINT64_MAX;
    const int64_t most =
        bound->lower_bound / bound->unit + bound->reduced_cost[job->ranking[kept]] / bound->unit;
    return (uint64_t)(bound->offset + most) + 2 + round;
}
