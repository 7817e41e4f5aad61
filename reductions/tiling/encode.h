/* The matrix of a tiling. Item i is cell i, for each cell. An option is a placement: it has its
 * cells, and an item that counts the copies of its shape. */
#ifndef REDUCTIONS_TILING_ENCODE_H
#define REDUCTIONS_TILING_ENCODE_H

#include "core/matrix.h"
#include "reductions/tiling/placements.h"

typedef struct TilingEncoding {
    bool plain; /* copies are counted with colours, for a solver that has no multiplicities */
    bool named;

    /* NULL, and then option i is placement i; any further options only count copies. Or else a
     * permutation of the placements, for the tilings that it carries to themselves: an option is
     * then a whole cycle of placements. That cannot be plain, nor have a range of copies past 1. */
    const uint32_t *symmetry;

    const bool *left_out; /* NULL, or per placement; the options are then numbered anew */
} TilingEncoding;

/* False if memory ran out. */
bool tiling_encode(const Placements *placements, TilingEncoding encoding, Matrix *matrix);

#endif
