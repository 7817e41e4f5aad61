/* The symbols renamed at random unless they are added up, and the rows and columns reordered where
 * that keeps the houses. */
#include "problems/sudoku/format.h"

/* Reorders `count` groups of `size` lines, and the lines within each group. */
static bool shuffle_lines(uint32_t count, uint32_t size, Random *random, Memory *memory,
                          uint32_t *lines)
{
    const uint32_t *const groups = random_permutation(random, count, memory);
    if (!groups)
        return false;
    for (uint32_t group = 0; group < count; group++, lines += size)
        random_order(random, groups[group] * size, size, lines);
    return true;
}

/* For each cell of the copy, the original's. */
static uint32_t *shuffle_cells(const Sudoku *sudoku, Random *random, Memory *memory)
{
    const uint32_t side = sudoku->side;
    const bool may_move = sudoku->box > 0 && !sudoku->rules && !sudoku->listed_count;
    uint32_t rows[SUDOKU_MAX_SIDE] = {0}, columns[SUDOKU_MAX_SIDE] = {0}, *cells;
    if (!ALLOCATE(memory, cells, (size_t)side * side) ||
        (may_move && (!shuffle_lines(side / sudoku->box, sudoku->box, random, memory, rows) ||
                      !shuffle_lines(sudoku->box, side / sudoku->box, random, memory, columns))))
        return NULL;
    for (uint32_t row = 0, cell = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++, cell++)
            cells[cell] = may_move ? rows[row] * side + columns[column] : cell;
    return cells;
}

bool sudoku_shuffle(const void *instance, Random *random, Memory *memory, Shuffled *shuffled)
{
    const Sudoku *const sudoku = instance;
    const uint32_t side = sudoku->side;
    const uint32_t *const cells = shuffle_cells(sudoku, random, memory);
    uint32_t *symbols, *marks;
    Sudoku *copy;
    if (!cells || !ALLOCATE(memory, symbols, side + 1) ||
        !ALLOCATE(memory, marks, (size_t)side * side) || !ALLOCATE(memory, copy, 1))
        return false;
    random_order(random, 1, side, symbols + 1);
    for (uint32_t symbol = 1; symbol <= side && sudoku_has_cages(sudoku); symbol++)
        symbols[symbol] = symbol;
    *copy = *sudoku;
    copy->pencil_marks = sudoku->pencil_marks ? marks : NULL;
    for (uint32_t cell = 0; cell < side * side; cell++) {
        const uint32_t candidates = sudoku_candidates(sudoku, cells[cell]);
        copy->cells[cell] = BLANK;
        for (uint32_t symbol = 1; symbol <= side; symbol++) {
            marks[cell] |= (candidates >> (symbols[symbol] - 1) & 1) << (symbol - 1);
            if (sudoku->cells[cells[cell]] == symbols[symbol])
                copy->cells[cell] = (uint8_t)symbol;
        }
    }
    *shuffled = (Shuffled){copy, cells, symbols};
    return true;
}
