/* The program's commands. */
#ifndef RUNNER_CLI_COMMANDS_H
#define RUNNER_CLI_COMMANDS_H

#include "runner/cli/options.h"

typedef ExitStatus CommandFunction(const Options *options);

typedef struct Command {
    const char *name;
    const char *operands; /* as help shows them */
    const char *summary;
    const char *description;
    const char *examples;
    CommandFunction *function;
    size_t least_operands, most_operands; /* after PROBLEM, if it takes one */
    bool takes_problem, takes_program;
} Command;

extern const Command commands[COMMAND_COUNT];

CommandFunction command_run, command_solve, command_check, command_stress, command_stress_custom,
    command_study, command_generate, command_reduce, command_report;

/* The whole program. */
ExitStatus run_command_line(int count, char **arguments);

/* Those of one problem, or all if that is NULL. */
void write_judges(const ProblemEntry *entry, Buffer *out);
void write_overview(Buffer *out);
void write_man_page(Buffer *out);

/* With only the flags that apply to the problem, unless that is NULL. */
void write_command_help(CommandId id, const ProblemEntry *entry, Buffer *out);

void write_problem_help(const ProblemEntry *entry, Buffer *out);

/* For each solver that has the rule. Exits if none has. */
void write_rule_help(const ProblemEntry *entry, const char *name, Buffer *out);

/* The operand after PROBLEM, or NULL for standard input. */
static inline const char *input_operand(const Options *options)
{
    return options->operands.count > 0 ? options->operands.at[0] : NULL;
}

#endif
