#define BOX 4
#define SUDOKU_SEARCH sudoku_search_16_avx2
#include "dfs/sudoku/vector/avx2.h"

#include "dfs/sudoku/vector/grid.h"

#include "dfs/sudoku/tree.h"
