/* The forms of a sudoku, and the parts of a text that span lines: lists and sections. */
#include "problems/sudoku/parser.h"

#include <inttypes.h>
#include <string.h>

#include "problems/text/literal.h"

/* An .sdk file has the game in progress in sections after [Puzzle]. Elsewhere, [Solution] is a
 * title. */
static bool is_progress(Parser *parser, Span text)
{
    if (span_is_one_of(
            text, "[puzzle] [state] [pencilmarks] [colours] [colors] [solution] [properties]")) {
        parser->has_sections |= span_is_one_of(text, "[puzzle]");
        parser->in_progress =
            !span_is_one_of(text, parser->has_sections ? "[puzzle]" : "[solution]");
    }
    return parser->in_progress;
}

/* Brackets may also decorate a title, a rating or a row. Those close in their line, and have no
 * more than cells between their commas. */
static bool opens_list(Span text)
{
    enum { LONGEST_NAME = 80 };
    const char *const start = literal_start(text);
    if (!start || start - text.start > LONGEST_NAME)
        return false;
    const Span inside = span_between(start + 1, span_end(text));
    Cells cells;
    if ((!span_has(inside, ']') && !span_has(inside, '}')) || literal_start(inside) ||
        (*start == '{' && span_has(inside, ':')))
        return true;
    cells_split(text, 0, &cells);
    for (uint32_t i = 0; span_has(inside, ',') && i < cells.count && i < SUDOKU_MAX_CELLS; i++)
        if (mark_is_odd(cells.marks[i]))
            return true;
    return false;
}

static bool take_line(Parser *parser, Line line)
{
    /* Most lines start with a cell, and so with none of these. */
    if (line.text.length > 0 && line.text.start[0] >= '.' && line.text.start[0] <= '9' &&
        !parser->said_end && !parser->in_progress)
        return lines_take(parser, line);
    const Span text = span_trim(span_without_comment(line.text));
    if (text.length > 0 && parser->said_end)
        return FAIL_AT(&parser->error, line.at, "more follows the line 'end'");
    parser->said_end |= span_is_one_of(text, "end");
    if (parser->said_end || is_progress(parser, text))
        return block_close(parser) && notes_take_comment(parser, line);
    return !parser->has_pencil_marks && opens_list(text) ? values_take_literal(parser, line)
                                                         : lines_take(parser, line);
}

/* Under a named form, whoever writes the grids may be waiting for the answer. So the reader waits
 * for what follows only where a map is to be expected; one that comes late is refused. */
static bool must_not_wait(const Parser *parser)
{
    return parser->reader->form_named && parser->holds && !topic_is_drawn(parser->title) &&
           (!parser->expects_cages || parser->had_listed_before) && !parser->listed_after.line &&
           !parser->listed_in_doubt.line &&
           (parser->block.rows == 0 || parser->block.doubt >= ROW_DASHES) &&
           (parser->shape.side || (sudoku_usual_box(parser->held.side) && !parser->had_map)) &&
           text_may_wait(&parser->reader->text);
}

/* Too long for a row, and yet no whole grid. */
static bool is_piece(Span text)
{
    Cells cells;
    cells_split(text, 0, &cells);
    return cells.count > SUDOKU_MAX_SIDE && cells.count < SUDOKU_MAX_CELLS &&
           !sudoku_has_square_boxes(sudoku_side_of_cells(cells.count));
}

/* In a case file a long line may go on in the next: where YAML folds them, or under `grid`. */
static bool goes_on(const Text *text)
{
    const Value *const key = text->part ? text->source.value->key : NULL;
    return text->part && (text->part->folded || (key && span_is(key->text, "grid")));
}

static bool take_pieces(Parser *parser, Line first)
{
    Text *const text = &parser->reader->text;
    Buffer whole = {0};
    Line line = first;
    do
        buffer_printf(&whole, span_has(line.text, ' ') ? "%.*s " : "%.*s", (int)line.text.length,
                      line.text.start);
    while (goes_on(text) && is_piece(span_of(buffer_text(&whole))) && text_next_line(text, &line));
    first.text = span_trim(span_of(buffer_text(&whole)));
    const bool read = whole.failed ? FAIL_MEMORY(&parser->error) : take_line(parser, first);
    buffer_free(&whole);
    return read;
}

static bool step(Parser *parser)
{
    Line line;
    if (must_not_wait(parser))
        return puzzles_release(parser);
    parser->ended = !text_next_line(&parser->reader->text, &line);
    if (parser->ended)
        return !parser->reader->text.failed && block_close(parser) && puzzles_finish(parser);
    const Span wrapping = parser->reader->text.wrapping;
    if (wrapping.length > 0 && !notes_take_comment(parser, (Line){wrapping, line.at, NULL}))
        return false;
    if (goes_on(&parser->reader->text) && !parser->has_pencil_marks &&
        span_is_made_of(line.text, "0123456789ABCDEFGHIJKLMNOP" BLANK_MARKS " ") &&
        !span_is_made_of(line.text, "-_* ") && is_piece(line.text) &&
        !sudoku_usual_box(sudoku_side_of_cells((uint32_t)span_trim(line.text).length)))
        return take_pieces(parser, line);
    return take_line(parser, line);
}

static Parser *parser_of(Reader *reader, Error *error)
{
    const Arguments arguments = reader->options.arguments;
    Parser *const parser = reader_state(reader, sizeof *parser, error);
    const char *blamed;
    if (!parser || parser->reader)
        return parser;
    parser->next_houses.memory = parser->held_houses.memory = &reader->memory;
    if (!shape_from_arguments(&parser->given, arguments, &parser->next_houses, &blamed, error))
        return NULL;
    const char *const alphabet = argument_for(arguments, "alphabet").text;
    parser->reader = reader;
    parser->next = parser->given;
    parser->side_asked =
        alphabet ? (uint32_t)strlen(alphabet) : argument_for(arguments, "size").number;
    return parser;
}

static Next read_grids(Reader *reader, Memory *memory, void *instance, Error *error)
{
    Parser *const parser = parser_of(reader, error);
    if (!parser)
        return NEXT_ERROR;
    while ((!parser->first || parser->listed_in_doubt.line > 0) && !parser->ended &&
           !parser->failed) {
        parser->failed = !step(parser);
        if (parser->failed && parser->is_complete)
            puzzles_release(parser);
    }
    if (parser->first && parser->listed_in_doubt.line == 0)
        return ready_if(puzzles_take(parser, memory, instance, error));
    *error = parser->error;
    if (parser->may_have_header)
        error_add(error, " (a table's header is read as its first row; take it out if it is none)");
    return parser->failed ? NEXT_ERROR : NEXT_END;
}

/* ---- The other forms ---- */

static Next read_counted(Reader *reader, Memory *memory, void *instance, Error *error)
{
    if (!reader->state) {
        Parser *const parser = parser_of(reader, error);
        Line line;
        if (!parser || !text_next_data(&reader->text, &line))
            return parser ? NEXT_END : NEXT_ERROR;
        parser->count.at = line.at;
        if (!span_to_number(span_trim(line.text), &parser->count.number))
            return ready_if(FAIL_AT(error, line.at, "this is not a number of grids"));
    }
    return read_grids(reader, memory, instance, error);
}

static Next read_pencil_marks(Reader *reader, Memory *memory, void *instance, Error *error)
{
    Parser *const parser = parser_of(reader, error);
    if (!parser)
        return NEXT_ERROR;
    parser->has_pencil_marks = true;
    parser->side_asked = 9;
    return read_grids(reader, memory, instance, error);
}

/* One unsolved row is evidence enough, so that a damaged row after it is refused as pencil marks.
 * Such a row has a cell with a choice, and a symbol with two places. */
static bool opens_with_pencil_marks(Text *text)
{
    enum { SIDE = 9, MOST_LINES = 40 };
    Cells row;
    Line line;
    while (text->line_count < MOST_LINES && text_next_data(text, &line)) {
        if (span_has_word(line.text) || span_is_made_of(line.text, "+-=*|.:' \t"))
            continue;
        if (!cells_split_candidates(line.text, &row) || row.count != SIDE)
            return row.count == SIDE * SIDE && line.text.length >= SIDE * SIDE * SIDE;
        uint32_t seen = 0, repeated = 0, choices = 0;
        for (uint32_t cell = 0; cell < SIDE; cell++) {
            const uint32_t candidates = row.marks[cell] - (uint32_t)MARK_CANDIDATES;
            if (candidates == 0)
                return false;
            repeated |= seen & candidates;
            seen |= candidates;
            choices |= candidates & (candidates - 1);
        }
        if (repeated && choices)
            return true;
    }
    return false;
}

const Form sudoku_forms[SUDOKU_FORM_COUNT] = {
    {"grids", "rows, or one puzzle a line, or lists in JSON, Python or JavaScript",
     .read = read_grids, .write = sudoku_write},
    {"pencil-marks", "each cell's candidates in a 9x9, framed or as 729 characters",
     opens_with_pencil_marks, read_pencil_marks, .write = sudoku_write_pencil_marks},
    {"jsudoku", "a killer on each line, as JSudoku saves it: 3x3::k:...", sudoku_opens_as_jsudoku,
     .read = sudoku_read_jsudoku},
    {"sdk", "the grid under [Puzzle], without the progress under [State]; read as grids",
     .read = read_grids},
    {"counted", "as grids, after their number", .read = read_counted, .write = sudoku_write_rows,
     .counted = true},
    {"lines", "one puzzle a line, then `end`; read as grids", .read = read_grids,
     .write = sudoku_write_line, .end = "end\n"},
    {"spaced", "one grid of numbers apart by spaces, with 0 for a blank; read as grids",
     .read = read_grids, .only_one = true, .write = sudoku_write_spaced},
};

/* ---- The keys `grid` and `cages` of a case ---- */

/* Lines may be in any form. Cells, and lists of them, are walked as a text's lists are. */
static bool open_grid(Reader *reader, const Value *grid, Error *error)
{
    Cells cells;
    bool has_lines = grid->kind != VALUE_MAP && !cells_of_list(grid, &cells);
    for (const Value *each = grid->first; each; each = each->next)
        has_lines &= each->kind == VALUE_TEXT;
    reader_turn_to(reader, grid);
    if (has_lines && grid->key)
        return value_check_filled(grid, span_of("grid"), error);
    Parser *const parser = parser_of(reader, error);
    if (!parser)
        return false;
    reader->form = sudoku_forms;
    parser->ended = true;
    parser->failed = !((!grid->key || values_take(parser, grid)) && block_close(parser) &&
                       puzzles_finish(parser));
    return true;
}

/* Folded lines of different lengths are no rows, but one line that has been wrapped. */
static bool is_wrapped(const Value *grid)
{
    const Value *last = grid->first;
    while (last && last->next)
        last = last->next;
    return last && last->folded && last->text.length != grid->first->text.length &&
           !strpbrk(span_trim(grid->text).start, "#:+") && !span_has(span_trim(grid->text), '\n');
}

/* A grid without a key stands for none. */
static bool read_grid(Reader *reader, const Value *grid, Memory *memory, Sudoku *sudoku,
                      Error *error)
{
    Value joined = *grid;
    if (is_wrapped(grid))
        joined.first = NULL;
    Next next = ready_if(open_grid(reader, &joined, error));
    for (void *read;
         next == NEXT_READY && (next = reader_next(reader, memory, &read, error)) == NEXT_READY;) {
        *sudoku = *(const Sudoku *)read;
        memory_free(memory, read);
    }
    if (next == NEXT_ERROR) {
        if (grid->kind == VALUE_LIST && grid->plain)
            error_add(error, " (YAML takes a '-' before a row for its own; write 'grid: |')");
        return false;
    }
    /* A word for each row is rows, however YAML has joined them. */
    const size_t side = sudoku->side;
    if (span_trim(grid->text).length == side * (side + 1) - 1 && grid->text.start[side] == ' ')
        sudoku->one_line = false;
    return reader->instances == 1 ||
           FAIL_AT(error, grid->at,
                   "'grid' holds %" PRIu64 " puzzles; several go under the key 'input'",
                   reader->instances);
}

/* The cages hold for the grid as the case's other arguments do. */
bool sudoku_read_case(Reader *reader, const Value *map, Memory *memory, void *instance,
                      Error *error)
{
    const Value *const cages = value_member(map, "cages");
    const Value *const grid = value_member(map, "grid");
    const Arguments given = reader->options.arguments;
    Arguments *const arguments = &reader->options.arguments;
    Memory own = {0};
    if (!cages)
        return value_require(map, "grid", error) &&
               read_grid(reader, grid, memory, instance, error);
    *arguments = (Arguments){0};
    for (size_t i = 0; i <= given.count; i++)
        (void)PUSH(&own, *arguments,
                   i < given.count ? given.at[i] : ((Argument){"cages", .value = cages}));
    const bool read =
        own.exhausted
            ? FAIL_MEMORY(error)
            : value_check_filled(cages, span_of("cages"), error) &&
                  read_grid(reader, grid ? grid : &(Value){.at = cages->at, .text = span_of("")},
                            memory, instance, error);
    *arguments = given;
    memory_release(&own);
    return read;
}
