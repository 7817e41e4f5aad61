#include "dfs/sticks/pieces.h"

#include <stdlib.h>

bool pieces_list(const Sticks *sticks, Memory *memory, Pieces *pieces)
{
    *pieces = (Pieces){.count = sticks->count, .longest = 1};
    if (!ALLOCATE(memory, pieces->list, sticks->count))
        return false;
    for (uint32_t number = 0; number < sticks->count; number++) {
        const uint32_t length = sticks->pieces[number];
        pieces->list[number] = (Piece){length, number};
        pieces->total_length += length;
        if (length > pieces->longest)
            pieces->longest = length;
    }
    return true;
}

/* Ties keep the input's order, so that every qsort() gives the same list. */
static int compare_pieces(const void *first, const void *second)
{
    const Piece *const one = first;
    const Piece *const other = second;
    if (one->length != other->length)
        return one->length > other->length ? -1 : 1;
    return (one->number > other->number) - (one->number < other->number);
}

void pieces_sort_longest_first(Pieces *pieces)
{
    qsort(pieces->list, pieces->count, sizeof *pieces->list, compare_pieces);
}
