/* TAP version 13, the latest that `prove` reads. Details go in comments, where no text can upset
 * its parser. */
#include "runner/report/report.h"

#include "runner/base/escape.h"

/* Or a name with "# TODO" in it would turn a failure into a pass. */
static const char *escape_directive(char character)
{
    return character == '#' ? "\\#" : character == '\\' ? "\\\\" : NULL;
}

void write_tap_report(const Report *report, Buffer *out)
{
    const Records *const records = &report->records;
    buffer_printf(out, "TAP version 13\n1..%zu\n", records->count);
    for (size_t i = 0; i < records->count; i++) {
        const Record *const record = &records->at[i];
        buffer_printf(out, "%sok %zu - ", record->verdict == VERDICT_FAIL ? "not " : "", i + 1);
        escape_with(out, span_of(record->suite), escape_directive);
        buffer_add_text(out, ": ");
        escape_with(out, span_of(record->name), escape_directive);
        buffer_add_text(out, record->verdict == VERDICT_UNDECIDED ? " # SKIP undecided\n" : "\n");
        if (record->verdict != VERDICT_PASS)
            record_describe(record, "# ", out);
    }
    if (report->unfinished)
        buffer_add_text(out, "Bail out! The run did not finish.\n");
}
