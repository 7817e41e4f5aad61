/* How a trace names the parts of a grid. */
#ifndef DFS_SUDOKU_WORDS_H
#define DFS_SUDOKU_WORDS_H

#include "problems/sudoku/sudoku.h"

/* A unit is a row, a column or a box. */
typedef enum UnitKind { UNIT_ROW, UNIT_COLUMN, UNIT_BOX, UNIT_KINDS } UnitKind;

typedef struct CellName {
    char text[24];
} CellName;

/* Such as "r3c7". */
CellName sudoku_cell_name(const Sudoku *sudoku, uint32_t cell);

const char *sudoku_unit_name(UnitKind kind);

#endif
