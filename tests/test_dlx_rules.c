/* The engine's rules on matrices too large for brute force, where they have room to act. */
#include "dlx/dlx.h"
#include "reductions/reduction.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

#define ALL_RULES (RULE_BIT(DLX_RULE_COUNT) - 1)

/* These have tests of their own, here and in test_dlx.c. */
#define RULES_FOR_LONG_SEARCHES                                                                    \
    (RULE_BIT(DLX_RESTARTS) | RULE_BIT(DLX_MODULAR) | RULE_BIT(DLX_BELIEFS) | RULE_BIT(DLX_BLOCKS))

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
    /* No hint, each that changes what a rule does, and all of those. */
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
                                         .rules_off = RULE_BIT(DLX_LP_BOUND) |
                                                      (restarts ? 0 : RULE_BIT(DLX_RESTARTS))});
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
                  {DLX_LP_BOUND, GOAL_BEST, "costs", 40}};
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

/* The rule settles the matrix within a number of nodes that is not enough without it. */
static void assert_settled_by(DlxRule rule, const Matrix *matrix, Goal goal, Status status)
{
    const RuleSet others = (RULE_BIT(DLX_MODULAR) | RULE_BIT(DLX_LP_BOUND) | RULE_BIT(DLX_BELIEFS) |
                            RULE_BIT(DLX_MEMO) | RULE_BIT(DLX_RESTARTS)) &
                           ~RULE_BIT(rule);
    Request request = {.goal = goal, .rules_off = others, .limits.nodes = 300000};
    const Solved on = solve_checked(&dlx_cover, cover_check, matrix, request);
    assert_int_equal(on.status, status);
    assert_true(on.counters.fired[rule] > 0);
    request.rules_off |= RULE_BIT(rule);
    assert_int_equal(solve_checked(&dlx_cover, cover_check, matrix, request).status, STATUS_LIMIT);
}

/* Every set of `size` items in which each is at most 8 after the first. */
static Matrix close_sets(uint32_t items, uint32_t size, Memory *memory)
{
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < items; item++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    for (uint32_t i = 0; i < items << 8; i++) {
        Entry entries[9] = {{i >> 8, NO_COLOUR, 1}};
        uint32_t length = 1;
        for (uint32_t bit = 0; bit < 8; bit++)
            if (i >> bit & 1)
                entries[length++] = (Entry){(i >> 8) + bit + 1, NO_COLOUR, 1};
        if (length == size && entries[length - 1].item < items)
            assert_true(matrix_add_option(&matrix, entries, length, 0, false));
    }
    return matrix;
}

static void each_modulus_refutes(void **state)
{
    (void)state;
    for (uint32_t size = 2; size <= 7; size++) {
        Memory memory = {0};
        const Matrix matrix = close_sets(30 * size + (size == 4 ? 2 : 1), size, &memory);
        if (size == 7) /* there are too few ways to go on for a long search */
            assert_int_equal(solved_without(&matrix, GOAL_COUNT, 0).status, STATUS_NONE);
        else
            assert_settled_by(DLX_MODULAR, &matrix, size % 2 ? GOAL_BEST : GOAL_COUNT, STATUS_NONE);
        memory_release(&memory);
    }
}

static void fractions_refute_and_lead_to_a_solution(void **state)
{
    (void)state;
    Memory memory = {0};
    Matrix matrix = pigeonhole_trap(20, &memory);
    matrix.hints = HINT_BIT(HINT_IN_ORDER);
    assert_settled_by(DLX_LP_BOUND, &matrix, GOAL_BEST, STATUS_SOLVED);
    matrix.entries[2].item = matrix.item_count - 1; /* now it takes a hole away, not a pigeon */
    assert_settled_by(DLX_LP_BOUND, &matrix, GOAL_COUNT, STATUS_NONE);
    memory_release(&memory);
}

/* So many copies of a matrix without secondary items, with their items interleaved. */
static Matrix copies_of(const Matrix *one, uint32_t copies, Memory *memory)
{
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < copies * one->item_count; item++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    for (uint32_t i = 0; i < copies * one->option_count; i++) {
        const Entry *const entries = option_entries(one, i / copies);
        add_option_of(&matrix, entries[0].item * copies + i % copies,
                      entries[1].item * copies + i % copies, i * i % 11);
    }
    return matrix;
}

static void blocks_multiply_counts_and_add_costs(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix board = dominoes(4, &memory);
    const Matrix few = copies_of(&board, 3, &memory), many = copies_of(&board, 13, &memory);
    assert_true((compare_rules(&few, GOAL_BEST) & compare_rules(&few, GOAL_COUNT)) &
                RULE_BIT(DLX_BLOCKS));
    assert_settled_by(DLX_BLOCKS, &many, GOAL_COUNT, STATUS_SOLVED);
    assert_count(&many, 0, "170581728179578208256"); /* 36^13 */
    uint64_t total = 0;
    for (uint32_t number = 1; number <= 3; number++) {
        const Request request = {.rules_off = number == 2 ? ALL_RULES : 0};
        total += count_shard(&dlx_cover, &few, (Division){number, 3, number}, request).solutions;
    }
    assert_int_equal(total, 36 * 36 * 36);
    memory_release(&memory);
}

/* Three items that no pairs can cover, beside two boards that are slow to count. */
static void shards_count_no_block_in_vain(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix board = dominoes(12, &memory), boards = copies_of(&board, 2, &memory);
    Matrix matrix = matrix_new(&memory);
    for (uint32_t item = 0; item < 3 + boards.item_count; item++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    for (uint32_t i = 0; i < 4; i++)
        add_option_of(&matrix, i % 3, (i + 1) % 3, 0);
    for (uint32_t option = 0; option < boards.option_count; option++) {
        const Entry *const entries = option_entries(&boards, option);
        add_option_of(&matrix, 3 + entries[0].item, 3 + entries[1].item, 0);
    }
    const Request request = {.rules_off = RULE_BIT(DLX_MEMO), .limits.nodes = 1000000};
    const Solved first = count_shard(&dlx_cover, &matrix, (Division){1, 2, 1}, request);
    const Solved second = count_shard(&dlx_cover, &matrix, (Division){2, 2, 2}, request);
    assert_int_equal(first.status, STATUS_NONE);
    assert_int_equal(second.status, STATUS_NONE);
    assert_int_equal(first.fingerprint, second.fingerprint);
    memory_release(&memory);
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
        cmocka_unit_test(each_modulus_refutes),
        cmocka_unit_test(fractions_refute_and_lead_to_a_solution),
        cmocka_unit_test(blocks_multiply_counts_and_add_costs),
        cmocka_unit_test(shards_count_no_block_in_vain),
        cmocka_unit_test(depth_has_no_limit),
        cmocka_unit_test(large_trees_divide_exactly),
    };
    return cmocka_run_group_tests_name("dlx rules", tests, NULL, NULL);
}
