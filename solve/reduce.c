#include "solve/reduce.h"

#include "core/choices.h"
#include "problems/cover/format.h"

typedef enum Format { DLX, CNF, LP, FORMATS } Format;

static bool write_matrix(const Matrix *matrix, Span remarks, Format format, Search *search,
                         Buffer *out, Error *error)
{
    static const char comment_marks[FORMATS] = {'|', 'c', '\\'};
    for (Span line; span_cut(&remarks, '\n', &line);)
        buffer_printf(out, "%c %.*s\n", comment_marks[format], (int)line.length, line.start);
    if (format == LP)
        return cover_write_lp(matrix, search, out);
    if (format == CNF)
        return cover_write_cnf(matrix, search, out, error);
    cover_write(matrix, out);
    return true;
}

bool write_reduction(const ProblemEntry *entry, const void *instance, const SolveSettings *settings,
                     Limits limits, Buffer *out, Stop *stop, Error *error)
{
    static const Choices formats = {{"dlx", "cnf", "lp"}, FORMATS};
    const char *const name = settings->format;
    const int format = name ? choose(&formats, "format", name, strlen(name), error) : DLX;
    const MatrixChoice choice = {settings->candidates[entry - catalog], settings->encoding,
                                 .plain = format == CNF};
    Search search;
    Buffer remarks = {0};
    search_begin(&search, &(Request){.limits = limits});
    Matrix matrix = matrix_new(&search.memory);
    const bool written =
        format >= 0 &&
        (!entry->reduce || entry->reduce(instance, choice, &search, &matrix, &remarks, error)) &&
        write_matrix(entry->reduce ? &matrix : instance, span_of(buffer_text(&remarks)),
                     (Format)format, &search, out, error);
    search.memory.exhausted |= remarks.failed || out->failed;
    search_end(&search);
    *stop = search.stop;
    buffer_free(&remarks);
    search_release(&search);
    if (*stop == STOP_NONE)
        return written;
    error_set(error, NOWHERE, "the matrix is too large for the %s limit", limit_name(*stop));
    error->out_of_memory = *stop == STOP_MEMORY;
    return false;
}
