/* The line in which JSudoku saves a killer, and in which the forums pass them round:
 *
 *     3x3:d:k:769:769:3842:...
 *
 * That is the box, a d if the diagonals count, and then a number for each cell: 256 times the sum
 * of its cage, plus the cage's own number. */
#include "problems/sudoku/format.h"

#include <inttypes.h>

#include "problems/sudoku/shape.h"

enum { SUM_UNIT = 256 };

/* Takes the box and the rules. */
static bool take_heading(Span *rest, Span *box, Span *diagonals)
{
    Span killer;
    return span_cut(rest, ':', box) && span_has(*box, 'x') && span_cut(rest, ':', diagonals) &&
           (diagonals->length == 0 || span_is(*diagonals, "d")) && span_cut(rest, ':', &killer) &&
           span_is(killer, "k");
}

bool sudoku_opens_as_jsudoku(Text *text)
{
    Line line;
    return text_next_data(text, &line) && take_heading(&line.text, &(Span){0}, &(Span){0});
}

/* A cell in no cage has the sum 0, and the number 0 or one of its own. */
static bool add_cages(Shape *shape, const uint64_t *numbers, Position at, Error *error)
{
    const uint32_t side = shape->side;
    for (uint32_t first = 0; first < side * side; first++) {
        ListedHouse cage = {{HOUSE_CAGE, .sum = (uint32_t)(numbers[first] / SUM_UNIT)}, .at = at};
        uint32_t size = 0, earliest = first;
        for (uint32_t cell = 0; cell < side * side; cell++) {
            if (numbers[cell] != numbers[first])
                continue;
            earliest = cell < earliest ? cell : earliest;
            cage.house.cells[size++ % side] =
                (uint16_t)(cell / side * SUDOKU_MAX_SIDE + cell % side);
        }
        if (earliest < first || numbers[first] == 0 || (cage.house.sum == 0 && size == 1))
            continue;
        if (size > side || cage.house.sum == 0)
            return FAIL_AT(error, at, "the cage numbered %" PRIu64 " has %s", numbers[first],
                           size > side ? "more cells than there are symbols" : "no sum");
        cage.house.size = size;
        if (!listed_add(&shape->listed, cage, error))
            return false;
    }
    return true;
}

static bool read_line(Shape *shape, Line line, Error *error)
{
    uint64_t numbers[SUDOKU_MAX_CELLS] = {0};
    uint32_t count = 0;
    Span rest = span_trim(line.text), box, diagonals;
    if (!take_heading(&rest, &box, &diagonals))
        return FAIL(error, "this does not start as a killer does, with 3x3::k: or 3x3:d:k:");
    if (!shape_add_box(shape, box, error) ||
        (diagonals.length > 0 && !shape_add_rule(shape, HOUSE_DIAGONAL, true, error)))
        return false;
    const uint32_t cells = shape->side * shape->side;
    for (Span word; (word = span_next_word(&rest, ":")).length > 0; count++)
        if (count == cells || !span_to_number(word, &numbers[count]) || numbers[count] > UINT32_MAX)
            return FAIL_AT(error, line_position(line, word.start),
                           "a killer has just one number for each of its cells");
    return count == cells
               ? add_cages(shape, numbers, line.at, error)
               : FAIL(error, "this killer has %" PRIu32 " cells, but needs %" PRIu32, count, cells);
}

/* Only the usual form weighs the words of a comment. */
static bool refuse_comment(Line comment, Error *error)
{
    return FAIL_AT(error, comment.at,
                   "a comment may name a rule, and this form has none; take it out");
}

Next sudoku_read_jsudoku(Reader *reader, Memory *memory, void *instance, Error *error)
{
    Sudoku *const sudoku = instance;
    HouseStore store = {.memory = &reader->memory};
    const char *blamed;
    Shape shape;
    Line line;
    reader->text.check_comment = refuse_comment;
    if (!text_next_data(&reader->text, &line))
        return NEXT_END;
    reader->start = line.at;
    bool read = shape_from_arguments(&shape, reader->options.arguments, &store, &blamed, error) &&
                read_line(&shape, line, error);
    *sudoku = (Sudoku){.side = shape.side, .one_line = true};
    memcpy(sudoku->alphabet, "123456789", shape.side <= 9 ? shape.side : 0);
    read = read && shape_apply(&shape, 0, sudoku, memory, error);
    memory_free(&reader->memory, store.at);
    return ready_if(read || error_place(error, line.at));
}
