/* How a trace names a cell. */
#ifndef DFS_SUDOKU_WORDS_H
#define DFS_SUDOKU_WORDS_H

#include "problems/sudoku/sudoku.h"

typedef struct CellName {
    char text[24];
} CellName;

/* Such as "r3c7". */
CellName sudoku_cell_name(const Sudoku *sudoku, uint32_t cell);

#endif
