/* `crosscover reduce`: the matrix that `dlx` would search. */
#include "runner/cli/commands.h"

#include <string.h>

#include "problems/cover/format.h"
#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "runner/base/limits.h"
#include "runner/report/record.h"

static uint64_t candidate_from(const ProblemEntry *entry, const char *flag, uint64_t value)
{
    if (value && !(entry->candidate && strcmp(entry->candidate, flag) == 0))
        exit_with_message("--%s does not apply to %s", flag, entry->problem->name);
    return value;
}

static const void *read_only_instance(const Options *options)
{
    InstanceFile input;
    instances_open(&input, options->entry->problem, input_operand(options),
                   options_reading(options));
    const void *const instance = instances_next(&input, options->memory);
    Error error;
    if (instance && !instances_next(&input, options->memory))
        return instance;
    error_set(&error, input.reader.start, "reduce takes exactly one instance");
    exit_with_error(input.file.name, &error);
}

static bool write_matrix(const Matrix *matrix, Span remarks, bool as_cnf, Search *search,
                         Buffer *out, Error *error)
{
    for (Span line; span_cut(&remarks, '\n', &line);)
        buffer_printf(out, "%c %.*s\n", as_cnf ? 'c' : '|', (int)line.length, line.start);
    if (as_cnf)
        return cover_write_cnf(matrix, search, out, error);
    cover_write(matrix, out);
    return true;
}

/* Line by line, so that there is no second copy. Item names may hold anything. */
static void print_escaped(Span text)
{
    for (Span line; span_cut(&text, '\n', &line); console_flush_if_full())
        escape_lines(console_out(), (Span){line.start, line.length + 1});
}

/* Part of a matrix would be another problem, so nothing is printed until all of it is known. */
ExitStatus command_reduce(const Options *options)
{
    static const char *const formats[] = {"dlx", "cnf"};
    const ProblemEntry *const entry = options->entry;
    const bool as_cnf =
        option_choice("format", options->format, formats, COUNT_OF(formats), 0) == 1;
    const MatrixChoice choice = {candidate_from(entry, "length", options->length) |
                                     candidate_from(entry, "cars", options->cars),
                                 options->encoding, .plain = as_cnf};
    if (options->encoding && !entry->reduce)
        exit_with_message("--encoding does not apply to %s", entry->problem->name);
    const void *const instance = read_only_instance(options);
    Search search;
    Buffer remarks = {0};
    Buffer text = {0};
    Error error;
    search_begin(&search, &(Request){.limits = options_limits(options, DEFAULT_SECONDS)});
    Matrix matrix = matrix_new(&search.memory);
    const bool written =
        (!entry->reduce || entry->reduce(instance, choice, &search, &matrix, &remarks, &error)) &&
        write_matrix(entry->reduce ? &matrix : instance, buffer_span(&remarks), as_cnf, &search,
                     &text, &error);
    search_end(&search);
    if (written)
        print_escaped(buffer_span(&text));
    else if (search_running(&search))
        exit_with_error(NULL, &error);
    else
        print_note("the matrix is too large for the %s limit", result_of_search(&search).limit);
    buffer_free(&remarks);
    buffer_free(&text);
    search_release(&search);
    return written ? EXIT_PASSED : EXIT_UNDECIDED;
}
