#include "problems/sudoku/listed.h"

#include <inttypes.h>

enum { MOST_SUM = 1000000 };

bool listed_add(Listed *listed, ListedHouse house, Error *error)
{
    HouseStore *const store = listed->store;
    if (house.house.size == 0)
        return FAIL_AT(error, house.at, "this has no cells; " HOW_CELLS_GO);
    if (listed->count == SUDOKU_MAX_LISTED)
        return FAIL_AT(error, house.at, "a sudoku has at most %d cages and further houses",
                       SUDOKU_MAX_LISTED);
    if (!RESERVE(store->memory, store->at, store->capacity, listed->count + 1))
        return FAIL_MEMORY(error);
    store->at[listed->count++] = house;
    listed->kinds |= HOUSE_BIT(house.house.kind);
    return true;
}

bool listed_add_cell(House *house, uint64_t row, uint64_t column, Position at, Error *error)
{
    if (row - 1 >= SUDOKU_MAX_SIDE || column - 1 >= SUDOKU_MAX_SIDE)
        return FAIL_AT(error, at, "this cell is outside the grid; " HOW_CELLS_GO);
    const uint16_t cell = (uint16_t)((row - 1) * SUDOKU_MAX_SIDE + column - 1);
    for (uint32_t i = 0; i < house->size; i++)
        if (house->cells[i] == cell)
            return FAIL_AT(error, at, "r%" PRIu64 "c%" PRIu64 " stands twice in this %s", row,
                           column, house->kind == HOUSE_CAGE ? "cage" : "house");
    if (house->size == SUDOKU_MAX_SIDE)
        return FAIL_AT(error, at,
                       "this has more cells than there are symbols, which must all differ");
    house->cells[house->size++] = cell;
    return true;
}

bool listed_set_sum(House *house, Span text, Position at, Error *error)
{
    uint64_t sum;
    if (!span_to_number(span_trim(text), &sum) || sum > MOST_SUM)
        return FAIL_AT(error, at, "a cage's sum is a whole number up to %d, not '%.*s'", MOST_SUM,
                       SHOWN(text));
    house->kind = HOUSE_CAGE;
    house->sum = (uint32_t)sum;
    return true;
}

/* ---- Maps ---- */

/* A 0 is a symbol, unless it is too common to be one house's. */
bool listed_add_map(Listed *listed, HouseKind kind, const Cells *map, Position at, Error *error)
{
    const uint32_t side = sudoku_side_of_cells(map->count);
    const char *const blanks = cells_count(map, "0") > side ? ".-_0" : ".-_";
    bool is_done[SUDOKU_MAX_CELLS] = {false};
    if (side == 0 || (listed->map_side && side != listed->map_side))
        return FAIL_AT(error, at, "this map has %" PRIu32 " cells, which the grid cannot have",
                       map->count);
    listed->map_side = side;
    for (uint32_t first = 0; first < map->count; first++) {
        const Mark mark = map->marks[first];
        ListedHouse house = {{.kind = kind}, at, kind == HOUSE_CAGE ? mark : 0};
        if (is_done[first] || (mark < MARK_STRAY && strchr(blanks, mark)))
            continue;
        if (mark == MARK_STRAY)
            return FAIL_AT(error, at, "a map has ASCII characters, or numbers below 100");
        for (uint32_t cell = first; cell < map->count; cell++) {
            is_done[cell] |= map->marks[cell] == mark;
            if (map->marks[cell] == mark &&
                !listed_add_cell(&house.house, cell / side + 1, cell % side + 1, at, error))
                return false;
        }
        if (kind == HOUSE_EXTRA && house.house.size == 1)
            return FAIL_AT(error, at,
                           "in this map, the symbol of r%" PRIu32 "c%" PRIu32 " stands only once; "
                           "each house is drawn in one symbol, and other cells as dots",
                           first / side + 1, first % side + 1);
        if (!listed_add(listed, house, error))
            return false;
    }
    return true;
}

/* ---- From the list to the grid ---- */

bool listed_copy(Listed *copy, HouseStore *store, const Listed *listed)
{
    *copy = *listed;
    copy->store = store;
    if (!RESERVE(store->memory, store->at, store->capacity, listed->count))
        return false;
    for (uint32_t i = 0; i < listed->count; i++)
        store->at[i] = listed->store->at[i];
    return true;
}

uint32_t listed_side(const Listed *listed)
{
    bool is_listed[SUDOKU_MAX_CELLS] = {false};
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed->count; i++) {
        const House *const house = &listed->store->at[i].house;
        for (uint32_t k = 0; k < house->size; k++) {
            count += !is_listed[house->cells[k]];
            is_listed[house->cells[k]] = true;
        }
    }
    return listed->map_side ? listed->map_side : sudoku_side_of_cells(count);
}

static bool fit_to_grid(const ListedHouse *listed, const Sudoku *sudoku, House *house, Error *error)
{
    const uint32_t side = sudoku->side;
    const char *const noun = listed->house.kind == HOUSE_CAGE ? "cage" : "house";
    *house = listed->house;
    for (uint32_t i = 0; i < house->size; i++) {
        const uint32_t row = house->cells[i] / SUDOKU_MAX_SIDE,
                       column = house->cells[i] % SUDOKU_MAX_SIDE;
        if (row >= side || column >= side)
            return FAIL_AT(error, listed->at,
                           "this %s has r%" PRIu32 "c%" PRIu32
                           ", which is outside a grid of side %" PRIu32 "; " HOW_CELLS_GO,
                           noun, row + 1, column + 1, side);
        house->cells[i] = (uint16_t)(row * side + column);
    }
    const SudokuCellName first = sudoku_cell_name(sudoku, house->cells[0]);
    if (house->size > side)
        return FAIL_AT(error, listed->at,
                       "the %s at %s has %" PRIu32 " cells, which cannot all differ with %" PRIu32
                       " symbols",
                       noun, first.text, house->size, side);
    return !listed->label ||
           FAIL_AT(error, listed->at,
                   "the cage at %s has no sum; give the sums after the map, as in a=3 b=15",
                   first.text);
}

/* A symbol counts as its place in the alphabet, which a digit must then be too. */
static bool check_alphabet(const Sudoku *sudoku, Position at, Error *error)
{
    for (int i = 0; sudoku->alphabet[i]; i++)
        if (is_digit(sudoku->alphabet[i]) && sudoku->alphabet[i] != '1' + i)
            return FAIL_AT(error, at, "a cage adds up symbols that count from 1, and these are %s",
                           sudoku->alphabet);
    return true;
}

bool listed_apply(const Listed *listed, Sudoku *sudoku, Memory *memory, Error *error)
{
    House *houses;
    if (listed->count == 0)
        return true;
    const Position at = listed->store->at[listed->count - 1].at;
    if (listed->map_side && listed->map_side != sudoku->side)
        return FAIL(error,
                    "the grid has side %" PRIu32 ", but its map of houses is for side %" PRIu32,
                    sudoku->side, listed->map_side);
    if (!ALLOCATE(memory, houses, listed->count))
        return FAIL_MEMORY(error);
    sudoku->listed = houses;
    sudoku->listed_count = listed->count;
    for (uint32_t i = 0; i < listed->count; i++)
        if (!fit_to_grid(&listed->store->at[i], sudoku, &houses[i], error))
            return false;
    return !(listed->kinds & HOUSE_BIT(HOUSE_CAGE)) || check_alphabet(sudoku, at, error);
}
