/* What the system tells of running processes. Without Linux's /proc it tells nothing, and the
 * limits fall back on the wall clock and on what is known once a process has ended. */
#ifndef RUNNER_PROCESS_PROCESSES_H
#define RUNNER_PROCESS_PROCESSES_H

#include <sys/resource.h>
#include <sys/types.h>

#include "runner/base/alloc.h"

typedef struct Usage {
    double seconds; /* of CPU time, with that of children that have been waited for */
    uint64_t bytes; /* resident */
    bool busy;      /* some thread is running or ready to, rather than asleep */
} Usage;

Usage process_usage(pid_t id);

/* From now on, orphans among the descendants become children of this process. The next two
 * functions deal with the descendants that start after this, in sessions other than ours: programs
 * under test and their children, but not workers. */
void adopt_orphans(void);

/* Their sum. To count shared memory only once is slow, so a smaller sum than `exact_above_bytes`
 * may count it for each process. */
Usage descendants_usage(uint64_t exact_above_bytes);

/* Kills them all, and waits until they are gone. */
void kill_descendants(void);

/* As pipe(), but a program that is started gets neither end. */
bool open_private_pipe(int ends[2]);

/* Sends this process the signal when its parent, which was `parent`, dies. */
void signal_when_orphaned(pid_t parent, int signal_number);

/* How many processes the system has killed so far because it, or a container, ran out of memory. */
uint64_t system_kills_for_memory(void);

/* The most resident memory, from a field whose unit differs between systems. */
uint64_t peak_bytes(const struct rusage *usage);

#endif
