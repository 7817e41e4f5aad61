/* Exact cover without links. */
#include "dfs/cover/walk.h"
#include "dfs/solvers.h"

static const Rule rules[COVER_RULE_COUNT] = {
    [COVER_BITSETS] = {"bitsets", RULE_MACHINERY, "search on bitsets of options"},
    [COVER_ARRAYS] = {"arrays", RULE_MACHINERY, "search on arrays of counts"},
    [COVER_SWEEP] = {"sweep", RULE_MACHINERY, "cover the items in a fixed order"},
    [COVER_FEWEST_OPTIONS] = {"fewest-options", RULE_ORDER,
                              "branch on the item with the fewest options to spare"},
    [COVER_CONFLICT_WEIGHTS] = {"conflict-weights", RULE_ORDER,
                                "prefer items that have caused dead ends"},
    [COVER_COST_BOUND] = {"cost-bound", RULE_OPTIMALITY,
                          "drop options that cannot be in a cheaper solution"},
};

static void solve(const void *instance, Search *search)
{
    enum { TURN = 1 << 18 };
    const Matrix *const matrix = instance;
    search->counters.items = matrix->item_count;
    search->counters.options = matrix->option_count;
    search->counters.entries = matrix->entry_count;
    Job job;
    search_begin_build(search);
    Walk *const walk = job_prepare(&job, matrix, search) ? cover_arrays.create(&job) : NULL;
    search_end_build(search);
    if (!walk || !search_enter(search, false))
        return;
    cover_arrays.start(walk, &(Part){0});
    while (job_running(&job) && !cover_arrays.advance(walk, walk->work + TURN)) {
        walk_report(walk);
        search_work(search, TURN);
    }
    walk_report(walk);
    search_leave(search);
}

static bool applies(const void *instance)
{
    const Matrix *const matrix = instance;
    return !(matrix->features & FEATURE_WEIGHTS);
}

const Solver dfs_cover = {
    .rules = rules, .rule_count = COVER_RULE_COUNT, .solve = solve, .applies = applies};
