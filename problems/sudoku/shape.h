/* A grid's shape, as flags and the text around the grid give it. */
#ifndef PROBLEMS_SUDOKU_SHAPE_H
#define PROBLEMS_SUDOKU_SHAPE_H

#include "problems/parameter.h"
#include "problems/sudoku/cells.h"
#include "problems/text/text.h"

/* The parts of a shape that a title or a note may speak of, in the order of their topics. */
typedef enum Trait { TRAIT_BOX, TRAIT_DIAGONALS, TRAIT_REGIONS, TRAITS } Trait;

/* Zeroed, it says nothing. Each part may be said twice, if it is the same. */
typedef struct Shape {
    uint32_t side; /* that the box or the regions imply */
    uint32_t box;  /* its rows */
    bool diagonals, denies_diagonals, has_regions;
    Position named[TRAITS]; /* where a note speaks of each, which must then be given */
    Position houses_at;     /* where rules name rows or columns, and so must name all houses */
    Position size_at;
    uint32_t size; /* as a key says it: the side or the box order */
    uint8_t regions[SUDOKU_MAX_CELLS];
} Shape;

/* On failure, `blamed` is the key of the argument at fault. */
bool shape_from_arguments(Shape *shape, Arguments arguments, const char **blamed, Error *error);

/* Their errors have no position. A map has a symbol for each cell's region. */
bool shape_add_box(Shape *shape, Span text, Error *error);
bool shape_add_diagonals(Shape *shape, bool diagonals, Error *error);
bool shape_add_map(Shape *shape, const Cells *map, Error *error);
bool shape_read_map(Shape *shape, Source source, Error *error);

/* Takes 9 or 9x9. Anything that is no side, such as a count of cells, says nothing. */
void shape_add_size(Shape *shape, Line size);

/* Fails if a note speaks of diagonals, and nothing says whether they count. */
bool shape_check_diagonals(const Shape *shape, Error *error);

/* Gives a grid, whose side is set, its shape. `drawn_box` is what its borders suggest, or 0. */
bool shape_apply(const Shape *shape, uint32_t drawn_box, Sudoku *sudoku, Memory *memory,
                 Error *error);

/* Renames the regions, in the order of their first cells. */
void sudoku_number_regions(uint8_t *regions, uint32_t side);

#endif
