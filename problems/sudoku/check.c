#include "problems/sudoku/sudoku.h"

#include <assert.h>
#include <inttypes.h>

/* Marks a symbol as used in one house. False if it was already. */
static bool use(uint32_t *used, uint32_t symbol)
{
    const uint32_t before = *used;
    *used |= UINT32_C(1) << symbol;
    return *used != before;
}

static bool cells_are_allowed(const Sudoku *sudoku, const uint32_t *symbols)
{
    uint32_t faults = 0;
    for (size_t cell = 0; cell < (size_t)sudoku->side * sudoku->side; cell++) {
        const uint32_t symbol = symbols[cell], given = sudoku->cells[cell];
        faults |= (symbol - 1 >= sudoku->side) | ((given != BLANK) & (symbol != given));
    }
    for (uint32_t cell = 0; sudoku->pencil_marks && !faults && cell < sudoku->side * sudoku->side;
         cell++)
        faults |= ~sudoku_candidates(sudoku, cell) >> (symbols[cell] - 1) & 1;
    return faults == 0;
}

/* A house that has every symbol has no room to have one twice. */
static bool plain_houses_are_complete(const Sudoku *sudoku, const uint32_t *symbols)
{
    const uint32_t side = sudoku->side, box = sudoku->box;
    uint32_t in_column[SUDOKU_MAX_SIDE] = {0};
    uint32_t in_every_house = UINT32_MAX;
    for (uint32_t band = 0; band < box; band++) {
        uint32_t in_band[SUDOKU_MAX_SIDE] = {0}; /* by column */
        for (uint32_t row = 0; row < box; row++) {
            uint32_t in_row = 0;
            for (uint32_t column = 0; column < side; column++) {
                const uint32_t symbol = UINT32_C(1) << *symbols++;
                in_row |= symbol;
                in_band[column] |= symbol;
            }
            in_every_house &= in_row;
        }
        for (uint32_t first = 0; first < side; first += box) {
            uint32_t in_box = 0;
            for (uint32_t column = first; column < first + box; column++) {
                in_box |= in_band[column];
                in_column[column] |= in_band[column];
            }
            in_every_house &= in_box;
        }
    }
    for (uint32_t column = 0; column < side; column++)
        in_every_house &= in_column[column];
    return in_every_house == (UINT32_C(2) << side) - 2;
}

/* The symbols that each house has so far. */
typedef struct Used {
    uint32_t in_row[SUDOKU_MAX_SIDE], in_column[SUDOKU_MAX_SIDE], in_box[SUDOKU_MAX_SIDE];
    uint32_t in_falling_diagonal, in_rising_diagonal;
    uint32_t in_window[SUDOKU_MAX_SIDE], in_group[SUDOKU_MAX_SIDE];
} Used;

/* Adds a cell's symbol to its houses. Says why it cannot stand there, or NULL if it can. */
static const char *find_fault(const Sudoku *sudoku, uint32_t row, uint32_t column, uint32_t symbol,
                              Used *used)
{
    const uint32_t side = sudoku->side, cell = row * side + column;
    if (sudoku->cells[cell] != BLANK && symbol != sudoku->cells[cell])
        return "which is not its given";
    if (!(sudoku_candidates(sudoku, cell) >> (symbol - 1) & 1))
        return "which its pencil marks lack";
    if (!use(&used->in_row[row], symbol))
        return "which its row already has";
    if (!use(&used->in_column[column], symbol))
        return "which its column already has";
    if (sudoku->regions) {
        if (!use(&used->in_box[sudoku->regions[cell]], symbol))
            return "which its region already has";
    } else {
        const uint32_t height = sudoku->box, width = side / height;
        if (!use(&used->in_box[column / width * width + row / height], symbol))
            return "which its box already has";
    }
    return NULL;
}

/* Whether the cell in this row and column, which may lie outside the grid, has the symbol. */
static bool holds(uint32_t side, const uint32_t *symbols, uint32_t row, uint32_t column,
                  uint32_t symbol)
{
    return row < side && column < side && symbols[row * side + column] == symbol;
}

/* The same for the named rules. Of two cells that a chess piece joins, the lower is blamed. */
static const char *find_broken_rule(const Sudoku *sudoku, const uint32_t *symbols, uint32_t row,
                                    uint32_t column, Used *used)
{
    const uint32_t side = sudoku->side, symbol = symbols[row * side + column];
    const uint32_t pitch = sudoku_window_side(side) + 1;
    if (sudoku_has_rule(sudoku, HOUSE_DIAGONAL) &&
        ((row == column && !use(&used->in_falling_diagonal, symbol)) ||
         (row == side - 1 - column && !use(&used->in_rising_diagonal, symbol))))
        return "which its diagonal already has";
    if (sudoku_has_rule(sudoku, HOUSE_WINDOW) && row % pitch > 0 && column % pitch > 0 &&
        !use(&used->in_window[row / pitch * (pitch - 1) + column / pitch], symbol))
        return "which its window already has";
    if (sudoku_has_rule(sudoku, HOUSE_GROUP) &&
        !use(&used->in_group[column % (side / sudoku->box) * sudoku->box + row % sudoku->box],
             symbol))
        return "which another box has in the same place";
    if (sudoku_has_rule(sudoku, HOUSE_KNIGHTS) &&
        (holds(side, symbols, row - 2, column - 1, symbol) ||
         holds(side, symbols, row - 2, column + 1, symbol) ||
         holds(side, symbols, row - 1, column - 2, symbol) ||
         holds(side, symbols, row - 1, column + 2, symbol)))
        return "as is a cell a knight's move away";
    if (sudoku_has_rule(sudoku, HOUSE_KINGS) &&
        (holds(side, symbols, row - 1, column - 1, symbol) ||
         holds(side, symbols, row - 1, column + 1, symbol)))
        return "as is a cell a king's move away";
    return NULL;
}

static bool check_listed(const Sudoku *sudoku, const House *house, const uint32_t *symbols,
                         Error *error)
{
    uint32_t used = 0, sum = 0;
    for (uint32_t i = 0; i < house->size; i++) {
        const uint32_t cell = house->cells[i];
        sum += symbols[cell];
        if (!use(&used, symbols[cell]))
            return FAIL(error, "%s is %s, which its %s already has",
                        sudoku_cell_name(sudoku, cell).text,
                        sudoku_symbol_name(sudoku, symbols[cell]).text,
                        house->kind == HOUSE_CAGE ? "cage" : "extra house");
    }
    return house->kind != HOUSE_CAGE || sum == house->sum ||
           FAIL(error, "the cage at %s adds up to %" PRIu32 ", not %" PRIu32,
                sudoku_cell_name(sudoku, house->cells[0]).text, sum, house->sum);
}

/* Takes a grid of any shape, and names the first cell at fault. */
static bool check_each_cell(const Sudoku *sudoku, const uint32_t *symbols, Error *error)
{
    Used used = {0};
    for (uint32_t row = 0; row < sudoku->side; row++) {
        for (uint32_t column = 0; column < sudoku->side; column++) {
            const uint32_t symbol = symbols[row * sudoku->side + column];
            if (symbol == BLANK || symbol > sudoku->side)
                return FAIL(error, "r%" PRIu32 "c%" PRIu32 " is not filled", row + 1, column + 1);
            const char *fault = find_fault(sudoku, row, column, symbol, &used);
            if (!fault && sudoku->rules)
                fault = find_broken_rule(sudoku, symbols, row, column, &used);
            if (fault)
                return FAIL(error, "r%" PRIu32 "c%" PRIu32 " is %s, %s", row + 1, column + 1,
                            sudoku_symbol_name(sudoku, symbol).text, fault);
        }
    }
    for (uint32_t i = 0; i < sudoku->listed_count; i++)
        if (!check_listed(sudoku, &sudoku->listed[i], symbols, error))
            return false;
    return true;
}

/* Nearly every grid is plain and right, so those are passed first, with no branch on a cell. */
bool sudoku_check(const void *instance, const Witness *witness, Error *error)
{
    const Sudoku *const sudoku = instance;
    const uint32_t side = sudoku->side;
    assert((sudoku->regions || side % sudoku->box == 0) && side <= SUDOKU_MAX_SIDE);
    if (witness->length != (size_t)side * side)
        return FAIL(error, "the grid has %zu cells, not %" PRIu32, witness->length, side * side);
    if (witness->value != 0)
        return FAIL(error, "a grid has no value but 0");
    return (sudoku_is_plain(sudoku) && cells_are_allowed(sudoku, witness->numbers) &&
            plain_houses_are_complete(sudoku, witness->numbers)) ||
           check_each_cell(sudoku, witness->numbers, error);
}
