/* How a trace names a cell. */
#ifndef DFS_SUDOKU_CELL_NAME_H
#define DFS_SUDOKU_CELL_NAME_H

#include <assert.h>
#include <stdio.h>

#include "problems/sudoku/sudoku.h"

typedef struct SudokuCellName {
    char text[24];
} SudokuCellName;

/* Such as "r3c7". */
static inline SudokuCellName sudoku_cell_name(const Sudoku *sudoku, uint32_t cell)
{
    assert(sudoku->side > 0);
    SudokuCellName name;
    snprintf(name.text, sizeof name.text, "r%uc%u", cell / sudoku->side + 1,
             cell % sudoku->side + 1);
    return name;
}

#endif
