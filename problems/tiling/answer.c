/* A tiling as text: the board, with a label on each covered cell, '-' on each that stays empty and
 * '.' on each gap.
 *
 * A label is a letter or digit, or once those run out a number in brackets. Where every piece is
 * connected, a part is a connected run of one label, so parts that do not touch may share one.
 * Otherwise it is all the cells that have the label. */
#include "problems/tiling/format.h"

#include <inttypes.h>

enum { NO_LABEL = 0, FIRST_BRACKETED = 128, LABELS = FIRST_BRACKETED + TILING_MAX_VOLUME };

/* A set of the labels that are one character. */
typedef struct Letters {
    bool has[FIRST_BRACKETED];
} Letters;

static bool is_letter_or_digit(int character)
{
    return is_upper(character) || is_lower(character) || is_digit(character);
}

static uint32_t first_letter_not_in(const Letters *letters)
{
    const char *letter = TILING_LETTERS;
    while (*letter && letters->has[(int)*letter])
        letter++;
    return (uint32_t)*letter;
}

/* `next` chains the cells of each part, and ends in 0. */
static Letters letters_around(const Figure *board, const uint32_t *parts, const uint32_t *next,
                              const uint32_t *labels, uint32_t cell)
{
    Letters around = {{false}};
    do {
        for (uint32_t side = 0; side < SIDES; side++) {
            const uint32_t other = figure_neighbour(board, cell, side);
            if (other != NO_CELL && parts[other] != NO_CELL &&
                labels[parts[other]] < FIRST_BRACKETED)
                around.has[labels[parts[other]]] = true;
        }
    } while ((cell = next[cell]) != 0);
    return around;
}

/* Labels each part at its first cell. A placed piece keeps its letter. The first copy of a piece
 * gets its name's initial, unless that is taken, and the other parts get the letters that are left.
 */
static uint32_t *choose_labels(const Tiling *tiling, const Witness *witness, Memory *memory)
{
    const uint32_t cells = tiling->board.count, *const parts = witness->numbers;
    const bool may_share = tiling_pieces_are_connected(tiling, memory);
    uint32_t *labels, *next, *piece_at;
    Letters taken = {{false}};
    Error ignored;
    if (!ALLOCATE(memory, labels, cells) || !ALLOCATE(memory, next, cells) ||
        !tiling_identify(tiling, witness, memory, &piece_at, &ignored))
        return NULL;
    for (uint32_t cell = 0; tiling->placed && cell < cells; cell++)
        taken.has[labels[cell] = (uint32_t)tiling->placed[cell].letter] = true;
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (parts[cell] == NO_CELL)
            continue;
        const int initial = (uint8_t)tiling->pieces[piece_at[cell]].name[0];
        if (parts[cell] != cell) {
            next[cell] = next[parts[cell]];
            next[parts[cell]] = cell;
        } else if (labels[cell] == NO_LABEL && is_letter_or_digit(initial) && !taken.has[initial]) {
            labels[cell] = (uint32_t)initial;
            taken.has[initial] = true;
        }
    }
    for (uint32_t cell = 0, bracketed = FIRST_BRACKETED; cell < cells; cell++) {
        if (parts[cell] != cell || labels[cell] != NO_LABEL)
            continue;
        uint32_t letter = first_letter_not_in(&taken);
        if (letter == NO_LABEL && may_share) {
            const Letters around = letters_around(&tiling->board, parts, next, labels, cell);
            letter = first_letter_not_in(&around);
        }
        taken.has[letter] = true;
        labels[cell] = letter != NO_LABEL ? letter : bracketed++;
    }
    return labels;
}

void tiling_write_witness(const void *instance, const Witness *witness, Buffer *out)
{
    const Figure *const board = &((const Tiling *)instance)->board;
    Memory scratch = {0};
    const uint32_t *const labels = choose_labels(instance, witness, &scratch);
    for (uint32_t index = 0; labels && index < box_volume(board->extent); index++) {
        const uint32_t cell = board->numbers[index];
        const uint32_t label = cell == NO_CELL                     ? '.'
                               : witness->numbers[cell] == NO_CELL ? '-'
                                                                   : labels[witness->numbers[cell]];
        if (label < FIRST_BRACKETED)
            buffer_add_char(out, (char)label);
        else
            buffer_printf(out, "[%" PRIu32 "]", label - FIRST_BRACKETED);
        buffer_add_text(out, drawing_break(board->extent, index));
    }
    out->failed |= scratch.exhausted;
    memory_release(&scratch);
}

/* NO_LABEL, with one character taken, if that starts no label. */
static uint32_t take_label(AnswerText *text, Span *taken)
{
    Span rest = text->rest, digits;
    uint64_t number;
    uint32_t label = (uint8_t)span_next_character(&rest).start[0];
    Span after = rest;
    if (label == '[' && span_cut(&after, ']', &digits) && span_to_number(digits, &number) &&
        number < TILING_MAX_VOLUME) {
        label = FIRST_BRACKETED + (uint32_t)number;
        rest = after;
    } else if (label >= FIRST_BRACKETED || !is_letter_or_digit((int)label)) {
        label = NO_LABEL;
    }
    *taken = answer_take(text, text->rest.length - rest.length);
    return label;
}

static bool read_labels(const Tiling *tiling, AnswerText *text, uint32_t *labels, Error *error)
{
    const bool may_be_empty = tiling_has_filler(tiling);
    for (uint32_t index = 0; index < box_volume(tiling->board.extent); index++) {
        const uint32_t cell = tiling->board.numbers[index];
        const Position end = text->at;
        if (!answer_skip_space(text))
            return FAIL_AT(error, end, "the tiling ends before the board does");
        const Position at = text->at;
        Span written;
        const uint32_t label = take_label(text, &written);
        if (cell == NO_CELL && !span_is(written, "."))
            return FAIL_AT(error, at, "the board has a gap here, so this must be '.', not '%.*s'",
                           SHOWN(written));
        if (cell != NO_CELL && may_be_empty && span_is_made_of(written, "-._"))
            labels[cell] = NO_CELL;
        else if (cell != NO_CELL && (labels[cell] = label) == NO_LABEL)
            return FAIL_AT(error, at, "%s is '%.*s', but needs the letter of a piece",
                           tiling_cell_name(tiling, cell).text, SHOWN(written));
    }
    return true;
}

bool tiling_group_cells(const Tiling *tiling, const uint32_t *labels, Memory *memory,
                        uint32_t *parts)
{
    uint32_t *first_with = NULL;
    if (tiling_pieces_are_connected(tiling, memory))
        figure_find_regions(&tiling->board, labels, parts);
    else if (memory->exhausted || !ALLOCATE(memory, first_with, LABELS))
        return false;
    for (uint32_t cell = tiling->board.count; first_with && cell-- > 0;)
        if (labels[cell] != NO_CELL)
            first_with[labels[cell]] = cell;
    for (uint32_t cell = 0; cell < tiling->board.count; cell++)
        parts[cell] = labels[cell] == NO_CELL ? NO_CELL
                      : first_with            ? first_with[labels[cell]]
                                              : parts[cell];
    return true;
}

bool tiling_read_witness(const void *instance, AnswerText *text, Memory *memory, Witness *witness,
                         Error *error)
{
    const Tiling *const tiling = instance;
    const uint32_t cells = tiling->board.count;
    Memory scratch = {0};
    uint32_t *labels, *parts = NULL;
    const bool read =
        ALLOCATE(memory, parts, cells) && ALLOCATE(&scratch, labels, cells)
            ? read_labels(tiling, text, labels, error) &&
                  (tiling_group_cells(tiling, labels, &scratch, parts) || FAIL_MEMORY(error))
            : FAIL_MEMORY(error);
    *witness = (Witness){0, parts, cells};
    memory_release(&scratch);
    return read;
}
