/* `crosscover report`: saved results in any format, merged, and held against a baseline. */
#include "runner/cli/commands.h"

#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/cli/destination.h"
#include "runner/cli/setup.h"
#include "runner/record/baseline.h"
#include "runner/record/parts.h"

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

/* Whoever asked for a format for programs still sees why the command failed. */
static void print_changes(const Report *report)
{
    Buffer text = {0};
    report_write_changes(report, &text);
    print_aside(&text);
}

/* A run that was cut short, or skipped its cases, may have had programs and no results. */
static void check_gradable(const Records *records)
{
    size_t results = 0;
    size_t of_programs = 0;
    for (size_t i = 0; i < records->count; i++) {
        results += records->at[i].result_count;
        of_programs += record_program_count(&records->at[i]);
    }
    if (results > 0 && of_programs == 0)
        exit_with_message("--format grades has a row for each program, and this run had none");
}

ExitStatus command_report(const Options *options)
{
    static const char *const standard_input[] = {STANDARD_INPUT};
    const Strings paths = options->operands;
    const Format format = options_format(options);
    if (options->max_node_growth >= 0 && !options->baseline)
        exit_with_message("--max-node-growth goes with --baseline");
    Report report = paths.count > 0 ? load_report(paths.at, paths.count, options->memory)
                                    : load_report(standard_input, 1, options->memory);
    const Report baseline =
        options->baseline ? load_report(&options->baseline, 1, options->memory) : (Report){0};
    if (format == FORMAT_GRADES)
        check_gradable(&report.records);
    destination_check(options->output);

    report.has_baseline = options->baseline != NULL;
    if (report.has_baseline)
        report.changes = compare_with_baseline(&report.records, &baseline.records,
                                               options->max_node_growth, options->memory);
    if (report.has_baseline && format != FORMAT_TEXT && format != FORMAT_MARKDOWN)
        print_changes(&report);
    return deliver_report(options, &report);
}
