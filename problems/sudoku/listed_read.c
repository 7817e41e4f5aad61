/* Houses and cages as lines of text, and as data. */
#include "problems/sudoku/listed.h"

#include <inttypes.h>

#include "problems/sudoku/parser.h"

#define BETWEEN_WORDS ",;:=+()"

/* ---- The sums of a map ---- */

/* The cage of a map that has this symbol and no sum yet, or NULL. */
static ListedHouse *labelled(const Listed *listed, Span label)
{
    uint64_t number = 0;
    const Mark mark = label.length == 1 ? (Mark)(uint8_t)label.start[0]
                      : label.length == 2 && span_to_number(label, &number)
                          ? (Mark)(MARK_NUMBER + number)
                          : MARK_STRAY;
    for (uint32_t i = 0; i < listed->count; i++)
        if (listed->store->at[i].label == mark)
            return &listed->store->at[i];
    return NULL;
}

static bool add_sums(const Listed *listed, Line line, Error *error)
{
    for (Span rest = line.text, label; (label = span_next_word(&rest, ",;:=")).length > 0;) {
        ListedHouse *const cage = labelled(listed, label);
        const Position at = line_position(line, label.start);
        if (!cage)
            return FAIL_AT(error, at, "no cage '%.*s' of the map is waiting for its sum",
                           SHOWN(label));
        if (!listed_set_sum(&cage->house, span_next_word(&rest, ",;:="), at, error))
            return false;
        cage->label = 0;
    }
    return true;
}

/* ---- Lines ---- */

static bool parse_cell(Span word, uint64_t *row, uint64_t *column)
{
    Span before;
    return word.length > 0 && to_lower(word.start[0]) == 'r' &&
           (span_cut(&word, 'c', &before) || span_cut(&word, 'C', &before)) &&
           span_to_number(span_after(before, 1), row) && span_to_number(word, column);
}

static bool is_cell(Span word)
{
    return parse_cell(word, &(uint64_t){0}, &(uint64_t){0});
}

static bool has_sums(const Listed *listed, Span line)
{
    const Span label = span_next_word(&line, ",;:=");
    line = span_trim(line);
    return line.length > 0 && strchr("=:", line.start[0]) && labelled(listed, label);
}

bool listed_takes_line(const Listed *listed, Span line, bool expected)
{
    Span rest = line, word = span_next_word(&rest, BETWEEN_WORDS);
    const bool is_named = span_is_one_of(word, "cage house");
    while ((is_named || expected) && word.length > 0 && !is_cell(word))
        word = span_next_word(&rest, BETWEEN_WORDS);
    return ((is_named || expected) && word.length > 0) || has_sums(listed, line);
}

/* Adds the cells that `rest`, a part of the line, starts with, and takes them from it. */
static bool take_cells(House *house, Line line, Span *rest, Error *error)
{
    for (Span after = *rest;; *rest = after) {
        const Span word = span_next_word(&after, house->size > 0 ? ",;+" : BETWEEN_WORDS);
        Span cell = word;
        uint64_t row, column;
        if (!parse_cell(cell = span_next_word(&cell, BETWEEN_WORDS), &row, &column) ||
            cell.start != word.start)
            return true;
        after = span_between(span_end(cell), span_end(*rest));
        if (!listed_add_cell(house, row, column, line_position(line, word.start), error))
            return false;
    }
}

/* Takes a number from `rest`, if that comes next, and any word that says what it is. */
static Span take_number(Span *rest)
{
    Span after = *rest, word = span_next_word(&after, BETWEEN_WORDS);
    while (span_is_one_of(word, "cells sum total"))
        word = span_next_word((*rest = after, &after), BETWEEN_WORDS);
    if (word.length == 0 || !is_digit(word.start[0]))
        return (Span){word.start, 0};
    *rest = after;
    return word;
}

/* The sum stands before the cells or after them. In `Cage 7: r1c1 r1c2 = 3`, the 7 only counts. */
bool listed_add_line(Listed *listed, HouseKind kind, Line line, Error *error)
{
    if (has_sums(listed, line.text))
        return add_sums(listed, line, error);
    Span rest = line.text, after = rest;
    const Span first = span_next_word(&after, BETWEEN_WORDS);
    const bool is_named = span_is_one_of(first, "cage house");
    ListedHouse house = {
        {.kind = is_named ? (to_lower(first.start[0]) == 'c' ? HOUSE_CAGE : HOUSE_EXTRA) : kind},
        .at = line.at};
    rest = is_named ? after : rest;
    const Span before = take_number(&rest), second = take_number(&rest);
    if (!take_cells(&house.house, line, &rest, error))
        return false;
    const Span last = take_number(&rest), stray = span_next_word(&rest, BETWEEN_WORDS);
    const int numbers = (before.length > 0) + (second.length > 0) + (last.length > 0);
    const Span sum = last.length > 0 ? last : second.length > 0 ? second : before;
    const bool is_cage = house.house.kind == HOUSE_CAGE;
    if (stray.length > 0 || numbers > is_cage + is_named ||
        (is_cage ? numbers == 0 : last.length > 0))
        return FAIL_AT(
            error, stray.length > 0 ? line_position(line, stray.start) : line.at,
            "write a cage as 'cage r1c1 r1c2 = 3', and one without a sum as 'house r1c1 r1c2'");
    return (!is_cage || listed_set_sum(&house.house, sum, line_position(line, sum.start), error)) &&
           listed_add(listed, house, error);
}

/* ---- Data ---- */

#define SUM_KEYS "sum target total value"

typedef struct Reading {
    Listed *listed;
    HouseKind kind;
    Cells map; /* its rows so far */
    uint32_t width;
    Position map_at;
    Error *error;
} Reading;

static bool add_row(Reading *reading, const Cells *row, Position at)
{
    Cells *const map = &reading->map;
    if (map->count == 0) {
        reading->width = row->count;
        reading->map_at = at;
    }
    if (row->count != reading->width || row->count < SUDOKU_MIN_SIDE ||
        row->count > SUDOKU_MAX_CELLS)
        return FAIL_AT(reading->error, at,
                       "this is neither cells such as r1c1 r1c2, nor a whole row of a map");
    memcpy(map->marks + map->count, row->marks, row->count * sizeof(Mark));
    map->count += row->count;
    if (row->count <= SUDOKU_MAX_SIDE && map->count < row->count * row->count)
        return true;
    const bool added =
        listed_add_map(reading->listed, reading->kind, map, reading->map_at, reading->error);
    map->count = 0;
    return added;
}

/* One row of 16 or 25 is a whole small map. */
static bool end_map(Reading *reading)
{
    const uint32_t count = reading->map.count;
    if (count == 0)
        return true;
    const bool added = count == reading->width && sudoku_side_of_cells(count)
                           ? listed_add_map(reading->listed, reading->kind, &reading->map,
                                            reading->map_at, reading->error)
                           : FAIL_AT(reading->error, reading->map_at,
                                     "this map ends after %" PRIu32 " of its %" PRIu32 " rows",
                                     count / reading->width, reading->width);
    reading->map.count = 0;
    return added;
}

static bool read_line(Reading *reading, Line line)
{
    const Span text = span_trim(line.text);
    Cells row;
    if (span_is_made_of(text, "+-=| ") && span_has(text, '+'))
        return true;
    if (!notes_check_listed(line, reading->kind, reading->error))
        return false;
    if (text.length == 0 || (span_starts_with(text, "# ") && span_has_word(text)))
        return end_map(reading);
    if (span_has(text, '=') || span_has(text, ':') ||
        listed_takes_line(reading->listed, text, true))
        return end_map(reading) &&
               listed_add_line(reading->listed, reading->kind,
                               line_part(line, span_without_comment(text)), reading->error);
    cells_split(text, reading->map.count > 0 ? reading->width : 0, &row);
    return add_row(reading, &row, line.at);
}

static bool read_lines(Reading *reading, Source source)
{
    Text text;
    bool read = true;
    text_open(&text, source);
    text.tidies_all = true;
    for (Line line; read && text_next_line(&text, &line);)
        read = read_line(reading, line);
    text_close(&text);
    return read && text_check_whole(&text, reading->error);
}

static const Value *member_among(const Value *map, const char *keys)
{
    const Value *member = map->kind == VALUE_MAP ? map->first : NULL;
    while (member && !span_is_one_of(member->key->text, keys))
        member = member->next;
    return member;
}

static bool is_number(const Value *value)
{
    const Span digits = span_after(value->text, span_starts_with(value->text, "-"));
    return value->kind == VALUE_TEXT && digits.length > 0 && is_digit(digits.start[0]) &&
           span_is_made_of(digits, "0123456789.");
}

/* As [0, 1] or {row: 0, column: 1}; if so, `row` and `column` are its two numbers. */
static bool is_pair(const Value *value, const Value **row, const Value **column)
{
    const Value *const first = value->kind == VALUE_TEXT ? NULL : value->first;
    if (!first || !first->next || first->next->next)
        return false;
    *row = value->kind == VALUE_MAP ? member_among(value, "r row") : first;
    *column = value->kind == VALUE_MAP ? member_among(value, "c col column") : first->next;
    return *row && *column && is_number(*row) && is_number(*column);
}

static bool is_one_cell(const Value *value)
{
    return is_pair(value, &(const Value *){0}, &(const Value *){0}) ||
           is_cell(span_trim(value->text));
}

static bool read_cells(House *house, const Value *value, Error *error)
{
    const Value *row, *column;
    if (is_pair(value, &row, &column)) {
        uint64_t down = SUDOKU_MAX_SIDE, across = SUDOKU_MAX_SIDE;
        if (!span_to_number(row->text, &down) || !span_to_number(column->text, &across))
            down = SUDOKU_MAX_SIDE;
        return listed_add_cell(house, down + 1, across + 1, value->at, error);
    }
    for (const Value *each = value->first; each && value->kind == VALUE_LIST; each = each->next)
        if (!read_cells(house, each, error))
            return false;
    Span rest = value->text;
    return take_cells(house, value_line(value), &rest, error) &&
           ((value->kind != VALUE_MAP && span_next_word(&rest, ",;()").length == 0) ||
            FAIL_AT(error, value->at, HOW_CELLS_GO));
}

static bool check_not_one_pair(const Value *cells, Error *error)
{
    return cells->kind != VALUE_LIST || !is_one_cell(cells) ||
           FAIL_AT(error, cells->at,
                   "these two numbers may be one cell or two; write one cell as [[row, column]], "
                   "or as r1c2");
}

bool listed_is_cage(const Value *value)
{
    return value && member_among(value, "cells") && member_among(value, SUM_KEYS);
}

/* Any other key may be a rule, as an operator is; and where there is no sum, a label may be it. */
static bool check_member(const Reading *reading, const Value *member, bool has_sum)
{
    const Span key = member->key->text;
    const Span text = member->text;
    if (span_is_one_of(key, "label name") && reading->kind == HOUSE_CAGE && text.length > 0 &&
        is_digit(text.start[0]) && span_is_made_of(text, "0123456789+-*/xX ") &&
        !(has_sum && span_is_made_of(text, "0123456789+")))
        return FAIL_AT(
            reading->error, member->at,
            "this may be the cage's clue; if it is a sum, call it 'sum', and if not, take it out");
    if (span_is_one_of(key, "color colour id label name"))
        return notes_check_listed(value_line(member), reading->kind, reading->error);
    return (span_is_one_of(key, "type") &&
            span_is_one_of(member->text, "cage killer killercage killer-cage killer_cage")) ||
           FAIL_AT(reading->error, member->key->at,
                   "a cage has the keys 'sum' and 'cells', once each, and not '%.*s'", SHOWN(key));
}

static bool read_object(Reading *reading, const Value *map)
{
    const Value *const cells = member_among(map, "cells"), *const sum = member_among(map, SUM_KEYS);
    ListedHouse house = {{.kind = HOUSE_EXTRA}, .at = map->at};
    for (const Value *member = map->first; member; member = member->next)
        if (member == cells ? !check_not_one_pair(cells, reading->error)
                            : member != sum && !check_member(reading, member, sum))
            return false;
    return (!sum || value_is_empty(sum) ||
            listed_set_sum(&house.house, sum->text, sum->at, reading->error)) &&
           (!cells || read_cells(&house.house, cells, reading->error)) &&
           listed_add(reading->listed, house, reading->error);
}

/* Its elements are cells, but for a sum that may be the first or the last. */
static bool read_tuple(Reading *reading, const Value *list)
{
    ListedHouse house = {{.kind = HOUSE_EXTRA}, .at = list->at};
    const Value *const first = list->first, *const second = first->next;
    if (second && !second->next && is_number(first) != is_number(second) &&
        !check_not_one_pair(is_number(first) ? second : first, reading->error))
        return false;
    for (const Value *each = list->first; each; each = each->next) {
        const bool is_sum = is_number(each) && house.house.kind != HOUSE_CAGE &&
                            (each == list->first || !each->next);
        if (is_sum ? !listed_set_sum(&house.house, each->text, each->at, reading->error)
                   : !read_cells(&house.house, each, reading->error))
            return false;
    }
    return (house.house.kind == HOUSE_CAGE || reading->kind == HOUSE_EXTRA ||
            FAIL_AT(reading->error, list->at,
                    "this cage has no sum; write it as {sum: 3, cells: r1c1 r1c2}")) &&
           listed_add(reading->listed, house, reading->error);
}

static bool read_value(Reading *reading, const Value *value)
{
    const Value *const first = value->first;
    Cells row;
    if (value->kind == VALUE_TEXT)
        return read_lines(reading, (Source){.value = value});
    if (value->kind == VALUE_MAP)
        return end_map(reading) && read_object(reading, value);
    const bool has_sum = first && first->next && is_number(first) != is_number(first->next);
    if (cells_of_list(value, &row) && row.count >= SUDOKU_MIN_SIDE)
        return add_row(reading, &row, value->at);
    if (first &&
        (is_one_cell(first) || (has_sum && (first->next->kind != VALUE_TEXT || !first->next->next ||
                                            is_one_cell(first->next)))))
        return end_map(reading) && read_tuple(reading, value);
    for (const Value *each = first; each; each = each->next)
        if (!read_value(reading, each))
            return false;
    return true;
}

bool listed_read(Listed *listed, HouseKind kind, Source source, Error *error)
{
    Reading reading = {listed, kind, .error = error};
    return (source.value ? read_value(&reading, source.value) : read_lines(&reading, source)) &&
           end_map(&reading);
}
