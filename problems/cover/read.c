/* Reads Knuth's format and its dialects, line by line. */
#include "problems/cover/parser.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Gives the error, whose message is set, the place of a word. */
static bool blame(const Parser *parser, Span word)
{
    const Names *const names = &parser->matrix->item_names;
    if (parser->usage && (word.start[0] == '#' || names_at(names, 0)[0] == '#'))
        error_add(parser->error, " (a comment is a line that starts with '|', not with '#')");
    else if (parser->usage && span_end(span_of(names_at(names, 0)))[-1] == ',')
        error_add(parser->error, " (spaces divide names, and a comma is part of one)");
    return error_place(parser->error, line_position(parser->line, word.start));
}

static bool out_of_room(const Parser *parser, Span word)
{
    const Matrix *const matrix = parser->matrix;
    if (matrix->item_count < MATRIX_MAX_ITEMS &&
        matrix->entry_count + parser->option.length <= MATRIX_MAX_ENTRIES)
        return FAIL_MEMORY(parser->error);
    return FAIL_AT(parser->error, line_position(parser->line, word.start),
                   "past the limit of %d items or %d entries", MATRIX_MAX_ITEMS,
                   MATRIX_MAX_ENTRIES);
}

static bool names_item(const Parser *parser, Span name)
{
    return names_find(&parser->matrix->item_names, name.start, name.length) != NO_NAME;
}

/* The next word of a line, which is empty at a comment or a backslash that ends the line. In
 * Knuth's own format those may be items' names, and then they are. */
static Span next_word(Parser *parser, Span *rest)
{
    const Span word = span_next_word(rest, "");
    if (word.length == 0 || (word.start[0] != '/' && word.start[0] != '\\'))
        return word;
    const Span after = span_trim(*rest);
    const bool continues =
        span_is(word, "\\") && (after.length == 0 || span_starts_with(after, "//"));
    Span name = word;
    span_cut(&(Span){word.start, word.length}, ':', &name);
    const bool is_item = !parser->usage || names_item(parser, name);
    if (!(continues || span_starts_with(word, "//")) || (is_item && !parser->layout->slashed))
        return word;
    parser->continued = continues;
    return (Span){word.start, 0};
}

/* ---- The line of items ---- */

static bool parse_bounds(Span bounds, bool primary, Item *item, Error *error)
{
    const Span whole = bounds;
    Span low = bounds;
    const bool is_range = span_cut(&bounds, ':', &low);
    if ((!span_to_number(low, &item->low) && !(is_range && low.length == 0)) ||
        !span_to_number(bounds, &item->high) || item->high == 0 || item->low > item->high ||
        item->high > MATRIX_MAX_NEED)
        return FAIL(error,
                    "'%.*s|' is no multiplicity; write 2|a or 1:3|a, with an upper bound from 1 "
                    "to 10^15",
                    SHOWN(whole));
    if (is_range && !primary)
        return FAIL(error, "a secondary item takes a capacity such as 9|x, not a range");
    return true;
}

/* a[2:3]. Without the colon, the brackets are part of a name. */
static bool cut_brackets(Span *name, Span *bounds)
{
    const char *open = span_end(*name) - 1;
    while (open > name->start && *open != '[')
        open--;
    if (*open != '[' || span_end(*name)[-1] != ']')
        return false;
    *bounds = (Span){open + 1, (size_t)(name->start + name->length - open) - 2};
    if (!span_has(*bounds, ':'))
        return false;
    name->length = (size_t)(open - name->start);
    return true;
}

bool cover_parse_item(Parser *parser, Span word, bool primary)
{
    Matrix *const matrix = parser->matrix;
    Error *const error = parser->error;
    Item item = {1, 1};
    Span name = word;
    Span bounds;
    if ((span_cut(&name, '|', &bounds) || cut_brackets(&name, &bounds)) &&
        !parse_bounds(bounds, primary, &item, error))
        return false;
    if (name.length == 0 || span_has(name, '|') || span_has(name, ':'))
        return FAIL(error, "'%.*s' is no item: a name is not empty, and has no ':' or '|'",
                    SHOWN(word));
    const uint32_t number = names_add(&matrix->item_names, matrix->memory, name.start, name.length);
    if (number < matrix->item_count)
        return FAIL(error, "the item '%.*s' is named twice", SHOWN(name));
    return (number != NO_NAME && (primary ? matrix_add_primary(matrix, item.low, item.high)
                                          : matrix_add_secondary(matrix, item.high))) ||
           out_of_room(parser, word);
}

/* A bar that follows no multiplicity starts the secondary items. Knuth's programs need a space
 * before it; those that read the counted form do not. */
static const char *dividing_bar(const Parser *parser, Span word)
{
    Span before;
    if (!span_cut(&word, '|', &before))
        return NULL;
    const bool divides =
        before.length == 0 || (parser->layout->counted && !span_is_made_of(before, "0123456789:"));
    return divides ? word.start - 1 : NULL;
}

static bool parse_items(Parser *parser)
{
    for (Span rest = parser->line.text, word; (word = next_word(parser, &rest)).length > 0;) {
        if (parser->matrix->item_count == 0)
            parser->reader->start = parser->line.at;
        const char *const bar = dividing_bar(parser, word);
        if (bar && parser->secondary) {
            error_set(parser->error, NOWHERE, "a second '|'; one comes before the secondary items");
            return blame(parser, word);
        }
        if (bar) {
            const Span before = {word.start, (size_t)(bar - word.start)};
            if (before.length > 0 && !cover_parse_item(parser, before, true))
                return blame(parser, word);
            parser->secondary = true;
            word = span_after(word, before.length + 1);
        }
        if (word.length > 0 && !cover_parse_item(parser, word, !parser->secondary))
            return blame(parser, word);
    }
    return parser->continued || parser->matrix->primary_count == 0 ||
           ALLOCATE(&parser->reader->memory, parser->usage, parser->matrix->item_count) ||
           FAIL_MEMORY(parser->error);
}

/* ---- Options ---- */

static bool check_usage(Parser *parser, Entry entry, bool coloured)
{
    const Matrix *const matrix = parser->matrix;
    const Item item = matrix->items[entry.item];
    const bool primary = entry.item < matrix->primary_count;
    Usage *const usage = &parser->usage[entry.item];
    const char *fault = NULL;
    usage->coloured |= coloured;
    usage->weighted |= entry.weight != 1;
    if (usage->last_option == parser->options)
        fault = "stands twice in this option";
    else if (coloured && primary)
        fault = "is primary, and only secondary items take colours";
    else if (usage->coloured && (usage->weighted || item.high != 1))
        fault = "has a weight or a capacity, and so takes no colour";
    else if (usage->weighted && primary && item.low != item.high)
        fault = "has a range, and so takes no weight";
    usage->last_option = parser->options;
    return !fault || FAIL(parser->error, "the item '%.40s' %s",
                          names_at(&matrix->item_names, entry.item), fault);
}

static bool parse_entry(Parser *parser, Span word)
{
    Matrix *const matrix = parser->matrix;
    OptionLine *const option = &parser->option;
    Entry entry;
    Span colour;
    if (!cover_parse_entry(matrix, word, &entry, &colour, parser->error) ||
        !check_usage(parser, entry, colour.length > 0))
        return false;
    if (colour.length > 0) {
        const uint32_t number =
            names_add(&matrix->colour_names, matrix->memory, colour.start, colour.length);
        if (number == NO_NAME)
            return FAIL_MEMORY(parser->error);
        entry.colour = number + 1;
    }
    if (!RESERVE(&parser->reader->memory, option->entries, option->capacity, option->length + 1))
        return FAIL_MEMORY(parser->error);
    option->entries[option->length++] = entry;
    return true;
}

/* Adds to `greatest` the most that an option can cost a solution. False if that passes
 * MATRIX_MAX_TOTAL_COST. */
static bool add_cost(const Matrix *matrix, uint32_t option, uint64_t *greatest, Error *error)
{
    const Option *const added = &matrix->options[option];
    const Entry *const entries = option_entries(matrix, option);
    uint64_t uses = added->repeatable ? MATRIX_MAX_NEED : 1;
    for (uint32_t i = 0; added->repeatable && i < added->length; i++) {
        const uint64_t fits = matrix->items[entries[i].item].high / entries[i].weight;
        if (entries[i].colour == NO_COLOUR && fits < uses)
            uses = fits;
    }
    if (uses > 0 && added->cost > (MATRIX_MAX_TOTAL_COST - 1 - *greatest) / uses)
        return FAIL(error, "the costs add up to 2^62 or more; scale them down");
    *greatest += added->cost * uses;
    return true;
}

static bool has_primary_item(const Matrix *matrix, const OptionLine *option)
{
    for (size_t i = 0; i < option->length; i++)
        if (option->entries[i].item < matrix->primary_count)
            return true;
    return false;
}

void cover_start_option(Parser *parser, Position at)
{
    OptionLine *const option = &parser->option;
    *option = (OptionLine){.entries = option->entries, .capacity = option->capacity};
    parser->options++;
    parser->option_at = at;
}

bool cover_parse_option_word(Parser *parser, Span word)
{
    return word.start[0] == '|' ? cover_parse_mark(word, &parser->option, parser->error)
                                : parse_entry(parser, word);
}

/* An option keeps its number in the input, though some before it were dropped. */
static bool number_last_option(Parser *parser)
{
    Matrix *const matrix = parser->matrix;
    if (!RESERVE(matrix->memory, matrix->row_numbers, parser->number_capacity,
                 matrix->option_count))
        return false;
    for (; parser->numbered < matrix->option_count; parser->numbered++)
        matrix->row_numbers[parser->numbered] = (uint32_t)parser->numbered + 1;
    matrix->row_numbers[matrix->option_count - 1] += (uint32_t)parser->dropped;
    return true;
}

/* `text` is in the line at hand, and takes the blame. */
bool cover_end_option(Parser *parser, Span text)
{
    Matrix *const matrix = parser->matrix;
    const OptionLine *const option = &parser->option;
    if (option->has_cost)
        matrix->features |= FEATURE_COSTS;
    if (!has_primary_item(matrix, option)) {
        if (parser->dropped++ == 0)
            parser->first_dropped = parser->option_at;
        return true;
    }
    if (!matrix_add_option(matrix, option->entries, (uint32_t)option->length, option->cost,
                           option->repeatable) ||
        (parser->dropped > 0 && !number_last_option(parser)))
        return out_of_room(parser, text);
    return add_cost(matrix, matrix->option_count - 1, &parser->greatest_cost, parser->error) ||
           blame(parser, text);
}

static bool parse_option(Parser *parser, bool goes_on)
{
    const Span text = span_trim(parser->line.text);
    if (!goes_on)
        cover_start_option(parser, line_position(parser->line, text.start));
    for (Span rest = text, word; (word = next_word(parser, &rest)).length > 0;)
        if (!cover_parse_option_word(parser, word))
            return blame(parser, word);
    return parser->continued || parser->option.length == 0 || cover_end_option(parser, text);
}

void cover_warn_of_dropped(const Parser *parser)
{
    if (parser->dropped > 0)
        read_warn(&parser->reader->options, parser->first_dropped,
                  "an option with no primary item is dropped (%" PRIu64 " in all)",
                  parser->dropped);
}

/* ---- Comments and fences ---- */

/* As `|3 a b`, which other programs read as an option that costs 3. */
static bool looks_like_option(const Parser *parser, Span comment)
{
    uint64_t cost;
    Entry entry;
    Span colour, word;
    Error ignored;
    if (comment.length == 0 || !is_digit(comment.start[0]) ||
        !span_to_number(span_next_word(&comment, ""), &cost) || span_trim(comment).length == 0)
        return false;
    do
        word = span_next_word(&comment, "");
    while (word.length > 0 && cover_parse_entry(parser->matrix, word, &entry, &colour, &ignored));
    return word.length == 0;
}

/* A hint that this version does not know changes no answer, so it is passed over. */
static void parse_hints(Parser *parser, Span comment)
{
    if (!span_is(span_next_word(&comment, ""), HINTS_COMMENT))
        return;
    for (Span word; (word = span_next_word(&comment, "")).length > 0;)
        for (Hint hint = 0; hint < HINT_COUNT; hint++)
            if (span_is(word, hint_name(hint)))
                parser->matrix->hints |= HINT_BIT(hint);
}

static void note_language(Parser *parser, Span wrapping)
{
    if (!span_is(span_next_word(&wrapping, ""), "```") || wrapping.length == 0)
        return;
    (void)snprintf(parser->language, sizeof parser->language, "%.*s", SHOWN(span_trim(wrapping)));
    parser->fence_at = parser->line.at;
}

/* A fence and its language are also two items, if the next line could be an option of them. */
static bool check_fence_is_meant(const Parser *parser, Span line)
{
    const Span first = span_next_word(&line, "");
    return parser->language[0] == '\0' ||
           !(span_is(first, parser->language) || span_is(first, "```")) ||
           FAIL_AT(parser->error, parser->fence_at,
                   "'``` %s' may be a Markdown fence or two items; take out the space of a fence, "
                   "or end a line of items with ' |'",
                   parser->language);
}

static bool parse_line(Parser *parser)
{
    const Span text = span_trim(parser->line.text);
    const bool goes_on = parser->continued;
    const bool is_wrapping =
        line_is_wrapping(parser->line.text) &&
        !names_item(parser, span_next_word(&(Span){text.start, text.length}, ":"));
    if (is_wrapping && !parser->usage)
        note_language(parser, text);
    if (text.length == 0 || is_wrapping)
        return true;
    parser->continued = false;
    if (text.start[0] != '|' || goes_on)
        return parser->usage ? parse_option(parser, goes_on)
                             : check_fence_is_meant(parser, text) && parse_items(parser);
    parse_hints(parser, span_after(text, 1));
    return parser->reader->form_named || !looks_like_option(parser, span_after(text, 1)) ||
           FAIL_AT(parser->error, line_position(parser->line, text.start),
                   "this may be a comment, or an option with its cost first; put a space after the "
                   "'|' of a comment, and a cost last");
}

/* ---- The forms ---- */

/* Almost any line can name items. But words that start a comment elsewhere are hardly meant as
 * items that nothing covers, and a line of data is hardly meant as items without any option. */
static bool check_items_are_meant(const Parser *parser)
{
    enum { LONGEST_LIKELY_NAME = 32 };
    const Reader *const reader = parser->reader;
    for (uint32_t item = 0; item < parser->matrix->item_count; item++) {
        const Span name = span_of(names_at(&parser->matrix->item_names, item));
        if (parser->usage[item].last_option > 0)
            continue;
        if (span_is_one_of(name, "# // % ;") ||
            (item == 0 && name.start[0] == '#' && span_has_word(name)))
            return FAIL_AT(parser->error, reader->start,
                           "no option has the item '%.*s'; a comment is a line that starts with "
                           "'|', and if this is an item, give --form dlx",
                           SHOWN(name));
        if (parser->options == 0 &&
            (reader->on_trial || !is_letter(name.start[0]) || name.length > LONGEST_LIKELY_NAME ||
             span_has(name, ',') || span_has(name, '.')))
            return FAIL_AT(parser->error, reader->start,
                           "there are no options after this line, so it is hardly a line of "
                           "items; if it is, give --form dlx");
    }
    return true;
}

static bool parse_text(Parser *parser)
{
    Reader *const reader = parser->reader;
    Position last = NOWHERE;
    reader->text.tidies_all = false; /* a name is kept as it is written */
    while (text_next_line(&reader->text, &parser->line)) {
        last = parser->line.at;
        if (!parse_line(parser))
            return false;
    }
    if (parser->continued)
        return FAIL_AT(parser->error, last, "the input ends after a backslash");
    if (!parser->usage)
        return parser->matrix->item_count == 0 ||
               FAIL_AT(parser->error, reader->start, "there is no primary item");
    cover_warn_of_dropped(parser);
    return reader->form_named || parser->layout->counted || check_items_are_meant(parser);
}

static bool parse_counted(Parser *parser, Line counts)
{
    uint64_t items, options;
    if (!span_to_number(span_next_word(&counts.text, ""), &items) ||
        !span_to_number(span_trim(counts.text), &options))
        return FAIL_AT(parser->error, counts.at, "this is not the numbers of items and of options");
    if (!parse_text(parser))
        return false;
    const uint64_t found = parser->matrix->option_count + parser->dropped;
    return (items == parser->matrix->item_count && options == found) ||
           FAIL_AT(parser->error, counts.at,
                   "this line announces %" PRIu64 " items and %" PRIu64
                   " options, but there are %" PRIu32 " and %" PRIu64,
                   items, options, parser->matrix->item_count, found);
}

Next cover_read(Reader *reader, Memory *memory, void *instance, Error *error)
{
    Parser parser = {reader, reader->form->layout, instance, .error = error};
    *parser.matrix = matrix_new(memory);
    const bool has_counts = parser.layout->counted && text_next_data(&reader->text, &parser.line);
    if (!(has_counts ? parse_counted(&parser, parser.line) : parse_text(&parser)))
        return NEXT_ERROR;
    return parser.usage ? NEXT_READY : NEXT_END;
}
