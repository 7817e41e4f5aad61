/* Pigeonhole reasoning, which a search by cases is very slow to do for itself. */
#ifndef DFS_SUDOKU_MATCHING_H
#define DFS_SUDOKU_MATCHING_H

#include "problems/sudoku/sudoku.h"

/* Takes each cell's candidates as a set of bits, row by row, and removes those that no one-to-one
 * pairing uses: of a unit's cells with the symbols, or of the rows with the columns for one symbol.
 * False if there is no such pairing at all, and so no solution. */
bool sudoku_keep_matchable(uint32_t box, uint32_t *candidates);

#endif
