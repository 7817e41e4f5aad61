/* The forms of an exact cover, and how each is recognised. */
#include "problems/cover/format.h"

#include "problems/text/literal.h"
#include "problems/tokens.h"

/* Empty if there is none. */
static Span first_data(Text *text)
{
    Line line;
    return text_next_row(text, &line) ? line.text : span_of("");
}

static bool opens_with_one_number(Text *text)
{
    return numbers_in_next_line(text, NULL) == 1;
}

static bool opens_with_two_numbers(Text *text)
{
    return numbers_in_next_line(text, NULL) == 2;
}

static bool opens_with_costed_list(Text *text)
{
    return opens_with_two_numbers(text) && numbers_in_next_line(text, NULL) >= 3;
}

static bool opens_with_bits(Text *text)
{
    enum { MOST_TITLES = 8 };
    MatrixLine kind = MATRIX_TITLE;
    for (int titles = 0; titles <= MOST_TITLES && kind == MATRIX_TITLE; titles++) {
        text->header_counts = false;
        kind = cover_classify(first_data(text));
    }
    return kind == MATRIX_ROW;
}

static bool opens_with_list(Text *text)
{
    return literal_start(first_data(text)) != NULL;
}

static bool opens_with_slashes(Text *text)
{
    Line line;
    do {
        if (!text_next_line(text, &line))
            return false;
    } while (span_trim(line.text).length == 0 || span_trim(line.text).start[0] == '|');
    for (Span word; (word = span_next_word(&line.text, "")).length > 0;)
        if (span_starts_with(word, "//") || span_is(word, "\\"))
            return true;
    return false;
}

#define LAYOUT(...) (&(const CoverLayout){__VA_ARGS__})

const Form cover_forms[COVER_FORM_COUNT] = {
    {"dlx", "Knuth's: a line of items, then one option a line", .read = cover_read,
     .layout = LAYOUT(0), .only_one = true, .write = cover_write},
    {"dlx-slashes", "as dlx, but // always starts a comment and \\ joins two lines",
     opens_with_slashes, cover_read, LAYOUT(.slashed = true), .only_one = true},
    {"matrix", "rows of 0 and 1, with spaces, commas or nothing between", opens_with_bits,
     cover_read_numbered, LAYOUT(0), .only_one = true},
    {"sized-matrix", "the numbers of rows and of columns, then such rows; repeated",
     opens_with_two_numbers, cover_read_numbered, LAYOUT(.has_height = true, .has_width = true),
     .write = cover_write_sized},
    {"width-matrix", "the number of columns, then such rows", opens_with_one_number,
     cover_read_numbered, LAYOUT(.has_width = true), .only_one = true},
    {"nested-list", "a list of such rows in JSON, Python or JavaScript; repeated", opens_with_list,
     cover_read_numbered, .layout = LAYOUT(.is_nested = true)},
    {"row-lists", "the numbers of rows and of columns, then each row's count and columns; repeated",
     opens_with_two_numbers, cover_read_numbered,
     LAYOUT(.has_height = true, .has_width = true, .has_lists = true), .write = cover_write_lists},
    {"dlx-counted", "the numbers of items and of options, then as dlx", opens_with_two_numbers,
     cover_read, LAYOUT(.counted = true), .only_one = true},
    {"or-library", "set partitioning: the two sizes, then each column's cost, count and rows",
     opens_with_costed_list, cover_read_or_library, .only_one = true},
};
