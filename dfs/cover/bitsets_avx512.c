#include "dfs/cover/bits_avx512.h"

#include "dfs/cover/bitsets_search.h"

const Strategy cover_bitsets_avx512 = {COVER_BITSETS, bitsets_create, advance, walk_forecast,
                                       list_choices};
