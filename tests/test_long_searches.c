/* The K cheapest solutions, and estimates of a count. */
#include "tests/support/testing.h"

#include <math.h>

#include "answers/answer.h"
#include "core/random.h"
#include "dfs/solvers.h"
#include "dlx/job.h"
#include "problems/cover/cover.h"
#include "reductions/estimate.h"
#include "reductions/reduction.h"
#include "solve/cheapest.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_matrix.h"

static bool keep(void *cheapest, const Witness *solution)
{
    return cheapest_add(cheapest, solution);
}

/* Under GOAL_LIST, the cheapest are picked from all the solutions, with no bound to go wrong. */
static Cheapest find_cheapest(const Solver *solver, const Matrix *matrix, uint64_t wanted,
                              Request request)
{
    Cheapest list = cheapest_new(wanted, matrix->memory);
    Search search;
    Error error;
    request.cutoff = request.goal == GOAL_BEST ? &list.cutoff : NULL;
    request.context = &list;
    request.on_solution = keep;
    search_begin(&search, &request);
    solver->solve(matrix, &search);
    assert_true(search_status(&search) != STATUS_LIMIT);
    search_release(&search);
    cheapest_sort(&list);
    for (size_t i = 0; i < list.count; i++) {
        assert_true(cover_check(matrix, &list.solutions[i], &error));
        assert_true(i == 0 || !witnesses_equal(&list.solutions[i - 1], &list.solutions[i]));
    }
    return list;
}

static void assert_cheapest(const Solver *solver, const Matrix *matrix, uint64_t wanted,
                            RuleSet rules_off, const Truth *truth)
{
    const Cheapest list = find_cheapest(solver, matrix, wanted, (Request){.rules_off = rules_off});
    assert_int_equal(list.count, wanted < truth->count ? wanted : truth->count);
    for (size_t i = 0; i < list.count; i++)
        assert_int_equal(list.solutions[i].value, truth->costs[i]);
}

static void the_cheapest_agree_with_brute_force(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, (seed & ALL_FEATURES) | FEATURE_COSTS);
        for (uint32_t i = 0; seed % 3 == 0 && i < matrix.option_count; i++)
            matrix.options[i].cost %= 2; /* many ties, and many solutions that cost nothing */
        const Truth truth = brute_force(&matrix);
        const uint64_t wanted = 1 + scramble(seed) % (seed % 5 ? 4 : KNOWN_COSTS);
        const RuleSet rules_off = seed % 7 < 3 ? 0 : (RuleSet)hash_number(seed, 1);
        if (matrix.features & FEATURE_COSTS) {
            assert_cheapest(&dlx_cover, &matrix, wanted, rules_off, &truth);
            if (dfs_cover.applies(&matrix))
                assert_cheapest(&dfs_cover, &matrix, wanted, rules_off, &truth);
        }
        memory_release(&memory);
    }
}

/* Many paths lead to each state of this board, so the memos have work to do. */
static Matrix dominoes(Memory *memory, uint32_t rows, uint32_t columns, uint32_t most_cost,
                       Random *random)
{
    Matrix matrix = matrix_new(memory);
    for (uint32_t cell = 0; cell < rows * columns; cell++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    for (uint32_t cell = 0; cell < rows * columns; cell++) {
        const Entry across[] = {{cell, NO_COLOUR, 1}, {cell + 1, NO_COLOUR, 1}};
        const Entry down[] = {{cell, NO_COLOUR, 1}, {cell + columns, NO_COLOUR, 1}};
        if ((cell + 1) % columns != 0)
            assert_true(
                matrix_add_option(&matrix, across, 2, random_below(random, most_cost), false));
        if (cell + columns < rows * columns)
            assert_true(
                matrix_add_option(&matrix, down, 2, random_below(random, most_cost), false));
    }
    return matrix;
}

static void the_cheapest_are_the_top_of_the_whole_list(void **state)
{
    (void)state;
    const RuleSet unbounded = RULE_BIT(DLX_PRICES) | RULE_BIT(DLX_LP_BOUND);
    for (uint32_t seed = 0; seed < 12; seed++) {
        Memory memory = {0};
        const Matrix matrix = dominoes(&memory, 7, 6, seed % 2 ? 3 : 1000, &(Random){seed});
        const uint64_t wanted = (uint64_t)2 << seed;
        const Cheapest all =
            find_cheapest(&dfs_cover, &matrix, wanted, (Request){.goal = GOAL_LIST});
        const Cheapest lists[] = {
            find_cheapest(&dfs_cover, &matrix, wanted, (Request){0}),
            find_cheapest(&dlx_cover, &matrix, wanted, (Request){0}),
            find_cheapest(&dlx_cover, &matrix, wanted,
                          (Request){.rules_off = RULE_BIT(DLX_PRICES)}),
            find_cheapest(&dlx_cover, &matrix, wanted, (Request){.rules_off = unbounded})};
        for (size_t k = 0; k < COUNT_OF(lists); k++) {
            assert_int_equal(lists[k].count, wanted);
            for (size_t i = 0; i < wanted; i++)
                assert_int_equal(lists[k].solutions[i].value, all.solutions[i].value);
        }
        memory_release(&memory);
    }
}

static void estimates_of_small_trees_are_close(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 100; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, seed & ALL_FEATURES);
        const long double count = brute_force(&matrix).count;
        const TreeEstimate tree =
            estimate_count(NULL, &matrix, (Request){.limits.nodes = 5000}, seed);
        assert_true(tree.samples > 1 && fabsl(tree.solutions - count) <= count / 4);
        memory_release(&memory);
    }
}

static void the_standard_error_covers_most_estimates(void **state)
{
    enum { TILINGS = 12988816, SEEDS = 40 };
    (void)state;
    Memory memory = {0};
    const Matrix matrix = dominoes(&memory, 8, 8, 1, &(Random){0});
    long double sum = 0;
    uint32_t covered = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const TreeEstimate tree =
            estimate_count(NULL, &matrix, (Request){.limits.nodes = 20000}, seed);
        assert_true(tree.error > 0 && tree.error < tree.solutions / 2);
        covered += fabsl(tree.solutions - TILINGS) < 2 * tree.error;
        sum += tree.solutions;
    }
    assert_true(covered >= SEEDS * 3 / 4 && fabsl(sum / SEEDS / TILINGS - 1) < 0.05);
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cheapest_agree_with_brute_force),
        cmocka_unit_test(the_cheapest_are_the_top_of_the_whole_list),
        cmocka_unit_test(estimates_of_small_trees_are_close),
        cmocka_unit_test(the_standard_error_covers_most_estimates),
    };
    return cmocka_run_group_tests_name("long searches", tests, NULL, NULL);
}
