#include "problems/tiling/format.h"

#include <stdio.h>

static const Form forms[] = {
    {"keys", "board:, then pieces: or each piece's shape:, as sizes or drawings",
     .read = tiling_read, .only_one = true, .write = tiling_write},
};

static const Parameter parameters[] = {
    {"distinct", "distinct", PARAMETER_SWITCH,
     .help = "tiling: count or list up to the board's rotations and reflections",
     .generated = true},
    {"spare", "spare", PARAMETER_SWITCH, .help = "tiling: cells may stay empty", .generated = true},
    {"moves", "moves", PARAMETER_TEXT, .value = "KIND",
     .help = "tiling: flip (the default), rotate or fixed", .generated = true},
};

CellName tiling_cell_name(const Tiling *tiling, uint32_t cell)
{
    const int32_t *const at = tiling->board.cells[cell].at;
    CellName name;
    if (tiling->board.extent.at[AXIS_LAYER] > 1)
        snprintf(name.text, sizeof name.text, "l%dr%dc%d", at[AXIS_LAYER] + 1, at[AXIS_ROW] + 1,
                 at[AXIS_COLUMN] + 1);
    else
        snprintf(name.text, sizeof name.text, "r%dc%d", at[AXIS_ROW] + 1, at[AXIS_COLUMN] + 1);
    return name;
}

bool tiling_pieces_are_connected(const Tiling *tiling, Memory *memory)
{
    for (uint32_t i = 0; i < tiling->piece_count; i++) {
        const Figure *const shape = &tiling->pieces[i].shape;
        uint32_t *regions;
        if (!ALLOCATE(memory, regions, shape->count))
            return false;
        figure_find_regions(shape, NULL, regions);
        for (uint32_t cell = 0; cell < shape->count; cell++)
            if (regions[cell] != 0 && tiling->pieces[i].most > 0)
                return false;
    }
    return true;
}

static AnswerKind answer_kind(const void *instance)
{
    (void)instance;
    return ANSWER_EXISTS;
}

static bool lists_classes(const void *instance)
{
    return ((const Tiling *)instance)->distinct;
}

/* In a list, one empty line would not tell the next tiling from the next layer. */
static bool ends_with_empty_line(const void *instance)
{
    return ((const Tiling *)instance)->board.extent.at[AXIS_LAYER] > 1;
}

const Problem tiling_problem = {
    .name = "tiling",
    .instance_size = sizeof(Tiling),
    .shuffle = tiling_shuffle,
    .shrink = tiling_shrink,
    .draw = tiling_draw,
    .list_moves = tiling_list_moves,
    .input =
        {
            .summary =
                "a board and its pieces, such as the lines 'board: 6x10' and 'pieces: pentominoes'",
            .forms = forms,
            .form_count = COUNT_OF(forms),
            .parameters = parameters,
            .parameter_count = COUNT_OF(parameters),
            .check_arguments = tiling_check_arguments,
            .case_keys = {"board", "pieces"},
            .drawn_key = "board",
            .read_case = tiling_read_case,
            .write = tiling_write,
            .end = "",
            .one_per_text = true,
        },
    .answer =
        {
            .kind = answer_kind,
            .check = tiling_check,
            .write_witness = tiling_write_witness,
            .no_solution = "no solution",
            .ends_with_empty_line = ends_with_empty_line,
            .explain_none = tiling_explain_none,
            .write_weighting = tiling_write_weighting,
            .countable = true,
            .lists_classes = lists_classes,
            .read_witness = tiling_read_witness,
        },
};
