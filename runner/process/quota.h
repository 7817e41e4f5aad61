/* How much of the machine this process may use. On Linux, control groups give a container its
 * share; elsewhere there is no quota. */
#ifndef RUNNER_PROCESS_QUOTA_H
#define RUNNER_PROCESS_QUOTA_H

#include <stddef.h>
#include <stdint.h>

/* UINT64_MAX stands for no quota. */
typedef struct Quota {
    uint64_t cores; /* that it can keep busy, rounded up */
    uint64_t bytes;
} Quota;

/* This process's. `root` stands before the paths in /proc and /sys: it is "" except in tests. */
Quota cgroup_quota(const char *root);

/* One for each core that this process may use, within its container's CPU quota; but fewer if the
 * container's memory would not hold so many tasks of this size. */
size_t default_jobs(size_t task_bytes);

/* What each of so many searches at once may take without the container running out of memory; but
 * no more than `wanted`. */
size_t bytes_within_quota(size_t wanted, size_t jobs);

#endif
