/* Exact cover without links: several strategies, which take turns. In reading order:
 *
 *   job.h, cube.h, walk.h   the matrix by item, a part of its tree, and a way through that part
 *   strategy.h              what a strategy provides
 *   arrays/                 the strategy for any matrix, and the plainest
 *   solutions.h             reports each solution once, however many strategies find it
 *   portfolio.h             shares the time among the strategies
 *   bitsets/                the strategy for dense matrices
 *   frontier/               the two for narrow matrices, sweep and memo; start at order.c
 *   decomposition/          the strategy for counts on sparse matrices
 *   learning/               the strategy for sparse matrices with few solutions, or none
 *   linear/                 the strategy for least costs, and the bound that it gives the others
 *   modular/                the strategy that seeks a parity argument
 *   symmetry/               merges isomorphic parts of a count
 *   blocks.h                solves independent parts of a matrix apart
 *   split.h                 divides the tree among threads and shards */
#include "dfs/cover/solver.h"

#include <inttypes.h>

#include "core/share.h"
#include "dfs/cover/blocks.h"
#include "dfs/cover/linear/cost_bound.h"
#include "dfs/cover/portfolio.h"
#include "dfs/cover/split.h"
#include "dfs/solvers.h"
#include "problems/cover/cover.h"

const Rule cover_rules[COVER_RULE_COUNT] = {
    [COVER_BITSETS] = {"bitsets", RULE_MACHINERY,
                       "the strategy for dense matrices: the live options are a bitset"},
    [COVER_ARRAYS] = {"arrays", RULE_MACHINERY,
                      "the strategy for any matrix, and the fallback: counts in arrays"},
    [COVER_SWEEP] = {"sweep", RULE_MACHINERY,
                     "the strategy for narrow matrices: cover the items in a fixed order"},
    [COVER_MEMO] = {"memo", RULE_MEMO,
                    "the strategy for huge counts: a sweep that merges paths with equal futures"},
    [COVER_DECOMPOSITION] = {"decomposition", RULE_MACHINERY,
                             "the strategy for counts on sparse matrices of any width"},
    [COVER_LEARNING] = {"learning", RULE_MEMO,
                        "the strategy for rare solutions: learn a clause from each dead end"},
    [COVER_LP_BOUND] = {"lp-bound", RULE_OPTIMALITY,
                        "the strategy for least costs: a linear program bounds each node"},
    [COVER_MODULAR] =
        {"modular", RULE_FEASIBILITY,
         "the strategy for parity arguments: solve the equations modulo small numbers"},
    [COVER_FEWEST_OPTIONS] = {"fewest-options", RULE_ORDER,
                              "branch on the item with the fewest options to spare"},
    [COVER_BLOCKS] = {"blocks", RULE_EQUIVALENCE,
                      "search apart the groups of options that share no item"},
    [COVER_CONFLICT_WEIGHTS] = {"conflict-weights", RULE_ORDER,
                                "on arrays, prefer items that have caused dead ends"},
    [COVER_RESTARTS] = {"restarts", RULE_ORDER,
                        "on arrays, seek a first solution in ever longer tries, in random orders"},
    [COVER_COST_BOUND] = {"cost-bound", RULE_OPTIMALITY,
                          "drop options that cannot be in a cheaper solution"},
    [COVER_PRICES] = {"prices", RULE_OPTIMALITY,
                      "tighten the cost bound by charging each item a price in advance"},
    [COVER_DEEPENING] =
        {"deepening", RULE_ORDER,
         "seek a solution near the lower bound first, and then ever further from it"},
    [COVER_PROBING] =
        {"probing", RULE_FEASIBILITY,
         "in decomposition, first drop each option that leads straight to a dead end"},
    [COVER_ELIMINATION_ORDER] = {"elimination-order", RULE_ORDER,
                                 "in decomposition, branch first on items that separate the rest"},
    [COVER_COMPONENTS] = {"components", RULE_EQUIVALENCE,
                          "in decomposition, count independent parts apart, and multiply"},
    [COVER_CACHE] = {"cache", RULE_MEMO, "in decomposition, remember the count of what is left"},
    [COVER_BELIEFS] = {"beliefs", RULE_ORDER,
                       "in learning, now and then take the options that seem likeliest"},
    [COVER_CONSISTENCY] = {"consistency", RULE_FEASIBILITY,
                           "on bitsets, drop each option that clashes with all those of some item"},
    [COVER_SYMMETRY] = {"symmetry", RULE_EQUIVALENCE,
                        "in a count, search one of the branches that differ only in their names"},
    [COVER_RENUMBER] = {"renumber", RULE_MACHINERY, "shorten the bitsets as options die"},
    [COVER_AVX2] = {"avx2", RULE_MACHINERY, "use AVX2 where the processor has it"},
};

extern const Strategy cover_bitsets, cover_sweep, cover_memo, cover_decomposition, cover_learning,
    cover_lp_bound, cover_modular, cover_arrays;

static const Strategy *const strategies[] = {&cover_bitsets,       &cover_sweep,    &cover_memo,
                                             &cover_decomposition, &cover_learning, &cover_lp_bound,
                                             &cover_modular,       &cover_arrays,   NULL};

typedef struct CoverProgress {
    Portfolio portfolio;
    double finished, current; /* as fractions of this worker's part of the tree */
} CoverProgress;

static double estimate(const void *state)
{
    const CoverProgress *const progress = state;
    const double done = progress->finished + progress->current * progress->portfolio.progress;
    return done < 1 ? done : 1;
}

/* Threads take ever fewer cubes at a time, so that they finish together. But the memo starts afresh
 * each time, so where it runs a thread takes its whole share at once. */
static uint32_t cubes_to_take(const Job *job, uint32_t cubes_left)
{
    const Division division = share_division(job->search);
    const uint64_t part = cubes_left / ((uint64_t)division.count * division.threads) + 1;
    if (division.threads == 1)
        return UINT32_MAX;
    return (uint32_t)(job->frontier && rule_on(job->search, COVER_MEMO) ? part : part / 4) + 1;
}

static void search_share(Job *job, CoverProgress *progress)
{
    Search *const search = job->search;
    const Division division = share_division(search);
    Split split;
    search_begin_build(search);
    const bool made = split_for_workers(&split, job, share_parts_wanted(search));
    search_end_build(search);
    if (!made)
        return;
    /* After a stop the cubes are still offered, so that the fingerprint is whole. */
    for (uint32_t next = 0; next < split.cube_count;) {
        const uint32_t size = cubes_to_take(job, split.cube_count - next);
        uint32_t count = 0;
        for (; next < split.cube_count && count < size; next++)
            if (share_claim(search, split.cubes[next].identity))
                split.cubes[count++] = split.cubes[next];
        progress->current = (double)count * division.count * division.threads / split.cube_count;
        if (count > 0 && search_running(job->search))
            portfolio_run(&progress->portfolio, (CubeBatch){&split, split.cubes, count},
                          UINT64_MAX);
        progress->finished += progress->current;
    }
}

/* The whole tree is one cube, with no decisions. Rounds of deepening find no solution until the
 * last, so before each there is a short try for any, which a limit can then show. */
static void search_whole(Job *job, Portfolio *portfolio)
{
    enum { TRY_PER_ENTRY = 200, TRY_SHARE = 16 };
    const CubeBatch whole = {&(Split){0}, &(Cube){0}, 1};
    const uint64_t shortest_try = (uint64_t)TRY_PER_ENTRY * job->matrix->entry_count;
    for (uint32_t round = 0; bound_guess(job, round) != UINT64_MAX; round++) {
        if (!job->has_solution &&
            portfolio_run(portfolio, whole, job->work + shortest_try + job->work / TRY_SHARE))
            return;
        const uint64_t known = job->bound->cutoff, guess = bound_guess(job, round);
        if (guess >= known)
            break;
        bound_tighten(job->bound, guess);
        SAY(job->search, "seek a solution that costs less than %" PRIu64, guess);
        rule_fired(job->search, COVER_DEEPENING);
        if (!portfolio_run(portfolio, whole, UINT64_MAX) || job->bound->cutoff < guess)
            return;
        bound_tighten(job->bound, known);
    }
    portfolio_run(portfolio, whole, UINT64_MAX);
}

static void search_matrix(const CoverTask *task, Search *search)
{
    const Matrix *const matrix = task->matrix;
    Job job;
    search_begin_build(search);
    const bool wants_cheapest = task->goal == GOAL_BEST && matrix->features & FEATURE_COSTS;
    const bool prepared =
        job_prepare(&job, task, search) && (!wants_cheapest || cover_bound_costs(&job));
    search_end_build(search);
    if (!prepared)
        return;
    CoverProgress progress = {.portfolio = portfolio_new(&job, strategies, &cover_arrays),
                              .current = 1};
    search->estimate = estimate;
    search->estimate_state = &progress;
    if (search->share)
        search_share(&job, &progress);
    else
        search_whole(&job, &progress.portfolio);
    search->estimate = NULL;
    search->estimate_state = NULL;
}

void cover_search(const CoverTask *task, Search *search)
{
    const Matrix *const matrix = task->matrix;
    if (matrix->entry_count >= search->counters.entries) {
        search->counters.items = matrix->item_count;
        search->counters.options = matrix->option_count;
        search->counters.entries = matrix->entry_count;
    }
    search_by_blocks(task, search, search_matrix);
}

/* ---- The problem exact-cover, whose solutions need no decoding ---- */

static void narrate(const void *matrix, uint32_t option, const Search *search)
{
    Buffer words = {0};
    cover_write_option(matrix, option, &words);
    trace_move(search, (Move){.place = option});
    SAY(search, "take %s", buffer_text(&words));
    buffer_free(&words);
}

static void solve(const void *matrix, Search *search)
{
    cover_search(&(CoverTask){matrix, search->request.goal, 0, matrix, search_found_as_is, narrate},
                 search);
}

static bool applies(const void *instance)
{
    const Matrix *const matrix = instance;
    return !(matrix->features & FEATURE_WEIGHTS);
}

const Solver dfs_cover = {.rules = cover_rules,
                          .rule_count = COVER_RULE_COUNT,
                          .solve = solve,
                          .applies = applies,
                          .splits = true};
