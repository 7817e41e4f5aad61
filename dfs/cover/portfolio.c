#include "dfs/cover/portfolio.h"

#include <math.h>

/* In units of Walk.work. */
enum { SHORTEST_TURN = 40000, LONGEST_TURN = 20000000, WORK_BEFORE_LISTING = 2000000 };

static const StrategyRun *end_of_runs(const Portfolio *portfolio)
{
    return portfolio->runs + portfolio->count;
}

/* Keeps the runs in order of priority. */
static void add_run(Portfolio *portfolio, const Strategy *strategy)
{
    const StrategyRun run = {.strategy = strategy, .terms = strategy->terms(portfolio->job)};
    assert(portfolio->count < MAX_STRATEGIES);
    uint32_t place = portfolio->count++;
    for (; place > 0 && portfolio->runs[place - 1].terms.priority < run.terms.priority; place--)
        portfolio->runs[place] = portfolio->runs[place - 1];
    portfolio->runs[place] = run;
}

Portfolio portfolio_new(Job *job, const Strategy *const *strategies, const Strategy *fallback)
{
    Portfolio portfolio = {.job = job, .fallback = fallback, .reporter = {.job = job}};
    for (; *strategies; strategies++)
        if (rule_on(job->search, (*strategies)->rule))
            add_run(&portfolio, *strategies);
    return portfolio;
}

/* ---- The policy: whose turn is it? ---- */

/* What the runs are ranked by. Work that is already spent counts for something, so that a run whose
 * forecasts keep proving too hopeful loses the lead in the end. */
static double expected_work(const StrategyRun *run)
{
    assert(run->started && run->walk);
    return run->forecast.work + (double)run->walk->work / 2 + 1;
}

/* The first run leads until one that may lead expects less work. NULL if none has started. */
static StrategyRun *leader_of(Portfolio *portfolio)
{
    StrategyRun *leader = NULL;
    for (StrategyRun *run = portfolio->runs; run < end_of_runs(portfolio); run++)
        if (run->started &&
            (!leader || (run->terms.may_take_lead && expected_work(run) < expected_work(leader))))
            leader = run;
    return leader;
}

/* A head start ends early if the leader sees no way ahead, and delays no run's trial. */
static bool is_due_to_start(const Job *job, const StrategyRun *leader, const StrategyRun *run)
{
    enum { PAYBACK = 32 };
    const double work = (double)job->work;
    const bool in_head_start =
        work < leader->terms.head_start && leader->forecast.work < MOST_WORK_AHEAD;
    return work >= run->terms.wait && expected_work(leader) >= PAYBACK * run->terms.outlay &&
           (!in_head_start || run->terms.trial > 0);
}

/* The part of the leader's work that a run may do. Forecasts can be compared only if every solution
 * is wanted, and then the further behind a run is, the less it gets. */
static double share_of(const Job *job, const StrategyRun *leader, const StrategyRun *run)
{
    const double if_level = 1.0 / 12, least = 1.0 / 256;
    if (wants_first_solutions(job) || job->bound || leader->forecast.is_guess)
        return run->terms.share;
    return fmax(if_level * expected_work(leader) / expected_work(run), least);
}

/* A trial is kept to a small part of what the leader expects to spend. It grows with the search,
 * since the longer that is, the more there is to gain. With costs, forecasts are far too high to
 * say how long, so there it keeps up with the leader once that has plainly taken long. */
static double trial_of(const Job *job, const StrategyRun *leader, const StrategyRun *run)
{
    const double expected = expected_work(leader), spent = (double)leader->walk->work;
    if (run->terms.trial == 0)
        return 0;
    return fmin(run->terms.trial, expected / 16) +
           (job->bound ? fmax(spent - 2.0 * LONGEST_TURN, 0) : fmin(spent, expected / 256));
}

static bool has_fallen_behind(const Job *job, const StrategyRun *leader, const StrategyRun *run)
{
    assert(leader); /* this run has started, so some run leads */
    return (double)run->walk->work <
           (double)leader->walk->work * share_of(job, leader, run) + trial_of(job, leader, run);
}

/* A run that was set up for earlier cubes has no more need to wait. A brief task gets a quarter of
 * all the work. */
static StrategyRun *whose_turn(Portfolio *portfolio)
{
    StrategyRun *const leader = leader_of(portfolio);
    if (leader && portfolio->is_short_try)
        return leader;
    for (StrategyRun *run = portfolio->runs; run < end_of_runs(portfolio); run++)
        if (!run->started && (!leader || run->walk || is_due_to_start(portfolio->job, leader, run)))
            return run;
    for (StrategyRun *run = portfolio->runs; run < end_of_runs(portfolio); run++)
        if (run->started && run->forecast.is_brief && run->walk->work < portfolio->job->work / 4)
            return run;
    for (StrategyRun *run = portfolio->runs; run < end_of_runs(portfolio); run++)
        if (run->started && run != leader && has_fallen_behind(portfolio->job, leader, run))
            return run;
    return leader;
}

/* ---- Turns ---- */

static void drop_run(Portfolio *portfolio, StrategyRun *run)
{
    for (portfolio->count--; run < end_of_runs(portfolio); run++)
        run[0] = run[1];
}

/* NULL if the strategy steps aside. The last resort may take all the memory. */
static Walk *set_up(Job *job, const Strategy *strategy, bool last_resort)
{
    search_begin_build(job->search);
    Walk *walk;
    if (last_resort) {
        walk = strategy->create(job);
    } else {
        const JobMark mark = job_mark(job);
        walk = strategy->create(job);
        walk = job_keep(job, &mark) ? walk : NULL;
    }
    search_end_build(job->search);
    return walk;
}

/* Sets up the run whose turn it is. NULL if the search must stop. */
static StrategyRun *next_run(Portfolio *portfolio)
{
    Search *const search = portfolio->job->search;
    while (search_running(search)) {
        const bool last_resort = portfolio->count == 0;
        if (last_resort)
            add_run(portfolio, portfolio->fallback);
        StrategyRun *const run = whose_turn(portfolio);
        if (!run->walk)
            run->walk = set_up(portfolio->job, run->strategy, last_resort);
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
    if (run->forecast.is_guess || run->forecast.work >= MOST_WORK_AHEAD)
        return 0;
    return work / (work + run->forecast.work + 1);
}

static WalkOutcome take_turn(Portfolio *portfolio, StrategyRun *run)
{
    Walk *const walk = run->walk;
    const uint64_t before = walk->work;
    const uint64_t length = SHORTEST_TURN + before / 16;
    const WalkOutcome outcome =
        run->strategy->advance(walk, before + (length < LONGEST_TURN ? length : LONGEST_TURN));
    tally_report(&walk->tally);
    portfolio->job->work += walk->work - before;
    search_work(portfolio->job->search, walk->work - before);
    if (outcome == WALK_PAUSED && search_running(portfolio->job->search)) {
        run->forecast = run->strategy->forecast(walk);
        if (run == leader_of(portfolio))
            portfolio->progress = part_done(run);
    }
    return outcome;
}

/* Only one run can list the solutions. To give that task to the quickest, all of them only count
 * until the leader has had time to prove itself. */
static bool should_only_count(Portfolio *portfolio, const StrategyRun *run)
{
    return portfolio->job->task->goal == GOAL_LIST && portfolio->count > 1 &&
           (run != leader_of(portfolio) || run->walk->work < WORK_BEFORE_LISTING);
}

/* Whether a run has left out solutions of a list, and should now start again to show them. */
static bool should_relist(Portfolio *portfolio, const StrategyRun *run, WalkOutcome outcome)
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

/* The run that has won a long race is the likeliest to finish the next cubes too. */
static void move_to_front(Portfolio *portfolio, StrategyRun *run)
{
    const StrategyRun winner = *run;
    for (; run > portfolio->runs; run--)
        run[0] = run[-1];
    *run = winner;
}

/* A trace is one tree, so a walk leaves its open nodes when another takes over, and enters them
 * again when it resumes. */
static void leave_nodes(const Search *search, const Walk *walk)
{
    trace_undecided(search);
    for (uint32_t open = walk ? walk->depth - walk->root_depth : 0; open > 0; open--)
        search_leave(search);
}

static void switch_to(Portfolio *portfolio, const Walk *last, StrategyRun *run, CubeBatch batch)
{
    Search *const search = portfolio->job->search;
    Walk *const walk = run->walk;
    if (last && last == walk && run->started)
        return;
    leave_nodes(search, last);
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

bool portfolio_run(Portfolio *portfolio, CubeBatch batch, uint64_t until)
{
    Job *const job = portfolio->job;
    const Walk *last = NULL;
    if (!search_enter(job->search, false))
        return false;
    reporter_begin_cubes(&portfolio->reporter);
    portfolio->progress = 0;
    portfolio->is_short_try = until != UINT64_MAX;
    for (StrategyRun *run = portfolio->runs; run < end_of_runs(portfolio); run++)
        run->started = false;
    for (StrategyRun *run; job->work < until && (run = next_run(portfolio));) {
        const bool count_only = should_only_count(portfolio, run);
        switch_to(portfolio, last, run, batch);
        tally_begin_turn(&run->walk->tally, count_only);
        last = run->walk;
        const WalkOutcome outcome = take_turn(portfolio, run);
        if (should_relist(portfolio, run, outcome)) {
            run->started = false;
            keep_only(portfolio, run);
        } else if (outcome == WALK_FINISHED) {
            search_leave(job->search);
            if (run->walk->work > LONGEST_TURN)
                move_to_front(portfolio, run);
            return true;
        } else if (outcome == WALK_GAVE_UP) {
            drop_run(portfolio, run);
        } else if (tally_is_alone(&run->walk->tally)) {
            keep_only(portfolio, run);
        }
    }
    if (search_running(job->search)) {
        leave_nodes(job->search, last);
        search_leave(job->search);
    }
    return false;
}
