#define BOX 3
#include "dfs/sudoku/vector_avx2.h"

#include "dfs/sudoku/tree.h"

void sudoku_search_9_avx2(const Sudoku *sudoku, Search *search)
{
    search_grid(sudoku, search);
}
