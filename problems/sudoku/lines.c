/* Says what one line is. The first of these that fits holds: a border, a cage, a key with its
 * value, a one-line puzzle with other things beside it, a row, a note. */
#include "problems/sudoku/parser.h"

#include <string.h>

#define BETWEEN_FIELDS ",;:|\"'[]()"

/* No row is this long, nor any usual word. */
enum { LONG_WORD = 36, SMALL_GRID = 16 };

/* ---- One-line puzzles ---- */

/* A hash is hexadecimal. A long name is mostly letters, and of no grid's length. */
bool lines_is_grid(Span word)
{
    enum { LONGEST_HASH = 64, LONGEST_NAME = 99 };
    size_t letters = 0;
    if (word.length < LONG_WORD || span_is_made_of(word, "-"))
        return false;
    for (size_t i = 0; i < word.length; i++)
        letters += is_letter(word.start[i]) && to_upper(word.start[i]) != 'X';
    if (letters > 0 && word.length <= LONGEST_HASH && span_is_made_of(word, "0123456789abcdef-"))
        return span_is_made_of(word, "abcdef-");
    return letters <= word.length / 4 || word.length > LONGEST_NAME ||
           sudoku_side_of_cells((uint32_t)word.length) ||
           span_is_made_of(word, "ABCDEFGHIabcdefghi.-");
}

/* A 4x4 or a 5x5 is as long as some rows, so more must stand in its line. */
static bool is_grid_in(const Parser *parser, Span word, Span line)
{
    if (word.length != SMALL_GRID && word.length != 25)
        return lines_is_grid(word);
    return span_is_made_of(word, "012345.-_") && line.length < 4 * word.length &&
           (line.length > 2 * word.length || parser->in_table);
}

/* Of the grids in the line, the first that has blanks; an empty span if there are none. */
static Span find_puzzle(const Parser *parser, Span line)
{
    Span first = {line.start, 0};
    if (parser->has_pencil_marks || (line.length < 2 * SMALL_GRID && !parser->in_table))
        return first;
    for (Span rest = line, word; (word = span_next_word(&rest, BETWEEN_FIELDS)).length > 0;) {
        if (!is_grid_in(parser, word, line))
            continue;
        const size_t zeros = span_count(word, '0');
        if (span_has(word, '.') || span_has(word, '-') || zeros * zeros > word.length)
            return word;
        first = first.length > 0 ? first : word;
    }
    return first;
}

static bool take_cells(Parser *parser, RowKind kind, Line line)
{
    Cells cells;
    if (kind == ROW_GRID && !block_close(parser))
        return false;
    const Next usual = puzzles_add_usual(parser, line);
    parser->has_begun |= usual == NEXT_READY;
    if (usual != NEXT_END)
        return usual == NEXT_READY;
    cells_split(line.text, 0, &cells);
    return block_add_row(parser, kind, line, &cells);
}

/* What stands between its grids is a note, which may well have several ratings. The other grids are
 * the puzzle's map or its solution. */
static bool take_record(Parser *parser, Line line, Span puzzle)
{
    enum { MOST_GRIDS = 4, MANY_RATINGS = 9 };
    Span grids[MOST_GRIDS] = {puzzle}, note = line.text;
    size_t count = 1;
    bool read = block_close(parser);
    for (Span rest = line.text; read && note.start;) {
        const Span word = span_next_word(&rest, BETWEEN_FIELDS);
        const bool is_as_long = 10 * word.length >= 9 * puzzle.length && !span_has(word, '/');
        if (word.length > 0 && !is_as_long && !lines_is_grid(word))
            continue;
        read =
            notes_take(parser, line_part(line, span_between(note.start, word.start)), MANY_RATINGS);
        note.start = word.length > 0 ? span_end(word) : NULL;
        if (word.length > 0 && word.start != puzzle.start && count == MOST_GRIDS)
            return FAIL_AT(&parser->error, line.at, "give each puzzle a line of its own");
        if (word.length > 0 && word.start != puzzle.start)
            grids[count++] = word;
    }
    for (size_t i = 0; read && i < count; i++) {
        read = take_cells(parser, ROW_GRID, line_part(line, grids[i]));
        parser->is_beside = i + 1 < count;
    }
    return read;
}

/* ---- Rows and notes ---- */

/* Letters that read as a word may be cells all the same: the symbols that the side allows, in one
 * case, or a map's, which come in runs. */
static bool letters_are_cells(const Parser *parser, const Cells *cells)
{
    const char *const given = argument_for(parser->reader->options.arguments, "alphabet").text;
    const uint32_t count = cells->count;
    const uint32_t side = count <= SUDOKU_MAX_SIDE ? count : sudoku_side_of_cells(count);
    bool upper = false, lower = false, beyond = false;
    uint32_t runs = 0;
    for (uint32_t i = 0; side >= SUDOKU_MIN_SIDE && i < count; i++) {
        const Mark mark = cells->marks[i];
        beyond |= mark == MARK_STRAY;
        if (mark >= MARK_STRAY || !is_letter((char)mark))
            continue;
        runs += i > 0 && mark == cells->marks[i - 1];
        if (to_upper(mark) == 'X' ||
            (given && (strchr(given, to_upper(mark)) || strchr(given, to_lower(mark)))))
            continue;
        *(is_upper(mark) ? &upper : &lower) = true;
        beyond |= given || to_upper(mark) >= 'A' + (int)side;
    }
    return side >= SUDOKU_MIN_SIDE && (4 * runs > count || !(beyond || (upper && lower)));
}

static RowKind kind_of(Span text, const Cells *cells)
{
    enum { LONGEST_COUNT = 7 };
    if (span_is_made_of(text, ",;\" \t"))
        return ROW_EMPTY;
    if (span_is_made_of(text, "-| \t") && cells_count(cells, "-") == cells->count)
        return ROW_DASHES;
    uint64_t number, repeated; /* a size may stand twice, as in 9 9 */
    const Span first = span_next_word(&text, ",;");
    const bool stands_alone = span_trim(text).length == 0 && first.length <= LONGEST_COUNT;
    const bool is_number = span_to_number(first, &number) && !cells->apart;
    const bool stands_twice =
        first.length <= 2 && span_to_number(span_trim(text), &repeated) && repeated == number;
    return is_number && (stands_alone || stands_twice) ? ROW_NUMBER : ROW_CELLS;
}

/* A header is a note too. Below it, each line that has fields must have a puzzle. */
static bool take_note(Parser *parser, Line line)
{
    const char separator = span_separator(line.text);
    uint32_t names = 0, puzzles = 0;
    for (Span rest = line.text, name; separator && span_next_field(&rest, separator, &name);) {
        names += name.length > 0;
        puzzles += span_is_one_of(name, "puzzle puzzles quiz quizzes question grid sudoku");
    }
    if (parser->in_table && separator && !puzzles)
        return FAIL_AT(&parser->error, line.at, "this row of the table has no whole puzzle");
    parser->in_table |= puzzles > 0 && names > 1 && !span_has(span_trim(line.text), ' ');
    if (!block_close(parser))
        return false;
    parser->has_begun = true;
    Span rest = line.text;
    const Span first = span_next_word(&rest, BETWEEN_FIELDS "*");
    if (!span_is_one_of(first, "regions cages houses windows solution answer") ||
        span_has_word(rest))
        return notes_take_title(parser, line);
    parser->title = topic_of_key(first);
    parser->expects_cages |= parser->title == TOPIC_CAGES;
    parser->title_at = line.at;
    return true;
}

static bool take_candidates(Parser *parser, Line line)
{
    Cells cells;
    if (span_has_word(line.text))
        return take_note(parser, line);
    if (cells_split_candidates(line.text, &cells))
        return block_add_row(parser, ROW_CELLS, line, &cells);
    return span_is_made_of(line.text, "-*|.' \t") ||
           FAIL_AT(&parser->error, line.at,
                   "this is not a row of cells' candidates, such as 257 or .2..5.7..");
}

/* Inside a grid, a line as long as a row is one, and so is one word that is nearly so. */
static bool fits_block(const Block *block, Span text, uint32_t count)
{
    const uint32_t slip = !span_has(span_trim(text), ' ');
    return block->rows > 0 && block->doubt == ROW_CELLS && count + slip >= block->width &&
           count <= block->width + slip;
}

/* 9x9 and 2024-03-12 have no word, but would be rows that repeat a symbol or mix their blanks. */
static bool is_size_or_date(Span text)
{
    Span rows, columns = text;
    uint64_t height, width;
    if (span_cut(&columns, 'x', &rows) || span_cut(&columns, 'X', &rows))
        return span_to_number(span_trim(rows), &height) && height >= SUDOKU_MIN_SIDE &&
               height <= SUDOKU_MAX_SIDE && span_to_number(span_trim(columns), &width) &&
               height == width && text.start[0] != '0';
    return text.length == strlen("2024-03-12") && span_starts_with(text, "20") &&
           span_is_made_of(text, "0123456789-") && span_count(text, '-') == 2 &&
           text.start[4] == '-' && text.start[5] <= '1' && text.start[7] == '-';
}

static bool take_row_or_note(Parser *parser, Line line)
{
    Cells cells;
    if (parser->block.rows == 0 && is_size_or_date(span_trim(line.text)))
        return take_note(parser, line);
    cells_split(line.text, block_wanted_width(parser), &cells);
    const RowKind kind = kind_of(line.text, &cells);
    if (parser->in_table && span_separator(line.text))
        return kind == ROW_EMPTY || take_note(parser, line);
    if (!span_has_word(line.text) || topic_is_drawn(parser->title) ||
        fits_block(&parser->block, line.text, cells.count) || letters_are_cells(parser, &cells))
        return block_add_row(parser, kind, line, &cells);
    return take_note(parser, line);
}

/* ---- Any line ---- */

/* A line of dashes alone may be a row of blanks, which block.c decides. *-----------* has corners,
 * and is longer than the 9 cells that it frames. */
static bool is_border(Span text)
{
    if (!span_is_made_of(text, "+-=*|.:'_ \t"))
        return false;
    return span_has(text, '+') || span_has(text, '=') || span_has(text, ':') ||
           (text.length > 10 && text.length % 2 == 1 && strchr("*.'", text.start[0]) &&
            span_end(text)[-1] == text.start[0] && text.start[1] == '-' &&
            span_end(text)[-2] == '-');
}

static bool take_key(Parser *parser, Topic topic, Line key, Line value)
{
    const Shape before = parser->next;
    if (!block_close(parser) ||
        !notes_take_member(parser, topic, key, &(Value){.at = value.at, .text = value.text}))
        return false;
    const Shape *const next = &parser->next;
    if (next->side != before.side || next->rules != before.rules ||
        next->listed.count != before.listed.count ||
        (topic == TOPIC_RULES && next->named & LISTED_KINDS))
        parser->key_at = key.at;
    return true;
}

static bool is_listed(const Parser *parser, Span line)
{
    return listed_takes_line(&parser->next.listed, line, parser->expects_cages) ||
           (parser->holds && listed_takes_line(&parser->shape.listed, line, false));
}

static bool take_listed(Parser *parser, Line line)
{
    Shape *const shape = block_close(parser) ? puzzles_shape_for_listed(parser, line.at) : NULL;
    parser->title = TOPIC_UNKNOWN;
    parser->has_begun = true;
    return shape && listed_add_line(&shape->listed, HOUSE_CAGE, line, &parser->error);
}

static bool take_data(Parser *parser, Line line)
{
    Span value = span_trim(line.text), key = value;
    parser->may_have_header |= parser->block.rows == 1 && span_has(value, '|') &&
                               span_has(value, '-') && span_is_made_of(value, "|-: ");
    if (is_border(value)) {
        block_add_break(&parser->block, false);
        return true;
    }
    if (is_listed(parser, value))
        return take_listed(parser, line);
    const bool has_colon = span_cut(&value, ':', &key) && key.length < LONG_WORD;
    const bool has_rules = has_colon && topic_of_key(span_trim(key)) == TOPIC_RULES;
    const bool has_key =
        has_colon && span_trim(value).length > 0 && (has_rules || !span_has(span_trim(key), ' '));
    if (has_rules && !has_key)
        return FAIL_AT(
            &parser->error, line.at,
            "rules in words cannot be applied; to solve the grid without them, take them out");
    const Topic topic = has_key ? topic_of_key(span_trim(key)) : TOPIC_UNKNOWN;
    const Span puzzle = find_puzzle(parser, span_trim(line.text));
    const bool is_switch = has_key && span_is_one_of(span_trim(value), "true yes");
    const bool is_size = has_key && span_is_one_of(span_trim(key), SIZE_KEYS);
    if (topic_is_binding(topic) || is_switch ||
        ((topic == TOPIC_CREDIT || is_size) && puzzle.length == 0))
        return take_key(parser, topic, line_part(line, span_trim(key)),
                        line_part(line, span_trim(value)));
    if (puzzle.length > 0)
        return take_record(parser, line, puzzle);
    return (parser->has_pencil_marks ? take_candidates : take_row_or_note)(parser, line);
}

bool lines_take(Parser *parser, Line line)
{
    /* Most lines have only digits and dots, and are spared the other questions. */
    uint8_t is_other = line.text.length < 9 || parser->has_pencil_marks;
    for (size_t i = 0; i < line.text.length; i++)
        is_other |= ((uint8_t)(line.text.start[i] - '.') > '9' - '.') | (line.text.start[i] == '/');
    if (!is_other)
        return take_cells(parser, line.text.length < LONG_WORD ? ROW_CELLS : ROW_GRID, line);
    const Span data = span_without_comment(line.text), comment = span_after(line.text, data.length);
    if (!notes_take_comment(parser, line_part(line, comment)))
        return false;
    line.text = data;
    /* Tabs alone are a spreadsheet's empty row. */
    if (span_trim(data).length > 0 || (data.length > 2 && span_is_made_of(data, "\t")))
        return take_data(parser, line);
    if (comment.length == 0)
        block_add_break(&parser->block, true);
    return true;
}
