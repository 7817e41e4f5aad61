/* Every format is written from the same records and the same summary. */
#ifndef RUNNER_REPORT_REPORT_H
#define RUNNER_REPORT_REPORT_H

#include "runner/report/summary.h"

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSONL,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_TAP,
    FORMAT_JUNIT,
    FORMAT_HTML,
    FORMAT_COUNT,
} Format;

extern const char *const format_names[FORMAT_COUNT];

void report_write(const Report *report, Format format, Buffer *out);

typedef void ReportWriter(const Report *report, const Summary *summary, Buffer *out);
ReportWriter write_text_report, write_markdown_report, write_csv_report, write_tap_report,
    write_junit_report, write_html_report;

/* A JSON line for each change since the baseline. */
void write_change_lines(const Report *report, Buffer *out);

/* The summary's line on the baseline, and a table of the changes, as plain text. */
ReportWriter write_plain_changes;

/* The tables of the summary's programs, and what their compilers said, as plain text. */
ReportWriter write_plain_programs;

/* How many records from `first` on have its suite. */
size_t records_in_suite(const Records *records, size_t first);

/* Tells why a case did not pass, with its input, each answer and the command that reruns it. The
 * lines are plain text, and each starts with `indent`. */
void record_describe(const Record *record, const char *indent, Buffer *out);

/* The part of that which a pass has too: its description and its size, if any. */
void record_introduce(const Record *record, const char *indent, Buffer *out);

/* Adds "LABEL:", and the text's first lines below it, indented. Nothing if `text` is NULL. */
void write_labelled_block(const char *indent, const char *label, const char *text, Buffer *out);

#endif
