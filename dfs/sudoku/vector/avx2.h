/* The operations on Lanes that C has no operator for, in AVX2. portable.h is this file's
 * twin: it says what each one means, and gives the same results. */
#ifndef DFS_SUDOKU_VECTOR_AVX2_H
#define DFS_SUDOKU_VECTOR_AVX2_H

#include <immintrin.h>

#define VECTOR_BYTES 32
#include "dfs/sudoku/vector/layout.h"

#define RAW(vector) ((__m256i)(vector))
#define IN_BOTH_HALVES(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

ALWAYS_INLINE bool vector_any(Vector words)
{
    return !_mm256_testz_si256(RAW(words), RAW(words));
}

ALWAYS_INLINE Vector vector_min(Vector left, Vector right)
{
    return (Vector)(BOX <= 4 ? _mm256_min_epu16(RAW(left), RAW(right))
                             : _mm256_min_epu32(RAW(left), RAW(right)));
}

ALWAYS_INLINE Vector vector_max(Vector left, Vector right)
{
    return (Vector)(BOX <= 4 ? _mm256_max_epu16(RAW(left), RAW(right))
                             : _mm256_max_epu32(RAW(left), RAW(right)));
}

#if BOX <= 4 /* The whole grid is one vector, and a band is 64 bits of it. */

ALWAYS_INLINE Lanes elsewhere_in_band(Lanes sets)
{
    const __m256i own = RAW(sets.part[0]);
#if BOX == 3
    const __m256i next = IN_BOTH_HALVES(2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15);
    const __m256i last = IN_BOTH_HALVES(4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15);
    return (Lanes){{(Vector)(_mm256_shuffle_epi8(own, next) | _mm256_shuffle_epi8(own, last))}};
#else
    const __m256i swap = IN_BOTH_HALVES(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
    const __m256i partner = _mm256_shuffle_epi8(own, swap);
    const __m256i other_pair = _mm256_shuffle_epi32(own | partner, _MM_SHUFFLE(2, 3, 0, 1));
    return (Lanes){{(Vector)(partner | other_pair)}};
#endif
}

ALWAYS_INLINE Lanes elsewhere_in_stack(Lanes sets)
{
    const __m256i own = RAW(sets.part[0]);
#if BOX == 3
    return (Lanes){{(Vector)(_mm256_permute4x64_epi64(own, _MM_SHUFFLE(3, 0, 2, 1)) |
                             _mm256_permute4x64_epi64(own, _MM_SHUFFLE(3, 1, 0, 2)))}};
#else
    const __m256i partner = _mm256_shuffle_epi32(own, _MM_SHUFFLE(1, 0, 3, 2));
    const __m256i other_pair = _mm256_permute4x64_epi64(own | partner, _MM_SHUFFLE(1, 0, 3, 2));
    return (Lanes){{(Vector)(partner | other_pair)}};
#endif
}

/* The instruction finds the least of eight words, so it is given their complements. */
ALWAYS_INLINE Maximum highest(Lanes numbers)
{
    const __m256i flipped = RAW(~numbers.part[0]);
    const __m128i least = _mm_minpos_epu16(
        _mm_min_epu16(_mm256_castsi256_si128(flipped), _mm256_extracti128_si256(flipped, 1)));
    const int bytes =
        _mm256_movemask_epi8(_mm256_cmpeq_epi16(flipped, _mm256_broadcastw_epi16(least)));
    return (Maximum){_tzcnt_u32((uint32_t)bytes) / 2, (Word)~_mm_cvtsi128_si32(least)};
}

#else /* Each band is a vector. */

ALWAYS_INLINE __m256i other_four(__m256i own)
{
    const __m256i two =
        _mm256_permutevar8x32_epi32(own, _mm256_setr_epi32(1, 2, 3, 4, 0, 5, 6, 7)) |
        _mm256_permutevar8x32_epi32(own, _mm256_setr_epi32(2, 3, 4, 0, 1, 5, 6, 7));
    return two | _mm256_permutevar8x32_epi32(two, _mm256_setr_epi32(2, 3, 4, 0, 1, 5, 6, 7));
}

ALWAYS_INLINE Lanes elsewhere_in_band(Lanes sets)
{
    return BY_PARTS(i, other_four(RAW(sets.part[i])));
}

ALWAYS_INLINE Lanes elsewhere_in_stack(Lanes sets)
{
    return BY_PARTS(i, (sets.part[(i + 1) % BOX] | sets.part[(i + 2) % BOX]) |
                           (sets.part[(i + 3) % BOX] | sets.part[(i + 4) % BOX]));
}

#endif
#endif
