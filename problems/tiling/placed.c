/* Pieces that are on the board from the start, as on a puzzle's challenge card. Each is drawn in a
 * letter, and known by its shape, as the parts of an answer are. */
#include "problems/tiling/format.h"

/* X is a mark for a cell, and also the name of a piece. So among other marks, one in just that
 * piece's shape may have been meant as it. */
static bool check_crosses(const Tiling *tiling, const char *marks, Memory *scratch, Error *error)
{
    const uint32_t cells = tiling->board.count;
    uint32_t *labels, *parts, *piece_at, crosses = 0;
    bool has_others = false;
    if (!ALLOCATE(scratch, labels, cells) || !ALLOCATE(scratch, parts, cells))
        return FAIL_MEMORY(error);
    for (uint32_t cell = 0; cell < cells; cell++) {
        labels[cell] = to_upper(marks[cell]) == 'X' ? (uint32_t)marks[cell] : NO_CELL;
        crosses += labels[cell] != NO_CELL;
        has_others |= labels[cell] == NO_CELL && !drawing_is_letter(marks[cell]);
    }
    if (crosses == 0 || !has_others || !tiling_group_cells(tiling, labels, scratch, parts) ||
        !tiling_identify_some(tiling, parts, scratch, &piece_at, &(Error){0}))
        return !scratch->exhausted || FAIL_MEMORY(error);
    for (uint32_t cell = 0; cell < cells; cell++)
        if (parts[cell] == cell && to_upper(tiling->pieces[piece_at[cell]].name[0]) == 'X')
            return FAIL(
                error,
                "X is a mark for a cell, but from %s it has the shape of the piece %s; to "
                "place that, draw it in any other letter, or else draw these cells like the others",
                tiling_cell_name(tiling, cell).text, tiling->pieces[piece_at[cell]].name);
    return true;
}

static bool find_parts(Tiling *tiling, const char *marks, Memory *scratch, Memory *memory,
                       Error *error)
{
    const uint32_t cells = tiling->board.count;
    uint32_t *labels, *parts, *piece_at;
    PlacedCell *placed;
    if (!ALLOCATE(scratch, labels, cells) || !ALLOCATE(scratch, parts, cells) ||
        !ALLOCATE(memory, placed, cells))
        return FAIL_MEMORY(error);
    for (uint32_t cell = 0; cell < cells; cell++)
        labels[cell] = drawing_is_letter(marks[cell]) ? (uint32_t)marks[cell] : NO_CELL;
    if (!tiling_group_cells(tiling, labels, scratch, parts))
        return FAIL_MEMORY(error);
    if (!tiling_identify_some(tiling, parts, scratch, &piece_at, error)) {
        error_add(
            error,
            "; a letter on the board is a piece that is already placed, # a cell and . a gap");
        return false;
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        if (parts[cell] != NO_CELL)
            placed[parts[cell]].size++;
    for (uint32_t cell = 0; cell < cells; cell++)
        placed[cell] = parts[cell] == NO_CELL
                           ? (PlacedCell){.part = NO_CELL}
                           : (PlacedCell){parts[cell], placed[parts[cell]].size, marks[cell]};
    tiling->placed = placed;
    return true;
}

bool tiling_place(Tiling *tiling, const char *marks, Memory *memory, Error *error)
{
    Memory scratch = {0};
    bool has_letters = false;
    for (uint32_t cell = 0; cell < tiling->board.count; cell++)
        has_letters |= drawing_is_letter(marks[cell]);
    const bool is_sound = check_crosses(tiling, marks, &scratch, error) &&
                          (!has_letters || find_parts(tiling, marks, &scratch, memory, error));
    memory_release(&scratch);
    return is_sound;
}
