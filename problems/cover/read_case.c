/* Reads a case's `items`, `secondary` and `options`. */
#include "problems/cover/parser.h"

typedef bool WordParser(Parser *parser, Span word);

static bool parse_item_word(Parser *parser, Span word)
{
    return cover_parse_item(parser, word, !parser->secondary);
}

/* A text is words with spaces between, and a list has one word in each element. */
static bool parse_words(Parser *parser, const Value *value, bool is_element, WordParser *parse)
{
    Span rest = span_trim(value->text);
    if (value->kind == VALUE_MAP || (is_element && value->kind == VALUE_LIST))
        return FAIL_AT(parser->error, value->at,
                       "this is not an item; write a name, such as a, \"x:red\" or \"2|a\"");
    if (value->kind == VALUE_TEXT && (value_is_null(value) || (is_element && rest.length == 0)))
        return FAIL_AT(parser->error, value->at,
                       "this is no value; if it is an item's name, put it in quotes");
    for (const Value *part = value->first; part; part = part->next)
        if (!parse_words(parser, part, is_element || value->kind == VALUE_LIST, parse))
            return false;
    parser->line = value_line(value);
    for (Span word; !value->first && (word = span_next_word(&rest, "")).length > 0;) {
        if (is_element && rest.length > 0)
            return FAIL_AT(parser->error, value->at,
                           "'%.*s' has a space, which no name has; put commas between items",
                           SHOWN(value->text));
        if (!parse(parser, word))
            return error_place(parser->error, line_position(parser->line, word.start));
    }
    return true;
}

bool cover_read_options(Reader *reader, const Value *map, Memory *memory, void *instance,
                        Error *error)
{
    Parser parser = {reader, .matrix = instance, .error = error};
    *parser.matrix = matrix_new(memory);
    const Value *const items = value_require(map, "items", error);
    const Value *const options = items ? value_require(map, "options", error) : NULL;
    const Value *const secondary = value_member(map, "secondary");
    if (!options || !parse_words(&parser, items, false, parse_item_word))
        return false;
    if (parser.matrix->item_count == 0)
        return FAIL_AT(error, items->at, "there is no primary item");
    parser.secondary = true;
    if (secondary && !parse_words(&parser, secondary, false, parse_item_word))
        return false;
    if (!ALLOCATE(&reader->memory, parser.usage, parser.matrix->item_count))
        return FAIL_MEMORY(error);
    if (options->kind != VALUE_LIST)
        return FAIL_AT(error, options->at, "'options' takes a list, such as [[a], [a, b]]");
    for (const Value *each = options->first; each; each = each->next) {
        cover_start_option(&parser, each->at);
        if (!parse_words(&parser, each, false, cover_parse_option_word) ||
            !cover_end_option(&parser, parser.line.text))
            return false;
    }
    cover_warn_of_dropped(&parser);
    return true;
}
