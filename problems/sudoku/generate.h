/* Full grids, from which the families dig their puzzles. */
#ifndef PROBLEMS_SUDOKU_GENERATE_H
#define PROBLEMS_SUDOKU_GENERATE_H

#include "problems/family.h"
#include "problems/sudoku/sudoku.h"

/* What a family adds to the shape that the user asks for. */
typedef enum Variety {
    VARIETY_ASKED,
    VARIETY_RECTANGULAR,
    VARIETY_DIAGONAL,
    VARIETY_JIGSAW,
    VARIETY_KILLER,
} Variety;

/* Whether there are grids of this size and shape. */
bool sudoku_check_recipe(const Recipe *recipe, Variety variety, Error *error);

/* False if memory ran out. */
bool sudoku_make_full(Recipe *recipe, Variety variety, Sudoku *sudoku);

/* The cell to the left (0), right (1), above (2) or below (3); at the edge, the cell itself. */
static inline uint32_t sudoku_neighbour(uint32_t side, uint32_t cell, uint32_t direction)
{
    const uint32_t row = cell / side, column = cell % side;
    return (uint32_t[]){cell - (column > 0), cell + (column + 1 < side),
                        row > 0 ? cell - side : cell,
                        row + 1 < side ? cell + side : cell}[direction];
}

/* Fills every cell of a sudoku that has boxes, and no other houses. */
void sudoku_fill_at_random(Sudoku *sudoku, Random *random);

#endif
