#include "runner/results/baseline.h"

#include <inttypes.h>
#include <string.h>

#include "runner/results/parts.h"

/* Leaves the row's last cell to the caller. */
static Table *start_row(Changes *changes, const Record *record, bool regression)
{
    static const char *const headings[] = {"", "suite", "case", "change"};
    Table *const table = &changes->table;
    for (size_t i = 0; changes->count == 0 && i < COUNT_OF(headings); i++)
        table_heading(table, ALIGN_LEFT, "%s", headings[i]);
    changes->count++;
    changes->regressions += regression;
    table_cell(table, regression ? "WORSE" : "changed");
    table_colour_last(table, regression ? COLOUR_BAD : COLOUR_NONE);
    table_cell(table, "%s", record->suite);
    table_cell(table, "%s", record->name);
    return table;
}

static void compare_nodes(Changes *changes, const Record *now, const Record *before,
                          double most_growth)
{
    for (const Result *was = before->results; was < before->results + before->result_count; was++) {
        const Result *const is = record_result(now, was->solver);
        if (!is)
            table_cell(start_row(changes, now, false), "%s did not run", was->solver);
        if (!is || !result_finished(was) || !result_finished(is) || was->nodes == is->nodes)
            continue;
        const double more = (double)is->nodes - (double)was->nodes;
        const bool too_many = before->verdict == VERDICT_PASS && most_growth >= 0 &&
                              100 * more > most_growth * (double)was->nodes;
        Table *const table = start_row(changes, now, too_many);
        if (was->nodes == 0)
            table_cell(table, "%s: 0 -> %" PRIu64 " nodes", is->solver, is->nodes);
        else
            table_cell(table, "%s: %" PRIu64 " -> %" PRIu64 " nodes (%+.1f%%)", is->solver,
                       was->nodes, is->nodes, 100 * more / (double)was->nodes);
    }
}

static void compare_case(Changes *changes, const Record *now, const Record *before,
                         double most_growth)
{
    if (now->verdict != before->verdict)
        table_cell(start_row(changes, now, before->verdict == VERDICT_PASS), "%s -> %s",
                   verdict_names[before->verdict], verdict_names[now->verdict]);
    if (strcmp(now->input_hash, before->input_hash) != 0)
        table_cell(start_row(changes, now, false), "another input");
    else
        compare_nodes(changes, now, before, most_growth);
}

Changes compare_with_baseline(const Records *now, const Records *before, double most_growth)
{
    /* The second key finds a case whose suite has moved, or was named by another path. */
    static const uint32_t keys[] = {BY_SUITE | BY_NAME, BY_NAME | BY_INPUT};
    Changes changes = {0};
    RecordIndex index = {0};
    bool *const known = NEW(&index.memory, bool, now->count);
    for (size_t i = 0; i < now->count; i++)
        for (size_t k = 0; k < COUNT_OF(keys); k++)
            index_add(&index, &now->at[i], keys[k]);
    for (const Record *old = before->at; old < before->at + before->count; old++) {
        const Record *found = NULL;
        for (size_t k = 0; !found && k < COUNT_OF(keys); k++)
            found = index_find(&index, old, keys[k]);
        if (found) {
            known[found - now->at] = true;
            compare_case(&changes, found, old, most_growth);
        } else {
            table_cell(start_row(&changes, old, false), "vanished");
        }
    }
    for (size_t i = 0; i < now->count; i++)
        if (!known[i])
            table_cell(start_row(&changes, &now->at[i], false), "new: %s",
                       verdict_names[now->at[i].verdict]);
    memory_release(&index.memory);
    return changes;
}
