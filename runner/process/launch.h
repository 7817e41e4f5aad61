/* Starts a user's program, set up as a judge would. */
#ifndef RUNNER_PROCESS_LAUNCH_H
#define RUNNER_PROCESS_LAUNCH_H

#include <sys/types.h>

#include "runner/process/program.h"
#include "runner/process/workspace.h"

typedef struct Launch {
    const Program *program;
    Limits limits;
    uint64_t most_file_bytes; /* 0 for no limit */
    Memory memory;

    /* Set by launch_program(). */
    Workspace workspace; /* without a path for a compiler, or in the current folder */
    const char *input_path;
    const char *output_path; /* NULL unless the program has files */
    pid_t child;
    uint64_t inherited_bytes; /* what it held as a copy of this process */
    int exec_error;           /* an errno if the system refused the program, which has then ended */
} Launch;

/* `output` and `errors` are descriptors. Returns once the child has become the program, or has
 * failed to. False, with errno set, if we lack a file, a pipe or a process. */
bool launch_program(Launch *launch, Span input, int output, int errors);

#endif
