/* The search of search.h in AVX2. It counts the live options of VECTOR_SLOTS items at a time, and
 * visits the same nodes as kernel_portable.c. */
#include <immintrin.h>

#define KERNEL bitsets_avx2
#include "dfs/cover/bitsets/search.h"

enum { HALVES = 2 };

/* A number for each of VECTOR_SLOTS items. */
typedef struct ItemLanes {
    __m256i half[HALVES];
} ItemLanes;

/* On x86 the low half of a word comes first. */
static inline int32_t live_in_block(const uint64_t *live, size_t block)
{
    int32_t options;
    memcpy(&options, (const char *)live + sizeof options * block, sizeof options);
    return options;
}

/* For each byte, how many bits it has in common with `mask`, given as its two nibbles. */
static inline __m256i count_in_bytes(__m256i bits, __m256i mask_low, __m256i mask_high)
{
    const __m256i nibble_counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i low = _mm256_and_si256(bits, mask_low);
    const __m256i high = _mm256_and_si256(_mm256_srli_epi32(bits, 4), mask_high);
    return _mm256_add_epi8(_mm256_shuffle_epi8(nibble_counts, low),
                           _mm256_shuffle_epi8(nibble_counts, high));
}

static inline __m256i sum_bytes(__m256i bytes)
{
    return _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)),
                             _mm256_set1_epi16(1));
}

/* Each item's live options in some blocks, which must be too few to overflow a byte's count. They
 * are those in `list`, or the first ones if that is NULL. */
ALWAYS_INLINE ItemLanes count_in_blocks(const ItemLanes *blocks, const uint64_t *live,
                                        const uint16_t *list, size_t count)
{
    const __m256i nibble = _mm256_set1_epi8(0xf);
    ItemLanes counts = {{_mm256_setzero_si256(), _mm256_setzero_si256()}};
    for (size_t next = 0; next < count; next++) {
        const size_t block = list ? list[next] : next;
        const __m256i mask = _mm256_set1_epi32(live_in_block(live, block));
        const __m256i low = _mm256_and_si256(mask, nibble);
        const __m256i high = _mm256_and_si256(_mm256_srli_epi32(mask, 4), nibble);
        for (size_t i = 0; i < HALVES; i++)
            counts.half[i] =
                _mm256_add_epi8(counts.half[i], count_in_bytes(blocks[block].half[i], low, high));
    }
    return (ItemLanes){{sum_bytes(counts.half[0]), sum_bytes(counts.half[1])}};
}

/* `used` is one vector's part of BitTable.used_blocks. */
ALWAYS_INLINE ItemLanes count_live(const ItemLanes *blocks, const uint64_t *live,
                                   const uint16_t *used)
{
    enum { MOST_AT_ONCE = UINT8_MAX / 8 };
    const size_t count = *used++;
    ItemLanes counts = count_in_blocks(blocks, live, used, count % MOST_AT_ONCE);
    for (size_t first = count % MOST_AT_ONCE; first < count; first += MOST_AT_ONCE) {
        const ItemLanes more = count_in_blocks(blocks, live, used + first, MOST_AT_ONCE);
        for (size_t i = 0; i < HALVES; i++)
            counts.half[i] = _mm256_add_epi32(counts.half[i], more.half[i]);
    }
    return counts;
}

static inline int32_t least_of(__m256i eight)
{
    const __m128i four =
        _mm_min_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    const __m128i two = _mm_min_epi32(four, _mm_unpackhi_epi64(four, four));
    return _mm_cvtsi128_si32(_mm_min_epi32(two, _mm_srli_epi64(two, 32)));
}

ALWAYS_INLINE int32_t score_items(BitsetNode *node, size_t block_count, const int32_t *need_before,
                                  uint32_t taken)
{
    const uint32_t slot_count = node->table->slot_count;
    const uint64_t *const live = node->live;
    const ItemLanes *blocks = (const ItemLanes *)node->table->lanes;
    const __m256i *before = (const __m256i *)need_before;
    __m256i *after = (__m256i *)node->need;
    const __m256i to_sign = _mm256_set1_epi32((int32_t)(31 - taken % BLOCK_BITS));
    const __m256i *ranks = (const __m256i *)node->table->rank_of_slot;
    const uint16_t *used = node->table->used_blocks;
    __m256i least = _mm256_set1_epi32(ALL_SATISFIED);
    for (uint32_t first = 0; first < slot_count; first += VECTOR_SLOTS, blocks += block_count) {
        const ItemLanes counts = block_count > FEW_BLOCKS
                                     ? count_live(blocks, live, used)
                                     : count_in_blocks(blocks, live, NULL, block_count);
        used += block_count > FEW_BLOCKS ? 1 + *used : 0;
        for (size_t i = 0; i < HALVES; i++) {
            __m256i need = *before++;
            if (taken != NO_BIT) {
                const __m256i served =
                    _mm256_sllv_epi32(blocks[taken / BLOCK_BITS].half[i], to_sign);
                need = _mm256_sub_epi32(need, _mm256_srli_epi32(served, 31));
            }
            *after++ = need;
            const __m256i slack = _mm256_sub_epi32(counts.half[i], need);
            const __m256i scores =
                _mm256_or_si256(_mm256_slli_epi32(slack, SLOT_BITS), _mm256_loadu_si256(ranks++));
            least = _mm256_blendv_epi8(least, _mm256_min_epi32(least, scores),
                                       _mm256_cmpgt_epi32(need, _mm256_setzero_si256()));
        }
        if (block_count > FEW_BLOCKS && _mm256_movemask_ps(_mm256_castsi256_ps(least)))
            break;
    }
    return least_of(least);
}
