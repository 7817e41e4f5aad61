#include "dfs/sudoku/words.h"

#include <inttypes.h>
#include <stdio.h>

CellName sudoku_cell_name(const Sudoku *sudoku, uint32_t cell)
{
    CellName name;
    snprintf(name.text, sizeof name.text, "r%" PRIu32 "c%" PRIu32, cell / sudoku->side + 1,
             cell % sudoku->side + 1);
    return name;
}
