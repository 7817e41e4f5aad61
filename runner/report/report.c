#include "runner/report/report.h"

#include <inttypes.h>

#include "runner/report/writer.h"

const char *const format_names[] = {"text", "jsonl", "csv",  "markdown",
                                    "tap",  "junit", "html", "grades"};

static Strings remarks_on(const Report *report, Memory *memory)
{
    Strings remarks = {0};
    size_t caveats[CAVEAT_KINDS] = {0};
    for (size_t i = 0; i < report->records.count; i++)
        caveats[record_caveat(&report->records.at[i])]++;
    if (report->header.shards > 0)
        APPEND(memory, remarks,
               copy_printf(memory, "This is shard %" PRIu64 " of %" PRIu64 ".",
                           report->header.shard, report->header.shards));
    if (caveats[CAVEAT_ONE_SOLVER] > 0)
        APPEND(memory, remarks,
               copy_printf(memory,
                           "One solver alone ran on %zu of the passes: no cross-check there.",
                           caveats[CAVEAT_ONE_SOLVER]));
    if (caveats[CAVEAT_ONE_APPROACH] > 0)
        APPEND(memory, remarks,
               copy_printf(memory,
                           "On %zu of the passes, the solvers that agree are of one approach.",
                           caveats[CAVEAT_ONE_APPROACH]));
    return remarks;
}

static const char *outcome_of(const Report *report, const uint64_t *verdicts, Memory *memory)
{
    const size_t count = report->records.count;
    Buffer text = {0};
    buffer_printf(&text,
                  "%zu case%s: %" PRIu64 " passed, %" PRIu64 " failed, %" PRIu64 " undecided",
                  count, count == 1 ? "" : "s", verdicts[VERDICT_PASS], verdicts[VERDICT_FAIL],
                  verdicts[VERDICT_UNDECIDED]);
    if (verdicts[VERDICT_SKIP] > 0)
        buffer_printf(&text, ", %" PRIu64 " skipped", verdicts[VERDICT_SKIP]);
    buffer_add_text(&text, report->unfinished ? "; the run did not finish" : "");
    return copy_and_free(memory, &text);
}

/* A lone program after `--` has no tables of its own: it is a column beside our solvers. */
static bool has_named_program(const Records *records)
{
    for (const Record *record = records->at; record < records->at + records->count; record++)
        for (size_t i = 0; i < record->result_count; i++)
            if (record->results[i].program)
                return true;
    return false;
}

static Summary summarise(const Report *report, Memory *memory)
{
    Summary summary = {report, memory, .remarks = remarks_on(report, memory)};
    if (has_named_program(&report->records))
        summary.programs = total_programs(&report->records, memory);
    for (size_t i = 0; i < report->records.count; i++)
        summary.verdicts[report->records.at[i].verdict]++;
    for (size_t i = 0; i < report->changes.count; i++)
        summary.regressions += report->changes.at[i].worse;
    const ExitStatus status = exit_status_of_run(summary.verdicts, report->header.shards > 0);
    if (status == EXIT_FAILED || summary.regressions > 0)
        summary.verdict = VERDICT_FAIL;
    else if (status == EXIT_UNDECIDED || report->unfinished)
        summary.verdict = VERDICT_UNDECIDED;
    summary.outcome = outcome_of(report, summary.verdicts, memory);
    if (report->has_baseline)
        summary.baseline = copy_printf(
            memory, "Changes since the baseline: %zu, of which %" PRIu64 " for the worse",
            report->changes.count, summary.regressions);
    return summary;
}

void write_change_lines(const Report *report, Buffer *out)
{
    for (size_t i = 0; i < report->changes.count; i++) {
        const Change *const change = &report->changes.at[i];
        json_open_line(out, "change");
        json_add_text(out, "suite", change->record->suite);
        json_add_text(out, "name", change->record->name);
        json_add_bool(out, "worse", change->worse);
        json_add_text(out, "change", change->text);
        json_close_line(out);
    }
}

static void write_jsonl_report(const Summary *summary, Buffer *out)
{
    const Report *const report = summary->report;
    header_write(&report->header, out);
    for (size_t i = 0; i < report->records.count; i++)
        record_write(&report->records.at[i], out);
    write_change_lines(report, out);
    if (!report->unfinished)
        summary_write(summary->verdicts, out);
}

static ExitStatus write_with(ReportWriter *writer, const Report *report, Buffer *out)
{
    static const ExitStatus statuses[VERDICT_KINDS] = {EXIT_PASSED, EXIT_FAILED, EXIT_UNDECIDED};
    Memory memory = {0};
    const Summary summary = summarise(report, &memory);
    writer(&summary, out);
    memory_release(&memory);
    return statuses[summary.verdict];
}

ExitStatus report_write(const Report *report, Format format, Buffer *out)
{
    static ReportWriter *const writers[FORMAT_COUNT] = {
        write_text_report, write_jsonl_report, write_csv_report,  write_markdown_report,
        write_tap_report,  write_junit_report, write_html_report, write_grades_report};
    return write_with(writers[format], report, out);
}

void report_write_changes(const Report *report, Buffer *out)
{
    write_with(write_plain_changes, report, out);
}
