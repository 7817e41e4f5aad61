/* How each program under test did over a whole run, and the tables that show it. */
#include "runner/report/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "runner/base/escape.h"

enum { ACCEPTED = 0, NOT_JUDGED = JUDGEMENT_KINDS - 1 };

static const char *const judgements[JUDGEMENT_KINDS] = {"AC", "WA", "TLE",       "MLE",
                                                        "RE", "CE", "not judged"};

static size_t judgement_kind(const Result *result)
{
    for (size_t kind = 0; result->judgement && kind < NOT_JUDGED; kind++)
        if (strcmp(result->judgement, judgements[kind]) == 0)
            return kind;
    return NOT_JUDGED;
}

static Colour judgement_colour(size_t kind)
{
    return kind == ACCEPTED ? COLOUR_GOOD : kind == NOT_JUDGED ? COLOUR_DOUBTFUL : COLOUR_BAD;
}

static uint64_t most_bytes(const Result *result)
{
    return !result ? 0 : result->peak_bytes ? result->peak_bytes : result->peak_bytes_at_most;
}

static ShortText show_memory(const Result *result)
{
    ShortText shown = {"-"};
    if (most_bytes(result) > 0)
        snprintf(shown.text, sizeof shown.text, "%s%.1f MiB", result->peak_bytes ? "" : "<",
                 (double)most_bytes(result) / (1 << 20));
    return shown;
}

static void add_to_total(ProgramTotal *total, const Record *record, const Result *result)
{
    total->judged[judgement_kind(result)]++;
    if (!result->judgement && !total->why_not_judged)
        total->why_not_judged = record->reason;
    total->seconds += result_seconds(result);
    if (most_bytes(result) > most_bytes(total->largest))
        total->largest = result;
    if (result_did_not_compile(result))
        total->compile_errors = result->errors;
    else if (result_rejected(result) && !total->first_failure)
        total->first_failure = record;
}

ProgramTotals total_programs(const Records *records, Memory *memory)
{
    ProgramTotals totals = {0};
    Names names = {0};
    for (const Record *record = records->at; record < records->at + records->count; record++)
        for (size_t i = 0; i < record->result_count; i++) {
            const Result *const result = &record->results[i];
            if (result_is_ours(result))
                continue;
            const uint32_t number = intern(&names, memory, span_of(result->solver));
            if (number >= totals.count)
                APPEND(memory, totals, (ProgramTotal){.name = result->solver});
            add_to_total(&totals.at[number], record, result);
        }
    return totals;
}

void tabulate_programs(ProgramTotals programs, Table *table)
{
    for (size_t i = 0; i < programs.count; i++) {
        const ProgramTotal *const total = &programs.at[i];
        const Record *const failure = total->first_failure;
        table_text(table, "program", "%s", total->name);
        for (size_t kind = 0; kind < JUDGEMENT_KINDS; kind++) {
            table_figure(table, judgements[kind], "%" PRIu64, total->judged[kind]);
            table_colour_last(table, total->judged[kind] ? judgement_colour(kind) : COLOUR_NONE);
        }
        table_figure(table, "time", "%s",
                     total->compile_errors ? "-" : show_seconds(total->seconds).text);
        table_figure(table, "memory", "%s", show_memory(total->largest).text);
        if (failure)
            table_text(table, "first failure", "%s:%" PRIu64 ": %s", failure->suite, failure->line,
                       failure->name);
        else
            table_text(table, "first failure", "%s", "");
        table_end_row(table);
    }
}

static void add_judgement(const Result *result, const char *heading, Table *table)
{
    if (!result || result_did_not_compile(result))
        table_text(table, heading, "%s", result ? result->judgement : "");
    else
        table_text(table, heading, "%s %s %s", judgements[judgement_kind(result)],
                   show_seconds(result_seconds(result)).text, show_memory(result).text);
    table_colour_last(table, result ? judgement_colour(judgement_kind(result)) : COLOUR_NONE);
}

/* Their names, after their suites' if two have the same. */
static Strings label_cases(const Records *records, Memory *memory)
{
    Names names = {0};
    Strings labels = {0};
    for (size_t i = 0; i < records->count; i++)
        intern(&names, memory, span_of(records->at[i].name));
    for (const Record *record = records->at; record < records->at + records->count; record++)
        APPEND(memory, labels,
               names.count == records->count
                   ? record->name
                   : copy_printf(memory, "%s: %s", record->suite, record->name));
    return labels;
}

size_t tabulate_judgements(const Summary *summary, size_t first, size_t most, Table *table)
{
    const Records *const records = &summary->report->records;
    const Strings cases = label_cases(records, &table->memory);
    Strings names = {0};
    for (size_t i = 0; i < summary->programs.count; i++)
        APPEND(&table->memory, names, summary->programs.at[i].name);
    if (!names.at || !cases.at)
        return 0;
    const bool by_program = names.count >= cases.count;
    const Strings rows = by_program ? names : cases;
    const Strings columns = by_program ? cases : names;
    const size_t end = columns.count - first > most ? first + most : columns.count;
    for (size_t row = 0; row < rows.count; row++) {
        table_text(table, by_program ? "program" : "case", "%s", rows.at[row]);
        for (size_t column = first; column < end; column++)
            add_judgement(record_result(&records->at[by_program ? column : row],
                                        names.at[by_program ? row : column]),
                          columns.at[column], table);
        table_end_row(table);
    }
    return end < columns.count ? end : 0;
}
