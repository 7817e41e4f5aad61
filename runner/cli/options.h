/* The command line. One table of flags drives parsing and help. */
#ifndef RUNNER_CLI_OPTIONS_H
#define RUNNER_CLI_OPTIONS_H

#include "catalog/judges.h"
#include "core/share.h"
#include "runner/base/alloc.h"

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

typedef struct GivenFlag {
    const char *name, *value;
} GivenFlag;

/* What was not given is 0 or NULL, unless it says otherwise. */
typedef struct Options {
    Memory *memory; /* lasts as long as the command */
    const char *invoked_as;
    LIST_OF(GivenFlag) given;
    Strings operands;
    const ProblemEntry *entry; /* from --problem, or from the operand PROBLEM, which is taken out */
    const Judge *judge;        /* from --judge, which also sets `entry` */
    char **program;            /* what follows "--", ending in NULL */

    Strings programs, solvers, without, filters, tags, families;
    const char *problem, *judge_name, *solver, *goal, *expect, *format, *output;
    const char *family, *save, *baseline, *encoding, *files, *proof;
    uint64_t jobs, repeat, cases, size, max_solutions, cheapest, max_nodes, max_memory;
    uint64_t length, cars;
    size_t most_bytes; /* that the container, if any, leaves for a search */
    uint64_t seed;     /* DEFAULT_SEED */
    double timeout;
    double max_node_growth; /* negative */
    Division shard;
    Arguments arguments;
    bool count, all, estimate, witness, stats, trace, resume, list, fail_fast, verbose, help;
    bool unconfined;
} Options;

typedef enum FlagType {
    FLAG_SWITCH,
    FLAG_TEXT,
    FLAG_TEXTS,  /* may be repeated */
    FLAG_LIST,   /* may be repeated, and has commas between its values */
    FLAG_NUMBER, /* from 1 to `most` */
    FLAG_SEED,
    FLAG_SECONDS,
    FLAG_PERCENT,
    FLAG_SHARD,
    FLAG_PARAMETER, /* `offset` is its number for catalog_parameter() */
} FlagType;

/* A flag that means different things to different commands has a row for each meaning. */
typedef struct Flag {
    const char *name;
    const char *value; /* what help calls it */
    uint32_t commands; /* a bit for each CommandId */
    FlagType type;
    size_t offset;
    uint64_t most;
    const char *help;
} Flag;

extern const Flag flags[];

/* In a flag's help, this is replaced by the names of those problems. */
#define COUNTABLE_PROBLEMS "{countable}"

/* The command's flags, the problems' own included, ending in one without a name. */
const Flag *command_flags(CommandId command, Memory *memory);

/* `arguments` start with the command's name. Bad usage ends the program. */
Options options_parse(CommandId command, int count, char **arguments, Memory *memory);

/* The index of `value` in `names`, or `otherwise` if it is NULL. An unknown one ends the program.
 */
int option_choice(const char *noun, const char *value, const char *const *names, size_t count,
                  int otherwise);

/* The limits that were given; 1 GiB and `default_seconds` for those that were not. */
Limits options_limits(const Options *options, double default_seconds);
ReadOptions options_reading(const Options *options);

#endif
