/* Exact cover without links. Start reading at walk.h, then arrays.c, the plainest strategy.
 *
 *   job      the matrix by item, and what the strategies have in common
 *   walk     a strategy's path through its tree, and how it reports solutions
 *   arrays   the strategy for any matrix, on a ledger of counts
 *   bitsets  the strategy for dense matrices, on tables of bits
 *   sweep    the strategy for narrow matrices, along a route, with a memo
 *   race     chooses among the three
 *   prices   bounds costs
 *   cut      divides the tree among threads and shards */
#include "core/share.h"
#include "dfs/cover/cut.h"
#include "dfs/cover/race.h"
#include "dfs/solvers.h"

static const Rule rules[COVER_RULE_COUNT] = {
    [COVER_BITSETS] = {"bitsets", RULE_MACHINERY,
                       "the strategy for dense matrices: the live options are a bitset"},
    [COVER_SWEEP] = {"sweep", RULE_MACHINERY,
                     "the strategy for narrow matrices: cover the items in a fixed order"},
    [COVER_ARRAYS] = {"arrays", RULE_MACHINERY,
                      "the strategy for any matrix, and the fallback: counts in arrays"},
    [COVER_FEWEST_OPTIONS] = {"fewest-options", RULE_ORDER,
                              "branch on the item with the fewest options to spare"},
    [COVER_CONFLICT_WEIGHTS] = {"conflict-weights", RULE_ORDER,
                                "on arrays, prefer items that have caused dead ends"},
    [COVER_MEMO] = {"memo", RULE_MEMO, "in a sweep, remember the count ahead of each frontier"},
    [COVER_COST_BOUND] = {"cost-bound", RULE_OPTIMALITY,
                          "drop options that cannot be in a cheaper solution"},
    [COVER_PRICES] = {"prices", RULE_OPTIMALITY,
                      "tighten the cost bound by charging each item a price in advance"},
    [COVER_RENUMBER] = {"renumber", RULE_MACHINERY, "shorten the bitsets as options die"},
    [COVER_AVX2] = {"avx2", RULE_MACHINERY, "use the popcount of processors with AVX2"},
    [COVER_AVX512] = {"avx512", RULE_MACHINERY, "use AVX-512 where the processor has it"},
};

typedef struct Run {
    Race race;
    uint32_t part_count, parts_behind;
} Run;

static double estimate(const void *state)
{
    const Run *const run = state;
    return (run->parts_behind + race_progress(&run->race)) / run->part_count;
}

static void search_share(Job *job, Run *run)
{
    Search *const search = job->search;
    Cut cut;
    search_begin_build(search);
    const bool made = cut_make(&cut, job, share_parts_wanted(search));
    search_end_build(search);
    if (!made || cut.part_count == 0)
        return;
    run->race = race_new(job, cut.follows_route);
    run->part_count = cut.part_count;
    for (uint32_t twig = 0; twig < cut.twig_count; twig++) {
        if (!cut.twigs[twig].is_part)
            continue;
        /* After a stop the parts are still offered, so that the fingerprint is whole. */
        if (share_claim(search, cut.twigs[twig].identity) && job_running(job)) {
            const Part part = cut_part(&cut, twig);
            race_run(&run->race, &part);
        }
        run->parts_behind++;
    }
}

static void solve(const void *instance, Search *search)
{
    const Matrix *const matrix = instance;
    search->counters.items = matrix->item_count;
    search->counters.options = matrix->option_count;
    search->counters.entries = matrix->entry_count;
    Job job;
    search_begin_build(search);
    const bool prepared = job_prepare(&job, matrix, search);
    search_end_build(search);
    if (!prepared)
        return;
    Run run = {.race = race_new(&job, true), .part_count = 1};
    search->estimate = estimate;
    search->estimate_state = &run;
    if (search->share)
        search_share(&job, &run);
    else
        race_run(&run.race, &(Part){0});
    search->estimate = NULL;
    search->estimate_state = NULL;
}

static bool applies(const void *instance)
{
    const Matrix *const matrix = instance;
    return !(matrix->features & FEATURE_WEIGHTS);
}

const Solver dfs_cover = {.rules = rules,
                          .rule_count = COVER_RULE_COUNT,
                          .solve = solve,
                          .applies = applies,
                          .splits = true};
