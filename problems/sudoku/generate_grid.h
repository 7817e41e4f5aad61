/* Random full grids, made without any search. */
#ifndef PROBLEMS_SUDOKU_GENERATE_GRID_H
#define PROBLEMS_SUDOKU_GENERATE_GRID_H

#include "core/random.h"
#include "problems/sudoku/sudoku.h"

/* Fills every cell of a sudoku whose `box` and `side` are set. */
void sudoku_fill_at_random(Sudoku *sudoku, Random *random);

#endif
