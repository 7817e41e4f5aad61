/* The forms whose rows and columns have numbers for names: 0/1 matrices, and rows as lists of
 * columns. Every column is a primary item. */
#include "problems/cover/format.h"

#include <inttypes.h>
#include <string.h>

#include "problems/text/decimal.h"
#include "problems/text/literal.h"

#define SEPARATORS ",;\"[]"
#define LABELS "# id index label name no no. nr nr. num number option piece row subset unnamed:*"
#define IF_LABELLED                                                                                \
    "; rows that start with a name or a number need a header whose first name is empty"

typedef struct Builder {
    Reader *reader;
    const CoverLayout *layout;
    Matrix *matrix;
    Error *error;
    Line line;
    Span word, rest; /* the line's next word, if it has one, and what follows that */
    Position last_line;
    uint32_t width;
    Entry *row;
    size_t row_length, row_capacity, number_capacity;
    uint32_t *last_row; /* by column */
    bool has_labels;    /* each row starts with its name */
    const char *fault;  /* that was met on the way to the word */
} Builder;

/* ---- Building ---- */

static Position here(const Builder *builder)
{
    return line_position(builder->line, builder->word.start);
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

/* A spreadsheet's empty cell would shift the rest of its row. */
static void next_word(Builder *builder)
{
    const char *const from = builder->rest.start;
    const bool is_first = from == builder->line.text.start;
    if (!is_first && builder->rest.length > 2 && is_digit(from[1]) &&
        from[2] == from[0]) { /* most are so */
        builder->word = (Span){from + 1, 1};
        builder->rest = span_after(builder->rest, 2);
        return;
    }
    builder->word = span_next_word(&builder->rest, SEPARATORS);
    const Span gap = span_between(from, builder->word.start);
    if (builder->word.length > 0 && gap.length + is_first >= 2 &&
        (span_count(gap, ',') + span_count(gap, ';') + is_first >= 2 ||
         (!is_first && span_count(gap, '\t') >= 2)))
        builder->fault =
            "the cell before this is empty; write 0, or in a header give the columns names";
}

static void start_line(Builder *builder)
{
    Span rest = builder->line.text, label;
    const char separator = (char)(builder->has_labels ? span_separator(rest) : 0);
    if (builder->has_labels &&
        span_next_field(&rest, (char)(separator ? separator : ' '), &label) && rest.start)
        builder->line = line_part(builder->line, rest);
    if (!builder->layout->has_height && builder->last_line.line > 0 &&
        builder->reader->text.blank_row > builder->last_line.line)
        builder->fault = "the row above this is empty; write its zeros, or take it out";
    builder->last_line = builder->line.at;
    builder->rest = rest = builder->line.text;
    next_word(builder);
    if (span_cut(&rest, ';', &label) && span_has(rest, ','))
        builder->fault = "this row has both ';' and ','; write its cells as 0 and 1, without "
                         "decimal commas, and each row on a line of its own";
}

/* Moves to the next word. False at the end of the text. */
static bool has_word(Builder *builder)
{
    while (builder->word.length == 0 && text_next_row(&builder->reader->text, &builder->line))
        start_line(builder);
    return builder->word.length > 0;
}

static bool advance(Builder *builder, const char *wanted)
{
    if (!has_word(builder))
        return FAIL_AT(builder->error, builder->last_line,
                       "the input ends after this line, without %s (after %" PRIu32 " whole rows)",
                       wanted, builder->matrix->row_count);
    return !builder->fault || FAIL_AT(builder->error, here(builder), "%s", builder->fault);
}

/* Under --form, numbers may be wrapped in any way. Otherwise the lines are the evidence that this
 * is the form, so each must hold just one row. */
static bool check_line(Builder *builder, bool goes_on)
{
    if (!reader_is_guessing(builder->reader) || (builder->word.length > 0) == goes_on)
        return true;
    return FAIL_AT(builder->error, here(builder), "this row is too %s", goes_on ? "short" : "long");
}

static bool take_number(Builder *builder, const char *noun, uint64_t least, uint64_t most,
                        uint64_t *number)
{
    if (!advance(builder, noun))
        return false;
    if (!span_to_number(builder->word, number) || *number < least || *number > most)
        return FAIL_AT(builder->error, here(builder),
                       "%s is '%.*s', but must be a whole number from %" PRIu64 " to %" PRIu64,
                       noun, SHOWN(builder->word), least, most);
    next_word(builder);
    return true;
}

/* ---- Rows ---- */

/* NumPy writes 1 as 1.0, 1.000e+00 or True. */
static bool parse_bit(Span word, uint64_t *bit)
{
    *bit = span_is_one_of(word, "true");
    return *bit || span_is_one_of(word, "false") || (numeral_parse(word, true, bit) && *bit <= 1);
}

/* A word is one bit, or else a run of them such as 0110. */
static bool take_bit(Builder *builder, uint32_t column)
{
    if (!advance(builder, "a 0 or 1"))
        return false;
    const Span word = builder->word;
    const bool is_run = (word.start[0] == '0' || word.start[0] == '1') &&
                        (word.length == 1 || is_digit(word.start[1]));
    uint64_t bit = word.start[0] == '1';
    const bool may_be_label = column == 0 && !builder->layout->has_width && !builder->has_labels;
    if (!is_run && !parse_bit(word, &bit))
        return FAIL_AT(builder->error, here(builder), "this is neither 0 nor 1%s",
                       may_be_label ? IF_LABELLED : "");
    builder->word = span_after(word, is_run ? 1 : word.length);
    if (builder->word.length == 0)
        next_word(builder);
    return bit == 0 || add_one(builder, column);
}

static bool take_bits(Builder *builder)
{
    for (uint32_t column = 0; column < builder->width; column++)
        if (!take_bit(builder, column) || !check_line(builder, column + 1 < builder->width))
            return false;
    return end_row(builder);
}

static bool take_list(Builder *builder)
{
    const uint32_t row = builder->matrix->row_count + 1;
    uint64_t count, column;
    if (!take_number(builder, "a row's number of columns", 0, builder->width, &count))
        return false;
    for (; count > 0; count--) {
        if (!check_line(builder, true) ||
            !take_number(builder, "a column", 1, builder->width, &column))
            return false;
        if (builder->last_row[column - 1] == row)
            return FAIL_AT(builder->error, builder->line.at,
                           "column %" PRIu64 " stands twice in this row", column);
        builder->last_row[column - 1] = row;
        if (!add_one(builder, (uint32_t)column - 1))
            return false;
    }
    return check_line(builder, false) && end_row(builder);
}

/* ---- Titles ---- */

MatrixLine cover_classify(Span line)
{
    const char separator = span_separator(line);
    const bool has_fields = separator != 0;
    uint64_t words = 0, bits = 0, names = 0, counted = 0, first = 0, number;
    for (Span rest = line, word; (word = span_next_word(&rest, SEPARATORS)).length > 0; words++) {
        bits += span_is_made_of(word, "01") || parse_bit(word, &number);
        names += is_letter(word.start[0]);
        first += words == 0 && span_is(word, "1");
        counted += span_to_number(word, &number) && number == first + words;
        if (has_fields && span_end(word)[-1] == ':') /* a name goes on, as in "Unnamed: 0" */
            span_cut(&rest, separator, &word);
    }
    /* A row may have brackets of its own; any others make a nested list. */
    if (span_starts_with(span_trim(line), "|") || span_has(line, '{') ||
        span_count(line, '[') > span_starts_with(span_trim(line), "["))
        return MATRIX_NEITHER;
    /* Columns may be numbered from 0 or 1. But 0,1 is a row, and ,0,1 may be one with a hole. */
    if ((has_fields && words > 1 && counted == words && bits < words) ||
        (bits == 0 && names > 0 && words > 1) ||
        (bits <= !has_fields && bits < words && span_has_word(line)))
        return MATRIX_TITLE;
    return (has_fields ? 2 * bits > words : bits == words) && bits > 0 ? MATRIX_ROW
                                                                       : MATRIX_NEITHER;
}

static bool check_words(Line line, bool is_title, Error *error)
{
    for (Span rest = line.text, name;
         (name = span_next_word(&rest, SEPARATORS "#():=_-")).length > 0;)
        if (span_is_one_of(name, "secondary optional cost* weight* price* secondary. optional.") ||
            (is_title &&
             (span_has(name, '|') || span_is_one_of(name, "colour* color* most least"))))
            return FAIL_AT(error, line_position(line, name.start),
                           "in a 0/1 matrix every column is covered exactly once, at no cost; for "
                           "'%.*s', use Knuth's format, or take the word out",
                           SHOWN(name));
    return true;
}

/* A comment may be prose, where a title's other words mean nothing. */
static bool check_comment(Line comment, Error *error)
{
    return check_words(comment, false, error);
}

/* Counts the names in a title, or gives 0 if it is no header. They are decoration, unless they say
 * what these forms cannot. A first name that is empty or says so stands above the rows' own. */
static bool take_title(Builder *builder, uint32_t *names)
{
    const Line line = builder->line;
    const char separator = span_separator(line.text);
    const uint32_t names_above = *names;
    bool repeats = false;
    Span rest = line.text, name, last = {0};
    *names = 0;
    builder->reader->text.header_counts = false;
    if (!check_words(line, true, builder->error))
        return false;
    for (bool is_first = true; span_next_field(&rest, (char)(separator ? separator : ' '), &name);
         is_first = false) {
        if (is_first)
            builder->has_labels = separator && (name.length == 0 || span_is_one_of(name, LABELS));
        *names += name.length > 0 && !(is_first && builder->has_labels);
        repeats |= name.length > 0 && name.length == last.length &&
                   memcmp(name.start, last.start, name.length) == 0;
        last = name;
    }
    *names = *names > 1 && (separator || !span_has_word(line.text)) ? *names : 0;
    builder->has_labels &= *names > 0;
    builder->last_line = *names > 0 ? line.at : NOWHERE;
    return *names == 0 || (*names != names_above && !repeats) ||
           FAIL_AT(builder->error, line.at,
                   "this is no header, since %s, and no row, since its cells are neither 0 nor 1",
                   repeats ? "a name repeats" : "one stands above it");
}

/* ---- Whole matrices ---- */

/* The first row gives the width. It may have titles and a header above it. */
static bool take_first_row(Builder *builder)
{
    uint32_t width = 0, names = 0;
    size_t indented = 0; /* the length of the last title, if it is that */
    while (cover_classify(builder->line.text) == MATRIX_TITLE) {
        indented = span_starts_with(builder->line.text, "  ") ? builder->line.text.length : 0;
        if (!take_title(builder, &names))
            return false;
        if (!text_next_row(&builder->reader->text, &builder->line))
            return FAIL_AT(builder->error, builder->reader->start, "no row follows");
    }
    /* pandas prints the names flush right above their columns, and none above the rows' numbers. */
    builder->has_labels |=
        builder->line.text.length == indented && span_starts_with(builder->line.text, "0  ");
    start_line(builder);
    while (builder->word.length > 0)
        if (!take_bit(builder, width++))
            return false;
    const char *const advice = names > width ? "; write 0 in empty cells" : IF_LABELLED;
    if (names > 0 && names != width)
        return FAIL_AT(builder->error, builder->line.at,
                       "this row has %" PRIu32 " cells, but the line above names %" PRIu32 "%s",
                       width, names, names + 1 >= width ? advice : "");
    return set_width(builder, width) && end_row(builder);
}

static bool take_numbered(Builder *builder)
{
    const CoverLayout *const layout = builder->layout;
    Memory *const memory = &builder->reader->memory;
    uint64_t height = 1, width;
    if (layout->has_height &&
        !(take_number(builder, "the number of rows", 0, MATRIX_MAX_ENTRIES, &height) &&
          check_line(builder, true)))
        return false;
    if (!layout->has_width
            ? !take_first_row(builder)
            : !take_number(builder, "the number of columns", 1, MATRIX_MAX_ITEMS, &width) ||
                  !set_width(builder, width) || !check_line(builder, false))
        return false;
    memory_free(memory, builder->last_row);
    if (!ALLOCATE(memory, builder->last_row, layout->has_lists ? builder->width : 0))
        return FAIL_MEMORY(builder->error);
    while (builder->matrix->row_count < height || (!layout->has_height && has_word(builder)))
        if (!(layout->has_lists ? take_list : take_bits)(builder))
            return false;
    return true;
}

static bool add_listed_row(Builder *builder, const Value *row)
{
    uint32_t column = 0;
    uint64_t bit;
    for (const Value *each = row->first; each && row->kind == VALUE_LIST;
         each = each->next, column++) {
        if (!parse_bit(each->text, &bit) || is_digit(each->text.start[1]))
            return FAIL_AT(builder->error, each->at, "this is neither 0 nor 1");
        if (bit == 1 && !add_one(builder, column))
            return false;
    }
    if (column == 0 || (builder->matrix->row_count > 0 && column != builder->width))
        return FAIL_AT(builder->error, row->at,
                       "this is not a row of zeros and ones, as long as the others");
    return set_width(builder, column) && end_row(builder);
}

/* An object may hold the rows and titles, but nothing else: it might be a constraint. */
static bool add_listed_rows(Builder *builder, const Value *whole)
{
    const Value *rows = whole;
    for (const Value *each = whole->first; each && each->key; each = each->next) {
        const bool is_title = each->kind == VALUE_TEXT &&
                              span_is_one_of(each->key->text, "comment description id name title");
        if (is_title && !check_words(value_line(each), true, builder->error))
            return false;
        if (!is_title && rows != whole)
            return FAIL_AT(builder->error, each->key->at,
                           "an object holds a matrix's rows, and no second member but a name; "
                           "secondary items and costs need Knuth's format");
        rows = is_title ? rows : each;
    }
    if (rows->kind != VALUE_LIST || !rows->first)
        return FAIL_AT(builder->error, rows->at, "this is not a list of rows");
    for (const Value *row = rows->first; row; row = row->next)
        if (!add_listed_row(builder, row))
            return false;
    return true;
}

static bool take_nested(Builder *builder)
{
    Literal literal;
    if (!literal_start(builder->line.text))
        return FAIL_AT(builder->error, builder->line.at, "no list starts in this line");
    bool read = literal_read(&literal, &builder->reader->text, builder->line, builder->error) &&
                add_listed_rows(builder, literal.value);
    for (const Value *each = literal.comments; read && each; each = each->next)
        read = check_comment(value_line(each), builder->error);
    memory_release(&literal.store.memory);
    return read;
}

Next cover_read_numbered(Reader *reader, Memory *memory, void *instance, Error *error)
{
    const CoverLayout *const layout = reader->form->layout;
    Builder *const builder = reader_state(reader, sizeof *builder, error);
    if (!builder)
        return NEXT_ERROR;
    builder->reader = reader;
    builder->layout = layout;
    builder->matrix = instance;
    builder->error = error;
    builder->number_capacity = 0;
    reader->text.check_comment = check_comment;
    if (!(layout->has_width ? has_word(builder) : text_next_row(&reader->text, &builder->line)))
        return NEXT_END;
    *builder->matrix = matrix_new(memory);
    reader->start = builder->line.at;
    return ready_if((layout->is_nested ? take_nested(builder) : take_numbered(builder)) &&
                    add_columns(builder));
}

bool cover_read_rows(Reader *reader, const Value *rows, Memory *memory, void *instance,
                     Error *error)
{
    Builder builder = {reader, .matrix = instance, .error = error};
    if (value_is_empty(rows) || rows->kind == VALUE_MAP)
        return FAIL_AT(error, rows->at, "'matrix' takes rows of 0 and 1, such as [[1, 0], [0, 1]]");
    if (rows->kind == VALUE_LIST && rows->first->kind == VALUE_LIST) {
        *builder.matrix = matrix_new(memory);
        return add_listed_rows(&builder, rows) && add_columns(&builder);
    }
    /* [1, 0] may be meant as one row or as two. */
    if (rows->kind == VALUE_LIST && rows->first->text.length < 2)
        return FAIL_AT(error, rows->first->at, "each row is a list, as in [[1, 0], [0, 1]]");
    reader_turn_to(reader, rows);
    reader->form = form_find(&cover_problem, "matrix", error);
    reader->form_guessed = true; /* so that each line is one row */
    const Next next = cover_read_numbered(reader, memory, instance, error);
    return text_check_whole(&reader->text, error) &&
           (next == NEXT_END ? FAIL_AT(error, rows->at, "'matrix' has no rows")
                             : next == NEXT_READY);
}
