#include "dfs/cover/bits_vector.h"

#include "dfs/cover/bitsets_search.h"

const Strategy cover_bitsets_avx512 = {COVER_BITSETS, bitsets_create, advance, walk_forecast, list_choices};
