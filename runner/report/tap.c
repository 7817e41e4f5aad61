/* TAP version 13, the latest that `prove` reads. Details go in comments, where no text can upset
 * its parser. */
#include "runner/report/report.h"

#include "runner/base/escape.h"

/* Or a name with "# TODO" in it would turn a failure into a pass. */
static const char *escape_directive(char character)
{
    return character == '#' ? "\\#" : character == '\\' ? "\\\\" : NULL;
}

static void write_as_comments(ReportWriter *writer, const Report *report, const Summary *summary,
                              Buffer *out)
{
    Buffer text = {0};
    writer(report, summary, &text);
    for (Span rest = buffer_span(&text), line; span_cut(&rest, '\n', &line);)
        buffer_printf(out, "# %.*s\n", (int)line.length, line.start);
    buffer_free(&text);
}

/* The comparison with a baseline is one more test. */
static void write_baseline(const Report *report, const Summary *summary, Buffer *out)
{
    buffer_printf(out, "%sok %zu - no worse than the baseline\n",
                  summary->regressions > 0 ? "not " : "", report->records.count + 1);
    write_as_comments(write_plain_changes, report, summary, out);
}

void write_tap_report(const Report *report, const Summary *summary, Buffer *out)
{
    const Records *const records = &report->records;
    const size_t tests = records->count + report->has_baseline + summary->is_inconclusive;
    buffer_printf(out, "TAP version 13\n1..%zu\n", tests);
    for (size_t i = 0; i < records->count; i++) {
        const Record *const record = &records->at[i];
        buffer_printf(out, "%sok %zu - ", record->verdict == VERDICT_FAIL ? "not " : "", i + 1);
        escape_with(out, span_of(record->suite), escape_directive);
        buffer_add_text(out, ": ");
        escape_with(out, span_of(record->name), escape_directive);
        if (record->verdict == VERDICT_SKIP) {
            buffer_add_text(out, " # SKIP ");
            escape_line(out, record->reason ? record->reason : "");
        }
        buffer_add_text(out, record->verdict == VERDICT_UNDECIDED ? " # SKIP undecided\n" : "\n");
        if (record->verdict == VERDICT_PASS || record->verdict == VERDICT_SKIP)
            record_introduce(record, "# ", out);
        else
            record_describe(record, "# ", out);
        if (record_caveat(record) != CAVEAT_NONE)
            buffer_printf(out, "# %s\n", caveat_names[record_caveat(record)]);
    }
    if (report->has_baseline)
        write_baseline(report, summary, out);
    if (summary->is_inconclusive) /* a harness takes a SKIP for a success */
        buffer_printf(out, "not ok %zu - the run reached a verdict\n# %s\n", tests,
                      summary->outcome);
    write_as_comments(write_plain_programs, report, summary, out);
    for (size_t i = 0; i < summary->remarks.count; i++)
        buffer_printf(out, "# %s\n", summary->remarks.at[i]);
    if (report->unfinished)
        buffer_add_text(out, "Bail out! The run did not finish.\n");
}
