#include "dfs/cover/filters.h"

static size_t split(const uint64_t *frontiers, size_t count, uint64_t bit, uint64_t staying,
                    uint64_t *covered, uint64_t *open)
{
    size_t covered_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t frontier = frontiers[i];
        covered[covered_count] = frontier & staying;
        open[i - covered_count] = frontier;
        covered_count += (frontier & bit) != 0;
    }
    return covered_count;
}

static size_t pack(const uint64_t *keys, const uint64_t *values, size_t count, uint64_t *kept_keys,
                   uint64_t *kept_values)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = keys[i];
        kept_keys[kept] = key;
        kept_values[kept] = values[i];
        kept += key != 0;
    }
    return kept;
}

const Filters filters_portable = {split, pack};
