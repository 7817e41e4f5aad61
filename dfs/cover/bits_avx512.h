/* The survey of bits_scalar.h in AVX-512, with the same results. */
#ifndef DFS_COVER_BITS_AVX512_H
#define DFS_COVER_BITS_AVX512_H

#include <immintrin.h>

#include "dfs/cover/bitsets.h"

ALWAYS_INLINE __m512i count_live(const __m512i *blocks, const uint64_t *live, size_t block_count)
{
    __m512i counts = _mm512_setzero_si512();
    for (size_t block = 0; block < block_count; block++) {
        const __m512i mask = _mm512_set1_epi32(live_in_block(live, block));
        counts =
            _mm512_add_epi32(counts, _mm512_popcnt_epi32(_mm512_and_si512(blocks[block], mask)));
    }
    return counts;
}

ALWAYS_INLINE int32_t bits_survey(Node *node, size_t block_count, const int32_t *need_before,
                                  uint32_t taken)
{
    const uint32_t slot_count = node->table->slot_count;
    const uint64_t *const live = node->live;
    int32_t *const need_after = node->need;
    const __m512i *blocks = (const __m512i *)node->table->lanes;
    const __m512i zero = _mm512_setzero_si512();
    __m512i slots = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m512i least = _mm512_set1_epi32(NOTHING_NEEDY);
    for (uint32_t first = 0; first < slot_count; first += VECTOR_SLOTS, blocks += block_count) {
        __m512i need = _mm512_load_si512(need_before + first);
        if (taken != NO_BIT) {
            const __m512i bit = _mm512_set1_epi32((int32_t)(1U << taken % BLOCK_BITS));
            const __mmask16 served = _mm512_test_epi32_mask(blocks[taken / BLOCK_BITS], bit);
            need = _mm512_mask_sub_epi32(need, served, need, _mm512_set1_epi32(1));
        }
        _mm512_store_si512(need_after + first, need);
        const __m512i slack = _mm512_sub_epi32(count_live(blocks, live, block_count), need);
        const __m512i picks = _mm512_or_si512(_mm512_slli_epi32(slack, SLOT_BITS), slots);
        least = _mm512_mask_min_epi32(least, _mm512_cmpgt_epi32_mask(need, zero), least, picks);
        slots = _mm512_add_epi32(slots, _mm512_set1_epi32(VECTOR_SLOTS));
        if (block_count > FEW_BLOCKS && _mm512_cmpgt_epi32_mask(zero, least))
            break;
    }
    return _mm512_reduce_min_epi32(least);
}

#endif
