#include "runner/suite/migration.h"

#include <string.h>

#include "runner/base/alloc.h"

typedef struct Migration {
    const char *problem; /* NULL for every one */
    const char *solver;
    const char *then, *now;
    bool labelled; /* results carried the former name */
} Migration;

static const Migration migrations[] = {
    {"sticks", "dfs", "no-subset-sum", "no-subset-sums", true},
    {"sudoku", "dfs", "no-heat", "no-activity", true},
    {"sudoku", "dfs", "no-restart", "no-restarts", true},
    {"exact-cover", "dfs", "no-avx512", "", true},
    {"cake", "dfs", "no-memo", "", false},
    {NULL, "dlx", "no-linear", "no-lp-bound", true},
};

static const Migration *find_migration(const ProblemEntry *entry, Span solver, Span word)
{
    for (const Migration *row = migrations; row < migrations + COUNT_OF(migrations); row++)
        if (span_is(solver, row->solver) && span_is(word, row->then) &&
            (!row->problem || strcmp(row->problem, entry->problem->name) == 0))
            return row;
    return NULL;
}

bool variant_migrate(const ProblemEntry *entry, Span text, Variant *variant, bool *renamed,
                     Error *error)
{
    Buffer now = {0};
    const Span solver = span_next_word(&text, ":");
    for (Span word = solver; word.length > 0; word = span_next_word(&text, ":")) {
        const Migration *const row = find_migration(entry, solver, word);
        if (row) {
            word = span_of(row->now);
            *renamed |= row->labelled;
        }
        buffer_printf(&now, "%.*s:", (int)word.length, word.start);
    }
    const bool parsed = variant_parse(entry, buffer_span(&now), variant, error);
    buffer_free(&now);
    return parsed;
}
