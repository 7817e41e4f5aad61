/* The rule `matching` of the sudoku search. */
#include <string.h>

#include "core/random.h"
#include "dfs/solvers.h"
#include "dfs/sudoku/matching.h"
#include "dfs/sudoku/rules.h"
#include "tests/support/testing.h"

enum { BOX = 3, SIDE = BOX * BOX, CELLS = SIDE * SIDE, ALL = (1 << SIDE) - 1 };

/* Tries every way to give each of `sets` from `at` on a member of its own, and notes in `used` the
 * members that some way gives. */
static bool try_every_pairing(const uint32_t *sets, uint32_t at, uint32_t taken, uint32_t *used)
{
    if (at == SIDE)
        return true;
    bool paired = false;
    for (uint32_t member = 1; member <= ALL; member *= 2) {
        if (sets[at] & member & ~taken && try_every_pairing(sets, at + 1, taken | member, used)) {
            used[at] |= member;
            paired = true;
        }
    }
    return paired;
}

/* Half of the sets are drawn from few members, so that they often crowd each other. */
static void draw_sets(Random *random, uint32_t sets[SIDE])
{
    memset(sets, 0, SIDE * sizeof *sets);
    for (uint32_t member = 0; member < SIDE; member++)
        sets[random_below(random, SIDE)] |= 1U << member;
    for (uint32_t i = 0; i < SIDE; i++)
        while (__builtin_popcount(sets[i]) < 2)
            sets[i] |= 1U << random_below(random, i < SIDE / 2 ? SIDE / 2 : SIDE);
}

static void open_every_cell(uint32_t candidates[CELLS])
{
    for (uint32_t cell = 0; cell < CELLS; cell++)
        candidates[cell] = ALL;
}

/* Units are numbered through the rows, then the columns, then the boxes. */
static uint32_t cell_in(uint32_t unit, uint32_t i)
{
    const uint32_t n = unit % SIDE;
    const uint32_t by_kind[] = {n * SIDE + i, i * SIDE + n,
                                (n / BOX * BOX + i / BOX) * SIDE + n % BOX * BOX + i % BOX};
    return by_kind[unit / SIDE];
}

static void a_unit_keeps_just_what_some_pairing_uses(void **state)
{
    (void)state;
    Random random = {1};
    uint32_t refuted = 0, trimmed = 0;
    for (uint32_t trial = 0; trial < 2000; trial++) {
        const uint32_t unit = trial % (3 * SIDE);
        uint32_t sets[SIDE], used[SIDE] = {0}, candidates[CELLS];
        draw_sets(&random, sets);
        open_every_cell(candidates);
        for (uint32_t i = 0; i < SIDE; i++)
            candidates[cell_in(unit, i)] = sets[i];
        const bool paired = try_every_pairing(sets, 0, 0, used);
        assert_int_equal(sudoku_match_cells(BOX, candidates), paired);
        for (uint32_t i = 0; paired && i < SIDE; i++)
            assert_int_equal(candidates[cell_in(unit, i)], used[i]);
        refuted += !paired;
        trimmed += paired && memcmp(sets, used, sizeof sets) != 0;
    }
    assert_true(refuted > 50 && trimmed > 50);
}

static void a_symbol_keeps_just_what_some_pairing_uses(void **state)
{
    (void)state;
    Random random = {2};
    for (uint32_t trial = 0; trial < 2000; trial++) {
        const uint32_t symbol = trial % SIDE;
        uint32_t columns[SIDE], used[SIDE] = {0}, candidates[CELLS];
        draw_sets(&random, columns);
        for (uint32_t cell = 0; cell < CELLS; cell++)
            candidates[cell] = ALL ^ (~columns[cell / SIDE] >> cell % SIDE & 1) << symbol;
        const bool paired = try_every_pairing(columns, 0, 0, used);
        assert_int_equal(sudoku_match_lines(BOX * BOX, candidates), paired);
        for (uint32_t cell = 0; paired && cell < CELLS; cell++)
            assert_int_equal(candidates[cell], ALL ^ (~used[cell / SIDE] >> cell % SIDE & 1)
                                                         << symbol);
    }
}

/* Eight rows are filled but for seven columns, and none has the last symbol yet. */
static Sudoku too_few_columns(void)
{
    Sudoku sudoku = {.box = 4, .side = 16};
    const uint32_t filled_columns[] = {0, 1, 4, 5, 8, 9, 12, 13, 14};
    for (uint32_t i = 0; i < 8; i++) {
        const uint32_t row = i / 2 * 4 + i % 2;
        for (uint32_t k = 0; k < 9; k++)
            sudoku.cells[row * 16 + filled_columns[k]] =
                (uint8_t)(1 + (k + i / 2 + i % 2 * 7) % 15);
    }
    return sudoku;
}

static void too_few_columns_for_a_symbol_are_noticed(void **state)
{
    (void)state;
    const Sudoku sudoku = too_few_columns();
    Request request = {.limits.nodes = 5000};
    assert_int_equal(solve_checked(&dfs_sudoku, sudoku_check, &sudoku, request).status,
                     STATUS_NONE);
    request.rules_off = RULE_BIT(MATCHING);
    assert_int_equal(solve_checked(&dfs_sudoku, sudoku_check, &sudoku, request).status,
                     STATUS_LIMIT);
}

/* Seventeen symbols are barred from all but sixteen cells of a box, by a row and a column. */
static Sudoku too_few_cells(void)
{
    Sudoku sudoku = {.box = 5, .side = 25};
    for (uint8_t symbol = 1; symbol <= 17; symbol++)
        sudoku.cells[4 * 25 + 4 + symbol] = sudoku.cells[(4 + symbol) * 25 + 4] = symbol;
    return sudoku;
}

static void splitting_loses_no_pruning(void **state)
{
    (void)state;
    const Sudoku grids[] = {too_few_columns(), too_few_cells()};
    const Division divisions[] = {{1, 1, 2}, {2, 3, 1}, {100, 100, 4}};
    for (size_t g = 0; g < COUNT_OF(grids); g++) {
        const Solved whole =
            solve_checked(&dfs_sudoku, sudoku_check, &grids[g], (Request){.goal = GOAL_COUNT});
        assert_true(whole.counters.nodes > 100);
        for (size_t d = 0; d < COUNT_OF(divisions); d++) {
            const Request no_longer = {.limits.nodes = whole.counters.nodes};
            assert_int_equal(count_shard(&dfs_sudoku, &grids[g], divisions[d], no_longer).status,
                             STATUS_NONE);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_keeps_just_what_some_pairing_uses),
        cmocka_unit_test(a_symbol_keeps_just_what_some_pairing_uses),
        cmocka_unit_test(too_few_columns_for_a_symbol_are_noticed),
        cmocka_unit_test(splitting_loses_no_pruning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
