/* The assignment encoding. Each kind of piece is an item that needs its count, each bin is an item
 * with its capacity, and a repeatable option puts one piece in one bin.
 *
 * It is always small, and good at finding a packing where there are many. It is poor at refuting
 * one, since it tells apart packings that differ only in the order of their bins. */
#include "reductions/packing/encoding.h"

static bool add_items(const Packing *packing, Matrix *matrix)
{
    const bool full = packing->waste == 0;
    bool added = true;
    for (uint32_t bin = 0; added && full && bin < packing->bins; bin++)
        added = matrix_add_primary(matrix, packing->capacity, packing->capacity);
    for (const PieceKind *kind = packing->kinds; added && kind->size > 0; kind++)
        added = matrix_add_primary(matrix, kind->count, kind->count);
    for (uint32_t bin = 0; added && !full && bin < packing->bins; bin++)
        added = matrix_add_secondary(matrix, packing->capacity);
    /* In order, full bins are filled one by one; otherwise each piece goes where it first fits. */
    matrix->hints = HINT_BIT(HINT_IN_ORDER) | (full ? HINT_BIT(HINT_RESTARTS) : 0);
    return added;
}

bool encode_assignment(Encoding *encoding, Search *search)
{
    const Packing *const packing = encoding->packing;
    if (encoding->matrix && !add_items(packing, encoding->matrix))
        return false;
    for (uint32_t kind = 0; kind < packing->kind_count; kind++) {
        /* Number the bins by their largest pieces, and the n largest lie in the first n bins. */
        const PieceKind *const pieces = &packing->kinds[kind];
        for (uint32_t bin = 0; bin < packing->bins && bin < pieces->first + pieces->count; bin++) {
            const Entry entries[] = {{first_kind_item(packing) + kind, NO_COLOUR, 1},
                                     {first_bin_item(packing) + bin, NO_COLOUR, pieces->size}};
            if (!emit_option(encoding, entries, 2, search))
                return false;
        }
    }
    return true;
}
