#define BOX 2
#include "dfs/sudoku/vector_portable.h"

#include "dfs/sudoku/tree.h"

void sudoku_search_4(const Sudoku *sudoku, Search *search)
{
    search_grid(sudoku, search);
}
