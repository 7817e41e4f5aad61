/* `dfs` for sudoku. It makes the text's search. */
#include "dfs/solvers.h"

static void solve(const void *instance, Search *search)
{
    book_sudoku.solve(instance, search);
}

const Solver dfs_sudoku = {.solve = solve};
