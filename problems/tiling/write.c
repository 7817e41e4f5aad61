/* A tiling as the text that read.c takes, and the arguments that win over that text. */
#include "problems/tiling/format.h"

#include <inttypes.h>

const Choices moves_names = {{"flip", "rotate", "fixed"}, MOVES_KINDS};

static void write_copies(const TilingPiece *piece, Buffer *out)
{
    if (piece->least == 1 && piece->most == 1)
        return;
    buffer_add_text(out, "copies: ");
    if (piece->least != piece->most && (piece->least > 0 || piece->most != ANY_COPIES))
        buffer_printf(out, "%" PRIu32 "..", piece->least);
    if (piece->most == ANY_COPIES)
        buffer_add_text(out, "any\n");
    else
        buffer_printf(out, "%" PRIu32 "\n", piece->most);
}

void tiling_write(const void *instance, Buffer *out)
{
    const Tiling *const tiling = instance;
    buffer_add_text(out, "board:");
    figure_write(&tiling->board, tiling->placed, out);
    for (uint32_t i = 0; i < tiling->piece_count; i++) {
        const TilingPiece *const piece = &tiling->pieces[i];
        if (piece->is_filler)
            continue;
        buffer_printf(out, "piece: %s\nshape:", piece->name);
        figure_write(&piece->shape, NULL, out);
        write_copies(piece, out);
    }
    if (tiling->moves != MOVES_FLIP)
        buffer_printf(out, "moves: %s\n", moves_names.names[tiling->moves]);
    if (tiling->distinct)
        buffer_add_text(out, "distinct: true\n");
    if (tiling_has_filler(tiling))
        buffer_add_text(out, "spare: true\n");
}

bool tiling_check_arguments(Arguments arguments, const char **blamed, Error *error)
{
    const char *const moves = argument_for(arguments, "moves").text;
    *blamed = "moves";
    return !moves || choose(&moves_names, "kind of moves", moves, strlen(moves), error) >= 0;
}

static bool switch_or(Argument argument, bool otherwise)
{
    return argument.text || argument.number ? argument.number > 0 : otherwise;
}

bool tiling_apply_arguments(Tiling *tiling, bool spare, Arguments arguments, Memory *memory)
{
    const char *const moves = argument_for(arguments, "moves").text;
    tiling->distinct = switch_or(argument_for(arguments, "distinct"), tiling->distinct);
    for (Moves each = 0; moves && each < MOVES_KINDS; each++)
        if (strcmp(moves, moves_names.names[each]) == 0)
            tiling->moves = each;
    return !switch_or(argument_for(arguments, "spare"), spare) || tiling_add_filler(tiling, memory);
}
