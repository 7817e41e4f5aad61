/* Exact cover without links. Start reading at walk.h, then arrays.c, the plainest strategy.
 *
 *   job      the matrix by item, and what the strategies have in common
 *   walk     a strategy's way through its tree, and how it reports solutions
 *   arrays   the strategy for any matrix, on a ledger of counts
 *   bitsets  the strategy for dense matrices, on tables of bits
 *   sweep    the strategy for narrow matrices: waves of frontiers along a route
 *   memo     a sweep that pools equal frontiers
 *   race     chooses among the four
 *   prices   bounds costs
 *   cut      divides the tree among threads and shards */
#include "core/share.h"
#include "dfs/cover/cut.h"
#include "dfs/cover/race.h"
#include "dfs/solvers.h"

static const Rule rules[COVER_RULE_COUNT] = {
    [COVER_BITSETS] = {"bitsets", RULE_MACHINERY,
                       "the strategy for dense matrices: the live options are a bitset"},
    [COVER_ARRAYS] = {"arrays", RULE_MACHINERY,
                      "the strategy for any matrix, and the fallback: counts in arrays"},
    [COVER_SWEEP] = {"sweep", RULE_MACHINERY,
                     "the strategy for narrow matrices: cover the items in a fixed order"},
    [COVER_MEMO] = {"memo", RULE_MEMO,
                    "the strategy for huge counts: a sweep that merges paths with equal futures"},
    [COVER_FEWEST_OPTIONS] = {"fewest-options", RULE_ORDER,
                              "branch on the item with the fewest options to spare"},
    [COVER_CONFLICT_WEIGHTS] = {"conflict-weights", RULE_ORDER,
                                "on arrays, prefer items that have caused dead ends"},
    [COVER_RESTARTS] = {"restarts", RULE_ORDER,
                        "on arrays, seek a first solution in ever longer tries, in random orders"},
    [COVER_COST_BOUND] = {"cost-bound", RULE_OPTIMALITY,
                          "drop options that cannot be in a cheaper solution"},
    [COVER_PRICES] = {"prices", RULE_OPTIMALITY,
                      "tighten the cost bound by charging each item a price in advance"},
    [COVER_RENUMBER] = {"renumber", RULE_MACHINERY, "shorten the bitsets as options die"},
    [COVER_AVX2] = {"avx2", RULE_MACHINERY, "use AVX2 where the processor has it"},
    [COVER_AVX512] = {"avx512", RULE_MACHINERY, "use AVX-512 where the processor has it"},
};

typedef struct Run {
    Race race;
    double behind, current; /* the parts that are done and in hand, as shares of a worker's due */
} Run;

static double estimate(const void *state)
{
    const Run *const run = state;
    const double done = run->behind + run->current * run->race.progress;
    return done < 1 ? done : 1;
}

/* Threads take ever smaller portions, so that they finish together. But the memo starts afresh in
 * each, so where it runs a thread takes all its due at once. */
static uint32_t portion_size(const Job *job, uint32_t parts_left)
{
    const Division division = share_division(job->search);
    const uint64_t due = parts_left / ((uint64_t)division.count * division.threads) + 1;
    if (division.threads == 1)
        return UINT32_MAX;
    return (uint32_t)(job->route && rule_on(job->search, COVER_MEMO) ? due + 1 : due / 4 + 1);
}

static void search_share(Job *job, Run *run)
{
    Search *const search = job->search;
    const Division division = share_division(search);
    Cut cut;
    search_begin_build(search);
    const bool made = cut_make(&cut, job, share_parts_wanted(search));
    search_end_build(search);
    if (!made)
        return;
    run->race = race_new(job, cut.follows_route);
    /* After a stop the parts are still offered, so that the fingerprint is whole. */
    for (uint32_t next = 0; next < cut.tip_count;) {
        const uint32_t size = portion_size(job, cut.tip_count - next);
        uint32_t count = 0;
        for (; next < cut.tip_count && count < size; next++)
            if (share_claim(search, cut.tips[next].identity))
                cut.tips[count++] = cut.tips[next];
        run->current = (double)count * division.count * division.threads / cut.tip_count;
        if (count > 0 && job_running(job))
            race_run(&run->race, (Portion){&cut, cut.tips, count});
        run->behind += run->current;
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
    Run run = {.race = race_new(&job, true), .current = 1};
    search->estimate = estimate;
    search->estimate_state = &run;
    if (search->share)
        search_share(&job, &run);
    else
        race_run(&run.race, whole_tree());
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
