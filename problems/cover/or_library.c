/* OR-Library's set-partitioning files: the numbers of rows and of columns, and then each column's
 * cost, its count of rows, and those rows. A row is an item, and a column an option. */
#include "problems/cover/format.h"

#include <inttypes.h>

typedef struct Parser {
    Reader *reader;
    Matrix *matrix;
    Error *error;
    Line line;
    Span word, rest; /* the last word that was taken, and the rest of its line */
    uint64_t rows, columns, total_cost;
    uint64_t highest_row, highest_cost;
    Entry *entries;
    size_t entry_capacity;

    /* A set-covering file opens alike, but goes on with all the costs, and then each row's count
     * and columns. These follow the numbers as if they were that. */
    uint64_t left_in_list, lists;
    bool is_no_covering;
} Parser;

static bool line_goes_on(const Parser *parser)
{
    return span_trim(parser->rest).length > 0;
}

static Position here(const Parser *parser)
{
    return line_position(parser->line, parser->word.start);
}

/* False at the end of the text. */
static bool next_word(Parser *parser)
{
    while ((parser->word = span_next_word(&parser->rest, "")).length == 0) {
        Line line;
        if (!text_next_row(&parser->reader->text, &line))
            return false;
        parser->line = line;
        parser->rest = line.text;
    }
    return true;
}

static void follow_as_covering(Parser *parser, uint64_t number)
{
    parser->is_no_covering |=
        (parser->lists > 0 || parser->left_in_list == 0) && number > parser->columns;
    parser->lists += parser->left_in_list == 0;
    parser->left_in_list = parser->left_in_list > 0 ? parser->left_in_list - 1 : number;
}

static bool take_number(Parser *parser, const char *noun, uint64_t least, uint64_t most,
                        uint64_t *number)
{
    if (!next_word(parser))
        return FAIL_AT(parser->error, parser->line.at,
                       "the input ends after this line, without %s (after %" PRIu32
                       " whole columns)",
                       noun, parser->matrix->option_count);
    if (!span_to_number(parser->word, number) || *number < least || *number > most)
        return FAIL_AT(parser->error, here(parser),
                       "%s is '%.*s', but must be a whole number from %" PRIu64 " to %" PRIu64,
                       noun, SHOWN(parser->word), least, most);
    follow_as_covering(parser, *number);
    return true;
}

/* Under --form, numbers may be wrapped in any way. Otherwise the lines are the evidence that this
 * is the form, and only a column's list of rows may run on. */
static bool check_line(const Parser *parser, bool goes_on)
{
    return !reader_is_guessing(parser->reader) || line_goes_on(parser) == goes_on ||
           FAIL_AT(parser->error, here(parser),
                   "this line should %s here, since a column is its cost, its count of rows and "
                   "those rows; set-covering files, which list columns by row, are not read",
                   goes_on ? "go on" : "end");
}

/* `last_column` is by row. */
static bool take_column(Parser *parser, uint32_t *last_column)
{
    const uint32_t column = parser->matrix->option_count + 1;
    uint64_t cost, count, row;
    if (!take_number(parser, "a column's cost", 0, MATRIX_MAX_TOTAL_COST - 1, &cost) ||
        !check_line(parser, true) ||
        !take_number(parser, "a column's count of rows", 1, parser->rows, &count) ||
        !check_line(parser, true))
        return false;
    if ((parser->total_cost += cost) >= MATRIX_MAX_TOTAL_COST)
        return FAIL_AT(parser->error, parser->line.at, "the costs add up to 2^62 or more");
    parser->highest_cost = cost > parser->highest_cost ? cost : parser->highest_cost;
    if (!RESERVE(&parser->reader->memory, parser->entries, parser->entry_capacity, (size_t)count))
        return FAIL_MEMORY(parser->error);
    for (uint32_t i = 0; i < count; i++) {
        if (!take_number(parser, "a row", 1, parser->rows, &row))
            return false;
        if (last_column[row - 1] == column)
            return FAIL_AT(parser->error, here(parser),
                           "row %" PRIu64 " stands twice in this column", row);
        last_column[row - 1] = column;
        parser->entries[i] = (Entry){(uint32_t)row - 1, NO_COLOUR, 1};
        parser->highest_row = row > parser->highest_row ? row : parser->highest_row;
    }
    return check_line(parser, false) &&
           (matrix_add_option(parser->matrix, parser->entries, (uint32_t)count, cost, false) ||
            FAIL_MEMORY(parser->error));
}

static bool take_columns(Parser *parser)
{
    uint32_t *last_column;
    if (!take_number(parser, "the number of rows", 1, MATRIX_MAX_ITEMS, &parser->rows) ||
        !take_number(parser, "the number of columns", 1, MATRIX_MAX_ENTRIES, &parser->columns))
        return false;
    parser->left_in_list = parser->columns;
    parser->lists = 0;
    parser->is_no_covering = false;
    if (!ALLOCATE(&parser->reader->memory, last_column, (size_t)parser->rows))
        return FAIL_MEMORY(parser->error);
    while (parser->matrix->option_count < parser->columns)
        if (!take_column(parser, last_column))
            return false;
    return !next_word(parser) ||
           FAIL_AT(parser->error, here(parser), "this follows the last of the %" PRIu64 " columns",
                   parser->columns);
}

/* Lines such as `1 1 1` are far more likely a 0/1 matrix than columns that all have only row 1.
 * Set covering comes listed by row, or by column just as partitioning does; the only sign of the
 * latter is that no column costs more than 2. */
static bool check_doubt(const Parser *parser)
{
    const bool may_be_by_row =
        !parser->is_no_covering && parser->left_in_list == 0 && parser->lists == parser->rows;
    const bool may_be_covering = may_be_by_row || parser->highest_cost <= 2;
    const bool may_be_bits = parser->highest_row == 1 && parser->rows == 3;
    return !reader_is_guessing(parser->reader) || !(may_be_covering || may_be_bits) ||
           FAIL_AT(parser->error, parser->reader->start,
                   "this may be %s; if it is set partitioning, say --form or-library",
                   may_be_bits ? "a 0/1 matrix" : "a set-covering file, which is not read");
}

static bool add_items(const Parser *parser)
{
    enum { ROWS_PER_POLL = 1 << 16 };
    for (uint32_t row = 1; row <= parser->rows; row++) {
        if (row % ROWS_PER_POLL == 0 && !reader_has_time(parser->reader, parser->error))
            return false;
        if (!matrix_add_primary(parser->matrix, 1, 1) ||
            !matrix_name_item(parser->matrix, "r%" PRIu32, row))
            return FAIL_MEMORY(parser->error);
    }
    return true;
}

Next cover_read_or_library(Reader *reader, Memory *memory, void *instance, Error *error)
{
    Parser parser = {reader, instance, .error = error};
    if (!text_next_row(&reader->text, &parser.line))
        return NEXT_END;
    parser.rest = parser.line.text;
    reader->start = parser.line.at;
    *parser.matrix = matrix_new(memory);
    const bool read = take_columns(&parser) && check_doubt(&parser) && add_items(&parser);
    parser.matrix->row_count = parser.matrix->option_count; /* so a solution is their numbers */
    parser.matrix->features |= FEATURE_COSTS;
    return ready_if(read);
}
