#define SUDOKU_SEARCH sudoku_search_shaped
#include "dfs/sudoku/shaped/grid.h"

#include "dfs/sudoku/tree.h"
