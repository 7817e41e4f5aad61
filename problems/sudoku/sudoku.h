/* Fill a grid so that each row, column and box has every symbol once. A jigsaw has regions of any
 * shape in place of the boxes, and any grid may ask the same of its two diagonals.
 *
 * Witness: numbers[cell] is the cell's symbol, from 1; cells run row by row. `value` is 0.
 * Move: `place` is a cell, and `value` the symbol (from 1) written in it. */
#ifndef PROBLEMS_SUDOKU_H
#define PROBLEMS_SUDOKU_H

#include "core/search.h"

enum { SUDOKU_MIN_SIDE = 4 };
enum { SUDOKU_MAX_SIDE = 25, SUDOKU_MAX_CELLS = SUDOKU_MAX_SIDE * SUDOKU_MAX_SIDE, BLANK = 0 };

typedef struct Sudoku {
    uint32_t box;  /* a box has this many rows, and side / box columns; 0 in a jigsaw */
    uint32_t side; /* from 4 */

    /* NULL, or for each cell the symbols that it may take if it is blank, as below. */
    const uint32_t *pencil_marks;

    /* NULL, or for each cell its region. They are numbered from 0 in the order of their first
     * cells, and each has `side` cells. */
    const uint8_t *regions;
    bool diagonals;

    /* How it was written, and so how its solution is. */
    char alphabet[SUDOKU_MAX_SIDE + 1]; /* empty for numbers */
    bool one_line;

    uint8_t cells[SUDOKU_MAX_CELLS]; /* BLANK, or a given from 1 to side; givens may clash */
} Sudoku;

/* Whether it has square boxes, and no other houses. */
static inline bool sudoku_is_plain(const Sudoku *sudoku)
{
    return sudoku->box * sudoku->box == sudoku->side && !sudoku->diagonals;
}

/* A cell's box or region, from 0. Boxes are counted row by row. */
static inline uint32_t sudoku_box_of(const Sudoku *sudoku, uint32_t cell)
{
    const uint32_t side = sudoku->side, box = sudoku->box;
    return sudoku->regions ? sudoku->regions[cell]
                           : cell / side / box * box + cell % side / (side / box);
}

/* What the puzzle itself allows in a cell: bit k stands for symbol k + 1. There may be none. */
static inline uint32_t sudoku_candidates(const Sudoku *sudoku, uint32_t cell)
{
    if (sudoku->cells[cell] != BLANK)
        return UINT32_C(1) << (sudoku->cells[cell] - 1);
    return sudoku->pencil_marks ? sudoku->pencil_marks[cell] : (UINT32_C(1) << sudoku->side) - 1;
}

typedef struct SymbolName {
    char text[4];
} SymbolName;

/* A symbol (from 1) as the input would write it. */
SymbolName sudoku_symbol_name(const Sudoku *sudoku, uint32_t symbol);

extern const struct Problem sudoku_problem;
extern const struct Judges sudoku_judges;
extern const struct Families sudoku_families;

bool sudoku_check(const void *instance, const Witness *witness, Error *error);

#endif
