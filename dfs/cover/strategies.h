/* The four strategies. Bitsets are compiled for several instruction sets, and make the same search
 * in each. */
#ifndef DFS_COVER_STRATEGIES_H
#define DFS_COVER_STRATEGIES_H

#include "core/cpu.h"
#include "dfs/cover/walk.h"

extern const Strategy cover_arrays, cover_sweep, cover_memo;
extern const Strategy cover_bitsets_portable, cover_bitsets_avx2, cover_bitsets_avx512;

static inline const Strategy *bitsets_for(const Search *search)
{
#ifdef HAVE_X86_VECTORS
    if (rule_on(search, COVER_AVX512) && cpu_has_avx512())
        return &cover_bitsets_avx512;
    if (rule_on(search, COVER_AVX2) && cpu_has_avx2())
        return &cover_bitsets_avx2;
#endif
    (void)search;
    return &cover_bitsets_portable;
}

#endif
