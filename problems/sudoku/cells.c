#include "problems/sudoku/cells.h"

#include <string.h>

#define DECORATION "|[]{}\"'"

uint32_t sudoku_usual_box(uint32_t side)
{
    static const uint8_t rows[SUDOKU_MAX_SIDE + 1] = {
        [4] = 2, [6] = 2, [8] = 2, [9] = 3, [10] = 2, [12] = 3, [16] = 4, [25] = 5};
    return side <= SUDOKU_MAX_SIDE ? rows[side] : 0;
}

bool sudoku_has_square_boxes(uint32_t side)
{
    return side > 0 && sudoku_usual_box(side) * sudoku_usual_box(side) == side;
}

uint32_t sudoku_side_of_cells(uint32_t count)
{
    uint32_t side = SUDOKU_MIN_SIDE;
    while (side < SUDOKU_MAX_SIDE && side * side < count)
        side++;
    return side * side == count ? side : 0;
}

/* ---- One cell ---- */

static Mark mark_of(Span word)
{
    uint64_t number;
    if (word.length == 1 && (uint8_t)word.start[0] < MARK_STRAY)
        return (Mark)word.start[0];
    if (word.length == 0 || span_is_one_of(word, "-1 00 .. __ -- ?? none null nil undefined"))
        return '.';
    return (Mark)(word.length == 2 && span_to_number(word, &number) ? MARK_NUMBER + number
                                                                    : MARK_STRAY);
}

/* Where a cell has a field to itself, 5.0 and 5. are five, as NumPy and spreadsheets write it. */
static Mark mark_of_field(Span field)
{
    Span whole, fraction = field;
    const bool has_point = field.length > 1 && field.start[0] != '.' &&
                           span_cut(&fraction, '.', &whole) &&
                           (fraction.length == 0 || span_is(fraction, "0"));
    return mark_of(has_point ? whole : field);
}

bool mark_is_odd(Mark mark)
{
    return mark == MARK_STRAY || (mark < MARK_STRAY && !is_digit(mark) && !is_letter((char)mark) &&
                                  !strchr(BLANK_MARKS, mark));
}

static bool add(Cells *cells, Mark mark, ptrdiff_t offset)
{
    if (cells->count < SUDOKU_MAX_CELLS) {
        cells->marks[cells->count] = mark;
        cells->offsets[cells->count] = (uint32_t)offset;
    }
    cells->count++;
    return mark != MARK_STRAY;
}

static void restart(Cells *cells, bool apart)
{
    cells->count = 0;
    cells->apart = apart;
}

/* Without the brackets, bars or quotes around it. */
static Span undecorated(Span field)
{
    Span rest = field;
    const Span word = span_next_word(&rest, DECORATION);
    return span_next_word(&rest, DECORATION).length == 0 ? word : field;
}

/* ---- The ways to divide a line ---- */

static bool is_whole(uint32_t count, uint32_t width)
{
    if (width > 0)
        return count == width || count == width * width;
    return sudoku_usual_box(count) || sudoku_usual_box(sudoku_side_of_cells(count));
}

/* 53..7...., with nothing else. Collections have millions of these, and the loops vectorise. */
static bool split_bare(Span line, Cells *cells)
{
    const uint8_t *const restrict bytes = (const uint8_t *)line.start;
    uint8_t others = line.length > SUDOKU_MAX_CELLS;
    for (size_t i = 0; i < line.length; i++)
        others |= ((uint8_t)(bytes[i] - '-') > '9' - '-') & ((uint8_t)(bytes[i] - 'A') > 'Z' - 'A');
    if (others)
        return false;
    cells->count = (uint32_t)line.length;
    cells->apart = false;
    for (size_t i = 0; i < line.length; i++)
        cells->marks[i] = bytes[i];
    for (uint32_t i = 0; i < (uint32_t)line.length; i++)
        cells->offsets[i] = i;
    return true;
}

/* 53. .7. ... */
static void split_characters(Span line, Cells *cells)
{
    restart(cells, false);
    for (Span rest = line, word; (word = span_next_word(&rest, DECORATION)).length > 0;)
        for (size_t i = 0; i < word.length; i++)
            if (i == 0 || starts_character(word.start[i]))
                add(cells, mark_of((Span){word.start + i, 1}), word.start + i - line.start);
}

/* 5,3,,,7,,,, where a last separator opens a cell only if the row needs one. */
static bool split_fields(Span line, char separator, uint32_t width, Cells *cells)
{
    bool all_cells = true;
    uint32_t filled = 0;
    restart(cells, true);
    for (Span rest = line, field; span_next_field(&rest, separator, &field);) {
        field = undecorated(field);
        all_cells &= add(cells, mark_of_field(field), field.start - line.start);
        filled = field.length > 0 ? cells->count : filled;
    }
    const uint32_t count = cells->count;
    if (width > 0 && filled <= width && count > width && count != width * width)
        cells->count = width;
    else if (filled < count && is_whole(count - 1, width) && !sudoku_has_square_boxes(count))
        cells->count--;
    return all_cells && is_whole(cells->count, width);
}

/* 5 3 0 | 0 12 -1. Fewer than four words, or half as many as are wanted, are boxes. */
static bool split_words(Span line, uint32_t width, Cells *cells)
{
    restart(cells, true);
    for (Span rest = line, word; (word = span_next_word(&rest, DECORATION)).length > 0;)
        if (!add(cells, mark_of(word), word.start - line.start))
            return false;
    return cells->count >= SUDOKU_MIN_SIDE && 2 * cells->count != width;
}

/* Between bars a space is a blank, so cells are found by position: |53 | 7 |   | */
static bool split_between_bars(Span line, uint32_t width, Cells *cells)
{
    Span rest = span_trim(line), segment;
    if (rest.length < 2 || rest.start[0] != '|' || span_end(rest)[-1] != '|')
        return false;
    rest = span_after(rest, 1);
    size_t segments = 0, length = 0;
    for (Span counted = rest; span_cut(&counted, '|', &segment); segments++) {
        if (segments > 0 && segment.length != length)
            return false;
        length = segment.length;
    }
    const size_t side = width ? width : segments * segments; /* unless told, boxes are square */
    const bool bar_per_cell =
        segments > 5 || (segments > 1 && segments == side) || (segments == 4 && length < 4);
    const size_t per_segment = bar_per_cell ? 1 : segments > 1 ? side / segments : length;
    if (!span_has(rest, ' ') || per_segment == 0 || length < per_segment)
        return false;
    const size_t cell_length = bar_per_cell ? length : (length + 1) / per_segment;
    restart(cells, cell_length > 1);
    while (span_cut(&rest, '|', &segment)) {
        for (size_t i = 0; i < per_segment; i++) {
            const Span from = span_after(segment, i * cell_length);
            const Span cell =
                span_trim(i + 1 < per_segment ? (Span){from.start, cell_length} : from);
            if (!add(cells, mark_of(cell), cell.start - line.start))
                return false;
        }
    }
    return is_whole(cells->count, width);
}

/* Whether a first tab only indents the row, and is no blank cell. */
static bool split_indented(Span line, uint32_t width, Cells *cells)
{
    return line.start[0] == '\t' && !span_find(line, span_of("\t\t")) &&
           split_words(line, width, cells) && cells->count == (width ? width : 9);
}

/* Commas and semicolons always divide cells. Tabs may also stand between boxes. */
void cells_split(Span line, uint32_t width, Cells *cells)
{
    if (split_bare(line, cells))
        return;
    const char separator = span_separator(line);
    if (separator == ',' || separator == ';')
        split_fields(line, separator, width, cells);
    else if (!(separator && (split_indented(line, width, cells) ||
                             split_fields(line, separator, width, cells))) &&
             !split_between_bars(line, width, cells) && !split_words(line, width, cells))
        split_characters(line, cells);
}

/* ---- Pencil marks ---- */

enum { DIGITS = 9 };

static bool is_places(Span word)
{
    for (size_t i = 0; i < word.length; i++)
        if (word.start[i] != (char)('1' + i % DIGITS) && !strchr(".0-_", word.start[i]))
            return false;
    return word.length % DIGITS == 0;
}

/* A word's digits rise, which tells it from a row of a plain grid. */
bool cells_split_candidates(Span line, Cells *cells)
{
    restart(cells, false);
    for (Span rest = line, word; (word = span_next_word(&rest, "|:,;\"<>*")).length > 0;) {
        const bool has_places = is_places(word);
        uint32_t candidates = 0;
        for (size_t i = 0; i < word.length; i++) {
            const char digit = word.start[i];
            const uint32_t bit = digit >= '1' && digit <= '9' ? 1U << (digit - '1') : 0;
            if (!has_places && bit <= candidates)
                return false;
            candidates |= bit;
            if (i + 1 < word.length && (i + 1) % DIGITS != 0)
                continue;
            add(cells, (Mark)(MARK_CANDIDATES + candidates), word.start - line.start);
            candidates = has_places ? 0 : candidates;
        }
    }
    return cells->count > 0;
}

/* ---- Lists, and whole grids ---- */

bool cells_of_list(const Value *list, Cells *cells)
{
    uint32_t good = 0;
    restart(cells, true);
    for (const Value *each = list->first; each && list->kind == VALUE_LIST; each = each->next) {
        const Span text = value_is_null(each) ? span_of("") : span_trim(each->text);
        const Mark mark = each->kind == VALUE_TEXT ? mark_of_field(text) : MARK_STRAY;
        const bool in_line = each->at.line == list->at.line && each->at.column > list->at.column;
        good += add(cells, mark, in_line ? (ptrdiff_t)(each->at.column - list->at.column) : 0);
    }
    return 2 * good > cells->count;
}

uint32_t cells_count(const Cells *cells, const char *characters)
{
    const size_t kept = cells->count < SUDOKU_MAX_CELLS ? cells->count : SUDOKU_MAX_CELLS;
    uint16_t count = 0;
    for (; *characters; characters++)
        for (size_t i = 0; i < kept; i++)
            count = (uint16_t)(count + (cells->marks[i] == (Mark)*characters));
    return count;
}

bool cells_are_map(const Mark *marks, uint32_t side)
{
    uint64_t in_column[SUDOKU_MAX_SIDE] = {0}; /* a bit for each mark, near enough */
    uint32_t symbols = 0, repeats = 0;
    for (uint32_t row = 0; row < side; row++) {
        uint64_t in_row = 0;
        for (uint32_t column = 0; column < side; column++) {
            const Mark mark = *marks++;
            if (mark <= '0' || mark == '_' || mark == '?' || (mark | ' ') == 'x')
                continue;
            const uint64_t bit = UINT64_C(1) << mark % 64;
            symbols++;
            repeats += (uint32_t)(((in_row & bit) != 0) + ((in_column[column] & bit) != 0));
            in_row |= bit;
            in_column[column] |= bit;
        }
    }
    return repeats + 1 >= side && 2 * repeats >= symbols;
}
