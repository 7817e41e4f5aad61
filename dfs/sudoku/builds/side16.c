#define BOX 4
#include "dfs/sudoku/vector_portable.h"

#include "dfs/sudoku/tree.h"

void sudoku_search_16(const Sudoku *sudoku, Search *search)
{
    search_grid(sudoku, search);
}
