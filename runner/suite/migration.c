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
    {"tiling", "dfs", "no-short-side", "", true},
    {"tiling", "dfs", "no-equal-pieces", "", true},
    {"tiling", "dfs", "no-regions", "", true},
    {"tiling", "dfs", "no-parity", "", true},
    {NULL, "dlx", "no-linear", "no-lp-bound", true},
    {NULL, "dlx", "no-lagrangian", "", true},
    {NULL, "dlx", "no-subset-sums", "", true},
};

static const Migration *find_migration(const ProblemEntry *entry, Span solver, Span word)
{
    for (const Migration *row = migrations; row < migrations + COUNT_OF(migrations); row++)
        if (span_is(solver, row->solver) && span_is(word, row->then) &&
            (!row->problem || strcmp(row->problem, entry->problem->name) == 0))
            return row;
    return NULL;
}

/* The variant's own label with the former names put back, and then those of rules that are gone. */
static void write_label(const Variant *variant, const bool *used, Buffer *label)
{
    Buffer now = {0};
    variant_write(variant, &now);
    Span rest = buffer_span(&now);
    for (Span word; (word = span_next_word(&rest, ":")).length > 0;) {
        for (size_t i = 0; i < COUNT_OF(migrations); i++)
            if (used[i] && span_is(word, migrations[i].now))
                word = span_of(migrations[i].then);
        buffer_printf(label, "%s%.*s", label->length > 0 ? ":" : "", (int)word.length, word.start);
    }
    for (size_t i = 0; i < COUNT_OF(migrations); i++)
        if (used[i] && !migrations[i].now[0] && migrations[i].labelled)
            buffer_printf(label, ":%s", migrations[i].then);
    buffer_free(&now);
}

bool variant_migrate(const ProblemEntry *entry, Span text, Variant *variant, Buffer *label,
                     Error *error)
{
    Buffer now = {0};
    bool used[COUNT_OF(migrations)] = {false};
    const Span solver = span_next_word(&text, ":");
    for (Span word = solver; word.length > 0; word = span_next_word(&text, ":")) {
        const Migration *const row = find_migration(entry, solver, word);
        if (row) {
            word = span_of(row->now);
            used[row - migrations] = true;
        }
        buffer_printf(&now, "%.*s:", (int)word.length, word.start);
    }
    const bool parsed = variant_parse(entry, buffer_span(&now), variant, error);
    if (parsed)
        write_label(variant, used, label);
    buffer_free(&now);
    return parsed;
}
