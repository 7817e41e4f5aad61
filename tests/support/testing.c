#include "tests/support/testing.h"

typedef struct Checking {
    Checker *check;
    const void *instance;
} Checking;

static bool check_solution(void *context, const Witness *witness)
{
    const Checking *const checking = context;
    Error error;
    if (!checking->check(checking->instance, witness, &error))
        fail_msg("a witness is wrong: %s", error.message);
    return true;
}

static Solved finish(Search *search)
{
    search_end(search);
    const Solved solved = {.status = search_status(search),
                           .value = search->kept_count ? search->kept[0].value : 0,
                           .solutions = search->overflow.length ? UINT64_MAX : search->solutions,
                           .counters = search->counters};
    search_release(search);
    return solved;
}

static Solved solve(const Solver *solver, const void *instance, const Request *request)
{
    Search search;
    search_begin(&search, request);
    solver->solve(instance, &search);
    return finish(&search);
}

Solved solve_checked(const Solver *solver, Checker *check, const void *instance, Request request)
{
    Checking checking = {check, instance};
    request.context = &checking;
    request.on_solution = check_solution;
    return solve(solver, instance, &request);
}

Solved count_shard(const Solver *solver, const void *instance, Division division, Request request)
{
    Search search;
    request.goal = GOAL_COUNT;
    search_begin(&search, &request);
    const uint64_t fingerprint = share_count(solver, instance, division, &search);
    Solved solved = finish(&search);
    solved.fingerprint = fingerprint;
    return solved;
}

typedef struct Tally {
    uint64_t nodes, guesses, depth;
} Tally;

static void tally_step(void *context, const Step *step)
{
    Tally *const tally = context;
    if (step->kind == STEP_ENTER) {
        tally->nodes++;
        tally->guesses += step->guess;
        tally->depth++;
    } else if (step->kind == STEP_LEAVE) {
        assert_true(tally->depth > 0);
        tally->depth--;
    }
}

void assert_trace_agrees(const Solver *solver, const void *instance, Request request)
{
    const Solved plain = solve(solver, instance, &request);
    Tally tally = {0};
    request.context = &tally;
    request.on_step = tally_step;
    const Solved traced = solve(solver, instance, &request);
    assert_int_equal(traced.status, plain.status);
    assert_int_equal(traced.counters.nodes, plain.counters.nodes);
    assert_int_equal(traced.counters.guesses, plain.counters.guesses);
    assert_memory_equal(traced.counters.fired, plain.counters.fired, sizeof plain.counters.fired);
    assert_int_equal(tally.nodes, plain.counters.nodes);
    assert_int_equal(tally.guesses, plain.counters.guesses);
    if (plain.status == STATUS_NONE)
        assert_int_equal(tally.depth, 0);
}
