/* The command line. One table of flags drives parsing, help and the man page. */
#ifndef RUNNER_CLI_OPTIONS_H
#define RUNNER_CLI_OPTIONS_H

#include "runner/programs/programs.h"
#include "runner/suite/plan.h"
#include "solve/settings.h"

typedef enum CommandId {
    COMMAND_RUN,
    COMMAND_SOLVE,
    COMMAND_CHECK,
    COMMAND_STRESS,
    COMMAND_STUDY,
    COMMAND_GENERATE,
    COMMAND_REDUCE,
    COMMAND_REPORT,
    COMMAND_COUNT,
} CommandId;

/* A flag that means different things to different commands has a row for each meaning. */
typedef struct Flag {
    const char *name;
    const char *value; /* what help calls it; NULL for a switch */
    uint32_t commands; /* a bit for each CommandId */
    const char *help;
    Setting setting; /* with a place in Options; or without a key, for the library's of this name */
    Scope shown;     /* in the help of one problem, where it is accepted for all */
} Flag;

typedef struct GivenFlag {
    const Flag *flag;
    const char *value;
} GivenFlag;

/* What was not given is 0 or NULL, unless it says otherwise. */
typedef struct Options {
    SolveSettings settings; /* first, so that its settings' places hold in the whole */
    Memory *memory;         /* lasts as long as the command */
    const char *invoked_as;
    LIST_OF(GivenFlag) given;
    Strings operands;
    const char *problem;
    const ProblemEntry *entry; /* from --problem, --judge, or PROBLEM, which leaves `operands` */
    size_t most_bytes;         /* that the container, if any, leaves for a search */
    bool help;

    /* Which cases to run, and how. */
    Selection selection;
    ProgramsWanted under_test;
    const char *goal;
    Strings families, features;
    uint64_t repeat;
    bool resume, list, fail_fast;

    /* What `solve` is to find and show. */
    bool count, all, estimate, witness, stats;

    /* What is written. */
    const char *output, *proof, *save, *baseline;
    double max_node_growth; /* negative */
    bool verbose;
} Options;

/* The command's flags, with the problems' own, ending in one without a name. */
const Flag *command_flags(CommandId command, Memory *memory);

/* Some flags are only for `custom`, and it takes none that is about our solvers or generators. */
bool flag_suits(const Flag *flag, const ProblemEntry *entry);

/* `arguments` start with the command's name. Bad usage ends the program. */
Options options_parse(CommandId command, int count, char **arguments, Memory *memory);

/* The index of `value` in `names`, or `otherwise` if it is NULL. An unknown one ends the program.
 */
int option_choice(const char *noun, const char *value, const char *const *names, size_t count,
                  int otherwise);

/* A whole file that the command line names. */
Span read_or_exit(const char *path, uint64_t most_mib, bool is_literal, Memory *memory);

/* The limits that were given; 1 GiB and `default_seconds` for those that were not. */
Limits options_limits(const Options *options, double default_seconds);
ReadOptions options_reading(const Options *options);

/* 0 unless it was given. */
static inline size_t options_jobs(const Options *options)
{
    return options->settings.terms.division.threads;
}

#endif
