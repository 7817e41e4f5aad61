/* Each problem as an exact cover. A reduction encodes and decodes, and may try candidate answers in
 * turn. Where it searches for the options of its matrix, it counts that work in `build_nodes`. */
#ifndef REDUCTIONS_REDUCTION_H
#define REDUCTIONS_REDUCTION_H

#include "core/matrix.h"
#include "core/solver.h"

/* Which matrix `reduce` is to show, where a reduction has several. */
typedef struct MatrixChoice {
    uint64_t candidate;   /* the stick length or the number of cars; 0 for the first one tried */
    const char *encoding; /* NULL for the usual one */
    bool plain;           /* one without multiplicities is wanted, if the reduction has one */

    /* May be NULL. Where a count takes several of the matrix's solutions as one, this is set to how
     * many those usually are. */
    uint32_t *class_size;
} MatrixChoice;

/* Builds the matrix, with item names, in `matrix`, which is new and draws on search->memory.
 * `remarks` gets lines that tell a reader what the items mean. False if the search had to stop, or
 * else with `error` saying what is wrong with the choice. */
typedef bool Reduction(const void *instance, MatrixChoice choice, Search *search, Matrix *matrix,
                       Buffer *remarks, Error *error);

/* Each is in the file of its problem. An exact cover needs no reduction. */
Reduction reduce_sticks, reduce_cake, reduce_kittens, reduce_sudoku, reduce_tiling;
extern const Solver dlx_sticks, dlx_cake, dlx_kittens, dlx_sudoku, dlx_tiling, dlx_cover;
extern const Solver algorithm_x_sudoku, algorithm_x_tiling, algorithm_x_cover;

#endif
