/* The quotas of Linux's control groups, by which a container is given a share of the machine. */
#ifndef RUNNER_JUDGE_CGROUP_H
#define RUNNER_JUDGE_CGROUP_H

#include <stdint.h>

/* UINT64_MAX stands for no quota. */
typedef struct Quota {
    uint64_t cores; /* that it can keep busy, rounded up */
    uint64_t bytes;
} Quota;

/* This process's. `root` stands before the paths in /proc and /sys: it is "" except in tests. */
Quota cgroup_quota(const char *root);

#endif
