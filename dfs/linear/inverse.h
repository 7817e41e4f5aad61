/* The inverse of a simplex basis, as a dense square table. Our programs have hundreds of rows and
 * not millions, and at that size plain loops over vectors keep up with a sparse factorisation. They
 * skip the stretches of a vector that are 0. */
#ifndef DFS_LINEAR_INVERSE_H
#define DFS_LINEAR_INVERSE_H

#include <stdint.h>

#include "core/memory.h"

typedef struct Inverse {
    uint32_t size;
    size_t stride;   /* the size, padded to whole spans; so is every vector that is passed */
    double *table;   /* row by row */
    double *norms;   /* the squared length of each row */
    uint32_t *spans; /* room for the places of a vector's spans that are not 0 */
} Inverse;

/* False if memory ran out. */
bool inverse_open(Inverse *inverse, uint32_t size, Memory *memory);

/* Makes it the identity. */
void inverse_reset(Inverse *inverse);

/* Each of these returns its work, in units of about a nanosecond. */
uint64_t inverse_multiply(Inverse *inverse, const double *vector, double *product);

/* Replaces the basis's column number `slot` with one whose product with the inverse is given. */
uint64_t inverse_exchange(Inverse *inverse, uint32_t slot, const double *product);

static inline double *inverse_row(const Inverse *inverse, uint32_t slot)
{
    return inverse->table + slot * inverse->stride;
}

#endif
