/* Divide a board, flat or solid, into parts that have the shapes of given pieces.
 *
 * A tiling is a partition, so parts of one shape are not told apart, even if that shape is listed
 * under two names.
 *
 * Where cells may stay empty, a hidden piece of one cell, the filler, takes them. It is equal to no
 * other piece.
 *
 * Witness: numbers[cell] is the first cell of the part that the cell is in, or NO_CELL under the
 * filler. `value` is 0.
 * Move: `place` is a cell, `value` one more than the first cell of its part, and `second_value` one
 * more than the piece's place in the list. A part is laid by one move for each of its cells. */
#ifndef PROBLEMS_TILING_H
#define PROBLEMS_TILING_H

#include "problems/picture.h"
#include "problems/tiling/figure.h"

enum {
    TILING_MAX_VOLUME = 65536, /* of the board's box, and of the pieces' boxes together */
    TILING_MAX_PIECES = 1000,
    TILING_MAX_NAME = 20,
};

#define ANY_COPIES UINT32_MAX

typedef struct TilingPiece {
    char name[TILING_MAX_NAME + 1];
    Figure shape;         /* need not be connected */
    uint32_t least, most; /* copies in a tiling; `most` may be 0, or ANY_COPIES */
    bool is_filler;
} TilingPiece;

/* What a cell has on it from the start. */
typedef struct PlacedCell {
    uint32_t part; /* the first cell of a part that every tiling must have, or NO_CELL */
    uint32_t size; /* of that part */
    char letter;
} PlacedCell;

/* What may be done to a piece besides sliding it. It is never mirrored. */
typedef enum Moves {
    MOVES_FLIP,   /* any of the 24 rotations of space, which can turn a flat piece over */
    MOVES_ROTATE, /* on a board of one layer only the 4 rotations in its plane; otherwise all 24 */
    MOVES_FIXED,
    MOVES_KINDS,
} Moves;

typedef struct Tiling {
    Figure board;
    uint32_t piece_count;
    TilingPiece *pieces;
    Moves moves;
    const PlacedCell *placed; /* by cell; NULL if no piece is placed. They count as copies */

    /* In a count or a list, two tilings are one if a rotation or reflection of the board carries
     * one to the other. The image of a tiling need not be a tiling. */
    bool distinct;
} Tiling;

static inline bool tiling_has_filler(const Tiling *tiling)
{
    for (uint32_t i = 0; i < tiling->piece_count; i++)
        if (tiling->pieces[i].is_filler)
            return true;
    return false;
}

typedef struct CellName {
    char text[40];
} CellName;

/* Such as r2c3, or l1r2c3 on a solid board. */
CellName tiling_cell_name(const Tiling *tiling, uint32_t cell);

/* False too if memory ran out. */
bool tiling_pieces_are_connected(const Tiling *tiling, Memory *memory);

extern const struct Problem tiling_problem;
extern const struct Families tiling_families;

bool tiling_check(const void *instance, const Witness *witness, Error *error);

Drawer tiling_draw;
MoveLister tiling_list_moves;

#endif
