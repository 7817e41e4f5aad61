/* Every format is written from the same records. */
#ifndef RUNNER_REPORT_REPORT_H
#define RUNNER_REPORT_REPORT_H

#include "runner/report/json.h"

typedef struct Report {
    Header header;
    Records records;
    bool unfinished; /* the run was stopped, and cases are missing */
    bool verbose, coloured;
} Report;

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

typedef void ReportWriter(const Report *report, Buffer *out);
ReportWriter write_text_report, write_markdown_report, write_csv_report, write_tap_report,
    write_junit_report;

/* Puts records into the order of their run. */
void records_sort(Record *records, size_t count);
void records_tally(const Record *records, size_t count, uint64_t verdicts[VERDICT_KINDS]);

/* How many records from `first` on have its suite. */
size_t records_in_suite(const Records *records, size_t first);

/* Tells why a case did not pass, with its input, each answer and the command that reruns it. The
 * lines are plain text, and each starts with `indent`. */
void record_describe(const Record *record, const char *indent, Buffer *out);

#endif
