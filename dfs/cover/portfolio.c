#include "dfs/cover/portfolio.h"

#include <math.h>

#include "dfs/cover/symmetry/symmetry.h"

/* In units of Walk.work. */
enum {
    SHORTEST_TURN = 40000,
    LONGEST_TURN = 20000000,
    FIRST_TRIAL = 2000000,
    WORK_BEFORE_LISTING = 2000000
};

enum { MANY_ITEMS = 512 };

Portfolio portfolio_new(Job *job, const Strategy *const *strategies)
{
    uint32_t last = 0;
    while (strategies[last + 1])
        last++;
    assert(last < MAX_STRATEGIES);
    const bool large = job->matrix->primary_count > MANY_ITEMS;
    Portfolio portfolio = {.job = job, .fallback = strategies[last], .reporter = {.job = job}};
    for (uint32_t i = 0; i <= last; i++) {
        const Strategy *const strategy = strategies[large && (i == 0 || i == last) ? last - i : i];
        if (!rule_on(job->search, strategy->rule))
            continue;
        uint32_t place = portfolio.count++;
        for (; place > 0 && large && strategy->suits && strategy->suits(job); place--)
            portfolio.runs[place] = portfolio.runs[place - 1];
        portfolio.runs[place] =
            (StrategyRun){.strategy = strategy, .unsuited = large && is_sparse(job) && i == last};
    }
    return portfolio;
}

/* What the runs are ranked by. Work that is already spent counts for something, so that a run whose
 * forecasts keep proving too hopeful loses the lead in the end. */
static double expected_work(const StrategyRun *run)
{
    assert(run->started && run->walk);
    return run->forecast + (double)run->walk->work / 2 + 1;
}

/* First solutions may turn up anywhere in a tree, so for them the forecasts say little. */
static bool wants_first_solutions(const Job *job)
{
    const Request *const request = &job->search->request;
    return request->goal == GOAL_BEST ? !job->bound : request->max_solutions > 0;
}

/* How much work the leader may do for each unit of another run's. */
static double work_ratio(const Job *job, const StrategyRun *leader, const StrategyRun *other)
{
    enum { FIRST_SOLUTION = 3, LEAST_COST = 6, CLOSE = 12, UNSUITED = 32, FAR_BEHIND = 256 };
    if (wants_first_solutions(job) && other->strategy->cannot_forecast && !is_sparse(job))
        return CLOSE; /* clause learning seldom wins on a dense matrix */
    if (wants_first_solutions(job) || leader->strategy->cannot_forecast)
        return other->unsuited ? UNSUITED : FIRST_SOLUTION;
    if (job->bound)
        return LEAST_COST;
    return fmin(CLOSE * expected_work(other) / expected_work(leader), FAR_BEHIND);
}

/* A strategy that only counts gains by merging paths, and that shows only after some work. So it is
 * advanced a small part of what the leader expects to spend. */
static double extra_work(const StrategyRun *leader, const StrategyRun *other)
{
    enum { FIRST_SHARE = 16, LATER_SHARE = 256, SET_UPS = 4 };
    const Job *const job = other->walk->job;
    if (!other->strategy->counts_only || wants_first_solutions(job))
        return 0;
    const double set_up = (double)other->strategy->set_up_work * job->matrix->entry_count;
    const double small_part = expected_work(leader) / LATER_SHARE;
    const double trial = set_up > 0 && !leader->strategy->cannot_forecast
                             ? small_part
                             : expected_work(leader) / FIRST_SHARE;
    return fmin(trial, FIRST_TRIAL + SET_UPS * set_up) +
           fmin(small_part, (double)leader->walk->work);
}

/* Each cheaper solution shrinks every tree, which leaves the forecasts out of date. So in a search
 * for the least cost the first run keeps the lead, unless it would lose even to a run along the
 * plan, whose forecast allows for no pruning by cost. */
static bool may_take_lead(const Job *job, const StrategyRun *run)
{
    if (job->bound)
        return run->strategy->needs_plan;
    return !run->unsuited || !wants_first_solutions(job);
}

/* NULL if no run has started. */
static StrategyRun *leader_of(Portfolio *portfolio)
{
    StrategyRun *leader = NULL;
    for (StrategyRun *run = portfolio->runs; run < portfolio->runs + portfolio->count; run++)
        if (run->started && (!leader || (may_take_lead(portfolio->job, run) &&
                                         expected_work(run) < expected_work(leader))))
            leader = run;
    return leader;
}

/* An easy matrix is done before the other strategies are even set up. A leader that only guesses
 * has a head start, which is measured by its guess, except over a run that merges paths in a count.
 */
static bool is_worth_starting(const Portfolio *portfolio, const StrategyRun *leader,
                              const StrategyRun *run)
{
    enum { LEAST_SET_UP_WORK = 8, PAYBACK = 32 };
    enum { HEAD_START_PER_ENTRY = 100000, LONGEST_HEAD_START = 1000000000 };
    const double entries = portfolio->job->matrix->entry_count;
    const double wait = run->unsuited ? portfolio->job->matrix->primary_count : LEAST_SET_UP_WORK;
    const bool counting = run->strategy->counts_only && !wants_first_solutions(portfolio->job);
    if (!run->walk && !counting && leader->strategy->cannot_forecast &&
        expected_work(leader) < fmin(entries * HEAD_START_PER_ENTRY, LONGEST_HEAD_START))
        return false;
    const bool needs_trial =
        run->strategy->set_up_work > 0 && !wants_first_solutions(portfolio->job);
    const double outlay = entries * run->strategy->set_up_work + (needs_trial ? FIRST_TRIAL : 0);
    return run->walk ||
           ((double)portfolio->work >= entries * wait && expected_work(leader) >= outlay * PAYBACK);
}

static StrategyRun *whose_turn(Portfolio *portfolio)
{
    StrategyRun *const leader = leader_of(portfolio);
    StrategyRun *const end = portfolio->runs + portfolio->count;
    for (StrategyRun *run = portfolio->runs; run < end; run++)
        if (!run->started && (!leader || is_worth_starting(portfolio, leader, run)))
            return run;
    for (StrategyRun *run = portfolio->runs; run < end; run++)
        if (run->started && run != leader &&
            (double)run->walk->work <
                (double)leader->walk->work / work_ratio(portfolio->job, leader, run) +
                    extra_work(leader, run))
            return run;
    return leader;
}

static void drop_run(Portfolio *portfolio, StrategyRun *run)
{
    for (portfolio->count--; run < portfolio->runs + portfolio->count; run++)
        run[0] = run[1];
}

/* Sets up the run whose turn it is. NULL if the search must stop. */
static StrategyRun *next_run(Portfolio *portfolio)
{
    Search *const search = portfolio->job->search;
    while (search_running(search)) {
        const bool last_resort = portfolio->count == 0;
        if (last_resort)
            portfolio->runs[portfolio->count++] = (StrategyRun){.strategy = portfolio->fallback};
        StrategyRun *const run = whose_turn(portfolio);
        if (!run->walk) {
            search_begin_build(search);
            run->walk = run->strategy->create(
                portfolio->job, last_resort ? SIZE_MAX : memory_left(&search->memory) / 2);
            search_end_build(search);
        }
        if (run->walk)
            return run;
        drop_run(portfolio, run);
    }
    return NULL;
}

/* 0 stands for unknown. A guess may rank a run among the others, but is no figure to show. */
static double part_done(const StrategyRun *run)
{
    const double work = (double)run->walk->work;
    if (run->strategy->cannot_forecast || run->forecast >= capped_work(INFINITY))
        return 0;
    return work / (work + run->forecast + 1);
}

static Outcome take_turn(Portfolio *portfolio, StrategyRun *run)
{
    Walk *const walk = run->walk;
    const uint64_t before = walk->work;
    const uint64_t length = SHORTEST_TURN + before / 16;
    const Outcome outcome =
        run->strategy->advance(walk, before + (length < LONGEST_TURN ? length : LONGEST_TURN));
    tally_report(&walk->tally);
    portfolio->work += walk->work - before;
    search_work(portfolio->job->search, walk->work - before);
    if (outcome == WALK_PAUSED && search_running(portfolio->job->search)) {
        run->forecast = run->strategy->forecast(walk);
        if (run == leader_of(portfolio))
            portfolio->progress = part_done(run);
    }
    return outcome;
}

/* Only one run can list the solutions. To give that task to the quickest, all of them only count
 * until one has had time to prove itself the best of those that can list. */
static bool should_only_count(const Portfolio *portfolio, const StrategyRun *run)
{
    if (portfolio->job->search->request.goal != GOAL_LIST || portfolio->count == 1)
        return false;
    if (!run->started || run->walk->work < WORK_BEFORE_LISTING)
        return true;
    for (const StrategyRun *other = portfolio->runs; other < portfolio->runs + portfolio->count;
         other++)
        if (other->started && !other->strategy->counts_only &&
            expected_work(other) < expected_work(run))
            return true;
    return false;
}

/* Whether a run has left out solutions of a list, and should now start again to show them. */
static bool should_relist(const Portfolio *portfolio, const StrategyRun *run, Outcome outcome)
{
    const uint64_t wanted = portfolio->job->search->request.max_solutions;
    const Tally *const tally = &run->walk->tally;
    return tally_has_skipped(tally) &&
           (outcome == WALK_FINISHED || (wanted > 0 && tally->found >= wanted) ||
            !should_only_count(portfolio, run));
}

static void keep_only(Portfolio *portfolio, const StrategyRun *run)
{
    portfolio->runs[0] = *run;
    portfolio->count = 1;
}

/* A trace is one tree, so a walk leaves its open nodes when another takes over, and enters them
 * again when it resumes. */
static void switch_to(Portfolio *portfolio, const Walk *last, StrategyRun *run, CubeBatch batch)
{
    Search *const search = portfolio->job->search;
    Walk *const walk = run->walk;
    if (last && last == walk && run->started)
        return;
    trace_undecided(search);
    for (uint32_t open = last ? last->depth - last->root_depth : 0; open > 0; open--)
        search_leave(search);
    const Split *const merged = &portfolio->merged;
    if (run->strategy->takes_twins && merged->decision_count > 0)
        batch = (CubeBatch){merged, merged->cubes, merged->cube_count};
    if (!run->started)
        walk_begin(walk, batch, &portfolio->reporter);
    run->started = true;
    rule_fired(search, run->strategy->rule);
    if (last && tracing(search))
        walk_trace_root(walk, "a strategy takes its turn");
    for (uint32_t i = walk->root_depth; i < walk->depth && search_enter(search, false); i++)
        if (tracing(search))
            walk_trace_option(walk, walk->path[i]);
}

/* Of the quickest run that could use symmetry; infinite if none has started. */
static double least_work_using_symmetry(const Portfolio *portfolio)
{
    double least = INFINITY;
    for (const StrategyRun *run = portfolio->runs; run < portfolio->runs + portfolio->count; run++)
        if (run->started && run->strategy->takes_twins)
            least = fmin(least, expected_work(run));
    return least;
}

/* Looks for symmetry once, when a count of the whole tree has proved to be long. The runs that can
 * use it then start again, and lose little, since a count is the highest of the tallies.
 *
 * The saving is taken to be smaller by as much as those runs are behind the leader. But they are
 * always far behind one that merges paths, which may yet be hopeless where they would finish at
 * once. So under such a leader the search for symmetry comes much later, and is not discounted. */
static void try_symmetry(Portfolio *portfolio)
{
    enum { WAIT_PER_ENTRY = 400, LEAST_WAIT = 300000, LATER = 256, LONG = 4, IN_VAIN_SHARE = 32 };
    Job *const job = portfolio->job;
    Search *const search = job->search;
    const StrategyRun *const leader = leader_of(portfolio);
    if (portfolio->symmetry_tried || search->request.goal != GOAL_COUNT || search->share ||
        !rule_on(search, COVER_SYMMETRY) || !leader)
        return;
    const bool late = leader->strategy->counts_only;
    const double spent = (double)portfolio->work / (late ? LATER : 1);
    if (spent < LEAST_WAIT + (double)WAIT_PER_ENTRY * job->matrix->entry_count ||
        leader->forecast < LONG * (double)portfolio->work)
        return;
    portfolio->symmetry_tried = true;
    const double plain_work = least_work_using_symmetry(portfolio);
    const double saving = late && isfinite(plain_work)
                              ? plain_work
                              : leader->forecast * (expected_work(leader) / plain_work);
    const SymmetryBudget budget = {saving, fmin(saving / IN_VAIN_SHARE, 2 * spent)};
    Split merged;
    if (!symmetry_split(&merged, job, budget))
        return;
    portfolio->merged = merged;
    for (StrategyRun *run = portfolio->runs; run < portfolio->runs + portfolio->count; run++)
        run->started &= !run->strategy->takes_twins;
}

void portfolio_run(Portfolio *portfolio, CubeBatch batch)
{
    Job *const job = portfolio->job;
    const Walk *last = NULL;
    if (!search_enter(job->search, false))
        return;
    reporter_begin_cubes(&portfolio->reporter);
    portfolio->progress = 0;
    for (uint32_t i = 0; i < portfolio->count; i++)
        portfolio->runs[i].started = false;
    for (StrategyRun *run; (run = next_run(portfolio));) {
        const bool count_only = should_only_count(portfolio, run);
        switch_to(portfolio, last, run, batch);
        tally_begin_turn(&run->walk->tally, count_only);
        last = run->walk;
        const Outcome outcome = take_turn(portfolio, run);
        if (should_relist(portfolio, run, outcome)) {
            run->started = false;
            keep_only(portfolio, run);
        } else if (outcome == WALK_FINISHED) {
            search_leave(job->search);
            return;
        } else if (outcome == WALK_GAVE_UP) {
            drop_run(portfolio, run);
        } else if (tally_is_alone(&run->walk->tally)) {
            keep_only(portfolio, run);
        } else {
            try_symmetry(portfolio);
        }
    }
}
