/* The forms whose rows and columns have numbers for names: 0/1 matrices, and rows as lists of
 * columns. Every column is a primary item. */
#include "problems/cover/format.h"

#include <inttypes.h>
#include <string.h>

#include "problems/text/literal.h"

#define SEPARATORS ",;\"[]"

typedef struct Builder {
    Reader *reader;
    Matrix *matrix;
    Error *error;
    Line line;
    Span rest; /* of the line */
    uint32_t width;
    Entry *row;
    size_t row_length, row_capacity, number_capacity;
    uint32_t *last_row; /* by column */
    bool failed;        /* the text could not be read */
} Builder;

/* ---- Building ---- */

static Position here(const Builder *builder)
{
    return line_position(builder->line, builder->rest.start);
}

static bool set_width(Builder *builder, uint64_t count)
{
    if (count == 0 || count > MATRIX_MAX_ITEMS)
        return FAIL_AT(builder->error, builder->reader->start, "a matrix has from 1 to %d columns",
                       MATRIX_MAX_ITEMS);
    builder->width = (uint32_t)count;
    return true;
}

/* This comes last, so that a form on trial which takes 1010101 for a width fails cheaply. */
static bool add_columns(Builder *builder)
{
    enum { COLUMNS_PER_POLL = 1 << 16 };
    for (uint32_t column = 1; column <= builder->width; column++) {
        if (column % COLUMNS_PER_POLL == 0 && !reader_has_time(builder->reader, builder->error))
            return false;
        if (!matrix_add_primary(builder->matrix, 1, 1) ||
            !matrix_name_item(builder->matrix, "c%" PRIu32, column))
            return FAIL_MEMORY(builder->error);
    }
    return true;
}

static bool add_one(Builder *builder, uint32_t column)
{
    if (!RESERVE(&builder->reader->memory, builder->row, builder->row_capacity,
                 builder->row_length + 1))
        return FAIL_MEMORY(builder->error);
    builder->row[builder->row_length++] = (Entry){column, NO_COLOUR, 1};
    return true;
}

/* A row without a 1 is no option, but it has a number. */
static bool end_row(Builder *builder)
{
    Matrix *const matrix = builder->matrix;
    const uint32_t length = (uint32_t)builder->row_length;
    builder->row_length = 0;
    if (++matrix->row_count > MATRIX_MAX_ENTRIES ||
        matrix->entry_count + length > MATRIX_MAX_ENTRIES)
        return FAIL_AT(builder->error, builder->reader->start, "past the limit of %d rows or ones",
                       MATRIX_MAX_ENTRIES);
    if (length == 0)
        return true;
    if (!RESERVE(matrix->memory, matrix->row_numbers, builder->number_capacity,
                 matrix->option_count + 1U) ||
        !matrix_add_option(matrix, builder->row, length, 0, false))
        return FAIL_MEMORY(builder->error);
    matrix->row_numbers[matrix->option_count - 1] = matrix->row_count;
    return true;
}

/* ---- Moving through the text ---- */

static bool is_in_line(Builder *builder)
{
    Span *const rest = &builder->rest;
    while (rest->length > 0 && !is_digit(rest->start[0]) &&
           (is_space(rest->start[0]) || strchr(SEPARATORS, rest->start[0])))
        *rest = span_after(*rest, 1);
    return rest->length > 0;
}

/* Moves to the next thing that counts. False at the end of the text, or if that is `failed`. */
static bool advance(Builder *builder)
{
    while (!is_in_line(builder)) {
        const Next next = text_next_data(&builder->reader->text, &builder->line, builder->error);
        builder->failed = next == NEXT_ERROR;
        if (next != NEXT_READY)
            return false;
        builder->rest = builder->line.text;
    }
    return true;
}

static bool advance_to(Builder *builder, const char *wanted)
{
    return advance(builder) ||
           (!builder->failed &&
            FAIL_AT(builder->error, ((Position){builder->line.number, 1}),
                    "the input ends after this line, without %s (after %" PRIu32 " whole rows)",
                    wanted, builder->matrix->row_count));
}

/* A spreadsheet's empty cell would shift the rest of its row. */
static bool check_cell_before(const Builder *builder)
{
    const char *const start = builder->line.text.start;
    const char *next = builder->rest.start;
    uint32_t commas = 0;
    uint32_t tabs = 0;
    for (; next > start && !is_digit(next[-1]); next--) {
        commas += next[-1] == ',' || next[-1] == ';';
        tabs += next[-1] == '\t';
    }
    return (next > start ? commas <= 1 && tabs <= 1 : commas == 0) ||
           FAIL_AT(builder->error, here(builder), "the cell before this is empty; write 0");
}

static bool take_number(Builder *builder, const char *noun, uint64_t least, uint64_t most,
                        uint64_t *number)
{
    if (!advance_to(builder, noun) || !check_cell_before(builder))
        return false;
    const Span word = span_next_word(&builder->rest, SEPARATORS);
    return (span_to_number(word, number) && *number >= least && *number <= most) ||
           FAIL_AT(builder->error, line_position(builder->line, word.start),
                   "%s is '%.*s', but must be a whole number from %" PRIu64 " to %" PRIu64, noun,
                   SHOWN(word), least, most);
}

/* Under --form, numbers may be wrapped in any way. Otherwise the lines are the evidence that this
 * is the form, so each must hold just one row. */
static bool check_line(Builder *builder, bool goes_on)
{
    if (!reader_is_guessing(builder->reader) || is_in_line(builder) == goes_on)
        return true;
    return FAIL_AT(builder->error, here(builder), "this row is too %s", goes_on ? "short" : "long");
}

/* ---- Rows ---- */

/* NumPy writes 1 as 1.0 or as 1.000e+00. */
static void skip_zero_fraction(Span *rest)
{
    if (rest->length > 0 && rest->start[0] == '.')
        do
            *rest = span_after(*rest, 1);
        while (rest->length > 0 && rest->start[0] == '0');
    else if (rest->length == 0 || to_upper(rest->start[0]) != 'E')
        return;
    if (span_starts_with(*rest, "e+00") || span_starts_with(*rest, "E+00"))
        *rest = span_after(*rest, strlen("e+00"));
}

static bool take_bit(Builder *builder, uint32_t column)
{
    const char bit = builder->rest.start[0];
    if (bit != '0' && bit != '1')
        return FAIL_AT(builder->error, here(builder), "this is neither 0 nor 1");
    if (!check_cell_before(builder))
        return false;
    const char *const after = builder->rest.start + 1;
    builder->rest = span_after(builder->rest, 1);
    skip_zero_fraction(&builder->rest);
    if (builder->rest.start > after && builder->rest.length > 0 && is_digit(builder->rest.start[0]))
        return FAIL_AT(builder->error, here(builder), "this is neither 0 nor 1");
    return bit == '0' || add_one(builder, column);
}

static bool take_bits(Builder *builder)
{
    const uint32_t width = builder->width;
    for (uint32_t column = 0; column < width; column++)
        if (!advance_to(builder, "a 0 or 1") || !take_bit(builder, column) ||
            !check_line(builder, column + 1 < width))
            return false;
    return end_row(builder);
}

static bool take_list(Builder *builder)
{
    const uint32_t width = builder->width;
    const uint32_t row = builder->matrix->row_count + 1;
    uint64_t count;
    uint64_t column;
    if (!take_number(builder, "a row's number of columns", 0, width, &count))
        return false;
    for (; count > 0; count--) {
        if (!check_line(builder, true) || !take_number(builder, "a column", 1, width, &column))
            return false;
        if (builder->last_row[column - 1] == row)
            return FAIL_AT(builder->error, here(builder),
                           "column %" PRIu64 " stands twice in this row", column);
        builder->last_row[column - 1] = row;
        if (!add_one(builder, (uint32_t)column - 1))
            return false;
    }
    return check_line(builder, false) && end_row(builder);
}

static bool take_rows_to_the_end(Builder *builder)
{
    while (advance(builder))
        if (!take_bits(builder))
            return false;
    return !builder->failed;
}

/* ---- Whole matrices ---- */

static bool take_bare(Builder *builder)
{
    uint32_t width = 0;
    while (is_in_line(builder))
        if (!take_bit(builder, width++))
            return false;
    return set_width(builder, width) && end_row(builder) && take_rows_to_the_end(builder);
}

static bool take_width(Builder *builder)
{
    uint64_t width;
    return take_number(builder, "the number of columns", 1, MATRIX_MAX_ITEMS, &width) &&
           set_width(builder, width);
}

static bool take_height(Builder *builder, uint64_t *height)
{
    return take_number(builder, "the number of rows", 0, MATRIX_MAX_ENTRIES, height);
}

static bool take_after_width(Builder *builder)
{
    return take_width(builder) && take_bits(builder) && take_rows_to_the_end(builder);
}

static bool take_rows(Builder *builder, uint64_t height, bool (*take_row)(Builder *))
{
    if (!check_line(builder, false))
        return false;
    while (builder->matrix->row_count < height)
        if (!take_row(builder))
            return false;
    return true;
}

static bool take_sized(Builder *builder)
{
    uint64_t height;
    return take_height(builder, &height) && check_line(builder, true) && take_width(builder) &&
           take_rows(builder, height, take_bits);
}

static bool take_lists(Builder *builder)
{
    Memory *const memory = &builder->reader->memory;
    uint64_t height;
    if (!take_height(builder, &height) || !check_line(builder, true) || !take_width(builder))
        return false;
    memory_free(memory, builder->last_row);
    return ALLOCATE(memory, builder->last_row, builder->width)
               ? take_rows(builder, height, take_list)
               : FAIL_MEMORY(builder->error);
}

static bool add_json_row(Builder *builder, const json_t *row)
{
    const uint32_t width = builder->width;
    bool is_row = json_array_size(row) == width;
    for (uint32_t column = 0; is_row && column < width; column++) {
        const json_t *const bit = json_array_get(row, column);
        const json_int_t value = json_is_true(bit) ? 1 : json_integer_value(bit);
        is_row = (json_is_integer(bit) || json_is_boolean(bit)) && (value == 0 || value == 1);
        if (value == 1 && !add_one(builder, column))
            return false;
    }
    return is_row ? end_row(builder)
                  : FAIL_AT(builder->error, builder->reader->start,
                            "row %" PRIu32 " of this list is not %" PRIu32 " zeros and ones",
                            builder->matrix->row_count + 1, width);
}

static json_t *take_literal(Builder *builder)
{
    Literal literal = {0};
    const char *const start = literal_start(builder->line.text);
    bool read = start ? literal_add(&literal, builder->line, start, builder->error)
                      : FAIL_AT(builder->error, here(builder), "no list starts in this line");
    Next next = NEXT_READY;
    while (read && literal.depth > 0 &&
           (next = text_next_line(&builder->reader->text, &builder->line, builder->error)) ==
               NEXT_READY)
        read = literal_add(&literal, builder->line, builder->line.text.start, builder->error);
    json_t *const value =
        read && next != NEXT_ERROR ? literal_parse(&literal, builder->error) : NULL;
    buffer_free(&literal.json);
    builder->rest.length = 0;
    return value;
}

static bool take_nested(Builder *builder)
{
    json_t *const value = take_literal(builder);
    const json_t *const rows =
        json_object_size(value) == 1 ? json_object_iter_value(json_object_iter(value)) : value;
    const size_t width = json_array_size(json_array_get(rows, 0));
    bool read = value && (width > 0 ? set_width(builder, width)
                                    : FAIL_AT(builder->error, builder->reader->start,
                                              "this is not a list of rows"));
    for (size_t i = 0; read && i < json_array_size(rows); i++)
        read = add_json_row(builder, json_array_get(rows, i));
    json_decref(value);
    return read;
}

static Next read_matrix(bool (*take)(Builder *), Reader *reader, Memory *memory, Matrix *matrix,
                        Error *error)
{
    Builder *const builder = reader_state(reader, sizeof *builder, error);
    if (!builder)
        return NEXT_ERROR;
    builder->reader = reader;
    builder->matrix = matrix;
    builder->error = error;
    builder->number_capacity = 0;
    if (take == take_nested) { /* advance() would pass over its first brackets */
        const Next next = text_next_data(&reader->text, &builder->line, error);
        if (next != NEXT_READY)
            return next;
        builder->rest = builder->line.text;
    } else if (!advance(builder)) {
        return builder->failed ? NEXT_ERROR : NEXT_END;
    }
    *matrix = matrix_new(memory);
    reader->start = (Position){builder->line.number, 1};
    return ready_if(take(builder) && add_columns(builder));
}

Next cover_read_matrix(Reader *reader, Memory *memory, void *instance, Error *error)
{
    return read_matrix(take_bare, reader, memory, instance, error);
}

Next cover_read_after_width(Reader *reader, Memory *memory, void *instance, Error *error)
{
    return read_matrix(take_after_width, reader, memory, instance, error);
}

Next cover_read_sized(Reader *reader, Memory *memory, void *instance, Error *error)
{
    return read_matrix(take_sized, reader, memory, instance, error);
}

Next cover_read_lists(Reader *reader, Memory *memory, void *instance, Error *error)
{
    return read_matrix(take_lists, reader, memory, instance, error);
}

Next cover_read_nested(Reader *reader, Memory *memory, void *instance, Error *error)
{
    return read_matrix(take_nested, reader, memory, instance, error);
}
