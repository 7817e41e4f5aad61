#include "tests/support/puzzle.h"

#include <string.h>

RuleSet rule_named(const Solver *solver, const char *name)
{
    for (uint32_t rule = 0; rule < solver->rule_count; rule++)
        if (strcmp(solver->rules[rule].name, name) == 0)
            return RULE_BIT(rule);
    fail_msg("there is no rule %s", name);
    return 0;
}

static void assert_answer(Puzzle puzzle, Status status, uint64_t value)
{
    assert_int_equal(status, puzzle.answer ? STATUS_SOLVED : STATUS_NONE);
    assert_int_equal(value, puzzle.answer);
}

Counters assert_solves(const Solver *solver, Puzzle puzzle, RuleSet rules_off)
{
    const Solved solved =
        solve_checked(solver, puzzle.check, puzzle.instance, (Request){.rules_off = rules_off});
    assert_answer(puzzle, solved.status, solved.value);
    for (uint32_t rule = 0; rule < solver->rule_count; rule++)
        assert_false(rules_off & RULE_BIT(rule) && solved.counters.fired[rule] > 0);
    return solved.counters;
}

void assert_solves_under_all_rules(const Solver *solver, Puzzle puzzle)
{
    for (RuleSet off = 0; off < RULE_BIT(solver->rule_count); off++)
        assert_solves(solver, puzzle, off);
}

bool assert_right_or_undecided(const Solver *solver, Puzzle puzzle, uint64_t nodes)
{
    const Solved solved =
        solve_checked(solver, puzzle.check, puzzle.instance, (Request){.limits.nodes = nodes});
    if (solved.status == STATUS_LIMIT)
        assert_int_equal(solved.counters.nodes, nodes);
    else
        assert_answer(puzzle, solved.status, solved.value);
    return solved.status != STATUS_LIMIT;
}

void add_savings(Savings *savings, const Solver *solver, Puzzle puzzle, RuleSet always_off,
                 RuleSet rules)
{
    const Counters counters = assert_solves(solver, puzzle, always_off);
    savings->nodes += counters.nodes;
    for (uint32_t rule = 0; rule < solver->rule_count; rule++)
        if (rules & RULE_BIT(rule)) {
            savings->fired[rule] += counters.fired[rule];
            savings->nodes_without[rule] +=
                assert_solves(solver, puzzle, always_off | RULE_BIT(rule)).nodes;
        }
}

void assert_rules_pay(const Savings *savings, const Solver *solver, RuleSet rules)
{
    for (uint32_t rule = 0; rule < solver->rule_count; rule++)
        if (rules & RULE_BIT(rule) &&
            (savings->fired[rule] == 0 || savings->nodes_without[rule] <= savings->nodes))
            fail_msg("%s saves nothing", solver->rules[rule].name);
}

void assert_node_limits_hold(const Solver *solver, Puzzle puzzle, RuleSet rules_off)
{
    const uint64_t nodes = assert_solves(solver, puzzle, rules_off).nodes;
    for (uint64_t limit = 1; limit <= nodes; limit++) {
        const Request request = {.rules_off = rules_off, .limits.nodes = limit};
        const Solved solved = solve_checked(solver, puzzle.check, puzzle.instance, request);
        assert_int_equal(solved.counters.nodes, limit);
        if (limit < nodes)
            assert_int_equal(solved.status, STATUS_LIMIT);
        else
            assert_answer(puzzle, solved.status, solved.value);
    }
}

/* A limit set at the start would only ever refuse a block that raises the peak. This one is set
 * when the search enters a chosen node. */
typedef struct Squeeze {
    Search search;
    uint64_t node;
    size_t spare_bytes;
} Squeeze;

static void squeeze_memory(void *context, const Step *step)
{
    Squeeze *const squeeze = context;
    if (step->kind == STEP_ENTER && squeeze->search.counters.nodes == squeeze->node)
        squeeze->search.memory.limit = squeeze->search.memory.used + squeeze->spare_bytes;
}

/* Returns whether the search was cut short within that node. */
static bool runs_out_at(const Solver *solver, Puzzle puzzle, RuleSet rules_off, Squeeze squeeze)
{
    Search *const search = &squeeze.search;
    search_begin(search, &(Request){.rules_off = rules_off,
                                    .limits.bytes = squeeze.node == 0 ? squeeze.spare_bytes : 0,
                                    .context = &squeeze,
                                    .on_step = squeeze_memory});
    solver->solve(puzzle.instance, search);
    search_end(search);
    const Status status = search_status(search);
    Error error;
    assert_true(search->kept_count == 0 || puzzle.check(puzzle.instance, search->kept, &error));
    if (status != STATUS_LIMIT)
        assert_answer(puzzle, status, search->kept_count ? search->kept[0].value : 0);
    search_release(search);
    return status == STATUS_LIMIT && search->counters.nodes == squeeze.node;
}

void assert_survives_without_memory(const Solver *solver, Puzzle puzzle, RuleSet rules_off)
{
    enum { SMALLEST_BLOCK = 32 };
    const uint64_t nodes = assert_solves(solver, puzzle, rules_off).nodes;
    uint64_t failures = 0;
    for (uint64_t node = 0; node <= nodes; node++)
        for (Squeeze squeeze = {.node = node, .spare_bytes = 1};
             runs_out_at(solver, puzzle, rules_off, squeeze); squeeze.spare_bytes += SMALLEST_BLOCK)
            failures++;
    assert_true(failures > 0);
}

typedef struct Listener {
    const char *words;
    bool heard;
} Listener;

static void listen_for_words(void *context, const Step *step)
{
    Listener *const listener = context;
    listener->heard |= step->kind == STEP_SAY && strcmp(step->words, listener->words) == 0;
}

void assert_trace_says(const Solver *solver, Puzzle puzzle, RuleSet rules_off, const char *words)
{
    assert_trace_agrees(solver, puzzle.instance, (Request){.rules_off = rules_off});
    Listener listener = {words, false};
    Search search;
    search_begin(
        &search,
        &(Request){.rules_off = rules_off, .context = &listener, .on_step = listen_for_words});
    solver->solve(puzzle.instance, &search);
    search_release(&search);
    if (!listener.heard)
        fail_msg("the trace never says \"%s\"", words);
}
