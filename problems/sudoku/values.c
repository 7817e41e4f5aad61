/* Finds the puzzles in a list or an object. A list of cells is a row and a text is lines, so their
 * grammar is that of any other. An object's members are told apart by their keys. */
#include "problems/sudoku/parser.h"

#include <string.h>

#include "problems/text/literal.h"

/* A cell or a row, rather than a word such as a tag. */
static bool is_part_of_grid(const Value *element)
{
    const Span text = element->text;
    return value_is_null(element) || !span_has_word(text) ||
           span_is_made_of(text, "0123456789ABCDEFGHIJKLMNOP") ||
           (!span_has(text, ' ') && span_count(text, '.') + span_count(text, '-') > 1);
}

/* Whether there is a grid in it, or what is left of one. */
static bool has_cells(const Value *value)
{
    const Span text = span_trim(value->text);
    uint32_t parts = 0;
    for (const Value *each = value->first; each && parts < SUDOKU_MIN_SIDE; each = each->next) {
        if (has_cells(each) || (each->key && each->kind == VALUE_LIST && each->first &&
                                topic_of_key(each->key->text) == TOPIC_CAGES))
            return true;
        parts += !each->key && !each->first && is_part_of_grid(each);
    }
    if (text.length == 16 || text.length == 25)
        return span_is_made_of(text, "012345-_") ||
               (!span_has(text, ' ') && span_count(text, '.') > 3);
    return parts == SUDOKU_MIN_SIDE ||
           (lines_is_grid(text) && !(span_has(text, ' ') && span_has_word(text)));
}

static bool take_lines(Parser *parser, const Value *value)
{
    Text text;
    bool read = true;
    text_open(&text, (Source){.value = value});
    text.tidies_all = true;
    for (Line line; read && text_next_line(&text, &line);)
        read = lines_take(parser, line);
    text_close(&text);
    return read && text_check_whole(&text, &parser->error);
}

static bool holds_puzzles(const Value *member, Topic topic, const Value *puzzle)
{
    return topic > TOPIC_RULES && (topic >= TOPIC_PUZZLE || !puzzle) && has_cells(member);
}

/* As in puzzle1 and puzzle2. */
static bool is_numbered(Span key)
{
    return key.length > 0 && is_digit(span_end(key)[-1]);
}

/* Beside a puzzle, a second grid may be anything: extra regions, sums, or odd and even cells. */
static bool take_puzzles(Parser *parser, const Value *map, const Value *puzzle)
{
    const uint64_t before = parser->puzzles;
    for (const Value *member = map->first; member; member = member->next) {
        const Span key = member->key->text;
        if (member != puzzle && !holds_puzzles(member, topic_of_key(key), puzzle))
            continue;
        if (puzzle && member != puzzle && !(is_numbered(key) && is_numbered(puzzle->key->text)))
            return FAIL_AT(&parser->error, member->key->at,
                           "'%.*s' is a second grid beside the puzzle, and may be a rule that is "
                           "not supported; a jigsaw's map goes under 'regions', and one of further "
                           "houses under 'houses'",
                           SHOWN(key));
        if (!values_take(parser, member) || !block_close(parser))
            return false;
    }
    if (parser->puzzles == before && parser->next.listed.kinds & HOUSE_BIT(HOUSE_CAGE))
        return puzzles_add_empty(parser, map->at);
    return parser->puzzles > before ||
           FAIL_AT(&parser->error, map->at,
                   "there is no grid in here: a list of rows, a list of all its cells, or a string "
                   "of them");
}

/* Those that hold no puzzle, as far as the topic `last`. */
static bool take_members(Parser *parser, const Value *map, const Value *puzzle, Topic last)
{
    for (const Value *member = map->first; member; member = member->next) {
        const Topic topic = topic_of_key(member->key->text);
        if (topic <= last && member != puzzle && !holds_puzzles(member, topic, puzzle) &&
            !notes_take_member(parser, topic, value_line(member->key), member))
            return false;
    }
    return true;
}

/* What the other members say holds for every grid in the object, wherever they stand. */
static bool take_object(Parser *parser, const Value *map)
{
    const Value *puzzle = map->first;
    while (puzzle && !(has_cells(puzzle) && topic_of_key(puzzle->key->text) == TOPIC_PUZZLE))
        puzzle = puzzle->next;
    if (!block_close(parser) || (puzzle && !puzzles_release(parser)))
        return false;
    /* A rule that we lack is a plainer cause than a key that is not known. */
    if (!take_members(parser, map, puzzle, TOPIC_UNSUPPORTED) ||
        !take_members(parser, map, puzzle, TOPIC_UNKNOWN))
        return false;
    const Shape outer = parser->given;
    parser->given = parser->next;
    const bool read = take_puzzles(parser, map, puzzle);
    parser->next = parser->given = outer;
    return read;
}

/* A row whose brackets hold its boxes, as [530, 070, 000] does. */
static bool cells_of_boxes(const Value *list, Cells *cells)
{
    Buffer row = {0};
    uint32_t boxes = 0;
    for (const Value *each = list->first; each && boxes < SUDOKU_MIN_SIDE; each = each->next) {
        boxes +=
            each->kind == VALUE_TEXT && each->text.length <= SUDOKU_MAX_SIDE ? 1 : SUDOKU_MIN_SIDE;
        buffer_printf(&row, "%.*s ", SHOWN(each->text));
    }
    cells_split(span_of(buffer_text(&row)), 0, cells);
    buffer_free(&row);
    return boxes < SUDOKU_MIN_SIDE && sudoku_usual_box(cells->count);
}

bool values_take(Parser *parser, const Value *value)
{
    Cells cells;
    if (value->kind != VALUE_LIST)
        return value->kind == VALUE_MAP ? take_object(parser, value) : take_lines(parser, value);
    const Value *const first = value->first;
    if (first && !first->next && first->kind == VALUE_TEXT) /* as in [5 3 0 0 7 0 0 0 0] */
        return take_lines(parser, first);
    if (cells_of_list(value, &cells) || cells_of_boxes(value, &cells))
        return block_add_row(parser, ROW_CELLS, value_line(value), &cells);
    bool read = block_close(parser);
    for (const Value *each = value->first; read && each; each = each->next)
        read = value_is_empty(each) ? FAIL_AT(&parser->error, each->at, "this element is empty")
                                    : values_take(parser, each);
    return read && block_close(parser);
}

/* The name that a list is assigned to is like its key. A map there belongs to the grid before. */
static bool take_literal(Parser *parser, const Literal *literal)
{
    const Value *const value = literal->value;
    const Topic topic = topic_of_key(value->key->text);
    for (const Value *comment = literal->comments; comment; comment = comment->next)
        if (!notes_take_comment(parser, value_line(comment)))
            return false;
    if (topic == TOPIC_REGIONS && parser->holds)
        return shape_read_map(&parser->shape, (Source){.value = value}, &parser->error) ||
               error_place(&parser->error, value->at);
    if (topic_is_listed(topic) || (value->kind == VALUE_LIST && listed_is_cage(value->first))) {
        Shape *const shape = puzzles_shape_for_listed(parser, value->at);
        return shape &&
               listed_read(&shape->listed, topic == TOPIC_HOUSES ? HOUSE_EXTRA : HOUSE_CAGE,
                           (Source){.value = value}, &parser->error);
    }
    if (topic_is_binding(topic) || (topic == TOPIC_SOLUTION && parser->puzzles > 0) ||
        (value->key->text.length > 0 && !has_cells(value)))
        return notes_take_member(parser, topic, value_line(value->key), value);
    parser->list_layout = literal->one_line ? IN_ONE_LINE : IN_LINES;
    const bool read = values_take(parser, value) && block_close(parser);
    parser->list_layout = AS_SEEN;
    return read;
}

bool values_take_literal(Parser *parser, Line first)
{
    Literal literal = {0};
    const bool read = block_close(parser) &&
                      literal_read(&literal, &parser->reader->text, first, &parser->error) &&
                      take_literal(parser, &literal);
    memory_release(&literal.store.memory);
    return read;
}
