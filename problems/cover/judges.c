#include <inttypes.h>

#include "problems/cover/cover.h"
#include "problems/cover/format.h"
#include "problems/cover/generate_numbered.h"
#include "problems/judge.h"

static bool has_shape(const Judge *judge, const void *instance)
{
    return matrix_has_shape(instance, judge->ranges);
}

static bool has_empty_row(const void *instance)
{
    const Matrix *const matrix = instance;
    return cover_row_count(matrix) > matrix->option_count;
}

static void write_counted_rows(const void *instance, const Witness *witness, Buffer *out)
{
    buffer_printf(out, "%zu ", witness->length);
    cover_write_row_numbers(instance, witness, out);
}

/* Takes the count and that many words, and gives the words as a text of their own. */
static bool take_counted_words(AnswerText *text, AnswerText *words, Error *error)
{
    const Position at = text->at;
    const Span word = answer_take_word(text);
    uint64_t count;
    if (!span_to_number(word, &count))
        return FAIL_AT(error, at, "'%.*s' is neither a number of rows nor 'NO'", SHOWN(word));
    *words = *text;
    for (uint64_t taken = 0; taken < count; taken++) {
        if (!answer_skip_space(text))
            return FAIL_AT(error, at, "it counts %" PRIu64 " rows, but lists %" PRIu64, count,
                           taken);
        answer_take_word(text);
    }
    words->rest.length -= text->rest.length;
    return true;
}

static bool read_counted_rows(const void *instance, AnswerText *text, Memory *memory,
                              Witness *witness, Error *error)
{
    AnswerText rows;
    return take_counted_words(text, &rows, error) &&
           cover_read_row_numbers(instance, &rows, memory, witness, error) &&
           (!answer_skip_space(&rows) ||
            FAIL_AT(error, rows.at, "the rows before this one have a 1 for every column already"));
}

#define NUMBERED &cover_problem, .allows = has_shape, .is_trap = has_empty_row

/* clang-format off */
static const Dialect one_matrix = {
    NUMBERED, .summary = "one 0/1 matrix; its rows, or No Solution!",
    .form = "sized-matrix", .output = OUTPUT_OWN, .no = "No Solution!",
    .write_witness = cover_write_row_numbers, .read_witness = cover_read_row_numbers,
    .families = &square_matrix_families};
static const Dialect many_matrices = {
    NUMBERED, .summary = "many 0/1 matrices; Yes, I found it or It is impossible",
    .form = "sized-matrix", .several = true,
    .output = OUTPUT_YES_OR_NO, .yes = "Yes, I found it", .no = "It is impossible",
    .families = &wide_matrix_families};
static const Dialect row_lists = {
    NUMBERED, .summary = "many matrices as lists of columns; a count and the rows, or NO",
    .form = "row-lists", .several = true, .output = OUTPUT_OWN, .no = "NO",
    .write_witness = write_counted_rows, .read_witness = read_counted_rows,
    .families = &listed_matrix_families};
static const Dialect knuths = {
    &cover_problem, "Knuth's format; Altogether N solutions, on standard error",
    .form = "dlx", .question = QUESTION_COUNT, .output = OUTPUT_ALTOGETHER,
    .tried = "plain small edge uniform queens langford"};
/* clang-format on */

static const Judge judges[] = {
    {"luogu-p4929", &one_matrix, .ranges = &square_matrix_shape},
    {"poj3740", &many_matrices, .ranges = &wide_matrix_shape},
    {"hust1017", &row_lists, .ranges = &listed_matrix_shape},
    {"knuth", &knuths, .ranges = NULL},
};

const Judges cover_judges = {judges, COUNT_OF(judges)};
