/* The depth-first solvers, each in the folder of its problem. */
#ifndef DFS_SOLVERS_H
#define DFS_SOLVERS_H

#include "core/solver.h"

/* The text's searches, with exactly its rules; and one for tilings in the same manner. */
extern const Solver book_sticks, book_cake, book_kittens, book_sudoku, book_tiling;

/* The fastest that we can write. */
extern const Solver dfs_sticks, dfs_cake, dfs_kittens, dfs_sudoku, dfs_tiling, dfs_cover;

#endif
