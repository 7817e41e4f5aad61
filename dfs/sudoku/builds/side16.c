#define BOX 4
#define SUDOKU_SEARCH sudoku_search_16
#include "dfs/sudoku/vector/portable.h"

#include "dfs/sudoku/vector/grid.h"

#include "dfs/sudoku/tree.h"
