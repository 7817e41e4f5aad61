#include <immintrin.h>

#include "dfs/cover/route.h"

static inline __mmask8 fitting_of_eight(const uint64_t *clashes, __m512i frontier)
{
    return _mm512_testn_epi64_mask(_mm512_loadu_si512(clashes), frontier);
}

static inline uint32_t list_fitting(const Route *route, Spot at, uint32_t *places)
{
    const uint32_t first = route->stations[at.station].first;
    const uint32_t end = route->stations[at.station + 1].first;
    const __m512i frontier = _mm512_set1_epi64((long long)at.frontier);
    const __m512i offsets = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    uint32_t count = 0;
    for (uint32_t place = first; place < end; place += VECTOR_PLACES) {
        const __m512i numbers = _mm512_add_epi32(offsets, _mm512_set1_epi32((int)place));
        const __mmask16 fitting =
            _mm512_kunpackb(fitting_of_eight(route->clashes + place + 8, frontier),
                            fitting_of_eight(route->clashes + place, frontier));
        const __mmask16 listed =
            _mm512_mask_cmplt_epu32_mask(fitting, numbers, _mm512_set1_epi32((int)end));
        _mm512_storeu_si512(places + count, _mm512_maskz_compress_epi32(listed, numbers));
        count += (uint32_t)__builtin_popcount(listed);
    }
    return count;
}

#include "dfs/cover/sweep_search.h"

const Strategy cover_sweep_avx512 = {COVER_SWEEP, sweep_create, start, advance, list_choices};
