#include "runner/report/report.h"

#include <string.h>

const char *const format_names[] = {"text", "jsonl", "csv", "markdown", "tap", "junit", "html"};

void write_change_lines(const Report *report, Buffer *out)
{
    for (size_t i = 0; i < report->changes.count; i++) {
        const Change *const change = &report->changes.at[i];
        json_write_line(json_pack("{sssososbso}", "type", "change", "suite",
                                  json_text(change->record->suite), "name",
                                  json_text(change->record->name), "worse", change->worse, "change",
                                  json_text(change->text)),
                        out);
    }
}

static void write_jsonl_report(const Report *report, const Summary *summary, Buffer *out)
{
    header_write(&report->header, out);
    for (size_t i = 0; i < report->records.count; i++)
        json_write_line(record_to_json(&report->records.at[i]), out);
    write_change_lines(report, out);
    if (!report->unfinished)
        summary_write(summary->verdicts, out);
}

void report_write(const Report *report, Format format, Buffer *out)
{
    static ReportWriter *const writers[FORMAT_COUNT] = {
        write_text_report, write_jsonl_report, write_csv_report, write_markdown_report,
        write_tap_report,  write_junit_report, write_html_report};
    Summary summary;
    summarise(report, &summary);
    writers[format](report, &summary, out);
    memory_release(&summary.memory);
}

size_t records_in_suite(const Records *records, size_t first)
{
    size_t end = first + 1;
    while (end < records->count && strcmp(records->at[end].suite, records->at[first].suite) == 0)
        end++;
    return end - first;
}
