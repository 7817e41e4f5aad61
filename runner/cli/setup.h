/* What `run`, `check` and `stress` make of their flags, and the flags that they give back. */
#ifndef RUNNER_CLI_SETUP_H
#define RUNNER_CLI_SETUP_H

#include "runner/cli/options.h"
#include "runner/programs/programs.h"
#include "runner/suite/plan.h"

/* Bad usage ends the program. */
Settings options_settings(const Options *options);

/* Ends the program with the plan's error unless `succeeded`. */
void exit_on_plan_error(const Plan *plan, bool succeeded);

/* Starts a shell command: "crosscover run SUITE". */
void write_run_command(const Options *options, const char *suite, Buffer *out);

/* Ends it with the programs under test, if there are any. */
void write_program_arguments(const Options *options, Buffer *out);

/* The command that runs one case again as this one did. */
const char *rerun_command(const Options *options, const Group *group, const char *name,
                          Memory *memory);

#endif
