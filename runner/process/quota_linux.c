#include "runner/process/quota.h"

#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "runner/base/files.h"
#include "runner/process/processes.h"

enum { MOST_BYTES = 4096 };

/* Empty if there is no such file. */
static Span read_small_file(const char *folder, const char *name, Memory *memory)
{
    return read_start(copy_printf(memory, "%s/%s", folder, name), MOST_BYTES, memory);
}

/* A setting of a group: a word of its file in version 2, or else a whole file in version 1. 0 where
 * there is no quota, which is written "max" or "-1". */
static uint64_t read_setting(const char *folder, const char *name, int word, const char *old_name,
                             Memory *memory)
{
    Span text = read_small_file(folder, name, memory);
    for (; word > 0; word--)
        span_next_word(&text, "");
    text = text.length > 0 ? text : read_small_file(folder, old_name, memory);
    uint64_t number;
    return span_to_number(span_next_word(&text, ""), &number) ? number : 0;
}

static void lower(uint64_t *most, uint64_t other)
{
    *most = other > 0 && other < *most ? other : *most;
}

/* The quotas of all the groups above count too. A container may see only its own group, as the top
 * of the tree. */
static void limit_by_ancestors(const char *top, char *group, Quota *quota, Memory *memory)
{
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        const char *const folder = copy_printf(memory, "%s%s", top, group);
        /* It may run for `time` microseconds in each `period`. */
        const uint64_t time = read_setting(folder, "cpu.max", 0, "cpu.cfs_quota_us", memory);
        const uint64_t period = read_setting(folder, "cpu.max", 1, "cpu.cfs_period_us", memory);
        lower(&quota->cores, period > 0 ? (time + period - 1) / period : 0);
        lower(&quota->bytes,
              read_setting(folder, "memory.max", 0, "memory.limit_in_bytes", memory));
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
