/* The plain reasons for which a sudoku has no solution. Most are slips in copying a puzzle. */
#include "problems/sudoku/format.h"

#include <inttypes.h>

#include "problems/sudoku/houses.h"

/* Here and below, false means that this is the reason. */
static bool givens_differ(const Sudoku *sudoku, const Houses *houses, uint32_t first, Error *reason)
{
    const uint32_t side = sudoku->side, symbol = sudoku->cells[first];
    for (uint32_t second = first + 1; symbol != BLANK && second < side * side; second++) {
        const House *const house =
            sudoku->cells[second] == symbol ? sudoku_shared_house(houses, first, second) : NULL;
        if (!house)
            continue;
        error_set(reason, NOWHERE, "the givens %s and %s clash: both are %s",
                  sudoku_cell_name(sudoku, first).text, sudoku_cell_name(sudoku, second).text,
                  sudoku_symbol_name(sudoku, symbol).text);
        if (house->kind > HOUSE_BOX)
            error_add(reason, ", and in %s", sudoku_house_name(sudoku, house).text);
        if (house->kind == HOUSE_BOX && !sudoku->regions && sudoku->box * sudoku->box != side)
            error_add(reason, "; if the boxes lie the other way, give --box");
        return false;
    }
    return true;
}

static uint32_t sum_up_to(uint32_t last)
{
    return last * (last + 1) / 2;
}

/* Whether `count` different symbols that are not among the `taken` add up to `sum`. */
static bool can_add_up(uint32_t side, uint32_t taken, uint32_t count, uint32_t sum)
{
    /* For each sum, bit k says that k of the symbols so far make it. */
    uint32_t counts[SUDOKU_MAX_SIDE * (SUDOKU_MAX_SIDE + 1) / 2 + 1] = {1};
    for (uint32_t symbol = 1; symbol <= side; symbol++)
        for (uint32_t part = sum; part >= symbol && !(taken >> symbol & 1); part--)
            counts[part] |= counts[part - symbol] << 1;
    return counts[sum] >> count & 1;
}

static bool sum_is_in_reach(const Sudoku *sudoku, const House *cage, Error *reason)
{
    const uint32_t side = sudoku->side, least = sum_up_to(cage->size);
    const uint32_t most = sum_up_to(side) - sum_up_to(side - cage->size);
    uint32_t taken = 0, blanks = 0, given = 0;
    for (uint32_t i = 0; i < cage->size; i++) {
        const uint32_t symbol = sudoku->cells[cage->cells[i]];
        taken |= UINT32_C(1) << symbol;
        blanks += symbol == BLANK;
        given += symbol;
    }
    const bool is_in_range = cage->sum >= least && cage->sum <= most;
    if (is_in_range && given <= cage->sum && can_add_up(side, taken, blanks, cage->sum - given))
        return true;
    error_set(reason, NOWHERE, "%s cannot add up to %" PRIu32, sudoku_house_name(sudoku, cage).text,
              cage->sum);
    if (is_in_range)
        error_add(reason, " with the givens in it");
    else if (least == most)
        error_add(reason, ": it holds every symbol, and those add up to %" PRIu32, least);
    else
        error_add(reason, ": with %" PRIu32 " cell%s, its sum is from %" PRIu32 " to %" PRIu32,
                  cage->size, cage->size == 1 ? "" : "s", least, most);
    return false;
}

static bool sums_are_possible(const Sudoku *sudoku, Error *reason)
{
    const uint32_t side = sudoku->side;
    bool is_caged[SUDOKU_MAX_CELLS] = {false};
    uint32_t caged = 0, members = 0, total = 0;
    for (const House *cage = sudoku->listed; cage != sudoku->listed + sudoku->listed_count;
         cage++) {
        if (cage->kind != HOUSE_CAGE)
            continue;
        if (!sum_is_in_reach(sudoku, cage, reason))
            return false;
        total += cage->sum;
        for (uint32_t i = 0; i < cage->size; i++, members++) {
            caged += !is_caged[cage->cells[i]];
            is_caged[cage->cells[i]] = true;
        }
    }
    return caged < side * side || members > caged || total == side * sum_up_to(side) ||
           FAIL(reason,
                "the cages fill the grid and add up to %" PRIu32 ", but its rows to %" PRIu32,
                total, side * sum_up_to(side));
}

bool sudoku_explain_none(const void *instance, Error *reason)
{
    const Sudoku *const sudoku = instance;
    Memory memory = {0};
    Houses houses;
    const bool is_listed = sudoku_list_houses(sudoku, &memory, &houses);
    bool is_sound = true;
    for (uint32_t cell = 0; is_listed && is_sound && cell < sudoku->side * sudoku->side; cell++)
        is_sound = sudoku_candidates(sudoku, cell)
                       ? givens_differ(sudoku, &houses, cell, reason)
                       : FAIL(reason, "%s has no pencil mark", sudoku_cell_name(sudoku, cell).text);
    memory_release(&memory);
    return !is_sound || (sudoku->listed_count > 0 && !sums_are_possible(sudoku, reason));
}
