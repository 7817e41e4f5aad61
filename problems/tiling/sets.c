/* The named sets of pieces. Mirror images of a flat shape are one shape. */
#include "problems/tiling/format.h"

#include "core/choices.h"

enum { PENTOMINOES = 1 };

static const PieceSet sets[] = {
    {"tetrominoes", "ILOST", "#### #./#./## ##/## .##/##. ###/.#."},
    {"pentominoes", "FILNPTUVWXYZ",
     ".##/##./.#. ##### #./#./#./## ##../.### ##/##/#. ###/.#./.#. #.#/### #../#../### "
     "#../##./.## .#./###/.#. ..#./#### ##./.#./.##"},
    {"hexominoes", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghi",
     "###### #####/#.... #####/.#... #####/..#.. ####./...## ####/##.. ####/#.#. ####/#..# "
     "####/.##. ###../..### ###./#.## ###./.### ###/### ####/#.../#... ####/.#../.#.. "
     "###./..##/..#. ###./..##/...# ###./..#./..## ###/##./#.. ###/##./.#. ###/#.#/#.. ###/.#./##. "
     "##../.###/.#.. ##../.###/..#. ##../.###/...# ##../.##./..## ##./###/.#. ##./###/..# "
     "##./.##/##. #.../####/#... #.../####/.#.. #.../####/..#. #.../####/...# .#../####/.#.. "
     ".#../####/..#."},
    {"soma", "VLTZABP", "##/#. ###/#.. ###/.#. ##./.## ##/#.|.#/.. ##/#.|../#. ##/#.|#./.."},
};

const PieceSet *piece_set_find(Span name, Error *error)
{
    Choices choices = {0};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        choices_add(&choices, sets[i].name);
    const int found = choose(&choices, "set of pieces", name.start, name.length, error);
    if (found < 0)
        error_add(error, " (a pentomino goes by its letter, one of %s)", sets[PENTOMINOES].names);
    return found < 0 ? NULL : &sets[found];
}

bool piece_set_get(const PieceSet *set, uint32_t index, Memory *memory, TilingPiece *piece)
{
    Span rest = span_of(set->shapes);
    Span shape = span_next_word(&rest, "");
    for (uint32_t i = 0; i < index; i++)
        shape = span_next_word(&rest, "");
    const int32_t columns = (int32_t)strcspn(shape.start, "/| ");
    const int32_t rows = ((int32_t)strcspn(shape.start, "| ") + 1) / (columns + 1);
    const int32_t layers = ((int32_t)shape.length + 1) / (columns + 1) / rows;
    *piece = (TilingPiece){.name = {set->names[index]}, .least = 1, .most = 1};
    if (!figure_start(&piece->shape, (Point){{layers, rows, columns}}, memory))
        return false;
    for (uint32_t i = 0; i < shape.length; i++)
        if (shape.start[i] == '#')
            figure_add(&piece->shape, i - i / (uint32_t)(columns + 1));
    return true;
}

bool pentomino_find(char letter, const PieceSet **set, uint32_t *index)
{
    const char *const found = letter ? strchr(sets[PENTOMINOES].names, to_upper(letter)) : NULL;
    *set = &sets[PENTOMINOES];
    *index = found ? (uint32_t)(found - sets[PENTOMINOES].names) : 0;
    return found != NULL;
}

bool tiling_add_filler(Tiling *tiling, Memory *memory)
{
    TilingPiece *pieces;
    const uint32_t count = tiling->piece_count;
    if (!ALLOCATE(memory, pieces, count + 1) ||
        !piece_set_get(&(PieceSet){"", "-", "#"}, 0, memory, &pieces[count]))
        return false;
    pieces[count] = (TilingPiece){"nothing", pieces[count].shape, 0, ANY_COPIES, .is_filler = true};
    memcpy(pieces, tiling->pieces, count * sizeof *pieces);
    memory_free(memory, tiling->pieces);
    tiling->pieces = pieces;
    tiling->piece_count++;
    return true;
}
