/* Exact covers as text: Knuth's DLX format, with our extension for weights, and 0/1 matrices.
 * docs/input.md defines them. */
#ifndef PROBLEMS_COVER_FORMAT_H
#define PROBLEMS_COVER_FORMAT_H

#include "problems/cover/cover.h"
#include "problems/problem.h"

#define HINTS_COMMENT "hints:"

enum { COVER_FORM_COUNT = 9 };
extern const Form cover_forms[COVER_FORM_COUNT];

/* Tells apart the forms that share a reader. */
typedef struct CoverLayout {
    bool slashed; /* in Knuth's format: a word that starts with // is never an item */
    bool counted; /* a line of counts comes first */

    bool has_height, has_width; /* before numbered rows */
    bool has_lists;             /* of columns, in place of zeros and ones */
    bool is_nested;
} CoverLayout;

FormReader cover_read, cover_read_numbered, cover_read_or_library;

/* A case's `items`, `secondary` and `options`; and the value of its `matrix`. */
CaseReader cover_read_options;
bool cover_read_rows(Reader *reader, const Value *rows, Memory *memory, void *instance,
                     Error *error);

/* What a line at the start of a 0/1 matrix is. A row may be damaged, and a title may be a header.
 */
typedef enum MatrixLine { MATRIX_ROW, MATRIX_TITLE, MATRIX_NEITHER } MatrixLine;
MatrixLine cover_classify(Span line);

void cover_write(const void *instance, Buffer *out);

/* These two write only which items each option has, so they are for a plain matrix without
 * secondary items. */
void cover_write_sized(const void *instance, Buffer *out);
void cover_write_lists(const void *instance, Buffer *out);

/* The row (from 1) that an option was in its input. */
static inline uint32_t cover_row_number(const Matrix *matrix, uint32_t option)
{
    return matrix->row_numbers ? matrix->row_numbers[option] : option + 1;
}

static inline uint32_t cover_row_count(const Matrix *matrix)
{
    return matrix->row_count > 0 ? matrix->row_count : matrix->option_count;
}

/* A solution as the numbers of its rows, even if the input did not number them. */
SolutionWriter cover_write_row_numbers;
SolutionReader cover_read_row_numbers;

/* One line's option, as it is written. */
typedef struct OptionLine {
    Entry *entries;
    size_t length, capacity;
    uint64_t cost;
    bool has_cost, repeatable;
} OptionLine;

/* A word of an option, such as `a`, `x:red` or `3|a`. Its colour is left as text. */
bool cover_parse_entry(const Matrix *matrix, Span word, Entry *entry, Span *colour, Error *error);

/* A word that starts with `|`: a cost, or the mark of a repeatable option. */
bool cover_parse_mark(Span word, OptionLine *option, Error *error);

/* Reads chosen options: row numbers, or else one option a line to the end of the text. */
bool cover_read_witness(const void *instance, AnswerText *text, Memory *memory, Witness *witness,
                        Error *error);

/* Options with the same items and cost are written alike, and so are solutions that differ only in
 * which of them they take. */
uint64_t cover_count_alike(const void *instance, const Witness *witness);

/* Writes DIMACS clauses with one variable for each option, and then some helpers. Only a plain or
 * coloured matrix has them. False if the search had to stop, or else with `error` saying so. */
bool cover_write_cnf(const Matrix *matrix, Search *search, Buffer *out, Error *error);
bool cover_has_cnf(const Matrix *matrix);

/* For each entry with a colour, the variable of those clauses which says that its item has that
 * colour. NULL if memory ran out. */
const uint32_t *cover_cnf_colour_variables(const Matrix *matrix, Memory *memory);

/* Writes an integer program in the CPLEX LP format, for any matrix with names. False if the search
 * had to stop. */
bool cover_write_lp(const Matrix *matrix, Search *search, Buffer *out);

/* Writes why the matrix, which has names, has no solution. False, with nothing written, unless the
 * weighting shows that. */
bool cover_write_weighting(const Matrix *matrix, const Weighting *weighting, Buffer *out,
                           Error *error);

Shrinker cover_shrink;
Shuffler cover_shuffle;

#endif
