/* The programs under test: from what the user typed to a list that examine() can run. */
#ifndef RUNNER_PROGRAMS_PROGRAMS_H
#define RUNNER_PROGRAMS_PROGRAMS_H

#include "runner/process/program.h"

/* The user's programs that stand in for ours in the problem `custom`. They are trusted as a command
 * is, even where they are sources. */
typedef enum HelperKind {
    HELPER_GENERATOR,
    HELPER_REFERENCE,
    HELPER_CHECKER,
    HELPER_VALIDATOR,
    HELPER_KINDS
} HelperKind;

extern const char *const helper_roles[HELPER_KINDS]; /* which are their flags too */

typedef struct Helpers {
    Programs all;
    const Program *of[HELPER_KINDS]; /* NULL where there is none */
} Helpers;

typedef struct ProgramsWanted {
    Strings given;     /* the values of --program */
    char **command;    /* what follows "--", ending in NULL; or NULL */
    const char *files; /* the value of --files */
    bool unconfined;
    const char *helpers[HELPER_KINDS];
} ProgramsWanted;

/* Each gets a name that no other has, nor any of our solvers. Bad usage ends this program, as
 * does a source among the `operands`. */
Programs programs_find(ProgramsWanted wanted, Strings operands, Memory *memory);

/* Compiles those that are sources, `jobs` at a time (0 for one on each core), into the scratch
 * folder. One that fails gets `compile_errors`. A compiler that is missing or does not work ends
 * this program. It catches Ctrl-C, and then returns early. */
void programs_compile(Programs programs, size_t jobs, Memory *memory);

/* The same two for the helpers. One that does not compile ends this program. */
Helpers helpers_find(ProgramsWanted wanted, Memory *memory);
void helpers_compile(Helpers helpers, size_t jobs, Memory *memory);

/* Of their names, commands and files, wherever those lie: the same on each machine of a cluster.
 * 0 for none. */
uint64_t programs_hash(Programs programs);

/* Once they are compiled: of all that they can run or read, apart from the system's libraries.
 * False if that is not known. */
bool programs_fingerprint(Programs programs, uint64_t *hash, Memory *memory);

#endif
