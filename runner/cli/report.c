/* `crosscover report`: saved results in any format, merged, and held against a baseline. */
#include "runner/cli/commands.h"

#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/results/baseline.h"
#include "runner/results/parts.h"

static Report load_report(const char *const *paths, size_t count, Memory *memory)
{
    Parts parts = {0};
    Report report;
    Error error;
    for (size_t i = 0; i < count; i++)
        parts_load(&parts, paths[i], memory);
    if (!parts_merge(&parts, memory, &report, &error))
        exit_with_error(NULL, &error);
    if (report.unfinished)
        print_warning(count == 1 ? (void *)parts.at[0].file : NULL,
                      &(Error){.message = "cases are missing, since a run did not finish; "
                                          "run --resume finishes it"});
    return report;
}

/* A format for programs has no room for the changes, so they go to standard error. */
static bool add_changes(const Options *options, const Report *report, const Report *baseline,
                        Format format, Buffer *out)
{
    Changes changes =
        compare_with_baseline(&report->records, &baseline->records, options->max_node_growth);
    Buffer aside = {0};
    Buffer *const place = format == FORMAT_TEXT || format == FORMAT_MARKDOWN ? out : &aside;
    buffer_add_text(place, format == FORMAT_MARKDOWN ? "### " : format == FORMAT_TEXT ? "\n" : "");
    buffer_printf(place, "Changes since the baseline: %zu, of which %zu for the worse\n%s",
                  changes.count, changes.regressions, format == FORMAT_MARKDOWN ? "\n" : "");
    if (format == FORMAT_MARKDOWN)
        table_write_markdown(&changes.table, place);
    else
        table_write_text(&changes.table, "  ", report->coloured && place == out, place);
    write_all(STDERR_FILENO, buffer_span(&aside));
    buffer_free(&aside);
    return changes.regressions > 0;
}

ExitStatus command_report(const Options *options)
{
    static const char *const standard_input[] = {STANDARD_INPUT};
    const Strings paths = options->operands;
    const Format format =
        (Format)option_choice("format", options->format, format_names, FORMAT_COUNT, FORMAT_TEXT);
    if (options->max_node_growth >= 0 && !options->baseline)
        exit_with_message("--max-node-growth goes with --baseline");
    Report report = paths.count > 0 ? load_report(paths.at, paths.count, options->memory)
                                    : load_report(standard_input, 1, options->memory);
    const Report baseline =
        options->baseline ? load_report(&options->baseline, 1, options->memory) : (Report){0};
    if (options->output)
        output_check(options->output);

    Buffer text = {0};
    uint64_t verdicts[VERDICT_KINDS];
    records_tally(report.records.at, report.records.count, verdicts);
    verdicts[VERDICT_UNDECIDED] += report.unfinished;
    report.verbose = options->verbose;
    report.coloured = !options->output && wants_colour(STDOUT_FILENO);
    report_write(&report, format, &text);
    if (options->baseline)
        verdicts[VERDICT_FAIL] += add_changes(options, &report, &baseline, format, &text);
    output_deliver(options->output, buffer_span(&text));
    buffer_free(&text);
    return exit_status_of(verdicts);
}
