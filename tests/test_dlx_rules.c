/* The engine's rules on matrices too large for brute force, where they have room to act. */
#include "dlx/dlx.h"
#include "reductions/reduction.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

#define ALL_RULES (RULE_BIT(DLX_RULE_COUNT) - 1)

/* These have tests of their own, here and in test_dlx.c. */
#define RULES_FOR_LONG_SEARCHES                                                                    \
    (RULE_BIT(DLX_RESTARTS) | RULE_BIT(DLX_LAGRANGIAN) | RULE_BIT(DLX_BELIEFS))

static Matrix from_family(const char *name, uint32_t size, uint64_t seed, Memory *memory)
{
    return generated(family_named(&cover_families, name), size, seed, memory).matrix;
}

static Solved solved_without(const Matrix *matrix, Goal goal, RuleSet rules_off)
{
    return solve_checked(&dlx_cover, cover_check, matrix,
                         (Request){.goal = goal, .rules_off = rules_off});
}

/* Compares every rule's absence with Knuth's bare algorithm. Returns the rules that acted. */
static RuleSet compare_rules(const Matrix *matrix, Goal goal)
{
    const Solved bare = solved_without(matrix, goal, ALL_RULES ^ RULE_BIT(DLX_FEWEST_OPTIONS));
    RuleSet acted = 0;
    for (DlxRule off = 0; off <= DLX_RULE_COUNT; off++) {
        const Solved tuned = solved_without(matrix, goal, RULE_BIT(off) & ALL_RULES);
        assert_int_equal(tuned.status, bare.status);
        if (goal == GOAL_BEST)
            assert_int_equal(tuned.value, bare.value);
        else
            assert_int_equal(tuned.solutions, bare.solutions);
        for (DlxRule rule = 0; rule < DLX_RULE_COUNT; rule++)
            acted |= tuned.counters.fired[rule] > 0 ? RULE_BIT(rule) : 0;
    }
    return acted;
}

static void every_rule_acts_and_changes_no_answer(void **state)
{
    (void)state;
    static const struct {
        const char *family;
        uint32_t size;
    } shapes[] = {{"plain", 40},  {"uniform", 40},       {"colours", 40}, {"costs", 16},
                  {"weights", 7}, {"multiplicities", 6}, {"langford", 7}, {"queens", 7}};
    RuleSet acted = 0;
    /* No hint, each that turns a rule on, and all of those. */
    static const uint32_t hints[] = {
        0, HINT_BIT(HINT_LINEAR), HINT_BIT(HINT_RANGES), HINT_BIT(HINT_RESTARTS),
        HINT_BIT(HINT_LINEAR) | HINT_BIT(HINT_RANGES) | HINT_BIT(HINT_RESTARTS)};
    for (uint32_t seed = 0; seed < COUNT_OF(hints); seed++) {
        for (size_t i = 0; i < COUNT_OF(shapes); i++) {
            Memory memory = {0};
            Matrix matrix = from_family(shapes[i].family, shapes[i].size, seed, &memory);
            matrix.hints = hints[seed];
            acted |= compare_rules(&matrix, GOAL_BEST) | compare_rules(&matrix, GOAL_COUNT);
            memory_release(&memory);
        }
    }
    assert_int_equal(acted | RULES_FOR_LONG_SEARCHES, ALL_RULES);
}

/* Returns on how many of the matrices the search did restart. It is handicapped, so that it will.
 */
static uint32_t compare_restarts(const char *family, uint32_t size, uint32_t count, Goal goal)
{
    uint32_t restarted = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        Memory memory = {0};
        Matrix matrix = from_family(family, size, seed, &memory);
        matrix.hints = HINT_BIT(HINT_RESTARTS) | HINT_BIT(HINT_IN_ORDER);
        const Solved eager =
            solved_without(&matrix, goal, RULE_BIT(DLX_FORCED_FIRST) | RULE_BIT(DLX_EARLY_EXIT));
        const Solved steady = solved_without(&matrix, goal, RULE_BIT(DLX_RESTARTS));
        assert_int_equal(eager.status, steady.status);
        assert_int_equal(eager.value, steady.value);
        assert_int_equal(eager.solutions, steady.solutions);
        restarted += eager.counters.fired[DLX_RESTARTS] > 0;
        memory_release(&memory);
    }
    return restarted;
}

static void restarts_lose_and_repeat_no_solution(void **state)
{
    (void)state;
    assert_true(compare_restarts("langford", 9, 1, GOAL_BEST) > 0);
    assert_true(compare_restarts("colours", 30, 24, GOAL_COUNT) > 0);
    assert_true(compare_restarts("weights", 16, 12, GOAL_BEST) > 0);
}

static void add_option_of(Matrix *matrix, uint32_t item, uint32_t other, uint64_t cost)
{
    const Entry entries[] = {{item, NO_COLOUR, 1}, {other, NO_COLOUR, 1}};
    assert_true(matrix_add_option(matrix, entries, item == other ? 1 : 2, cost, false));
}

static Matrix dominoes(uint32_t side, Memory *memory)
{
    Matrix matrix = matrix_new(memory);
    for (uint32_t cell = 0; cell < side * side; cell++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    for (uint32_t cell = 0; cell < side * side; cell++) {
        if (cell % side + 1 < side)
            add_option_of(&matrix, cell, cell + 1, 0);
        if (cell / side + 1 < side)
            add_option_of(&matrix, cell, cell + side, 0);
    }
    return matrix;
}

/* So many items, each with so many options of its own. The nth of them costs n * `cost`. */
static Matrix independent_items(uint32_t items, uint32_t options, uint64_t cost, Memory *memory)
{
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < items; item++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    for (uint32_t i = 0; i < items * options; i++)
        add_option_of(&matrix, i / options, i / options, (options - i % options) * cost);
    return matrix;
}

/* Two ways to cover item 0. The first leaves a pigeonhole problem, with one pigeon too many and a
 * tree of billions of nodes; the second takes a pigeon away. */
static Matrix pigeonhole_trap(uint32_t holes, Memory *memory)
{
    Matrix matrix = matrix_new(memory);
    const uint32_t pigeons = holes + 1;
    for (uint32_t item = 0; item <= pigeons; item++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    for (uint32_t hole = 0; hole < holes; hole++)
        assert_true(matrix_add_secondary(&matrix, 1));
    add_option_of(&matrix, 0, 0, 0);
    add_option_of(&matrix, 0, 1, 0);
    for (uint32_t i = 0; i < pigeons * holes; i++)
        add_option_of(&matrix, 1 + i / holes, 1 + pigeons + i % holes, 0);
    return matrix;
}

/* Each restart escapes with even odds, so the seed does not matter. */
static void restarts_escape_a_bad_first_guess(void **state)
{
    (void)state;
    Memory memory = {0};
    Matrix matrix = pigeonhole_trap(40, &memory);
    matrix.hints = HINT_BIT(HINT_IN_ORDER);
    for (uint64_t seed = 0; seed <= 8; seed++) {
        const bool restarts = seed > 0;
        Search search;
        search_begin(&search, &(Request){.limits.nodes = 100000,
                                         .rules_off = restarts ? 0 : RULE_BIT(DLX_RESTARTS)});
        assert_int_equal(dlx_search(&(DlxJob){.matrix = &matrix, .seed = seed}, &search),
                         restarts ? DLX_SOLVED : DLX_UNDECIDED);
        search_release(&search);
    }
    memory_release(&memory);
}

static void assert_count(const Matrix *matrix, size_t bytes, const char *digits)
{
    Search search;
    Memory memory = {0};
    Count total = {0};
    Buffer text = {0};
    search_begin(&search, &(Request){.goal = GOAL_COUNT, .limits.bytes = bytes});
    dlx_cover.solve(matrix, &search);
    assert_int_equal(search_status(&search), STATUS_SOLVED);
    assert_true(search_total(&search, &memory, &total));
    count_write(&total, &text);
    assert_string_equal(buffer_text(&text), digits);
    buffer_free(&text);
    memory_release(&memory);
    search_release(&search);
}

static void the_memo_counts_exactly(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix board = dominoes(8, &memory), wide = dominoes(14, &memory);
    assert_count(&board, 0, "12988816");
    assert_count(&board, 40 << 10, "12988816"); /* with a memo that is full */
    assert_count(&wide, 0, "112202208776036178000000");
    const Matrix tens = independent_items(42, 10, 0, &memory);
    assert_count(&tens, 0, "1000000000000000000000000000000000000000000"); /* past 2^128 */
    memory_release(&memory);
}

/* A chain of secondary items with two colours. Each has the colour of the last, but for every
 * twentieth, which may have either. */
static Matrix coloured_chain(uint32_t length, Memory *memory)
{
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < length; item++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    for (uint32_t item = 0; item <= length; item++)
        assert_true(matrix_add_secondary(&matrix, 1));
    for (uint32_t i = 0; i < 4 * length; i++) {
        const uint32_t item = i / 4, left = 1 + i % 2, right = 1 + i / 2 % 2;
        const Entry entries[] = {
            {item, NO_COLOUR, 1}, {length + item, left, 1}, {length + item + 1, right, 1}};
        if (left == right || item % 20 == 0)
            assert_true(matrix_add_option(&matrix, entries, COUNT_OF(entries), 0, false));
    }
    return matrix;
}

static void the_memo_takes_wide_keys_with_colours(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix chain = coloured_chain(2000, &memory);
    assert_count(&chain, 0, "2535301200456458802993406410752"); /* 2^101 */
    memory_release(&memory);
}

/* Each rule against its own absence, on a search that is long enough for it. */
static void long_searches_keep_their_answers(void **state)
{
    (void)state;
    static const struct {
        DlxRule rule;
        Goal goal;
        const char *family;
        uint32_t size;
    } trials[] = {{DLX_BELIEFS, GOAL_BEST, "langford", 9},
                  {DLX_PROBING, GOAL_COUNT, "colours", 60},
                  {DLX_LAGRANGIAN, GOAL_BEST, "costs", 40}};
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        uint64_t fired = 0;
        for (uint32_t seed = 0; seed < 4; seed++) {
            Memory memory = {0};
            const Matrix matrix = from_family(trials[i].family, trials[i].size, seed, &memory);
            const Solved on = solved_without(&matrix, trials[i].goal, 0);
            const Solved off = solved_without(&matrix, trials[i].goal, RULE_BIT(trials[i].rule));
            assert_int_equal(on.status, off.status);
            assert_int_equal(on.value, off.value);
            assert_true(trials[i].goal == GOAL_BEST || on.solutions == off.solutions);
            assert_int_equal(off.counters.fired[trials[i].rule], 0);
            fired += on.counters.fired[trials[i].rule];
            memory_release(&memory);
        }
        if (fired == 0)
            fail_msg("%s never acted", dlx_rules[trials[i].rule].name);
    }
}

static void depth_has_no_limit(void **state)
{
    (void)state;
    enum { DEPTH = 200000 };
    for (uint64_t cost = 0; cost <= 1; cost++) {
        Memory memory = {0};
        const Matrix matrix = independent_items(DEPTH, 2, cost, &memory);
        const Solved solved = solved_without(&matrix, GOAL_BEST, 0);
        assert_int_equal(solved.status, STATUS_SOLVED);
        assert_int_equal(solved.value, DEPTH * cost);
        assert_int_equal(solved.counters.nodes, DEPTH + 1);
        memory_release(&memory);
    }
}

static void large_trees_divide_exactly(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrices[] = {from_family("queens", 10, 0, &memory), dominoes(8, &memory),
                               from_family("colours", 60, 1, &memory),
                               from_family("multiplicities", 12, 1, &memory)};
    for (size_t i = 0; i < COUNT_OF(matrices); i++) {
        uint64_t total = 0;
        for (uint32_t number = 1; number <= 3; number++)
            total +=
                count_shard(&dlx_cover, &matrices[i], (Division){number, 3, number}, (Request){0})
                    .solutions;
        assert_int_equal(total, solved_without(&matrices[i], GOAL_COUNT, 0).solutions);
    }
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_acts_and_changes_no_answer),
        cmocka_unit_test(restarts_lose_and_repeat_no_solution),
        cmocka_unit_test(restarts_escape_a_bad_first_guess),
        cmocka_unit_test(the_memo_counts_exactly),
        cmocka_unit_test(the_memo_takes_wide_keys_with_colours),
        cmocka_unit_test(long_searches_keep_their_answers),
        cmocka_unit_test(depth_has_no_limit),
        cmocka_unit_test(large_trees_divide_exactly),
    };
    return cmocka_run_group_tests_name("dlx rules", tests, NULL, NULL);
}
