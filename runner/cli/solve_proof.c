/* `solve --proof`. Once the chosen solver has found no solution, a second search refutes the matrix
 * that `reduce --format cnf` shows. */
#include "runner/cli/solving.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "dfs/cover/learning/refute.h"
#include "problems/cover/format.h"
#include "runner/base/console.h"
#include "runner/cli/destination.h"

static const char *const DRAFT_NAME = "the proof's temporary file";

static void check_matrix(const Matrix *matrix)
{
    if (!cover_has_cnf(matrix))
        exit_with_message("--proof is for plain and coloured matrices, and this one has "
                          "multiplicities, weights or costs");
}

void proof_check_instance(const Options *options, const void *instance, InstanceFile *input)
{
    const Position start = input->reader.start;
    if (instances_next(input, options->memory)) {
        Error error;
        error_set(&error, input->reader.start, "--proof takes exactly one instance");
        exit_with_error(input->file.name, &error);
    }
    input->reader.start = start;
    if (!options->entry->reduce)
        check_matrix(instance);
    destination_check(options->proof);
}

static void write_line(void *draft, const char *line, size_t length)
{
    if (fwrite(line, 1, length, draft) != length)
        exit_cannot_write(DRAFT_NAME);
}

static Refutation refute(const ProblemEntry *entry, const void *instance, Search *search,
                         FILE *draft)
{
    const ProofSink sink = {draft, write_line};
    if (!entry->reduce)
        return cover_refute(instance, search, sink);
    Matrix matrix = matrix_new(&search->memory);
    Buffer remarks = {0};
    Error error;
    const bool built =
        entry->reduce(instance, (MatrixChoice){.plain = true}, search, &matrix, &remarks, &error);
    buffer_free(&remarks);
    if (!built && search_running(search))
        exit_with_error(NULL, &error);
    if (!built)
        return REFUTATION_STOPPED;
    check_matrix(&matrix);
    return cover_refute(&matrix, search, sink);
}

static void publish(FILE *draft, const char *path)
{
    const off_t length = fflush(draft) == 0 ? ftello(draft) : -1;
    if (length < 0 || (uint64_t)length != (size_t)length)
        exit_cannot_write(DRAFT_NAME);
    char *const bytes = mmap(NULL, (size_t)length, PROT_READ, MAP_SHARED, fileno(draft), 0);
    if (bytes == MAP_FAILED)
        exit_cannot_write(path);
    destination_deliver(path, (Span){bytes, (size_t)length});
    munmap(bytes, (size_t)length);
}

/* A proof may outgrow memory, and is worthless until it ends. So it is drafted in a file without a
 * name, of which not even kill -9 leaves anything behind. */
void proof_deliver(const Options *options, const void *instance, Search *search)
{
    if (search_status(search) == STATUS_SOLVED)
        print_note("there is a solution, so no proof is written");
    if (search_status(search) != STATUS_NONE)
        return;
    FILE *const draft = tmpfile();
    if (!draft)
        exit_cannot_write(DRAFT_NAME);
    memory_release(&search->memory); /* the solver's; it has left no solution there */
    const Refutation outcome = refute(options->entry, instance, search, draft);
    search->counters.search_seconds = 0; /* to be measured again, from the solver's start */
    search_end(search);
    if (outcome == HAS_SOLUTION) {
        print_note("the solver found no solution, but the search for a proof found one, which is a "
                   "bug in crosscover");
        exit(EXIT_FAILED);
    }
    if (outcome == REFUTED)
        publish(draft, options->proof);
    else
        print_note("the solver found no solution, but its proof is unfinished, and is not written");
    fclose(draft);
}
