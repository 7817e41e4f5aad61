/* The portfolio's policy, on made-up strategies that do nothing but spend work. */
#include "dfs/cover/portfolio.h"
#include "tests/support/cover_dfs.h"

enum { MILLION = 1000000 };

/* How a made-up strategy behaves, and what it has been given. */
typedef struct Script {
    Terms terms;
    uint64_t needs; /* the work after which it finishes */
    double claims;  /* if not 0, what it forecasts whatever it needs */
    size_t bytes;   /* that it takes as it is set up */
    bool guesses, steps_aside;
    Walk walk;
    uint64_t started_at; /* the job's work; UINT64_MAX if it never did */
} Script;

static Script scripts[2];

static Script *script_of(const Walk *walk)
{
    return &scripts[walk == &scripts[1].walk];
}

static Walk *create(Script *script, Job *job)
{
    static Branches branches;
    script->started_at = job->work;
    script->walk = (Walk){.job = job, .branches = &branches};
    if (!memory_alloc(&job->search->memory, script->bytes, 1))
        search_poll(job->search);
    return script->steps_aside ? NULL : &script->walk;
}

static WalkOutcome advance(Walk *walk, uint64_t until)
{
    walk->work = until;
    return until >= script_of(walk)->needs ? WALK_FINISHED : WALK_PAUSED;
}

static Forecast forecast(const Walk *walk)
{
    const Script *const script = script_of(walk);
    return (Forecast){script->claims > 0 ? script->claims : (double)(script->needs - walk->work),
                      .is_guess = script->guesses};
}

#define STRATEGY(name, number)                                                                     \
    static Terms name##_terms(const Job *job)                                                      \
    {                                                                                              \
        (void)job;                                                                                 \
        return scripts[number].terms;                                                              \
    }                                                                                              \
    static Walk *name##_create(Job *job)                                                           \
    {                                                                                              \
        return create(&scripts[number], job);                                                      \
    }                                                                                              \
    static const Strategy name = {COVER_ARRAYS, name##_terms, name##_create, advance, forecast}

STRATEGY(first, 0);
STRATEGY(second, 1);

/* Returns the part that the portfolio last thought done. */
static double race(Script one, Script other, Goal goal)
{
    Search search;
    search_begin(&search, &(Request){.goal = goal, .limits.bytes = MILLION});
    Job job = {.task = &(CoverTask){.goal = goal}, .search = &search};
    scripts[0] = one;
    scripts[1] = other;
    scripts[0].started_at = scripts[1].started_at = UINT64_MAX;
    Portfolio portfolio = portfolio_new(&job, (const Strategy *[]){&first, &second, NULL}, &first);
    portfolio_run(&portfolio, (CubeBatch){&(Split){0}, &(Cube){0}, 1}, UINT64_MAX);
    search_release(&search);
    return portfolio.progress;
}

static Script needing(uint64_t millions)
{
    return (Script){.terms = {.share = 0.25, .may_take_lead = true}, .needs = millions * MILLION};
}

/* Turns come whole, so a share is met only roughly. */
static bool second_got(double share)
{
    const double ratio = (double)scripts[1].walk.work / (double)scripts[0].walk.work / share;
    return ratio > 0.8 && ratio < 1.25;
}

static void a_strategy_starts_when_its_terms_say(void **state)
{
    (void)state;
    Script other = needing(1000);
    other.terms.wait = 5 * MILLION;
    race(needing(100), other, GOAL_COUNT);
    assert_true(scripts[1].started_at >= 5 * MILLION && scripts[1].started_at < 6 * MILLION);

    other.terms.outlay = 50 * MILLION;
    race(needing(100), other, GOAL_COUNT);
    assert_int_equal(scripts[1].started_at, UINT64_MAX);

    other.terms.priority = PRIORITY_HIGH;
    other.terms.head_start = 10 * MILLION;
    race(needing(100), other, GOAL_COUNT);
    assert_int_equal(scripts[1].started_at, 0);
    assert_true(scripts[0].started_at >= 10 * MILLION && scripts[0].started_at < 11 * MILLION);
}

static void the_best_forecast_leads_if_it_may(void **state)
{
    (void)state;
    Script other = needing(100);
    race(needing(1000), other, GOAL_BEST);
    assert_true(second_got(4));
    other.terms.may_take_lead = false;
    race(needing(1000), other, GOAL_BEST);
    assert_true(second_got(0.25));
}

static void a_count_goes_by_forecasts_and_trials(void **state)
{
    (void)state;
    Script other = needing(100000);
    assert_true(race(needing(100), other, GOAL_COUNT) > 0.9);
    assert_true(second_got(1.0 / 256));
    other.terms.trial = 2 * MILLION;
    race(needing(100), other, GOAL_COUNT);
    assert_true(scripts[1].walk.work > 2 * MILLION && scripts[1].walk.work < 4 * MILLION);
}

static void a_guess_sets_no_share_and_shows_no_progress(void **state)
{
    (void)state;
    Script guesser = needing(100);
    guesser.guesses = true;
    assert_true(race(guesser, needing(100000), GOAL_COUNT) == 0);
    assert_true(second_got(0.25));
}

static void a_hopeful_leader_loses_the_lead(void **state)
{
    (void)state;
    Script hopeful = needing(1000000);
    hopeful.claims = MILLION;
    race(hopeful, needing(100), GOAL_COUNT);
    assert_true(scripts[1].walk.work >= 100 * MILLION);
    assert_true(scripts[0].walk.work < 300 * MILLION);
}

static void a_head_start_ends_when_the_leader_is_lost(void **state)
{
    (void)state;
    Script lost = needing(1000);
    lost.terms.head_start = 100 * MILLION;
    lost.claims = MOST_WORK_AHEAD;
    race(lost, needing(10), GOAL_COUNT);
    assert_true(scripts[1].started_at < MILLION);
}

static void a_strategy_may_step_aside(void **state)
{
    (void)state;
    Script unfit = needing(1);
    unfit.steps_aside = true;
    race(unfit, needing(100), GOAL_COUNT);
    assert_int_equal(scripts[0].walk.work, 0);
    assert_true(scripts[1].walk.work >= 100 * MILLION);
}

static void a_strategy_that_does_not_fit_is_dropped(void **state)
{
    (void)state;
    Script large = needing(1);
    large.bytes = MILLION;
    race(needing(100), large, GOAL_COUNT);
    assert_true(scripts[1].started_at != UINT64_MAX && scripts[1].walk.work == 0);
    assert_true(scripts[0].walk.work >= 100 * MILLION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strategy_starts_when_its_terms_say),
        cmocka_unit_test(the_best_forecast_leads_if_it_may),
        cmocka_unit_test(a_count_goes_by_forecasts_and_trials),
        cmocka_unit_test(a_guess_sets_no_share_and_shows_no_progress),
        cmocka_unit_test(a_hopeful_leader_loses_the_lead),
        cmocka_unit_test(a_head_start_ends_when_the_leader_is_lost),
        cmocka_unit_test(a_strategy_may_step_aside),
        cmocka_unit_test(a_strategy_that_does_not_fit_is_dropped),
    };
    return cmocka_run_group_tests_name("exact cover by dfs, the portfolio", tests, NULL, NULL);
}
