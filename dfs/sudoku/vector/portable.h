/* The operations on Lanes that C has no operator for, on any processor. avx2.h is this
 * file's twin. */
#ifndef DFS_SUDOKU_VECTOR_PORTABLE_H
#define DFS_SUDOKU_VECTOR_PORTABLE_H

#define VECTOR_BYTES 16 /* as in SSE2 and NEON; a compiler does without them if it must */
#include "dfs/sudoku/vector/layout.h"

typedef uint64_t Halves __attribute__((vector_size(VECTOR_BYTES)));

/* Whether any word is not 0. */
ALWAYS_INLINE bool vector_any(Vector words)
{
    return (((Halves)words)[0] | ((Halves)words)[1]) != 0;
}

ALWAYS_INLINE Vector vector_min(Vector left, Vector right)
{
    return right ^ ((left ^ right) & (Vector)(left < right));
}

ALWAYS_INLINE Vector vector_max(Vector left, Vector right)
{
    return right ^ ((left ^ right) & (Vector)(left > right));
}

#if BOX <= 4

/* A band is half a vector. Turning it round brings each other box into a box's lane. */
ALWAYS_INLINE Halves turned(Halves bands, uint32_t bits)
{
    return bands << bits | bands >> (64 - bits);
}

ALWAYS_INLINE Halves other_three(Halves own)
{
    const Halves opposite = turned(own, 32);
    return opposite | turned(own | opposite, 16);
}

ALWAYS_INLINE Halves swapped(Vector bands)
{
    return (Halves){((Halves)bands)[1], ((Halves)bands)[0]};
}

/* For each box, the union of the sets of the other boxes in its band. */
ALWAYS_INLINE Lanes elsewhere_in_band(Lanes sets)
{
    return BY_PARTS(i, other_three((Halves)sets.part[i]));
}

/* The same for its stack, which is a column of boxes. */
ALWAYS_INLINE Lanes elsewhere_in_stack(Lanes sets)
{
    return BY_PARTS(i, (Halves)sets.part[1 - i] | swapped(sets.part[0] | sets.part[1]));
}

#else /* A band is two vectors: four boxes, and then the fifth. */

ALWAYS_INLINE Vector other_four(Vector four, Vector fifth, bool for_fifth)
{
    const Vector partner = {four[1], four[0], four[3], four[2]};
    const Vector pair = four | partner;
    const Vector other_pair = {pair[2], pair[3], pair[0], pair[1]};
    return other_pair | (for_fifth ? pair : partner | fifth[0]);
}

ALWAYS_INLINE Lanes elsewhere_in_band(Lanes sets)
{
    return BY_PARTS(i, other_four(sets.part[i & ~1U], sets.part[i | 1], i & 1));
}

ALWAYS_INLINE Lanes elsewhere_in_stack(Lanes sets)
{
    return BY_PARTS(i, (sets.part[(i + 2) % VECTORS] | sets.part[(i + 4) % VECTORS]) |
                           (sets.part[(i + 6) % VECTORS] | sets.part[(i + 8) % VECTORS]));
}

#endif

#endif
