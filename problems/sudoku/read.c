/* Gathers lines into grids. Whatever could be a damaged grid is an error, never skipped. */
#include "problems/sudoku/lines.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_HEADINGS = 2, LONGEST_HEADING = 7, LONGEST_BORDER = 79 };

/* A number on a line of its own: a count of grids, a box order or a size. */
typedef struct Heading {
    uint64_t number;
    Position at;
} Heading;

typedef struct Parser {
    GridLines lines;
    Heading headings[MOST_HEADINGS]; /* before the grid at hand */
    uint32_t heading_count;
    Heading announced; /* a heading that can only be a count; `at.line` is 0 if there is none */
    uint64_t grids_since_announced;
    char last_alphabet[SUDOKU_MAX_SIDE + 1];
    bool after_dotted_grid; /* the last grid's last row had blanks, and no dashes */

    /* The grid at hand, and which of the lines ahead its rows are. */
    Cells grid;
    uint32_t rows[SUDOKU_MAX_SIDE];
    uint32_t row_count, row_width;
} Parser;

static const GridLine *peek(Parser *parser, uint32_t ahead)
{
    return lines_peek(&parser->lines, ahead);
}

static bool is_row(const GridLine *line, uint32_t width)
{
    return line->kind == LINE_CELLS && line->cells.count == width;
}

static uint32_t count_marks(const GridLine *line, const char *marks)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < line->cells.count && i < SUDOKU_MAX_CELLS; i++)
        count += line->cells.marks[i] < MARK_STRAY && strchr(marks, line->cells.marks[i]);
    return count;
}

static bool is_dashes(const GridLine *line)
{
    return line->kind == LINE_CELLS && line->cells.count > 0 && line->cells.marks[0] == '-' &&
           count_marks(line, "-") == line->cells.count;
}

static bool is_dotted(const GridLine *line)
{
    return line->kind == LINE_CELLS && count_marks(line, "-") == 0 && count_marks(line, ".0_") > 0;
}

static bool follows_dotted_row(Parser *parser, uint32_t ahead)
{
    if (ahead > 0)
        return is_dotted(peek(parser, ahead - 1));
    return parser->after_dotted_grid && !peek(parser, 0)->after_gap;
}

/* Dashes are a border where their number fits no row and no grid, or the rows beside them have
 * other blanks. A row that is mistaken for one leaves its grid short, which is an error. */
static bool is_border(Parser *parser, uint32_t ahead)
{
    const GridLine *const line = peek(parser, ahead);
    if (!is_dashes(line) || line->cells.count > LONGEST_BORDER)
        return line->kind == LINE_BORDER;
    const GridLine *const next = peek(parser, ahead + 1);
    return !sudoku_box_of_side(line->cells.count) || follows_dotted_row(parser, ahead) ||
           (is_dotted(next) && !next->after_gap);
}

/* ---- What stands between grids ---- */

/* "1000" is a count unless rows of four follow it. */
static bool parse_heading(Parser *parser, Heading *heading)
{
    const GridLine *const line = peek(parser, 0);
    Span rest = line->line.text;
    const Span word = span_next_word(&rest, ",;");
    const Span second = span_next_word(&rest, ",;");
    uint64_t repeated;
    if (parser->lines.puzzle_column > 0 || word.length > LONGEST_HEADING ||
        !span_to_number(word, &heading->number) || span_next_word(&rest, ",;").length > 0)
        return false;
    heading->at = line_position(line->line, word.start);
    if (second.length > 0)
        return span_to_number(second, &repeated) && repeated == heading->number &&
               repeated <= SUDOKU_MAX_SIDE && sudoku_box_of_side((uint32_t)repeated) &&
               line->cells.count < 9;
    if (line->cells.apart && line->cells.count > 3)
        return false;
    return word.length != 4 || !(is_row(peek(parser, 1), 4) || is_border(parser, 1));
}

static bool settle_count(Parser *parser, Error *error)
{
    const Heading announced = parser->announced;
    parser->announced = (Heading){0};
    if (announced.at.line == 0 || announced.number == parser->grids_since_announced)
        return true;
    return FAIL_AT(
        error, announced.at,
        "%" PRIu64 " is not the number of grids (%s%" PRIu64 "), nor their size or box order",
        announced.number, parser->grids_since_announced > announced.number ? "at least " : "",
        parser->grids_since_announced);
}

/* `side` is that of the grid after the headings, or 0 at the end of the input. */
static bool settle_headings(Parser *parser, uint32_t side, Error *error)
{
    for (uint32_t i = 0; i < parser->heading_count; i++) {
        const uint64_t number = parser->headings[i].number;
        if (side > 0 ? number == side || number == sudoku_box_of_side(side)
                     : number == 0 && parser->lines.reader->instances > 0)
            continue;
        if (!settle_count(parser, error))
            return false;
        parser->announced = parser->headings[i];
        parser->grids_since_announced = 0;
    }
    parser->heading_count = 0;
    parser->grids_since_announced += side > 0;
    if (side > 0 && parser->grids_since_announced <= parser->announced.number)
        return true;
    return settle_count(parser, error);
}

static Next reach_end(Parser *parser, Position title, Error *error)
{
    const bool said_end = peek(parser, 0)->kind == LINE_END;
    const GridLine *const after = peek(parser, said_end);
    if (after->kind != LINE_NONE)
        return ready_if(FAIL_AT(error, cell_position(after, 0), "more follows the line 'end'"));
    if (parser->lines.failed) {
        *error = parser->lines.failure;
        return NEXT_ERROR;
    }
    if (title.line > 0)
        return ready_if(FAIL_AT(error, title, "this is no grid, and no grid follows it"));
    return settle_headings(parser, 0, error) ? NEXT_END : NEXT_ERROR;
}

static Next skip_to_grid(Parser *parser, Error *error)
{
    Position title = NOWHERE;
    for (;; lines_drop(&parser->lines, 1)) {
        const GridLine *const line = peek(parser, 0);
        if (line->kind == LINE_NONE || line->kind == LINE_END)
            return reach_end(parser, title, error);
        if (line->kind == LINE_TWO_PUZZLES)
            return ready_if(FAIL_AT(error, cell_position(line, 0),
                                    "a second puzzle in this line; give each a line of its own"));
        if (line->kind == LINE_TITLE)
            title = (Position){line->line.number, 1};
        else if (parser->heading_count < MOST_HEADINGS &&
                 parse_heading(parser, &parser->headings[parser->heading_count]))
            parser->heading_count++;
        else if (!is_border(parser, 0))
            return NEXT_READY;
    }
}

/* ---- The grid ---- */

/* Sixteen cells are a row of a 16x16, or a whole 4x4. */
static bool side_of_sixteen(Parser *parser, uint32_t *side, Error *error)
{
    uint32_t rows = 0;
    uint32_t blanks = 0;
    uint32_t small = 0;
    for (uint32_t ahead = 0; rows < 16; ahead++) {
        const GridLine *const line = peek(parser, ahead);
        if (line->kind == LINE_BORDER)
            continue;
        if (line->kind != LINE_CELLS || line->cells.count < 12 || line->cells.count > 40)
            break;
        rows++;
        blanks += count_marks(line, ".-_*?0xX");
        small += count_marks(line, "1234");
        if (line->cells.count == 16 && count_marks(line, ".-_*?0xX1234") < 16) {
            *side = 16;
            return true;
        }
    }
    *side = rows > 1 && small == 0 && blanks > 16 ? 16 : 4;
    return rows < 16 || small == 0 ||
           FAIL_AT(error, cell_position(peek(parser, 0), 0),
                   "these lines may be one 16x16 grid or a 4x4 each; say which with --size 16 or "
                   "--size 4 (in a case file, the key size)");
}

static bool blame_width(const GridLine *line, uint32_t width, const char *wanted, Error *error)
{
    const uint32_t count = line->cells.count;
    for (uint32_t i = 0; i < count && i < SUDOKU_MAX_CELLS; i++) {
        const Mark mark = line->cells.marks[i];
        if (mark < MARK_NUMBER && !is_digit(mark) && !is_upper(to_upper(mark)) &&
            !sudoku_is_blank_mark(mark))
            return FAIL_AT(error, cell_position(line, i), "this is neither a symbol nor a blank");
    }
    if (wanted)
        return FAIL_AT(error, cell_position(line, 0), "this line has %" PRIu32 " cells, but %s",
                       count, wanted);
    return FAIL_AT(error, cell_position(line, width),
                   "this line has %" PRIu32 " cells, but needs %" PRIu32, count, width);
}

static bool find_side(Parser *parser, uint32_t *side, Error *error)
{
    const GridLine *const line = peek(parser, 0);
    const uint32_t count = line->cells.count;
    const ReadOptions *const options = &parser->lines.reader->options;
    const uint32_t asked = options->alphabet ? (uint32_t)strlen(options->alphabet) : options->size;
    parser->row_width = count;
    if (asked > 0) {
        *side = asked;
        return count == asked || count == asked * asked ||
               blame_width(line, count > 2 * asked ? asked * asked : asked, NULL, error);
    }
    if (count == 16)
        return side_of_sixteen(parser, side, error);
    *side = sudoku_box_of_side(count) ? count : sudoku_side_of_cells(count);
    return *side > 0 ||
           blame_width(line, 0, "a row has 4, 9, 16 or 25, and a whole grid 16, 81, 256 or 625",
                       error);
}

static bool blame_short_grid(Parser *parser, uint32_t rows, Error *error)
{
    const GridLine *const last = peek(parser, parser->rows[rows - 1]);
    return FAIL_AT(error, cell_position(last, last->cells.count),
                   "the grid from line %" PRIu64 " ends here after %" PRIu32 " of its %" PRIu32
                   " rows",
                   peek(parser, 0)->line.number, rows, parser->row_width);
}

/* An empty line inside a grid is harmless, unless the grid really ended there and has borrowed
 * rows from the next. Then rows are left over. */
static bool check_gaps(Parser *parser, Error *error)
{
    uint32_t before_gap = parser->row_count - 1;
    while (before_gap > 0 && !peek(parser, parser->rows[before_gap])->after_gap)
        before_gap--;
    if (before_gap == 0)
        return true;
    const uint32_t after = parser->rows[parser->row_count - 1] + 1;
    uint32_t left_over = 0;
    uint32_t ahead = after;
    for (; !peek(parser, ahead)->after_gap; ahead++) {
        if (!is_border(parser, ahead) && !is_row(peek(parser, ahead), parser->row_width))
            break;
        left_over += !is_border(parser, ahead);
    }
    return left_over % parser->row_width == 0 || ahead >= LINES_AHEAD ||
           blame_short_grid(parser, before_gap, error);
}

static bool find_rows(Parser *parser, uint32_t side, Error *error)
{
    parser->row_count = 1;
    parser->rows[0] = 0;
    for (uint32_t ahead = 1; parser->row_count * parser->row_width < side * side; ahead++) {
        const GridLine *const line = peek(parser, ahead);
        const bool between_bands = parser->row_count % sudoku_box_of_side(side) == 0;
        if (line->kind == LINE_BORDER || (between_bands && is_border(parser, ahead)))
            continue;
        if (line->kind == LINE_NONE && parser->lines.failed) {
            *error = parser->lines.failure;
            return false;
        }
        if (line->kind != LINE_CELLS)
            return blame_short_grid(parser, parser->row_count, error);
        if (line->cells.count != side)
            return blame_width(line, side, NULL, error);
        parser->rows[parser->row_count++] = ahead;
    }
    return check_gaps(parser, error);
}

static void gather_marks(Parser *parser)
{
    Cells *const grid = &parser->grid;
    grid->count = 0;
    grid->apart = true;
    for (uint32_t row = 0; row < parser->row_count; row++) {
        const Cells *const cells = &peek(parser, parser->rows[row])->cells;
        memcpy(grid->marks + grid->count, cells->marks, cells->count * sizeof(Mark));
        grid->count += cells->count;
        grid->apart &= cells->apart;
    }
}

static bool find_alphabet(Parser *parser, Sudoku *sudoku, Error *error)
{
    Reader *const reader = parser->lines.reader;
    Alphabet alphabet = {.guessed = false};
    if (reader->options.alphabet) {
        memcpy(alphabet.symbols, reader->options.alphabet, sudoku->side);
    } else if (!sudoku_choose_alphabet(&parser->grid, sudoku->side, parser->last_alphabet,
                                       &alphabet, error)) {
        error->at = reader->start;
        return false;
    }
    if (alphabet.guessed)
        read_warn(&reader->options, reader->start,
                  "taking the symbols to be %s; --alphabet gives others", alphabet.symbols);
    memcpy(sudoku->alphabet, alphabet.symbols, sizeof sudoku->alphabet);
    if (sudoku->side > 9)
        memcpy(parser->last_alphabet, alphabet.symbols, sizeof parser->last_alphabet);
    return true;
}

static bool take_grid(Parser *parser, Sudoku *sudoku, Error *error)
{
    uint32_t stray;
    parser->lines.reader->start = cell_position(peek(parser, 0), 0);
    if (!find_side(parser, &sudoku->side, error) || !find_rows(parser, sudoku->side, error))
        return false;
    sudoku->box = sudoku_box_of_side(sudoku->side);
    sudoku->one_line = parser->row_count == 1;
    gather_marks(parser);
    if (!find_alphabet(parser, sudoku, error))
        return false;
    if (!sudoku_decode(&parser->grid, sudoku, &stray, error)) {
        error->at = cell_position(peek(parser, parser->rows[stray / parser->row_width]),
                                  stray % parser->row_width);
        return false;
    }
    const uint32_t last = parser->rows[parser->row_count - 1];
    parser->after_dotted_grid = !sudoku->one_line && is_dotted(peek(parser, last));
    lines_drop(&parser->lines, last + 1);
    return settle_headings(parser, sudoku->side, error);
}

Next sudoku_read(Reader *reader, Memory *memory, void *instance, Error *error)
{
    (void)memory;
    Parser *const parser = reader_state(reader, sizeof *parser, error);
    if (!parser || !sudoku_check_options(&reader->options, error))
        return NEXT_ERROR;
    parser->lines.reader = reader;
    const Next next = skip_to_grid(parser, error);
    return next == NEXT_READY ? ready_if(take_grid(parser, instance, error)) : next;
}
