/* The filters of batch.c, four elements at a time. */
#include <immintrin.h>

#include "dfs/cover/frontier/batch.h"

enum { LANES = 4, ALL_LANES = (1 << LANES) - 1 };

#define PICK(a, b, c, d)                                                                           \
    {                                                                                              \
        2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1     \
    }

/* For each set of lanes, the shuffle that brings them to the front. */
static const _Alignas(32) uint32_t to_front[ALL_LANES + 1][2 * LANES] = {
    PICK(0, 0, 0, 0), PICK(0, 0, 0, 0), PICK(1, 0, 0, 0), PICK(0, 1, 0, 0),
    PICK(2, 0, 0, 0), PICK(0, 2, 0, 0), PICK(1, 2, 0, 0), PICK(0, 1, 2, 0),
    PICK(3, 0, 0, 0), PICK(0, 3, 0, 0), PICK(1, 3, 0, 0), PICK(0, 1, 3, 0),
    PICK(2, 3, 0, 0), PICK(0, 2, 3, 0), PICK(1, 2, 3, 0), PICK(0, 1, 2, 3)};

static inline __m256i load(const uint64_t *words)
{
    return _mm256_loadu_si256((const __m256i *)words);
}

static inline void store_lanes(uint64_t *to, __m256i words, size_t lanes)
{
    const __m256i shuffle = _mm256_load_si256((const __m256i *)to_front[lanes]);
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32(words, shuffle));
}

static inline size_t zero_lanes(__m256i words)
{
    const __m256i zero = _mm256_cmpeq_epi64(words, _mm256_setzero_si256());
    return (size_t)_mm256_movemask_pd(_mm256_castsi256_pd(zero));
}

/* How many of the last vector's chosen lanes lay beyond the end. */
static inline size_t beyond_end(size_t lanes, size_t count)
{
    return (size_t)_mm_popcnt_u64(lanes >> ((count - 1) % LANES + 1));
}

static size_t split(const uint64_t *frontiers, size_t count, uint64_t bit, uint64_t kept_bits,
                    uint64_t *covered, uint64_t *open)
{
    size_t covered_count = 0;
    size_t lanes = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const __m256i four = load(frontiers + i);
        const size_t open_lanes = zero_lanes(four & _mm256_set1_epi64x((long long)bit));
        lanes = open_lanes ^ ALL_LANES;
        store_lanes(covered + covered_count, four & _mm256_set1_epi64x((long long)kept_bits),
                    lanes);
        store_lanes(open + (i - covered_count), four, open_lanes);
        covered_count += (size_t)_mm_popcnt_u64(lanes);
    }
    return covered_count - beyond_end(lanes, count);
}

static size_t pack(const uint64_t *keys, const uint64_t *values, size_t count, uint64_t *kept_keys,
                   uint64_t *kept_values)
{
    size_t kept = 0;
    size_t lanes = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const __m256i four = load(keys + i);
        lanes = zero_lanes(four) ^ ALL_LANES;
        store_lanes(kept_values + kept, load(values + i), lanes);
        store_lanes(kept_keys + kept, four, lanes);
        kept += (size_t)_mm_popcnt_u64(lanes);
    }
    return kept - beyond_end(lanes, count);
}

const Filters filters_avx2 = {split, pack};
