/* The sticks solvers `book` and `dfs`. */
#include <string.h>

#include "dfs/packing/multiset.h"
#include "dfs/solvers.h"
#include "tests/support/generated.h"
#include "tests/support/puzzle.h"

enum { BRUTE_PIECES = 16 };

static Memory memory;

static int release(void **state)
{
    (void)state;
    memory_release(&memory);
    return 0;
}

#define STICKS(...)                                                                                \
    {                                                                                              \
        COUNT_OF(((uint32_t[]){__VA_ARGS__})), (uint32_t[])                                        \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const Sticks sample = STICKS(5, 2, 1, 5, 2, 1, 5, 2, 1);

/* Each has a length that fractions of sticks can make and whole ones cannot. */
static const Sticks integrality_gaps[] = {
    STICKS(39, 31, 31, 27, 27, 27, 23, 17, 14, 14, 13, 9, 9, 9, 9, 1),
    STICKS(48, 48, 47, 45, 42, 42, 39, 35, 32, 32, 32, 21, 10, 3, 3, 1),
    STICKS(50, 49, 47, 41, 40, 37, 36, 33, 32, 32, 32, 28, 19, 15, 12, 1),
    STICKS(37, 36, 36, 33, 33, 32, 28, 25, 25, 20, 18, 16, 13, 13, 12, 12, 12, 12, 4, 3),
    STICKS(50, 50, 50, 50, 50, 50, 49, 49, 49, 49, 48, 48, 48, 47, 47, 47, 46, 45, 40, 36, 34, 32,
           30, 28, 18, 18, 14, 6),
};

/* Lays the pieces end to end in every order, where none may cross a multiple of the length. */
static bool can_lay(const Sticks *sticks, uint32_t length, bool *seen, uint32_t used, uint32_t laid)
{
    if (used == (1U << sticks->count) - 1)
        return laid % length == 0;
    if (seen[used])
        return false;
    seen[used] = true;
    for (uint32_t i = 0; i < sticks->count; i++)
        if (!(used >> i & 1) && laid % length + sticks->pieces[i] <= length &&
            can_lay(sticks, length, seen, used | 1U << i, laid + sticks->pieces[i]))
            return true;
    return false;
}

/* The total length of a set of the pieces. */
static uint32_t length_of(const Sticks *sticks, uint32_t set)
{
    uint32_t length = 0;
    for (; set; set &= set - 1)
        length += sticks->pieces[__builtin_ctz(set)];
    return length;
}

static Puzzle by_brute_force(const Sticks *sticks)
{
    static bool seen[1 << BRUTE_PIECES];
    assert_true(sticks->count <= BRUTE_PIECES);
    for (uint32_t length = 1;; length++)
        if (length_of(sticks, (1U << sticks->count) - 1) % length == 0 &&
            can_lay(sticks, length, memset(seen, 0, (size_t)1 << sticks->count), 0, 0))
            return (Puzzle){sticks_check, sticks, length};
}

/* With these rules off, `dfs` uses only one of its two searches. */
static RuleSet only_filling(void)
{
    return rule_named(&dfs_sticks, "pattern-lp");
}

static RuleSet only_branch_and_price(void)
{
    return rule_named(&dfs_sticks, "quick-look") | rule_named(&dfs_sticks, "rounding");
}

static Puzzle as_solved(const Sticks *sticks, RuleSet rules_off)
{
    const Request request = {.rules_off = rules_off};
    return (Puzzle){sticks_check, sticks,
                    solve_checked(&dfs_sticks, sticks_check, sticks, request).value};
}

static Sticks of_family(const char *name, uint32_t size, uint64_t seed)
{
    return generated(family_named(&sticks_families, name), size, seed, &memory).sticks;
}

/* Passes a little length from piece to piece, which keeps the candidates and often the difficulty.
 */
static Sticks perturbed(const Sticks *sticks, Random *random)
{
    Sticks copy = *sticks;
    assert_true(ALLOCATE(&memory, copy.pieces, copy.count));
    memcpy(copy.pieces, sticks->pieces, copy.count * sizeof *copy.pieces);
    for (uint32_t changes = random_between(random, 1, 2); changes > 0; changes--) {
        uint32_t *const giver = &copy.pieces[random_below(random, copy.count)];
        const uint32_t passed = random_below(random, lesser(*giver, 4));
        *giver -= passed;
        copy.pieces[random_below(random, copy.count)] += passed;
    }
    return copy;
}

static void every_family_agrees_with_brute_force(void **state)
{
    (void)state;
    assert_int_equal(by_brute_force(&sample).answer, 6);
    for (size_t family = 0; family < sticks_families.count; family++)
        for (uint32_t seed = 0; seed < 70; seed++) {
            const Sticks sticks = of_family(sticks_families.list[family].name, 6 + seed % 7, seed);
            const Puzzle puzzle = by_brute_force(&sticks);
            assert_solves(&book_sticks, puzzle, 0);
            assert_solves(&dfs_sticks, puzzle, 0);
            assert_solves(&dfs_sticks, puzzle, only_branch_and_price());
        }
}

static void every_subset_of_the_rules_agrees(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 100; seed++) {
        const Sticks sticks = of_family("small", 1 + seed % 8, seed);
        assert_solves_under_all_rules(&book_sticks, by_brute_force(&sticks));
        assert_solves_under_all_rules(&dfs_sticks, by_brute_force(&sticks));
    }
    for (const Sticks *gap = integrality_gaps; gap->count <= BRUTE_PIECES; gap++)
        assert_solves_under_all_rules(&dfs_sticks, by_brute_force(gap));
}

static void branch_and_price_agrees_with_filling_where_the_lp_is_not_enough(void **state)
{
    (void)state;
    const RuleSet rules = rule_named(&dfs_sticks, "exact-fit") |
                          rule_named(&dfs_sticks, "inherit-bans") |
                          rule_named(&dfs_sticks, "last-failure");
    Random random = {1};
    Savings savings = {0};
    for (uint32_t i = 0; i < 120 * COUNT_OF(integrality_gaps); i++) {
        const Sticks sticks = perturbed(&integrality_gaps[i % COUNT_OF(integrality_gaps)], &random);
        add_savings(&savings, &dfs_sticks, as_solved(&sticks, only_filling()),
                    only_branch_and_price(), rules);
    }
    assert_rules_pay(&savings, &dfs_sticks, rule_named(&dfs_sticks, "exact-fit"));
}

/* Branch and price needs hundreds of nodes for these. */
static const Sticks slow[] = {
    STICKS(50, 50, 50, 50, 50, 49, 48, 48, 47, 47, 45, 45, 45, 45, 44, 44, 44, 44, 44, 43, 43, 43,
           42, 42, 42, 41, 41, 39, 38, 38, 38, 38, 37, 37, 36, 34, 32, 31, 30, 28, 28, 26, 22, 22,
           22, 21, 21, 20, 18, 16, 15, 10, 10, 10, 7, 7, 6, 6, 4, 3, 2, 1, 1),
    STICKS(50, 50, 50, 49, 49, 49, 49, 49, 49, 49, 48, 48, 48, 48, 46, 46, 46, 45, 45, 45, 45, 45,
           45, 44, 44, 44, 44, 44, 44, 44, 44, 44, 43, 43, 43, 43, 43, 43, 43, 43, 42, 42, 42, 42,
           42, 42, 42, 42, 42, 42, 42, 42, 41, 41, 41, 41, 41, 40, 40, 40, 39, 35),
};

/* Each must act, and the search must end with the known answer both with it and without it. */
static void the_rules_for_long_searches_act_and_keep_the_answers(void **state)
{
    (void)state;
    const RuleSet rules = rule_named(&dfs_sticks, "last-failure") |
                          rule_named(&dfs_sticks, "inherit-bans") |
                          rule_named(&dfs_sticks, "restarts");
    const Puzzle puzzle = {sticks_check, &slow[0], 99};
    Savings savings = {0};
    assert_solves(&dfs_sticks, puzzle, 0);
    add_savings(&savings, &dfs_sticks, puzzle, only_branch_and_price(), rules);
    for (uint32_t rule = 0; rule < dfs_sticks.rule_count; rule++)
        assert_true(savings.fired[rule] > 0 || !(rules & RULE_BIT(rule)));
}

/* This pile takes many times the nodes without the rule. */
static void last_failure_saves_nodes(void **state)
{
    (void)state;
    const Puzzle puzzle = {sticks_check, &slow[1], 456};
    assert_solves(&dfs_sticks, puzzle, 0);
    const Request without = {
        .rules_off = only_branch_and_price() | rule_named(&dfs_sticks, "last-failure"),
        .limits.nodes = assert_solves(&dfs_sticks, puzzle, only_branch_and_price()).nodes};
    assert_int_equal(solve_checked(&dfs_sticks, sticks_check, &slow[1], without).status,
                     STATUS_LIMIT);
}

static void each_rule_saves_nodes(void **state)
{
    (void)state;
    const RuleSet of_book = RULE_BIT(book_sticks.rule_count) - 1;
    const RuleSet of_filling = rule_named(&dfs_sticks, "exact-fit") |
                               rule_named(&dfs_sticks, "subset-sums") |
                               rule_named(&dfs_sticks, "memo");
    const RuleSet of_lp = only_filling() | rule_named(&dfs_sticks, "rounding");
    Savings book = {0};
    Savings filling = {0};
    Savings lp = {0};
    for (uint32_t seed = 0; seed < 60; seed++) {
        const Sticks small = of_family("bimodal", 12, seed);
        add_savings(&book, &book_sticks, by_brute_force(&small), 0, of_book);
        const Sticks sticks = of_family("mid", 28, seed);
        const Puzzle puzzle = as_solved(&sticks, 0);
        add_savings(&filling, &dfs_sticks, puzzle, only_filling(), of_filling);
        add_savings(&lp, &dfs_sticks, puzzle, rule_named(&dfs_sticks, "quick-look"), of_lp);
    }
    assert_rules_pay(&book, &book_sticks, of_book);
    assert_rules_pay(&filling, &dfs_sticks, of_filling);
    assert_rules_pay(&lp, &dfs_sticks, of_lp);
}

static void full_size_instances_take_few_nodes(void **state)
{
    (void)state;
    for (const Family *family = sticks_families.list; family->legal; family++)
        for (uint32_t seed = 0; seed < 10; seed++) {
            const Sticks sticks = of_family(family->name, 0, seed);
            const Puzzle puzzle = as_solved(&sticks, only_branch_and_price());
            assert_true(assert_right_or_undecided(&dfs_sticks, puzzle, 10000));
            assert_right_or_undecided(&book_sticks, puzzle, 2000);
        }
}

static void a_limit_is_never_an_answer(void **state)
{
    (void)state;
    const Puzzle small = by_brute_force(&sample);
    const Puzzle gap = by_brute_force(&integrality_gaps[0]);
    const RuleSet settings[] = {0, only_filling(), only_branch_and_price(),
                                rule_named(&dfs_sticks, "quick-look")};
    assert_node_limits_hold(&book_sticks, small, 0);
    assert_survives_without_memory(&book_sticks, small, 0);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        assert_node_limits_hold(&dfs_sticks, gap, settings[i]);
        assert_survives_without_memory(&dfs_sticks, gap, settings[i]);
    }
}

/* In each, the longest piece is a whole stick and the others are cut from sticks like it. */
static void large_instances_end_right_or_undecided(void **state)
{
    (void)state;
    static uint32_t pieces[STICKS_MAX_PIECES];
    const uint32_t counts[] = {640, 640, STICKS_MAX_PIECES, STICKS_MAX_PIECES};
    const uint32_t lengths[] = {50, 200, 60, STICKS_MAX_LENGTH};
    Random random = {3};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Sticks sticks = {1, pieces};
        pieces[0] = lengths[i];
        for (; sticks.count + 3 <= counts[i]; sticks.count += 3) {
            uint32_t *const cut = pieces + sticks.count;
            cut[0] = random_between(&random, lengths[i] / 5, lengths[i] / 2);
            cut[1] = random_between(&random, lengths[i] / 5, lengths[i] / 3);
            cut[2] = lengths[i] - cut[0] - cut[1];
        }
        const Puzzle puzzle = {sticks_check, &sticks, lengths[i]};
        assert_right_or_undecided(&book_sticks, puzzle, 20000);
        assert_true(assert_right_or_undecided(&dfs_sticks, puzzle, 50000) ||
                    lengths[i] == STICKS_MAX_LENGTH);
    }

    for (uint32_t i = 0; i < STICKS_MAX_PIECES; i++)
        pieces[i] = STICKS_MAX_LENGTH - (i == 0);
    const Sticks longest = {STICKS_MAX_PIECES, pieces};
    assert_solves(&dfs_sticks,
                  (Puzzle){sticks_check, &longest, STICKS_MAX_PIECES * STICKS_MAX_LENGTH - 1}, 0);
}

static void the_trace_speaks_of_sticks(void **state)
{
    (void)state;
    const Puzzle puzzle = by_brute_force(&sample);
    assert_trace_says(&book_sticks, puzzle, 0, "try length 6: the total is 4 x 6");
    assert_trace_says(&book_sticks, puzzle, 0, "stick 4: place 2");
    assert_trace_says(&dfs_sticks, puzzle, 0, "stick 1: place 5");
    assert_trace_says(&dfs_sticks, puzzle, only_branch_and_price(), "merge 2 and 2");
    assert_trace_says(&dfs_sticks, by_brute_force(&integrality_gaps[0]),
                      rule_named(&dfs_sticks, "quick-look"),
                      "not even fractions of sticks can use up these pieces");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_family_agrees_with_brute_force),
        cmocka_unit_test(every_subset_of_the_rules_agrees),
        cmocka_unit_test(branch_and_price_agrees_with_filling_where_the_lp_is_not_enough),
        cmocka_unit_test(the_rules_for_long_searches_act_and_keep_the_answers),
        cmocka_unit_test(last_failure_saves_nodes),
        cmocka_unit_test(each_rule_saves_nodes),
        cmocka_unit_test(full_size_instances_take_few_nodes),
        cmocka_unit_test(a_limit_is_never_an_answer),
        cmocka_unit_test(large_instances_end_right_or_undecided),
        cmocka_unit_test(the_trace_speaks_of_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
