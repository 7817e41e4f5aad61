/* algorithm-x against brute force, the engine, and the node counts of Knuth's DLX2. */
#include "dlx/algorithm_x.h"

#include <stdio.h>

#include "reductions/reduction.h"
#include "tests/support/brute_force.h"
#include "tests/support/generated.h"
#include "tests/support/loaded.h"
#include "tests/support/random_matrix.h"

static Solved solved_by_x(const Matrix *matrix, Request request)
{
    return solve_checked(&algorithm_x_cover, cover_check, matrix, request);
}

static void every_goal_agrees_with_brute_force(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, seed % 3 ? FEATURE_COLOURS : 0);
        const uint64_t count = brute_force(&matrix).count;
        assert_true(algorithm_x_cover.applies(&matrix));
        for (Goal goal = GOAL_BEST; goal <= GOAL_COUNT; goal++) {
            const Request request = {.goal = goal, .rules_off = seed % 2};
            assert_int_equal(solved_by_x(&matrix, request).solutions,
                             goal == GOAL_BEST ? count > 0 : count);
            assert_trace_agrees(&algorithm_x_cover, &matrix, request);
        }
        memory_release(&memory);
    }
}

static void it_declines_multiplicities_costs_and_weights(void **state)
{
    (void)state;
    for (uint32_t feature = FEATURE_MULTIPLICITIES; feature <= FEATURE_WEIGHTS; feature *= 2)
        assert_false(algorithm_x_cover.applies(&(Matrix){.features = feature}));
}

static void assert_tree(const char *path, uint64_t solutions, uint64_t nodes)
{
    static char text[1 << 15];
    FILE *const file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    Memory memory = {0};
    const Matrix *const matrix = group_of_text(&memory, "exact-cover", text)->cases.at[0].instance;
    const Solved solved = solved_by_x(matrix, (Request){.goal = GOAL_COUNT});
    assert_int_equal(solved.solutions, solutions);
    assert_int_equal(solved.counters.nodes, nodes);
    memory_release(&memory);
}

static void its_trees_are_those_of_dlx2(void **state)
{
    (void)state;
    assert_tree("cases/inputs/queens-8.dlx", 92, 1049);
    assert_tree("cases/inputs/soma.dlx", 11520, 256917);
}

static void sudoku_counts_agree_with_the_engine(void **state)
{
    (void)state;
    const Request request = {.goal = GOAL_LIST, .max_solutions = 300};
    for (uint32_t seed = 0; seed < 60; seed++) {
        Memory memory = {0};
        const Sudoku sudoku =
            generated(family_named(&sudoku_families, "sparse"), seed % 2 ? 4 : 9, seed, &memory)
                .sudoku;
        assert_int_equal(
            solve_checked(&algorithm_x_sudoku, sudoku_check, &sudoku, request).solutions,
            solve_checked(&dlx_sudoku, sudoku_check, &sudoku, request).solutions);
        memory_release(&memory);
    }
}

/* Each item has one option of its own, so the search is as deep as the items are many. */
static void depth_is_limited_by_the_budget_and_not_by_the_stack(void **state)
{
    (void)state;
    enum { DEPTH = 300000 };
    Memory memory = {0};
    Matrix matrix = matrix_new(&memory);
    for (uint32_t item = 0; item < DEPTH; item++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    for (uint32_t item = 0; item < DEPTH; item++)
        assert_true(matrix_add_option(&matrix, &(Entry){item, NO_COLOUR, 1}, 1, 0, false));
    Request request = {.rules_off = RULE_BIT(ALGORITHM_X_FEWEST_OPTIONS)};
    assert_int_equal(solved_by_x(&matrix, request).counters.nodes, DEPTH + 1);
    request.limits = (Limits){.nodes = DEPTH};
    assert_int_equal(solved_by_x(&matrix, request).status, STATUS_LIMIT);
    request.limits = (Limits){.bytes = 1 << 20};
    assert_int_equal(solved_by_x(&matrix, request).status, STATUS_LIMIT);
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_goal_agrees_with_brute_force),
        cmocka_unit_test(it_declines_multiplicities_costs_and_weights),
        cmocka_unit_test(its_trees_are_those_of_dlx2),
        cmocka_unit_test(sudoku_counts_agree_with_the_engine),
        cmocka_unit_test(depth_is_limited_by_the_budget_and_not_by_the_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
