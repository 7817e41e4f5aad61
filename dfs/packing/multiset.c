#include "dfs/packing/multiset.h"

bool multiset_init(const uint32_t *sizes, uint32_t count, Memory *memory, Multiset *multiset)
{
    *multiset = (Multiset){.key_words = (count + WORD_BITS - 1) / WORD_BITS};
    if (!pieces_list(sizes, count, memory, &multiset->pieces) ||
        !ALLOCATE(memory, multiset->kinds, count) ||
        !ALLOCATE(memory, multiset->key, multiset->key_words) ||
        !ALLOCATE(memory, multiset->bin_of, count))
        return false;
    pieces_sort_largest_first(&multiset->pieces);
    const Piece *const list = multiset->pieces.list;
    for (uint32_t place = 0; place < count; place++) {
        if (place == 0 || list[place].size != list[place - 1].size)
            multiset->kinds[multiset->kind_count++] =
                (SizeKind){.size = list[place].size, .first = place};
        multiset->kinds[multiset->kind_count - 1].left++;
    }
    return true;
}

uint32_t multiset_first_fitting(const Multiset *multiset, uint32_t size)
{
    uint32_t low = 0, high = multiset->kind_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (multiset->kinds[middle].size > size)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
