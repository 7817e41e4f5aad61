/* What `run`, `check`, `stress` and `report` make of their flags, and the flags that they give
 * back. */
#ifndef RUNNER_CLI_SETUP_H
#define RUNNER_CLI_SETUP_H

#include "runner/cli/options.h"
#include "runner/report/report.h"

/* Bad usage ends the program. */
Settings options_settings(const Options *options);
Format options_format(const Options *options);

/* In that format, to the --output. */
ExitStatus deliver_report(const Options *options, Report *report);
void list_cases(const Plan *plan, Format format, const char *output); /* as text or jsonl */

/* Ends the program with the plan's error unless `succeeded`. */
void exit_on_plan_error(const Plan *plan, bool succeeded);

/* Starts a shell command: "crosscover run SUITE". */
void write_run_command(const Options *options, const char *suite, Buffer *out);

/* Adds the helpers that judge a case of `custom`. */
void write_helper_arguments(const Options *options, Buffer *out);

/* Ends it with the programs under test, if there are any. */
void write_program_arguments(const Options *options, Buffer *out);

/* The command that runs one case again as this one did. */
const char *rerun_command(const Options *options, const Group *group, const char *name,
                          Memory *memory);

#endif
