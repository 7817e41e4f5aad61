/* The formats for a spreadsheet. `csv` has a row for each case and solver, and one for a case that
 * no solver took; `grades` has a row for each program. Every row must be a result, so the rows
 * repeat what concerns the run. */
#include "runner/report/writer.h"

#include <inttypes.h>
#include <string.h>

#include "runner/base/escape.h"

static const char *double_quote(char character)
{
    return character == '"' ? "\"\"" : NULL;
}

/* A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes
 * first. */
static void write_field(const char *text, char end, Buffer *out)
{
    const Span field = span_of(text ? text : "");
    const char first = field.start[strspn(field.start, " ")];
    const char *const quote = strpbrk(field.start, ",;\"") ? "\"" : "";
    buffer_printf(out, "%s%s", quote, first && strchr("=+-@", first) ? "'" : "");
    escape_with(out, field, double_quote);
    buffer_printf(out, "%s%c", quote, end);
}

static void write_unless_zero(uint64_t number, Buffer *out)
{
    if (number > 0)
        buffer_printf(out, "%" PRIu64, number);
    buffer_add_char(out, ',');
}

static void write_row(const Report *report, const Record *record, const Result *result,
                      const char *changes, Buffer *out)
{
    const char *const texts[] = {record->name,
                                 record->problem,
                                 record->goal,
                                 record->input_hash,
                                 verdict_names[record->verdict],
                                 result->solver,
                                 result->solver ? status_names[result->status] : NULL,
                                 result->answer,
                                 result->judgement};
    const bool repeated = result->repeats > 0;
    write_field(record->suite, ',', out);
    buffer_printf(out, "%" PRIu64 ",", record->line);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        write_field(texts[i], ',', out);
    buffer_printf(out, "%" PRIu64 ",%" PRIu64 ",%.9f,%.9f,%" PRIu64 ",%.9f,%.9f,", result->nodes,
                  result->guesses, result->build_seconds, result->search_seconds,
                  repeated ? result->repeats : 1,
                  repeated ? result->least_seconds : result_seconds(result),
                  repeated ? result->most_seconds : result_seconds(result));
    write_field(record->reason, ',', out);
    write_field(caveat_names[record_caveat(record)], ',', out);
    write_field(report->unfinished ? "unfinished" : "finished", ',', out);
    write_field(changes, ',', out);
    buffer_printf(out, "%" PRIu64 ",", result->build_nodes);
    write_unless_zero(record->size, out);
    write_field(record->description, ',', out);
    write_unless_zero(result->peak_bytes, out);
    write_unless_zero(result->peak_bytes_at_most, out);
    write_field(result_did_not_compile(result) ? result->errors : result->detail, '\n', out);
}

/* The changes are in the order of the records, so `next` goes through them once. */
static void take_changes(const Changes *changes, size_t *next, const Record *record, Buffer *text)
{
    buffer_truncate(text, 0);
    for (; *next < changes->count && changes->at[*next].record == record; ++*next)
        buffer_printf(text, "%s%s: %s", text->length > 0 ? "; " : "",
                      change_kind(&changes->at[*next]), changes->at[*next].text);
}

void write_csv_report(const Summary *summary, Buffer *out)
{
    const Report *const report = summary->report;
    Buffer changes = {0};
    size_t next = 0;
    buffer_add_text(out, "suite,line,name,problem,goal,input_hash,verdict,solver,status,answer,"
                         "judgement,nodes,guesses,build_seconds,search_seconds,repeats,"
                         "least_seconds,most_seconds,reason,caveat,run,baseline,build_nodes,"
                         "size,description,peak_bytes,peak_bytes_at_most,detail\n");
    for (size_t i = 0; i < report->records.count; i++) {
        const Record *const record = &report->records.at[i];
        take_changes(&report->changes, &next, record, &changes);
        if (record->result_count == 0)
            write_row(report, record, &(Result){0}, buffer_span(&changes).start, out);
        for (size_t k = 0; k < record->result_count; k++)
            write_row(report, record, &record->results[k], buffer_span(&changes).start, out);
    }
    if (report->records.count == 0 && report->unfinished) /* or nothing would say so */
        write_row(report, &(Record){.verdict = VERDICT_UNDECIDED}, &(Result){0}, "", out);
    buffer_free(&changes);
}

/* A spreadsheet would make a number or a date of a name such as 007, 1e5 or 3-4. */
static void write_name(const char *name, Buffer *out)
{
    const bool is_figure = strpbrk(name, "0123456789") && !strchr("+-", name[strspn(name, " ")]) &&
                           name[strspn(name, "0123456789 ./:%eE+-")] == '\0';
    buffer_add_text(out, is_figure ? "'" : "");
    write_field(name, ',', out);
}

static void write_grade(const ProgramTotal *total, const char *run, Buffer *out)
{
    uint64_t cases = 0;
    for (size_t kind = 0; kind < JUDGEMENT_KINDS; kind++)
        cases += total->judged[kind];
    write_name(total->name, out);
    buffer_printf(out, "%" PRIu64 ",", cases);
    for (size_t kind = 0; kind < JUDGEMENT_KINDS; kind++)
        buffer_printf(out, "%" PRIu64 ",", total->judged[kind]);
    buffer_printf(out, "%.6f,", total->seconds);
    write_unless_zero(total->largest ? total->largest->peak_bytes : 0, out);
    write_unless_zero(total->largest ? total->largest->peak_bytes_at_most : 0, out);
    write_field(total->first_failure ? total->first_failure->suite : NULL, ',', out);
    write_name(total->first_failure ? total->first_failure->name : "", out);
    write_field(run, ',', out);
    write_field(total->why_not_judged, '\n', out);
}

void write_grades_report(const Summary *summary, Buffer *out)
{
    const Report *const report = summary->report;
    const ProgramTotals programs = total_programs(&report->records, summary->memory);
    const char *run = report->unfinished ? "unfinished" : "finished";
    if (report->header.shards > 0)
        run = copy_printf(summary->memory, "%s shard %" PRIu64 " of %" PRIu64, run,
                          report->header.shard, report->header.shards);
    buffer_add_text(out,
                    "program,cases,AC,WA,TLE,MLE,RE,CE,not_judged,seconds,peak_bytes,"
                    "peak_bytes_at_most,first_failure_suite,first_failure,run,why_not_judged\n");
    for (size_t i = 0; i < programs.count; i++)
        write_grade(&programs.at[i], run, out);
}
