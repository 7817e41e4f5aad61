#include "dfs/sticks/pile.h"

bool pile_up(const Sticks *sticks, Memory *memory, Pile *pile)
{
    *pile = (Pile){.key_words = (sticks->count + WORD_BITS - 1) / WORD_BITS};
    if (!pieces_list(sticks, memory, &pile->pieces) ||
        !ALLOCATE(memory, pile->kinds, sticks->count) ||
        !ALLOCATE(memory, pile->key, pile->key_words) ||
        !ALLOCATE(memory, pile->stick_of, sticks->count))
        return false;
    pieces_sort_longest_first(&pile->pieces);
    const Piece *const list = pile->pieces.list;
    for (uint32_t place = 0; place < sticks->count; place++) {
        if (place == 0 || list[place].length != list[place - 1].length)
            pile->kinds[pile->kind_count++] = (Kind){.length = list[place].length, .first = place};
        Kind *const kind = &pile->kinds[pile->kind_count - 1];
        kind->left = ++kind->count;
    }
    return true;
}

uint32_t pile_first_fitting(const Pile *pile, uint32_t length)
{
    uint32_t low = 0;
    uint32_t high = pile->kind_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (pile->kinds[middle].length > length)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
