/* Turns a process that has just been forked into a user's program, set up as a judge would. */
#ifndef RUNNER_PROCESS_LAUNCH_H
#define RUNNER_PROCESS_LAUNCH_H

#include <sys/types.h>

#include "runner/process/program.h"

typedef struct Launch {
    const Program *program;
    Limits limits;
    pid_t parent;
    const char *folder; /* to work in; NULL for the current one */
    const char *input_path;
    uint64_t most_file_bytes;  /* 0 for no limit */
    int input, output, errors; /* descriptors */

    /* Set by launch_prepare(). */
    char *const *arguments, *const *environment;
    int rules; /* a descriptor for the caller to close, or -1 */
} Launch;

/* Before fork(), so that running out of memory cannot pass for a failure of the program. False,
 * with errno set, if it fails. */
bool launch_prepare(Launch *launch, Memory *memory);

/* After fork(). Returns only if it fails, with errno set. */
void launch_program(const Launch *launch);

#endif
