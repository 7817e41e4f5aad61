#include "dfs/cover/sort.h"

#include <string.h>

static void merge(const uint64_t *keys, const uint32_t *from, size_t middle, size_t end,
                  uint32_t *to)
{
    size_t left = 0;
    size_t right = middle;
    for (size_t i = 0; i < end; i++) {
        const bool from_left =
            right == end || (left < middle && keys[from[left]] <= keys[from[right]]);
        to[i] = from_left ? from[left++] : from[right++];
    }
}

/* A merge sort, since qsort() can neither be interrupted nor kept within the memory budget. */
bool sort_by_key(Search *search, const uint64_t *keys, uint32_t count, uint32_t *order)
{
    uint32_t *merged;
    if (!ALLOCATE(&search->memory, merged, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t first = 0; first + run < count; first += 2 * run) {
            const size_t length = count - first < 2 * run ? count - first : 2 * run;
            merge(keys, order + first, run, length, merged);
            memcpy(order + first, merged, length * sizeof *order);
            if (!search_work(search, 8 * length))
                return false;
        }
    }
    memory_free(&search->memory, merged);
    return true;
}
