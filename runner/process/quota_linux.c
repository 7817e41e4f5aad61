#include "runner/process/quota.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "runner/base/alloc.h"
#include "runner/process/processes.h"

enum { MOST_BYTES = 4096 };

/* Empty if there is no such file. */
static Span read_small_file(const char *folder, const char *name, Memory *memory)
{
    char text[MOST_BYTES];
    FILE *const file = fopen(copy_printf(memory, "%s/%s", folder, name), "r");
    if (!file)
        return span_of("");
    const size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    return span_of(copy_span(memory, (Span){text, length}));
}

/* A group may run for `quota` microseconds in each `period`. Version 2 has both in one file, and
 * version 1 has a file for each. No quota is "max" or "-1". */
static uint64_t cores_of_group(const char *folder, Memory *memory)
{
    Span both = read_small_file(folder, "cpu.max", memory);
    Span quota_text = span_next_word(&both, "");
    Span period_text = both;
    if (quota_text.length == 0) {
        quota_text = read_small_file(folder, "cpu.cfs_quota_us", memory);
        period_text = read_small_file(folder, "cpu.cfs_period_us", memory);
    }
    uint64_t quota;
    uint64_t period;
    if (!span_to_number(span_trim(quota_text), &quota) ||
        !span_to_number(span_trim(period_text), &period) || quota == 0 || period == 0)
        return UINT64_MAX;
    return (quota - 1) / period + 1;
}

static uint64_t bytes_of_group(const char *folder, Memory *memory)
{
    Span text = read_small_file(folder, "memory.max", memory);
    if (text.length == 0)
        text = read_small_file(folder, "memory.limit_in_bytes", memory);
    uint64_t bytes;
    return span_to_number(span_trim(text), &bytes) ? bytes : UINT64_MAX;
}

static void lower(uint64_t *most, uint64_t other)
{
    *most = other < *most ? other : *most;
}

/* The quotas of all the groups above count too. A container may see only its own group, as the top
 * of the tree. */
static void limit_by_ancestors(const char *top, char *group, Quota *quota, Memory *memory)
{
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        const char *const folder = copy_printf(memory, "%s%s", top, group);
        lower(&quota->cores, cores_of_group(folder, memory));
        lower(&quota->bytes, bytes_of_group(folder, memory));
    }
}

Quota cgroup_quota(const char *root)
{
    Quota quota = {UINT64_MAX, UINT64_MAX};
    Memory memory = {0};
    Span lines = read_small_file(root, "proc/self/cgroup", &memory);
    /* Each line is NUMBER:CONTROLLERS:GROUP. The controllers name the tree's folder. */
    for (Span line, number, controllers; span_cut(&lines, '\n', &line);) {
        if (!span_cut(&line, ':', &number) || !span_cut(&line, ':', &controllers))
            continue;
        const char *const names = copy_span(&memory, controllers);
        if (*names && !strstr(names, "cpu") && !strstr(names, "memory"))
            continue;
        const char *const top = copy_printf(&memory, "%s/sys/fs/cgroup/%s", root, names);
        limit_by_ancestors(top, copy_span(&memory, line), &quota, &memory);
    }
    memory_release(&memory);
    return quota;
}

static size_t visible_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

static Quota our_quota(void)
{
    static Quota quota;
    if (quota.cores == 0)
        quota = cgroup_quota("");
    return quota;
}

/* An eighth is left for what a search's limit does not count, such as a growing array's copy. */
static uint64_t bytes_to_share(void)
{
    const uint64_t usable = our_quota().bytes / 8 * 7;
    const uint64_t held = process_usage(getpid()).bytes;
    return usable > held ? usable - held : 0;
}

size_t default_jobs(size_t task_bytes)
{
    const uint64_t fitting = bytes_to_share() / (task_bytes + 1);
    uint64_t jobs = visible_cores();
    jobs = our_quota().cores < jobs ? our_quota().cores : jobs;
    jobs = fitting < jobs ? fitting : jobs;
    return jobs > 0 ? (size_t)jobs : 1;
}

size_t bytes_within_quota(size_t wanted, size_t jobs)
{
    const uint64_t share = bytes_to_share() / jobs + 1; /* 0 would be no limit */
    return share < wanted ? (size_t)share : wanted;
}
