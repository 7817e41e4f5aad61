/* The board, the pieces in each orientation, and the places where they can lie.
 *
 * The points of the board's box are numbered in the order in which a search is to fill them. An
 * orientation is a list of such positions with the piece pushed into the box's first corner, so to
 * slide it is to add the same number to each. */
#ifndef DFS_TILING_GEOMETRY_H
#define DFS_TILING_GEOMETRY_H

#include "core/names.h"
#include "core/numbers.h"
#include "problems/tiling/tiling.h"

#define NO_ORIENTATION NO_NAME

/* The rules of book.c. */
enum { TILING_SHORT_SIDE, TILING_EQUAL_PIECES, TILING_REGIONS, TILING_PARITY, TILING_RULE_COUNT };

typedef struct Box {
    Point corner, extent;
} Box;

/* A rotation or reflection: axis from[i] becomes axis i, and may be reversed. */
typedef struct Transform {
    Axis from[AXES];
    bool reverses[AXES];
    bool mirrors;
} Transform;

enum { TRANSFORMS = 48 };

/* Equal pieces: those that the moves can turn into each other. */
typedef struct Kind {
    uint32_t piece; /* the first of them in the list */
    uint32_t size;
    uint32_t least, most; /* copies in a tiling; `most` may be ANY_COPIES */
    uint32_t first_orientation, orientation_count;
    bool is_filler;
} Kind;

/* One that the moves allow, and that the board's box has room for. */
typedef struct Orientation {
    uint32_t kind, size;
    Point extent;
    uint32_t *offsets; /* ascending */
} Orientation;

/* A piece as it lies on the board. */
typedef struct Place {
    uint32_t orientation;
    uint32_t corner; /* the position that is added to the offsets */
} Place;

typedef struct Geometry {
    const Tiling *tiling;
    Box box; /* the least that holds the board */
    uint32_t stride[AXES];
    uint32_t length;   /* the number of positions */
    Point *point_at;   /* by position, from the box's corner */
    uint32_t *cell_at; /* by position; NO_CELL in a gap */

    Kind *kinds;
    Orientation *orientations;
    uint32_t kind_count, orientation_count;
    Names index;           /* of the orientations, by their offsets */
    int64_t spare;         /* the cells that the least copies of all kinds leave over */
    bool one_fits_nowhere; /* of the pieces that must be used */

    uint32_t *scratch; /* room for one orientation, or for a witness */
} Geometry;

/* Positions run along the shortest side first, or else as the board is read. False if the search
 * must stop. */
bool geometry_build(Geometry *geometry, const Tiling *tiling, bool short_side_first,
                    Search *search);

/* False, which is said in the trace, if the sizes of the pieces alone rule out a tiling. */
bool pieces_add_up(const Geometry *geometry, const Search *search);

/* Number 0 is the identity. */
Transform transform_numbered(uint32_t number);

/* Where a box ends up, from the corner of a frame, when the two are turned together. */
Box transform_box(const Transform *transform, Box box, Box frame);

/* The orientation that a symmetry of the board's box makes of one, or NO_ORIENTATION. */
uint32_t transform_orientation(const Geometry *geometry, const Transform *transform,
                               uint32_t number);

/* And on a placed part, or clear of them all. */
bool is_on_board(const Geometry *geometry, Place place);

/* It lasts until the next call of a function here. */
Witness tiling_witness(const Geometry *geometry, const Place *places, uint32_t count);

/* Gives the trace the moves that lay a piece, and returns the piece's name. */
const char *trace_place(const Geometry *geometry, Place place, const Search *search);

static inline Box box_of_point(Point point)
{
    return (Box){point, {{1, 1, 1}}};
}

static inline uint32_t position_of(const Geometry *geometry, Point point)
{
    uint32_t position = 0;
    for (Axis axis = 0; axis < AXES; axis++)
        position += (uint32_t)point.at[axis] * geometry->stride[axis];
    return position;
}

/* The `i`th cell that a place covers. */
static inline uint32_t cell_of(const Geometry *geometry, Place place, uint32_t i)
{
    return geometry->cell_at[place.corner + geometry->orientations[place.orientation].offsets[i]];
}

static inline uint32_t size_of(const Geometry *geometry, Place place)
{
    return geometry->orientations[place.orientation].size;
}

static inline uint32_t kind_of(const Geometry *geometry, Place place)
{
    return geometry->orientations[place.orientation].kind;
}

static inline bool is_multiple(int64_t number, uint32_t of)
{
    return of == 0 ? number == 0 : number % of == 0;
}

#endif
