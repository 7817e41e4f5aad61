/* Subset sums: which lengths can the pieces in a pile add up to?
 *
 * A stick takes its pieces longest first, so the table has a row for each kind: the set of sums, as
 * bits, that this kind and the shorter ones can make. */
#ifndef DFS_STICKS_SUMS_H
#define DFS_STICKS_SUMS_H

#include "dfs/sticks/pile.h"

typedef struct Sums {
    uint64_t *bits; /* sums_words() of them */
    uint32_t row_words;
} Sums;

static inline uint32_t sums_row_words(uint32_t stick_length)
{
    return stick_length / WORD_BITS + 1;
}

static inline size_t sums_words(const Pile *pile, uint32_t stick_length)
{
    return (size_t)(pile->kind_count + 1) * sums_row_words(stick_length);
}

/* Fills in the rows of `first_kind` and the shorter kinds. */
void sums_tabulate(Sums sums, const Pile *pile, uint32_t first_kind);

/* Can one or more pieces of this kind, with any shorter ones, fill `room` exactly? No shorter piece
 * may have left the pile since the table was made. */
static inline bool sums_can_fill(Sums sums, const Pile *pile, uint32_t kind, uint32_t room)
{
    const uint64_t *const shorter = sums.bits + (size_t)(kind + 1) * sums.row_words;
    const uint32_t length = pile->kinds[kind].length;
    for (uint32_t left = pile->kinds[kind].left; left > 0 && length <= room; left--) {
        room -= length;
        if (shorter[room / WORD_BITS] >> room % WORD_BITS & 1)
            return true;
    }
    return false;
}

#endif
