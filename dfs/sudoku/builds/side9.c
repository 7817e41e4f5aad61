#define BOX 3
#include "dfs/sudoku/vector_portable.h"

#include "dfs/sudoku/tree.h"

void sudoku_search_9(const Sudoku *sudoku, Search *search)
{
    search_grid(sudoku, search);
}
