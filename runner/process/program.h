/* Runs a user's program once: without a shell, under limits that need no root, and leaving no
 * process behind. */
#ifndef RUNNER_PROCESS_PROGRAM_H
#define RUNNER_PROCESS_PROGRAM_H

#include "core/search.h"
#include "runner/base/alloc.h"

/* A run may print so much, and keep so much in files; each plus 16 times its input. */
enum { PROGRAM_OUTPUT_MIB = 16, PROGRAM_FILES_MIB = 64, PROGRAM_TEXT_KEPT = 2000 };

/* A confined program works in a folder of its own, and may write only there. */
typedef enum Confinement {
    CONFINED_AS_COMMAND, /* it has the current folder's entries in view, and reads what we can */
    CONFINED_AS_SOURCE,  /* it reads only `readable`, and has no network and a bare environment */
    UNCONFINED,          /* it works in the current folder, unless it has files */
} Confinement;

/* The names of the files that a program opens in place of standard input and output, or NULLs. */
typedef struct ProgramFiles {
    const char *input, *output;
} ProgramFiles;

typedef struct Program {
    const char *path;
    char *const *arguments; /* ending in NULL; "{}" stands for the input's path */
    ProgramFiles files;
    const char *name;           /* its `solver` in a record */
    bool is_named;              /* by the user */
    const char *given;          /* the path or command of its --program; NULL after "--" */
    const char *source;         /* NULL for a command; or it has no `path` until it is compiled */
    const char *compile_errors; /* unless NULL, it cannot run, and every case is a CE */
    Limits allowance;           /* added to each run's limits, for an interpreter's own needs */
    const char *role;           /* of a helper, such as "checker"; NULL for a program under test */
    bool has_void_main;         /* so its exit status means nothing */

    Confinement confinement;
    Strings own_files;    /* of a source: itself, and what it includes or imports */
    const char *author;   /* in a given folder: the entry there that holds the source; or NULL */
    Strings libraries;    /* those of the readable folders that hold the user's own libraries */
    Strings readable;     /* files, and whole folders */
    const char *listable; /* a folder whose names it may read too, or NULL */
    Strings environment;  /* a confined source's, as NAME=VALUE */
    const char *build_folder; /* of a source; its compiler works there */
    bool is_compiler;
} Program;

typedef LIST_OF(Program) Programs;

typedef enum Ending {
    ENDING_EXITED, /* of itself, perhaps by a signal */
    ENDING_TIME,
    ENDING_IDLE,
    ENDING_MEMORY,
    ENDING_OUTPUT_LIMIT,
    ENDING_FILES_LIMIT,
    ENDING_SYSTEM_MEMORY, /* the system ran out, and killed it within its limit */
} Ending;

typedef struct Execution {
    Ending ending;
    int wait_status;
    int start_error; /* an errno if we lack a file, a pipe or a process */
    int exec_error;  /* an errno if the system refused the program */
    double seconds;
    uint64_t peak_bytes;
    bool peak_is_own; /* or else it is what the program inherited at fork(), and an upper bound */
    Limits limits;
    Span output;
    Span errors; /* the end of its standard error */
} Execution;

static inline Limits limits_with_allowance(Limits limits, const Program *program)
{
    limits.seconds += program->allowance.seconds;
    if (limits.bytes <= SIZE_MAX - program->allowance.bytes)
        limits.bytes += program->allowance.bytes;
    return limits;
}

/* In the parent, before it starts the workers that run it. */
void program_prepare(const Program *program);

/* For a worker of the pool only: afterwards all the children of this process are dead. */
void program_run(const Program *program, Span input, Limits limits, Buffer *reply);

/* In the parent. Its texts lie in the reply. A program that could not be started ends this one. */
Execution execution_receive(const Program *program, Span reply);

#endif
