/* The four reductions: their answers, their limits and their traces. */
#include <string.h>

#include "catalog/catalog.h"
#include "dlx/dlx.h"
#include "reductions/reduction.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

static const ProblemEntry *entry_named(const char *name)
{
    Error error;
    const ProblemEntry *const entry = catalog_find(name, &error);
    assert_non_null(entry);
    return entry;
}

/* Sudokus are listed up to the second solution, and the rest minimised. */
static Solved solved_by(SolverKind kind, const ProblemEntry *entry, const void *instance,
                        Request request)
{
    request.goal = entry->problem->answer.countable ? GOAL_LIST : GOAL_BEST;
    request.max_solutions = 2;
    return solve_checked(entry->solvers[kind], entry->problem->answer.check, instance, request);
}

static void assert_same_answer(const ProblemEntry *entry, Solved one, Solved other)
{
    assert_int_equal(one.status, other.status);
    assert_int_equal(one.value, other.value);
    if (entry->problem->answer.countable)
        assert_int_equal(one.solutions, other.solutions);
}

/* ---- Answers that are known from elsewhere ---- */

/* An `answer` of 0 stands for none. */
static void assert_answer(const char *problem, const char *text, uint64_t answer)
{
    const ProblemEntry *const entry = entry_named(problem);
    Memory memory = {0};
    Reader reader;
    Error error;
    void *instance;
    reader_open(&reader, entry->problem, (Source){.bytes = span_of(text)}, (ReadOptions){0});
    assert_int_equal(reader_next(&reader, &memory, &instance, &error), NEXT_READY);
    const Solved solved = solved_by(SOLVER_DLX, entry, instance, (Request){0});
    assert_int_equal(solved.status, answer ? STATUS_SOLVED : STATUS_NONE);
    assert_int_equal(solved.value, answer);
    reader_close(&reader);
    memory_release(&memory);
}

static void the_samples_and_the_edges(void **state)
{
    (void)state;
    assert_answer("sticks", "9  5 2 1 5 2 1 5 2 1", 6);
    assert_answer("sticks", "4  1 2 3 4", 5);
    assert_answer("sticks", "1  100000", 100000);
    assert_answer("cake", "100 2", 68);
    assert_answer("cake", "1 1", 3);
    assert_answer("cake", "5 3", 0);
    assert_answer("cake", "100000000 1000", 0);
    assert_answer("kittens", "5 1996  1 2 1994 12 29", 2);
    assert_answer("kittens", "3 2000000000  2000000000 1999999999 1", 2);
    assert_answer("kittens", "2 5  6 1", 0);
}

/* An integer program gave these answers. Each has far too many patterns to list. */
static void sticks_that_need_a_relaxation(void **state)
{
    (void)state;
    assert_answer("sticks",
                  "64  37 37 31 37 33 21 8 37 37 37 37 28 37 37 5 3 37 37 37 37 44 37 37 47 20 37 "
                  "37 37 50 22 37 37 33 37 21 37 37 1 16 37 37 37 10 37 37 20 37 14 37 17 36 30 37 "
                  "37 37 8 37 37 37 37 37 37 50 9",
                  202);
    assert_answer("sticks",
                  "64  25 35 20 45 45 45 15 35 47 45 10 6 20 35 5 30 20 5 45 41 20 45 4 10 23 45 "
                  "30 40 5 45 5 45 33 35 50 25 5 15 49 10 10 10 15 10 25 40 45 48 28 45 10 1 30 35 "
                  "35 45 45 14 45 36 9 30 35 5",
                  252);
}

/* ---- Generated instances, against the depth-first solvers ---- */

typedef void Check(const ProblemEntry *entry, const void *instance, Solved right);

/* So many from each family but `large`. A `size` of 0 lets the family choose. */
static void for_each_instance(const char *problem, uint32_t size, uint32_t count, Check *check)
{
    const ProblemEntry *const entry = entry_named(problem);
    for (size_t i = 0; i < entry->families->count; i++) {
        const Family *const family = &entry->families->list[i];
        for (uint32_t seed = 0; seed < count && strcmp(family->name, "large") != 0; seed++) {
            Memory memory = {0};
            const Generated instance =
                generated(family, size < family->most_size ? size : 0, seed, &memory);
            check(entry, &instance, solved_by(SOLVER_DFS, entry, &instance, (Request){0}));
            memory_release(&memory);
        }
    }
}

static void for_each_small_instance(uint32_t count, Check *check)
{
    for_each_instance("sticks", 14, count, check);
    for_each_instance("cake", 300, count, check);
    for_each_instance("kittens", 10, count, check);
    for_each_instance("sudoku", 4, count, check);
}

static void check_answer(const ProblemEntry *entry, const void *instance, Solved right)
{
    assert_same_answer(entry, solved_by(SOLVER_DLX, entry, instance, (Request){0}), right);
}

static void every_family_gets_the_answers_of_dfs(void **state)
{
    (void)state;
    for_each_instance("sticks", 0, 8, check_answer);
    for_each_instance("cake", 0, 8, check_answer);
    for_each_instance("kittens", 0, 40, check_answer);
    for_each_instance("sudoku", 9, 10, check_answer);
    for_each_instance("sudoku", 16, 1, check_answer);
}

static void check_rules(const ProblemEntry *entry, const void *instance, Solved right)
{
    const RuleSet all = RULE_BIT(DLX_RULE_COUNT) - 1;
    for (DlxRule rule = 0; rule < DLX_RULE_COUNT; rule++) {
        const Solved without =
            solved_by(SOLVER_DLX, entry, instance, (Request){.rules_off = RULE_BIT(rule)});
        const Solved alone =
            solved_by(SOLVER_DLX, entry, instance, (Request){.rules_off = all ^ RULE_BIT(rule)});
        assert_same_answer(entry, without, right);
        assert_same_answer(entry, alone, right);
        assert_int_equal(without.counters.fired[rule], 0);
    }
}

static void no_rule_changes_an_answer(void **state)
{
    (void)state;
    for_each_small_instance(6, check_rules);
}

static void check_node_limit(const ProblemEntry *entry, const void *instance, Solved right)
{
    const uint64_t nodes = solved_by(SOLVER_DLX, entry, instance, (Request){0}).counters.nodes;
    for (uint64_t limit = 1; limit < nodes; limit += 1 + limit / 4)
        assert_int_equal(
            solved_by(SOLVER_DLX, entry, instance, (Request){.limits.nodes = limit}).status,
            STATUS_LIMIT);
    assert_same_answer(
        entry, solved_by(SOLVER_DLX, entry, instance, (Request){.limits.nodes = nodes}), right);
}

static void a_limit_is_never_taken_for_a_refutation(void **state)
{
    (void)state;
    for_each_small_instance(4, check_node_limit);
}

/* ---- Instances past the statements ---- */

static bool count_down(void *polls_left, const Search *search)
{
    (void)search;
    return --*(uint32_t *)polls_left > 0;
}

/* A budget of polls is one of time, but the same on every machine. */
static Status status_within(const ProblemEntry *entry, const void *instance, size_t bytes,
                            uint32_t polls, uint64_t *value)
{
    Search search;
    Error error;
    search_begin(&search,
                 &(Request){.limits.bytes = bytes, .context = &polls, .on_poll = count_down});
    entry->solvers[SOLVER_DLX]->solve(instance, &search);
    search_end(&search);
    const Status status = search_status(&search);
    assert_true(search.memory.peak <= bytes);
    assert_true(search.kept_count == 0 ||
                entry->problem->answer.check(instance, search.kept, &error));
    *value = search.kept_count ? search.kept[0].value : 0;
    search_release(&search);
    return status;
}

static void large_instances_end_right_or_at_a_limit(void **state)
{
    (void)state;
    static const char *const problems[] = {"sticks", "cake", "kittens"};
    for (size_t i = 0; i < COUNT_OF(problems); i++) {
        const ProblemEntry *const entry = entry_named(problems[i]);
        uint32_t compared = 0;
        for (uint32_t seed = 0; seed < 8; seed++) {
            Memory memory = {0};
            const Generated instance =
                generated(family_named(entry->families, "large"), 0, seed, &memory);
            const Solved right =
                solved_by(SOLVER_DFS, entry, &instance, (Request){.limits.nodes = 4000});
            uint64_t value;
            const Status status = status_within(entry, &instance, 32 << 20, 30, &value);
            if (status != STATUS_LIMIT && right.status != STATUS_LIMIT) {
                assert_int_equal(status, right.status);
                assert_int_equal(value, right.value);
                compared++;
            }
            memory_release(&memory);
        }
        assert_true(compared > 0);
    }
}

static void building_a_matrix_obeys_the_budget(void **state)
{
    (void)state;
    const ProblemEntry *const entry = entry_named("cake");
    const Cake cake = {CAKE_MAX_VOLUME, 3};
    uint64_t value;
    assert_int_equal(status_within(entry, &cake, 1 << 20, UINT32_MAX, &value), STATUS_LIMIT);
    assert_int_equal(status_within(entry, &cake, 1 << 30, 1, &value), STATUS_LIMIT);
}

/* ---- The work of enumerating options ---- */

static Counters counters_of_reducing(Reduction *reduce, const void *instance, const char *encoding)
{
    Search search;
    Buffer remarks = {0};
    search_begin(&search, &(Request){0});
    Matrix matrix = matrix_new(&search.memory);
    assert_true(reduce(instance, (MatrixChoice){.encoding = encoding}, &search, &matrix, &remarks,
                       &(Error){0}));
    const Counters counters = search.counters;
    assert_int_equal(counters.nodes, 0);
    buffer_free(&remarks);
    search_release(&search);
    return counters;
}

static void enumeration_is_counted_apart_from_the_nodes(void **state)
{
    (void)state;
    /* The states are the empty stick, 4, 4 + 1, 3 and 3 + 2. */
    const Sticks sticks = {4, (uint32_t[]){1, 2, 3, 4}};
    assert_int_equal(counters_of_reducing(reduce_sticks, &sticks, "patterns").build_nodes, 5);
    /* The empty stick, and then no, one or two odd pieces. */
    assert_int_equal(counters_of_reducing(reduce_sticks, &sticks, "residues-2").build_nodes, 4);
    assert_int_equal(counters_of_reducing(reduce_sticks, &sticks, "assignment").build_nodes, 0);
    /* The bottom layer may be 2 by 2 or 2 by 3. The top may be 1 by 1 only. */
    assert_int_equal(counters_of_reducing(reduce_cake, &(Cake){13, 2}, NULL).build_nodes, 3);

    /* The solver enumerates twice: to see that the patterns are few enough, and to keep them. */
    assert_int_equal(
        solve_checked(&dlx_sticks, sticks_check, &sticks, (Request){0}).counters.build_nodes, 10);
}

static void check_build_nodes(const ProblemEntry *entry, const void *instance, Solved right)
{
    const Counters counters = solved_by(SOLVER_DLX, entry, instance, (Request){0}).counters;
    assert_int_equal(right.counters.build_nodes, 0);
    assert_true(counters.build_nodes >= counters.options);
}

static void every_enumerated_option_costs_a_state(void **state)
{
    (void)state;
    for_each_instance("sticks", 8, 10, check_build_nodes);
    for_each_instance("cake", 300, 10, check_build_nodes);
    for_each_instance("kittens", 8, 10, check_build_nodes);
}

/* ---- Traces ---- */

static void check_trace(const ProblemEntry *entry, const void *instance, Solved right)
{
    (void)right;
    assert_trace_agrees(entry->solvers[SOLVER_DLX], instance, (Request){0});
}

static void tracing_changes_no_count(void **state)
{
    (void)state;
    for_each_small_instance(4, check_trace);
    for_each_instance("sticks", 0, 1, check_trace);
    for_each_instance("sudoku", 9, 2, check_trace);
}

static void note_words(void *words, const Step *step)
{
    if (step->kind == STEP_SAY)
        buffer_printf(words, "%s\n", step->words);
}

static void assert_trace_says(const Solver *solver, const void *instance, const char *phrase)
{
    Buffer words = {0};
    Search search;
    search_begin(&search, &(Request){.context = &words, .on_step = note_words});
    solver->solve(instance, &search);
    search_release(&search);
    if (!strstr(buffer_text(&words), phrase))
        fail_msg("no \"%s\" in:\n%s", phrase, buffer_text(&words));
    buffer_free(&words);
}

static void a_trace_is_in_the_words_of_the_problem(void **state)
{
    (void)state;
    const Sticks sticks = {4, (uint32_t[]){1, 2, 3, 4}};
    const Kittens kittens = {3, 10, (uint32_t[]){7, 6, 3}, 0};
    const Sudoku sudoku = {.box = 2, .side = 4, .cells = {1, 2, 3}, .alphabet = "ABCD"};
    assert_trace_says(&dlx_sticks, &sticks, "try 2 sticks of 5");
    assert_trace_says(&dlx_sticks, &sticks, "place 4 + 1");
    assert_trace_says(&dlx_kittens, &kittens, "car 1: place");
    assert_trace_says(&dlx_cake, &(Cake){100, 2}, "layer 1: radius 4, height 6");
    assert_trace_says(&dlx_sudoku, &sudoku, "r1c4 has one candidate, D");
}

/* ---- Counting sudokus ---- */

static void shards_and_threads_add_up(void **state)
{
    (void)state;
    const Sudoku empty = {.box = 2, .side = 4};
    for (uint32_t count = 1; count <= 3; count++) {
        uint64_t total = 0;
        for (uint32_t number = 1; number <= count; number++)
            total += count_shard(&dlx_sudoku, &empty, (Division){number, count, 2}, (Request){0})
                         .solutions;
        assert_int_equal(total, 288);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_samples_and_the_edges),
        cmocka_unit_test(sticks_that_need_a_relaxation),
        cmocka_unit_test(every_family_gets_the_answers_of_dfs),
        cmocka_unit_test(no_rule_changes_an_answer),
        cmocka_unit_test(a_limit_is_never_taken_for_a_refutation),
        cmocka_unit_test(large_instances_end_right_or_at_a_limit),
        cmocka_unit_test(building_a_matrix_obeys_the_budget),
        cmocka_unit_test(enumeration_is_counted_apart_from_the_nodes),
        cmocka_unit_test(every_enumerated_option_costs_a_state),
        cmocka_unit_test(tracing_changes_no_count),
        cmocka_unit_test(a_trace_is_in_the_words_of_the_problem),
        cmocka_unit_test(shards_and_threads_add_up),
    };
    return cmocka_run_group_tests_name("reductions", tests, NULL, NULL);
}
