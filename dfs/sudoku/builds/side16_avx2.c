#define BOX 4
#include "dfs/sudoku/vector_avx2.h"

#include "dfs/sudoku/tree.h"

void sudoku_search_16_avx2(const Sudoku *sudoku, Search *search)
{
    search_grid(sudoku, search);
}
