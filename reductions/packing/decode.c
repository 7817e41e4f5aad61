/* From a packing's matrices back to pieces and bins: witnesses, trace text and item names. */
#include "reductions/packing/encoding.h"

#include "problems/bins.h"

/* One option of an encoding that is no relaxation. Its first entries are kinds. */
typedef struct BinContents {
    uint32_t bin;
    const Entry *entries;
    uint32_t kind_count;
    uint32_t first_kind_item;
} BinContents;

/* Patterns fill the bins in the order in which they are chosen. */
static BinContents contents_of(const Encoding *encoding, uint32_t option, uint32_t position)
{
    const Packing *const packing = encoding->packing;
    const Entry *const entries = option_entries(encoding->matrix, option);
    if (encoding->scheme == ASSIGNMENT)
        return (BinContents){entries[1].item - first_bin_item(packing), entries, 1,
                             first_kind_item(packing)};
    uint32_t kinds = 0;
    while (entries[kinds].item < encoding->matrix->primary_count - 1)
        kinds++;
    return (BinContents){position, entries, kinds, 0};
}

bool decode_packing(const void *context, const Witness *cover, Search *search)
{
    const Encoding *const encoding = context;
    const Packing *const packing = encoding->packing;
    assert(!is_relaxation(encoding));
    uint32_t *bins, *next_piece; /* per kind: where in the input to look for its next piece */
    if (!ALLOCATE(&search->memory, bins, packing->piece_count) ||
        !ALLOCATE(&search->memory, next_piece, packing->kind_count))
        return false;
    for (uint32_t position = 0; position < cover->length; position++) {
        const BinContents contents = contents_of(encoding, cover->numbers[position], position);
        for (uint32_t i = 0; i < contents.kind_count; i++) {
            const uint32_t kind = contents.entries[i].item - contents.first_kind_item;
            for (uint32_t wanted = contents.entries[i].weight; wanted > 0; next_piece[kind]++) {
                assert(next_piece[kind] < packing->piece_count);
                if (packing->sizes[next_piece[kind]] == packing->kinds[kind].size) {
                    bins[next_piece[kind]] = contents.bin;
                    wanted--;
                }
            }
        }
    }
    return search_found(search, &(Witness){packing->answer, bins, packing->piece_count});
}

static void narrate_contents(const Encoding *encoding, BinContents contents, const Search *search)
{
    const Packing *const packing = encoding->packing;
    Buffer words = {0};
    for (uint32_t i = 0; i < contents.kind_count; i++) {
        const uint32_t kind = contents.entries[i].item - contents.first_kind_item;
        const uint32_t size = encoding->scheme == RESIDUES ? kind + 1 : packing->kinds[kind].size;
        for (uint32_t piece = 0; piece < contents.entries[i].weight; piece++) {
            buffer_printf(&words, "%s%s", words.length > 0 ? " + " : "", SIZE_TEXT(search, size));
            if (encoding->scheme != RESIDUES)
                trace_move(search, (Move){contents.bin, size, 0});
        }
    }
    if (is_relaxation(encoding))
        buffer_printf(&words, "%s%s", words.length > 0 ? " + " : "",
                      encoding->scheme == RESIDUES ? "a multiple of the modulus" : "smaller ones");
    if (encoding->scheme == RESIDUES)
        SAY(search, "suppose a %s of remainders %s", packing->nouns.bin, buffer_text(&words));
    else
        SAY(search, "%s %u: place %s", packing->nouns.bin, contents.bin + 1, buffer_text(&words));
    buffer_free(&words);
}

static void narrate_dead_end(const Encoding *encoding, uint32_t item, const Search *search)
{
    const Packing *const packing = encoding->packing;
    const Nouns nouns = packing->nouns;
    const uint32_t first_kind = encoding->scheme == ASSIGNMENT ? first_kind_item(packing) : 0;
    if (item < first_kind)
        SAY(search, "%s %u cannot be filled", nouns.bin, item + 1);
    else if (encoding->scheme != ASSIGNMENT && item == encoding->matrix->primary_count - 1)
        SAY(search, "no further %s can be filled", nouns.bin);
    else if (encoding->scheme == RESIDUES)
        SAY(search, "no %s is left for a %s of remainder %s", nouns.bin, nouns.piece,
            SIZE_TEXT(search, item + 1));
    else
        SAY(search, "no %s is left for a %s of %s %s", nouns.bin, nouns.piece, nouns.size,
            SIZE_TEXT(search, packing->kinds[item - first_kind].size));
}

void narrate_packing(const void *context, const DlxEvent *event, const Search *search)
{
    if (event->kind == DLX_TRIES)
        narrate_contents(context, contents_of(context, event->option, event->depth), search);
    else
        narrate_dead_end(context, event->item, search);
}

static bool name_item(const Encoding *encoding, uint32_t item)
{
    const Packing *const packing = encoding->packing;
    const Nouns nouns = packing->nouns;
    Matrix *const matrix = encoding->matrix;
    if (encoding->scheme == ASSIGNMENT) {
        if (item - first_bin_item(packing) < packing->bins)
            return matrix_name_item(matrix, "%s%u", nouns.bin, item - first_bin_item(packing) + 1);
        item -= first_kind_item(packing);
    } else if (item == matrix->primary_count) {
        return matrix_name_item(matrix, "waste");
    } else if (item == matrix->primary_count - 1) {
        return matrix_name_item(matrix, "%ss", nouns.bin);
    }
    return encoding->scheme == RESIDUES
               ? matrix_name_item(matrix, "remainder%u", item + 1)
               : matrix_name_item(matrix, "%s%u", nouns.size, packing->kinds[item].size);
}

bool describe_packing(const Encoding *encoding, Buffer *remarks)
{
    const Packing *const packing = encoding->packing;
    const Nouns nouns = packing->nouns;
    buffer_printf(remarks, "Do the %ss go into %u %s%s of %u?\n", nouns.piece, packing->bins,
                  nouns.bin, packing->bins == 1 ? "" : "s", packing->capacity);
    if (encoding->scheme == RESIDUES) {
        buffer_printf(remarks,
                      "remainderR: the %ss that leave R modulo %u. An option is one whole %s.\n"
                      "This is a relaxation: only \"no solution\" settles the question.\n",
                      nouns.piece, encoding->modulus, nouns.bin);
    } else {
        buffer_printf(remarks, "%sN: the %ss of %s N. ", nouns.size, nouns.piece, nouns.size);
        if (encoding->scheme == ASSIGNMENT)
            buffer_printf(remarks, "An option puts one in a %s.\n", nouns.bin);
        else
            buffer_printf(remarks, "An option is one whole %s%s.\n", nouns.bin,
                          packing->waste > 0 ? ", and its empty room is waste" : "");
    }
    for (uint32_t item = 0; item < encoding->matrix->item_count; item++)
        if (!name_item(encoding, item))
            return false;
    return true;
}
