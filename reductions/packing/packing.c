#include "reductions/packing/packing.h"

#include <stdlib.h>

static int larger_first(const void *one, const void *other)
{
    const uint32_t left = ((const PieceKind *)one)->size, right = ((const PieceKind *)other)->size;
    return (left < right) - (left > right);
}

bool packing_begin(Packing *packing, Nouns nouns, const uint32_t *sizes, uint32_t count,
                   Search *search)
{
    PieceKind *kinds;
    if (!ALLOCATE(&search->memory, kinds, count + 1))
        return false;
    uint64_t total = 0;
    for (uint32_t piece = 0; piece < count; piece++)
        total += kinds[piece].size = sizes[piece];
    qsort(kinds, count, sizeof *kinds, larger_first);
    uint32_t kind_count = 0;
    for (uint32_t piece = 0; piece < count; piece++) {
        const uint32_t size = kinds[piece].size;
        if (kind_count == 0 || kinds[kind_count - 1].size != size)
            kinds[kind_count++] = (PieceKind){size, 0, piece, total};
        kinds[kind_count - 1].count++;
        total -= size;
    }
    kinds[kind_count] = (PieceKind){0, 0, count, 0};
    *packing = (Packing){.nouns = nouns,
                         .sizes = sizes,
                         .piece_count = count,
                         .kinds = kinds,
                         .kind_count = kind_count};
    return true;
}

void packing_propose(Packing *packing, uint32_t bins, uint32_t capacity, uint64_t answer)
{
    const uint64_t room = (uint64_t)bins * capacity, total = packing->kinds[0].from_here;
    packing->bins = bins;
    packing->capacity = capacity;
    packing->waste = room > total ? room - total : 0;
    packing->answer = answer;
}
