/* Rectangular boxes, diagonals and regions: the solvers, the checker and the generator. */
#include <string.h>

#include "api/crosscover.h"
#include "dfs/solvers.h"
#include "dfs/sudoku/rules.h"
#include "reductions/reduction.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

static const Solver *const solvers[] = {&book_sudoku, &dfs_sudoku, &algorithm_x_sudoku,
                                        &dlx_sudoku};
static const char *const families[] = {"rectangular", "diagonal", "jigsaw"};
static const Request counting = {.goal = GOAL_COUNT};
static Memory memory;

static int release(void **state)
{
    (void)state;
    memory_release(&memory);
    return 0;
}

static Sudoku sudoku_of(const char *family, uint32_t side, uint64_t seed)
{
    return generated(family_named(&sudoku_families, family), side, seed, &memory).sudoku;
}

static uint64_t count_by(const Solver *solver, const Sudoku *sudoku, Request request)
{
    return solve_checked(solver, sudoku_check, sudoku, request).solutions;
}

static void drop_givens(Sudoku *sudoku, uint32_t count)
{
    for (uint32_t cell = 0; count > 0 && cell < sudoku->side * sudoku->side; cell++) {
        count -= sudoku->cells[cell] != BLANK;
        sudoku->cells[cell] = BLANK;
    }
}

static void empty_grids_have_the_published_counts(void **state)
{
    (void)state;
    uint8_t rows[25]; /* as regions, which leaves a Latin square */
    for (uint32_t cell = 0; cell < 25; cell++)
        rows[cell] = (uint8_t)(cell / 5);
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        const Sudoku small = {.box = 2, .side = 4, .rules = HOUSE_BIT(HOUSE_DIAGONAL)};
        const Sudoku latin = {.side = 5, .regions = rows, .rules = HOUSE_BIT(HOUSE_DIAGONAL)};
        assert_int_equal(count_by(solvers[i], &small, counting), 48);
        assert_int_equal(count_by(solvers[i], &latin, counting), 960);
    }
    assert_int_equal(count_by(&dfs_sudoku, &(Sudoku){.side = 5, .regions = rows}, counting),
                     161280);
    for (uint32_t box = 2; box <= 3; box++)
        assert_int_equal(count_by(&dfs_sudoku, &(Sudoku){.box = box, .side = 6}, counting),
                         28200960);
}

/* Some have several solutions, some a wrong given, and some pencil marks. */
static Sudoku varied_grid(uint32_t seed, uint32_t *marks)
{
    static const uint32_t sides[] = {6, 4, 8, 9};
    Sudoku sudoku = sudoku_of(families[seed % 3], sides[seed % 4], seed);
    const uint32_t side = sudoku.side;
    Random random = {seed};
    drop_givens(&sudoku, 3);
    if (seed % 5 == 0)
        sudoku.cells[0] = (uint8_t)random_between(&random, 1, side);
    for (uint32_t cell = 0; cell < side * side; cell++)
        marks[cell] = ((1U << side) - 1) & ~(1U << random_below(&random, 5 * side / 2));
    sudoku.pencil_marks = seed % 7 == 0 ? marks : NULL;
    return sudoku;
}

static void solvers_and_rules_agree(void **state)
{
    (void)state;
    uint32_t marks[SUDOKU_MAX_CELLS];
    uint64_t fired[SUDOKU_RULE_COUNT] = {0};
    for (uint32_t seed = 0; seed < 36; seed++) {
        const Sudoku sudoku = varied_grid(seed, marks);
        const uint64_t count = count_by(&dlx_sudoku, &sudoku, counting);
        for (size_t i = 0; i < COUNT_OF(solvers); i++)
            assert_int_equal(count_by(solvers[i], &sudoku, (Request){.goal = GOAL_LIST}), count);
        for (uint32_t rule = 0; rule < SUDOKU_RULE_COUNT; rule++) {
            const Request request = {.goal = GOAL_COUNT, .rules_off = RULE_BIT(rule)};
            const Solved solved = solve_checked(&dfs_sudoku, sudoku_check, &sudoku, request);
            assert_int_equal(solved.solutions, count);
            assert_int_equal(solved.counters.fired[rule], 0);
            for (uint32_t other = 0; other < SUDOKU_RULE_COUNT; other++)
                fired[other] += solved.counters.fired[other];
        }
        assert_trace_agrees(&dfs_sudoku, &sudoku, counting);
    }
    assert_true(fired[HIDDEN_SINGLE] && fired[LOCKED_SYMBOL] && fired[ACTIVITY] && fired[MEMO] &&
                fired[EQUAL_SYMBOLS]);
}

/* Without its deductions, the search restarts on these and hands over to clause learning. */
static void stubborn_grids_are_handed_over(void **state)
{
    (void)state;
    const Request request = {.goal = GOAL_LIST,
                             .rules_off = RULE_BIT(HIDDEN_SINGLE) | RULE_BIT(LOCKED_SYMBOL) |
                                          RULE_BIT(MATCHING) | RULE_BIT(ACTIVITY)};
    uint64_t learnt = 0;
    for (uint32_t seed = 0; seed < 3; seed++) {
        const Sudoku sudoku = sudoku_of(families[seed], 10, seed);
        const Solved solved = solve_checked(&dfs_sudoku, sudoku_check, &sudoku, request);
        assert_int_equal(solved.solutions, 1);
        learnt += solved.counters.fired[LEARNING];
    }
    assert_true(learnt > 0);
}

static void shards_add_up_whatever_their_rules(void **state)
{
    (void)state;
    uint32_t marks[SUDOKU_MAX_CELLS];
    for (uint32_t seed = 0; seed < 8; seed++) {
        const Sudoku sudoku =
            seed ? varied_grid(seed, marks)
                 : (Sudoku){.box = 2, .side = 6, .rules = HOUSE_BIT(HOUSE_DIAGONAL)};
        const Request without = {.goal = GOAL_COUNT,
                                 .rules_off = RULE_BIT(EQUAL_SYMBOLS) | RULE_BIT(HIDDEN_SINGLE)};
        const Solved first = count_shard(&dfs_sudoku, &sudoku, (Division){1, 2, 2}, counting);
        const Solved second = count_shard(&dfs_sudoku, &sudoku, (Division){2, 2, 1}, without);
        assert_int_equal(first.fingerprint, second.fingerprint);
        assert_int_equal(first.solutions + second.solutions,
                         count_by(&dlx_sudoku, &sudoku, counting));
    }
}

static void assert_blamed(const Sudoku *sudoku, const char *grid, const char *words)
{
    uint32_t symbols[SUDOKU_MAX_CELLS];
    for (size_t cell = 0; grid[cell]; cell++)
        symbols[cell] = (uint32_t)(grid[cell] - '0');
    Error error;
    const bool passes = sudoku_check(sudoku, &(Witness){0, symbols, strlen(grid)}, &error);
    assert_string_equal(passes ? "" : error.message, words);
}

static void the_checker_knows_every_house(void **state)
{
    (void)state;
    static const char six[] = "461253532146324561615432153624246315";
    static const uint8_t regions[] = {0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3};
    const Sudoku crossed = {.box = 2, .side = 4, .rules = HOUSE_BIT(HOUSE_DIAGONAL)};
    assert_blamed(&(Sudoku){.box = 2, .side = 6}, six, "");
    assert_blamed(&(Sudoku){.box = 3, .side = 6}, six, "r2c3 is 2, which its box already has");
    assert_blamed(&crossed, "1234341243212143", "");
    assert_blamed(&crossed, "1234342121434312", "r3c3 is 4, which its diagonal already has");
    assert_blamed(&crossed, "1234431221433421", "r3c2 is 1, which its diagonal already has");
    assert_blamed(&(Sudoku){.side = 4, .regions = regions}, "1234341243212143",
                  "r3c2 is 3, which its region already has");
}

static void the_families_never_change(void **state)
{
    (void)state;
    uint64_t hash = 0;
    for (uint32_t side = 4; side <= 9; side++) {
        for (size_t i = side == 5 || side == 7 ? 2 : 0; i < COUNT_OF(families); i++) {
            const Sudoku sudoku = sudoku_of(families[i], side, side);
            assert_int_equal(sudoku.side, side);
            assert_int_equal(count_by(&dlx_sudoku, &sudoku, counting), 1);
            for (uint32_t cell = 0; cell < side * side; cell++)
                hash = hash_number(hash_number(hash, sudoku.cells[cell]),
                                   sudoku_box_of(&sudoku, cell));
        }
    }
    assert_int_equal((uint32_t)hash, 0x5f2fe111);
}

static void assert_library_counts(CrosscoverSettings *settings, const char *text, const char *count)
{
    crosscover_set_goal(settings, CROSSCOVER_COUNT);
    CrosscoverInput *const input = crosscover_read("sudoku", text, strlen(text), settings, NULL);
    assert_non_null(input);
    CrosscoverResult *const result = crosscover_solve(input, 0, settings, NULL);
    assert_string_equal(crosscover_answer(result), count);
    crosscover_result_free(result);
    crosscover_input_free(input);
}

static void the_library_takes_shapes(void **state)
{
    (void)state;
    CrosscoverSettings *const settings = crosscover_settings_new();
    crosscover_set_diagonals(settings, true);
    assert_library_counts(settings, "................", "48");
    crosscover_set_diagonals(settings, false);
    crosscover_set_regions(settings, "aaaa\nbbbb\ncccc\ndddd\n");
    assert_library_counts(settings, "................", "576");
    crosscover_set_regions(settings, NULL);
    crosscover_set_box(settings, "3x2");
    assert_library_counts(settings, "1............1......................", "0");
    crosscover_settings_free(settings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_grids_have_the_published_counts),
        cmocka_unit_test(solvers_and_rules_agree),
        cmocka_unit_test(stubborn_grids_are_handed_over),
        cmocka_unit_test(shards_add_up_whatever_their_rules),
        cmocka_unit_test(the_checker_knows_every_house),
        cmocka_unit_test(the_families_never_change),
        cmocka_unit_test(the_library_takes_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
