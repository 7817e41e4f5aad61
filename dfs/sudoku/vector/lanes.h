/* Named operations on Lanes, each done in every box at once. avx2.h or portable.h comes before
 * this. */
#ifndef DFS_SUDOKU_VECTOR_LANES_H
#define DFS_SUDOKU_VECTOR_LANES_H

#include "dfs/sudoku/vector/layout.h"

ALWAYS_INLINE Lanes everywhere(uint32_t word)
{
    return BY_PARTS(i, (Vector){0} + (Word)word);
}

/* ---- Words as sets ---- */

ALWAYS_INLINE Lanes both(Lanes left, Lanes right)
{
    return BY_PARTS(i, left.part[i] & right.part[i]);
}

ALWAYS_INLINE Lanes either(Lanes left, Lanes right)
{
    return BY_PARTS(i, left.part[i] | right.part[i]);
}

ALWAYS_INLINE void add(Lanes *sets, Lanes more)
{
    *sets = either(*sets, more);
}

ALWAYS_INLINE Lanes without(Lanes sets, Lanes removed)
{
    return BY_PARTS(i, sets.part[i] & ~removed.part[i]);
}

/* Every bit where the set is empty, and none where it is not. */
ALWAYS_INLINE Lanes where_empty(Lanes sets)
{
    return BY_PARTS(i, sets.part[i] == 0);
}

ALWAYS_INLINE Lanes without_first(Lanes sets)
{
    return BY_PARTS(i, sets.part[i] & (sets.part[i] - 1));
}

/* Every bit where the set has at most `size` members. For a small size, this beats counting. */
ALWAYS_INLINE Lanes where_at_most(Lanes sets, uint32_t size)
{
    UNROLLED (i, size)
        sets = without_first(sets);
    return where_empty(sets);
}

ALWAYS_INLINE Lanes differences(Lanes left, Lanes right)
{
    return BY_PARTS(i, left.part[i] ^ right.part[i]);
}

ALWAYS_INLINE bool any(Lanes sets)
{
    Vector all = {0};
    UNROLLED (i, VECTORS)
        all |= sets.part[i];
    return vector_any(all);
}

/* Every symbol in each box, and none in the padding. */
ALWAYS_INLINE Lanes all_symbols(void)
{
    Lanes all = everywhere(0);
    UNROLLED (band, BOX)
        UNROLLED (stack, BOX)
            set_word(&all, band * BAND_LANES + stack, ALL_SYMBOLS);
    return all;
}

/* `word` in one lane, and 0 in the rest. Writing the word through memory would stall the next
 * load of its vector. */
ALWAYS_INLINE Lanes only_in(uint32_t lane, uint32_t word)
{
    Lanes numbers;
    for (uint32_t i = 0; i < LANES; i++)
        set_word(&numbers, i, i);
    return BY_PARTS(i, (Vector)(numbers.part[i] == (Word)lane) & (Word)word);
}

/* ---- Words as numbers, which stay below 2^16 ---- */

ALWAYS_INLINE Lanes plus(Lanes left, Lanes right)
{
    return BY_PARTS(i, left.part[i] + right.part[i]);
}

ALWAYS_INLINE Lanes minus(Lanes left, Lanes right)
{
    return BY_PARTS(i, left.part[i] - right.part[i]);
}

ALWAYS_INLINE Lanes times(Lanes left, Lanes right)
{
    return BY_PARTS(i, left.part[i] * right.part[i]);
}

ALWAYS_INLINE Lanes shifted_down(Lanes numbers, uint32_t bits)
{
    return BY_PARTS(i, numbers.part[i] >> bits);
}

ALWAYS_INLINE Lanes lesser(Lanes left, Lanes right)
{
    return BY_PARTS(i, vector_min(left.part[i], right.part[i]));
}

ALWAYS_INLINE Lanes greater(Lanes left, Lanes right)
{
    return BY_PARTS(i, vector_max(left.part[i], right.part[i]));
}

#endif
