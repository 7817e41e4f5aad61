/* Every way to lay a piece on the board, and the board's symmetries. */
#ifndef REDUCTIONS_TILING_PLACEMENTS_H
#define REDUCTIONS_TILING_PLACEMENTS_H

#include "core/names.h"
#include "problems/tiling/tiling.h"

/* All the listed pieces that the moves can turn into each other. */
typedef struct Shape {
    uint32_t piece; /* the first of them */
    uint32_t size;
    uint32_t least, most; /* copies in a tiling; `most` may be ANY_COPIES */
    bool is_filler;
} Shape;

typedef struct Placement {
    uint32_t shape;
    size_t first; /* of its cells in `cells`, where they ascend */
} Placement;

typedef struct Placements {
    const Tiling *tiling;
    Shape *shapes;
    Placement *list; /* shape by shape */
    uint32_t *cells;
    uint32_t shape_count, count;
    size_t cell_count, list_capacity, cell_capacity;
} Placements;

/* False if the search had to stop. */
bool placements_list(Placements *placements, const Tiling *tiling, Search *search);

static inline const uint32_t *placement_cells(const Placements *placements, uint32_t placement)
{
    return placements->cells + placements->list[placement].first;
}

static inline uint32_t placement_size(const Placements *placements, uint32_t placement)
{
    return placements->shapes[placements->list[placement].shape].size;
}

enum { MOST_SYMMETRIES = 48 };

/* A group of permutations of the cells, with the identity first. */
typedef struct BoardSymmetries {
    uint32_t count;
    uint32_t *images[MOST_SYMMETRIES];
} BoardSymmetries;

bool symmetries_list(BoardSymmetries *symmetries, const Figure *board, Memory *memory);

#endif
