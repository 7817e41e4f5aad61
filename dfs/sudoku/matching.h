/* Pigeonhole reasoning, which a search by cases is very slow to do for itself.
 *
 * For example, of three cells in a row with the candidates 12, 12 and 123, the first two use up 1
 * and 2, whichever way round. So the third is 3.
 *
 * These functions take each cell's candidates as a set of bits, row by row, and remove those that
 * no one-to-one pairing uses. False if there is no such pairing at all, and so no solution. */
#ifndef DFS_SUDOKU_MATCHING_H
#define DFS_SUDOKU_MATCHING_H

#include "problems/sudoku/houses.h"

/* In each row, column and box, a solution pairs the cells with the symbols. This
 * covers what puzzlers call naked and hidden subsets, of every size. */
bool sudoku_match_cells(uint32_t box, uint32_t *candidates);

/* The same in each house that is as large, in a grid of any shape. */
bool sudoku_match_houses(uint32_t side, const Houses *houses, uint32_t *candidates);

/* The cells that hold any one symbol pair the rows with the columns. Puzzlers call this fish. */
bool sudoku_match_lines(uint32_t side, uint32_t *candidates);

#endif
