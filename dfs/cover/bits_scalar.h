/* Counts each needy item's live options, a word at a time. bits_avx2.h and bits_avx512.h are its
 * twins. */
#ifndef DFS_COVER_BITS_SCALAR_H
#define DFS_COVER_BITS_SCALAR_H

#include "dfs/cover/bitsets.h"

/* Sets a node's needs to `need_before` less the option `taken`, which may be NO_BIT, and returns
 * the least pick. In a table of more than FEW_BLOCKS it stops after the first VECTOR_SLOTS items
 * that show a dead end. `block_count` is the table's, and may be a constant. */
ALWAYS_INLINE int32_t bits_survey(Node *node, size_t block_count, const int32_t *need_before,
                                  uint32_t taken)
{
    const Table *const table = node->table;
    int32_t least = NOTHING_NEEDY;
    for (uint32_t slot = 0; slot < table->slot_count; slot++) {
        if (block_count > FEW_BLOCKS && slot % VECTOR_SLOTS == 0 && least < 0)
            break;
        const uint64_t *const row = table_row(table, table->item_of_slot[slot]);
        const int32_t need = node->need[slot] =
            need_before[slot] - (taken != NO_BIT && row[taken / 64] & bit_in_word(taken));
        if (need <= 0)
            continue;
        int32_t slack = -need;
        for (size_t word = 0; word < (block_count + 1) / 2; word++)
            slack += (int32_t)count_bits(row[word] & node->live[word]);
        const int32_t pick = slack * MAX_SLOTS + (int32_t)slot;
        least = pick < least ? pick : least;
    }
    return least;
}

#endif
