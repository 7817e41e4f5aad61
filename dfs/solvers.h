/* The depth-first solvers. They share no search code with dlx/ or reductions/. */
#ifndef DFS_SOLVERS_H
#define DFS_SOLVERS_H

#include "core/solver.h"

/* `book`: the text's searches, with exactly its rules. */
extern const Solver book_sticks, book_cake, book_kittens, book_sudoku;

/* `dfs`: the fastest that we can write. */
extern const Solver dfs_sticks, dfs_cake, dfs_kittens, dfs_sudoku, dfs_cover;

#endif
