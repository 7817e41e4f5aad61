/* A grid's shape, as flags and the text around the grid give it. */
#ifndef PROBLEMS_SUDOKU_SHAPE_H
#define PROBLEMS_SUDOKU_SHAPE_H

#include "problems/parameter.h"
#include "problems/sudoku/listed.h"

/* A note may speak of each kind of house, and of this. */
enum { JIGSAW = HOUSE_KINDS };

#define LISTED_KINDS (HOUSE_BIT(HOUSE_EXTRA) | HOUSE_BIT(HOUSE_CAGE))

/* Each part may be said twice, if it is the same. */
typedef struct Shape {
    uint32_t side; /* that the box or the regions imply */
    uint32_t box;  /* its rows */
    bool has_regions;
    uint32_t rules, denied_rules; /* of HOUSE_BIT() */
    uint32_t named;               /* likewise: those that a note speaks of, which must be given */
    Position named_at[JIGSAW + 1];
    bool names_no_window; /* further houses are named that a windoku does not have */
    Position houses_at;   /* where rules name rows or columns, and so must name all houses */
    Position size_at;
    uint32_t size; /* as a key says it: the side or the box order */
    Listed listed;
    uint8_t regions[SUDOKU_MAX_CELLS];
} Shape;

/* On failure, `blamed` is the key of the argument at fault. */
bool shape_from_arguments(Shape *shape, Arguments arguments, HouseStore *store, const char **blamed,
                          Error *error);

static inline bool shape_names(const Shape *shape, uint32_t kind)
{
    return (shape->named & HOUSE_BIT(kind)) != 0;
}

void shape_name(Shape *shape, uint32_t kind, Position at);

/* Their errors have no position. A map has a symbol for each cell's region. */
bool shape_add_box(Shape *shape, Span text, Error *error);
bool shape_add_rule(Shape *shape, HouseKind kind, bool holds, Error *error);
bool shape_add_map(Shape *shape, const Cells *map, Error *error);
bool shape_read_map(Shape *shape, Source source, Error *error);

/* Takes 9 or 9x9. Anything that is no side, such as a count of cells, says nothing. */
void shape_add_size(Shape *shape, Line size);

/* Fails if a note speaks of a named rule, and nothing says whether it counts. */
bool shape_check_rules(const Shape *shape, Error *error);

/* Gives a grid, whose side is set, its shape. `drawn_box` is what its borders suggest, or 0. */
bool shape_apply(const Shape *shape, uint32_t drawn_box, Sudoku *sudoku, Memory *memory,
                 Error *error);

/* Renames the regions, in the order of their first cells. */
void sudoku_number_regions(uint8_t *regions, uint32_t side);

#endif
