/* Every format is written from the same records and the same summary. */
#ifndef RUNNER_REPORT_REPORT_H
#define RUNNER_REPORT_REPORT_H

#include "runner/record/json.h"

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSONL,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_TAP,
    FORMAT_JUNIT,
    FORMAT_HTML,
    FORMAT_GRADES,
    FORMAT_COUNT,
} Format;

extern const char *const format_names[FORMAT_COUNT];

/* Returns the status that the run and its baseline call for. */
ExitStatus report_write(const Report *report, Format format, Buffer *out);

/* A line on the baseline, and a table of the changes, as plain text. */
void report_write_changes(const Report *report, Buffer *out);

/* The account of a case: its description, and why it did not pass, with its input, each answer and
 * the command that reruns it. The lines are plain text, and each starts with `indent`. */
void record_describe(const Record *record, const char *indent, Buffer *out);

#endif
