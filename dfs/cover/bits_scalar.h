/* The operations on bitsets, a word at a time. bits_vector.h is its twin. */
#ifndef DFS_COVER_BITS_SCALAR_H
#define DFS_COVER_BITS_SCALAR_H

#include "dfs/cover/bitsets.h"

/* Removes from `live` the first of its options that is in `row`, and returns it; NO_BIT if none. */
static inline uint32_t bits_pop_first(const Table *table, uint64_t *live, const uint64_t *row)
{
    for (uint32_t word = 0; word < table->words; word++) {
        const uint64_t common = live[word] & row[word];
        if (common) {
            live[word] ^= common & -common;
            return word * 64 + (uint32_t)__builtin_ctzll(common);
        }
    }
    return NO_BIT;
}

/* `after` becomes `before` without the options of these rows. */
static inline void bits_strike(const Table *table, const uint64_t *before, const uint32_t *rows,
                               uint32_t row_count, uint64_t *after)
{
    const uint32_t words = table->words;
    for (uint32_t word = 0; word < words; word++) {
        uint64_t struck = 0;
        for (uint32_t i = 0; i < row_count; i++)
            struck |= table_row(table, rows[i])[word];
        after[word] = before[word] & ~struck;
    }
}

/* Sets a node's needs to `need_before` less the option `taken`, which may be NO_BIT, and returns
 * the least pick. */
static inline int32_t bits_survey(Node *node, const int32_t *need_before, uint32_t taken)
{
    const Table *const table = node->table;
    const uint32_t words = table->words;
    int32_t least = NOTHING_NEEDY;
    for (uint32_t slot = 0; slot < table->slot_count; slot++) {
        const uint64_t *const row = table_row(table, table->item_of_slot[slot]);
        const int32_t need = node->need[slot] =
            need_before[slot] - (taken != NO_BIT && row[taken / 64] & bit_in_word(taken));
        if (need <= 0)
            continue;
        int32_t slack = -need;
        for (uint32_t word = 0; word < words; word++)
            slack += __builtin_popcountll(row[word] & node->live[word]);
        const int32_t pick = slack * MAX_SLOTS + (int32_t)slot;
        least = pick < least ? pick : least;
    }
    return least;
}

#endif
