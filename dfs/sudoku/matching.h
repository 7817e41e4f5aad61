/* Pigeonhole reasoning, which a search by cases is very slow to do for itself. */
#ifndef DFS_SUDOKU_MATCHING_H
#define DFS_SUDOKU_MATCHING_H

#include "problems/sudoku/sudoku.h"

/* Takes each cell's candidates as a set of bits, row by row, and removes those that no pairing of a
 * row's, column's or box's open cells with different symbols uses. False if one of them has no such
 * pairing at all, and so the grid has no solution. */
bool sudoku_keep_matchable(uint32_t box, uint32_t *candidates);

#endif
