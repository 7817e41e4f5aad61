/* The operations of bits_scalar.h in AVX-512, with the same results. */
#ifndef DFS_COVER_BITS_VECTOR_H
#define DFS_COVER_BITS_VECTOR_H

#include <immintrin.h>
#include <string.h>

#include "dfs/cover/bitsets.h"

/* A vector may run on into the next row, which does no harm, since `live` is 0 there. */
static inline uint32_t bits_pop_first(const Table *table, uint64_t *live, const uint64_t *row)
{
    for (uint32_t first = 0; first < table->words; first += VECTOR_WORDS) {
        const __m512i some = _mm512_load_si512(live + first);
        const uint32_t hits = _mm512_test_epi64_mask(some, _mm512_loadu_si512(row + first));
        if (hits) {
            const uint32_t word = first + _tzcnt_u32(hits);
            const uint64_t common = live[word] & row[word];
            /* Storing only the word would stall the next load of the whole vector. */
            const __m512i lowest = _mm512_set1_epi64((long long)_blsi_u64(common));
            _mm512_store_si512(
                live + first, _mm512_mask_xor_epi64(some, (__mmask8)_blsi_u32(hits), some, lowest));
            return word * 64 + (uint32_t)_tzcnt_u64(common);
        }
    }
    return NO_BIT;
}

static inline void bits_strike(const Table *table, const uint64_t *before, const uint32_t *rows,
                               uint32_t row_count, uint64_t *after)
{
    const uint32_t words = table->words;
    for (uint32_t first = 0; first < words; first += VECTOR_WORDS) {
        __m512i left = _mm512_load_si512(before + first);
        for (uint32_t i = 0; i < row_count; i++)
            left = _mm512_andnot_si512(_mm512_loadu_si512(table_row(table, rows[i]) + first), left);
        _mm512_store_si512(after + first, left);
    }
}

/* For each of 16 items, how many of 32 options it has. */
static inline __m512i count_lanes(const __m512i *lanes, const uint64_t *live, size_t half_word)
{
    int32_t options;
    memcpy(&options, (const char *)live + sizeof options * half_word, sizeof options);
    return _mm512_popcnt_epi32(_mm512_and_si512(lanes[half_word], _mm512_set1_epi32(options)));
}

static inline int32_t bits_survey(Node *node, const int32_t *need_before, uint32_t taken)
{
    const Table *const table = node->table;
    const size_t half_words = 2 * (size_t)table->words;
    const uint32_t slot_count = table->slot_count;
    const uint64_t *const live = node->live;
    int32_t *const need_after = node->need;
    const __m512i *lanes = (const __m512i *)table->lanes;
    const __m512i zero = _mm512_setzero_si512();
    __m512i slots = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m512i least = _mm512_set1_epi32(NOTHING_NEEDY);
    for (uint32_t first = 0; first < slot_count; first += VECTOR_SLOTS, lanes += half_words) {
        __m512i need = _mm512_load_si512(need_before + first);
        if (taken != NO_BIT) {
            const __m512i bit = _mm512_set1_epi32((int32_t)(1U << taken % 32));
            const __mmask16 served = _mm512_test_epi32_mask(lanes[taken / 32], bit);
            need = _mm512_mask_sub_epi32(need, served, need, _mm512_set1_epi32(1));
        }
        _mm512_store_si512(need_after + first, need);
        __m512i slack = _mm512_sub_epi32(zero, need);
        for (size_t half = 0; half < half_words; half += 2)
            slack = _mm512_add_epi32(slack, _mm512_add_epi32(count_lanes(lanes, live, half),
                                                             count_lanes(lanes, live, half + 1)));
        const __m512i picks = _mm512_or_si512(_mm512_slli_epi32(slack, SLOT_BITS), slots);
        least = _mm512_mask_min_epi32(least, _mm512_cmpgt_epi32_mask(need, zero), least, picks);
        slots = _mm512_add_epi32(slots, _mm512_set1_epi32(VECTOR_SLOTS));
    }
    return _mm512_reduce_min_epi32(least);
}

#endif
