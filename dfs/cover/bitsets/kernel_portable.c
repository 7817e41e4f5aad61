/* The search of search.h for any processor. It counts live options a word at a time. */
#define KERNEL bitsets_portable
#include "dfs/cover/bitsets/search.h"

ALWAYS_INLINE int32_t score_items(BitsetNode *node, size_t block_count, const int32_t *need_before,
                                  uint32_t taken)
{
    const BitTable *const table = node->table;
    int32_t least = ALL_SATISFIED;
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
        const int32_t score = slack * MAX_SLOTS + table->rank_of_slot[slot];
        least = score < least ? score : least;
    }
    return least;
}
