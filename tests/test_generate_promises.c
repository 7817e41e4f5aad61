/* Each family makes what its summary says. */
#include "dfs/solvers.h"
#include "tests/support/brute_force.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

static Memory memory;

static int release(void **state)
{
    (void)state;
    memory_release(&memory);
    return 0;
}

static Generated named(const Families *families, const char *name, uint32_t size, uint64_t seed)
{
    return generated(family_named(families, name), size, seed, &memory);
}

static uint32_t count_multiples(Sticks sticks, uint32_t step, uint32_t remainder)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < sticks.count; i++)
        count += sticks.pieces[i] % step == remainder;
    return count;
}

/* The most pieces that share a remainder, for some step in a range. */
static uint32_t largest_class(Sticks sticks, uint32_t least_step, uint32_t most_step)
{
    uint32_t largest = 0;
    for (uint32_t step = least_step; step <= most_step; step++)
        for (uint32_t remainder = 0; remainder < step; remainder++)
            if (count_multiples(sticks, step, remainder) > largest)
                largest = count_multiples(sticks, step, remainder);
    return largest;
}

static uint32_t count_between(Sticks sticks, uint32_t least, uint32_t most)
{
    uint32_t count = 0;
    for (uint32_t length = least; length <= most; length++)
        count += count_multiples(sticks, STICKS_LEGAL_LENGTH + 1, length);
    return count;
}

static Sticks sticks_of(const char *family, uint32_t size, uint64_t seed)
{
    return named(&sticks_families, family, size, seed).sticks;
}

static uint64_t count_sticks(Sticks sticks)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < sticks.count; i++)
        total += sticks.pieces[i];
    return total / solve_checked(&dfs_sticks, sticks_check, &sticks, (Request){0}).value;
}

static void test_sticks_have_their_structure(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        assert_true(count_sticks(sticks_of("cut", 24, seed)) >= 4);
        assert_true(count_sticks(sticks_of("triples", 24, seed)) >= 8);
        assert_int_equal(count_between(sticks_of("narrow", 64, seed), 30, 50), 64);
        assert_int_equal(count_between(sticks_of("mid", 64, seed), 12, 50), 64);
        assert_true(count_between(sticks_of("outliers", 64, seed), 38, 50) >= 56);
        assert_true(count_multiples(sticks_of("parity", 64, seed), 2, 0) >= 52);
        assert_true(largest_class(sticks_of("modular", 64, seed), 3, 7) >= 48);
        assert_true(largest_class(sticks_of("affine", 64, seed), 3, 6) >= 60);
        assert_true(largest_class(sticks_of("heavy", 64, seed), 51, 51) >= 39);
        const Sticks bimodal = sticks_of("bimodal", 64, seed);
        assert_true(count_between(bimodal, 1, 17) >= 12 && count_between(bimodal, 40, 50) >= 32);
        assert_int_equal(count_between(bimodal, 18, 39), 0);
        const Sticks few = sticks_of("few", 64, seed);
        uint32_t lengths = 0;
        for (uint32_t length = 1; length <= STICKS_LEGAL_LENGTH; length++)
            lengths += count_between(few, length, length) > 0;
        assert_true(lengths <= 7);
    }
}

static Status cake_status(const char *family, uint32_t size, uint64_t seed)
{
    const Cake cake = named(&cake_families, family, size, seed).cake;
    return solve_checked(&dfs_cake, cake_check, &cake, (Request){0}).status;
}

static void test_cakes_exist_or_not_as_promised(void **state)
{
    (void)state;
    for (uint32_t size = 0; size < 300; size++) {
        assert_int_equal(cake_status("solvable", size, size), STATUS_SOLVED);
        assert_int_equal(cake_status("solvable", 0, size), STATUS_SOLVED);
        assert_int_equal(cake_status("unsolvable", size, size), STATUS_NONE);
        assert_int_equal(cake_status("unsolvable", 0, size), STATUS_NONE);
    }
}

static uint64_t wasted_room(Kittens kittens, uint64_t cars)
{
    uint64_t room = cars * kittens.capacity;
    for (uint32_t i = 0; i < kittens.count; i++)
        room -= kittens.weights[i];
    return room;
}

static bool note_first_value(void *context, const Witness *witness)
{
    *(uint64_t *)context = witness->value;
    return false;
}

/* The first seating that `book` finds is first fit's, with the kittens sorted or not. */
static uint64_t first_fit(Kittens kittens, RuleSet rules_off)
{
    uint64_t cars = 0;
    Search search;
    search_begin(
        &search,
        &(Request){.rules_off = rules_off, .context = &cars, .on_solution = note_first_value});
    book_kittens.solve(&kittens, &search);
    search_release(&search);
    return cars;
}

static void test_kittens_pack_tightly_and_defeat_first_fit(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 130; seed++) {
        const Kittens tight = named(&kittens_families, "tight", 1 + seed % 18, seed).kittens;
        uint64_t cars = solve_checked(&dfs_kittens, kittens_check, &tight, (Request){0}).value;
        assert_int_equal(wasted_room(tight, cars), 0);

        const Kittens trap = named(&kittens_families, "anti-greedy", 6 + seed % 13, seed).kittens;
        cars = solve_checked(&dfs_kittens, kittens_check, &trap, (Request){0}).value;
        assert_true(first_fit(trap, 0) > cars && first_fit(trap, RULE_BIT(0)) > cars);
    }
}

static uint64_t count_grids(const Sudoku *sudoku)
{
    const Request request = {.goal = GOAL_COUNT, .max_solutions = 2};
    return solve_checked(&dfs_sudoku, sudoku_check, sudoku, request).solutions;
}

static Sudoku sudoku_of(const char *family, uint32_t side, uint64_t seed)
{
    return named(&sudoku_families, family, side, seed).sudoku;
}

static uint32_t count_givens(Sudoku sudoku)
{
    uint32_t givens = 0;
    for (uint32_t cell = 0; cell < sudoku.side * sudoku.side; cell++)
        givens += sudoku.cells[cell] != BLANK;
    return givens;
}

static void test_sudokus_have_the_solutions_promised(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 21; seed++) {
        const uint32_t side = seed == 0 ? 16 : seed % 2 ? 4 : 9;
        const Sudoku grids[] = {sudoku_of("unsolvable", side, seed),
                                sudoku_of("multiple", side, seed), sudoku_of("sparse", side, seed)};
        assert_int_equal(count_grids(&grids[0]), 0);
        assert_int_equal(count_grids(&grids[1]), 2);
        assert_true(count_grids(&grids[2]) > 0);

        const Sudoku minimal = sudoku_of("minimal", side, seed);
        for (uint32_t cell = 0; cell < side * side; cell++) {
            Sudoku less = minimal;
            less.cells[cell] = BLANK;
            assert_true(minimal.cells[cell] == BLANK || count_grids(&less) == 2);
        }
    }
    assert_int_equal(count_givens(sudoku_of("easy", 16, 1)), 130);
    assert_int_equal(count_givens(sudoku_of("medium", 16, 1)), 105);
    assert_int_equal(count_givens(sudoku_of("easy", 25, 1)), 375);
}

static void test_sudokus_do_not_depend_on_the_solver(void **state)
{
    (void)state;
    for (size_t i = 0; i < sudoku_families.count; i++) {
        const Family *const family = &sudoku_families.list[i];
        Sudoku sudoku = {0};
        assert_true(family_make(family, (Recipe){{5}, 9, .oracle = sudoku_oracle(&book_sudoku)},
                                &memory, &sudoku));
        const Generated usual = generated(family, 9, 5, &memory);
        assert_memory_equal(sudoku.cells, usual.sudoku.cells, sizeof sudoku.cells);
    }
}

static uint64_t count_covers(const char *family, uint32_t size)
{
    const Matrix matrix = named(&cover_families, family, size, 0).matrix;
    return solve_checked(&dfs_cover, cover_check, &matrix, (Request){.goal = GOAL_COUNT}).solutions;
}

static void test_matrices_hide_a_solution_and_the_classics_have_their_counts(void **state)
{
    (void)state;
    const char *const families[] = {"plain", "colours", "multiplicities", "costs", "weights"};
    const uint32_t features[] = {0, FEATURE_COLOURS, FEATURE_MULTIPLICITIES, FEATURE_COSTS,
                                 FEATURE_WEIGHTS | FEATURE_MULTIPLICITIES};
    for (uint32_t i = 0; i < 20 * COUNT_OF(families); i++) {
        const Matrix matrix = named(&cover_families, families[i % 5], 0, i).matrix;
        assert_int_equal(matrix.features, features[i % 5]);
        if (matrix.features & FEATURE_WEIGHTS)
            assert_true(brute_force(&matrix).count > 0);
        else
            assert_int_equal(solve_checked(&dfs_cover, cover_check, &matrix, (Request){0}).status,
                             STATUS_SOLVED);
    }
    assert_int_equal(count_covers("queens", 8), 92);
    assert_int_equal(count_covers("langford", 7), 52);
    assert_int_equal(count_covers("pentominoes", 3), 8);
    assert_int_equal(named(&cover_families, "pentominoes", 6, 0).matrix.option_count, 2056);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sticks_have_their_structure),
        cmocka_unit_test(test_cakes_exist_or_not_as_promised),
        cmocka_unit_test(test_kittens_pack_tightly_and_defeat_first_fit),
        cmocka_unit_test(test_sudokus_have_the_solutions_promised),
        cmocka_unit_test(test_sudokus_do_not_depend_on_the_solver),
        cmocka_unit_test(test_matrices_hide_a_solution_and_the_classics_have_their_counts),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
