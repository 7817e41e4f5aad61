#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/process/quota.h"
#include "runner/process/scratch.h"
#include "tests/support/testing.h"

/* `files` has a path and its text in turn, and ends in NULL. */
static Quota quota_with(const char *const *files)
{
    Memory memory = {0};
    const char *const root = scratch_folder();
    for (; *files; files += 2) {
        char *const path = copy_printf(&memory, "%s/%s", root, files[0]);
        for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));)
            mkdir(copy_span(&memory, (Span){path, (size_t)(slash - path)}), S_IRWXU);
        FILE *const file = fopen(path, "w");
        assert_non_null(file);
        fputs(files[1], file);
        fclose(file);
    }
    const Quota quota = cgroup_quota(root);
    scratch_close();
    memory_release(&memory);
    return quota;
}

#define QUOTA(groups, ...)                                                                         \
    quota_with((const char *const[]){"proc/self/cgroup", groups, __VA_ARGS__, NULL})
#define USABLE_CORES(...) QUOTA(__VA_ARGS__).cores

static void a_quota_is_rounded_up_to_whole_cores(void **state)
{
    (void)state;
    assert_int_equal(USABLE_CORES("0::/\n", "sys/fs/cgroup/cpu.max", "200000 100000\n"), 2);
    assert_int_equal(USABLE_CORES("0::/\n", "sys/fs/cgroup/cpu.max", "250000 100000\n"), 3);
    assert_int_equal(USABLE_CORES("0::/\n", "sys/fs/cgroup/cpu.max", "1000 100000\n"), 1);
}

static void no_quota_is_no_limit(void **state)
{
    (void)state;
    assert_int_equal(quota_with((const char *const[]){NULL}).cores, UINT64_MAX);
    assert_int_equal(USABLE_CORES("0::/\n", "sys/fs/cgroup/cpu.max", "max 100000\n"), UINT64_MAX);
    assert_int_equal(USABLE_CORES("0::/\n", "sys/fs/cgroup/cpu.max", "9900 100\n"), 99);
    assert_int_equal(USABLE_CORES("1:cpu:/\n", "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n",
                                  "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"),
                     UINT64_MAX);
}

static void the_smallest_quota_above_the_process_holds(void **state)
{
    (void)state;
    assert_int_equal(USABLE_CORES("0::/a/b\n", "sys/fs/cgroup/a/b/cpu.max", "800 100\n",
                                  "sys/fs/cgroup/a/cpu.max", "400 100\n",
                                  "sys/fs/cgroup/other/cpu.max", "100 100\n"),
                     4);
}

static void version_1_in_a_container_that_sees_only_its_own_group(void **state)
{
    (void)state;
    assert_int_equal(USABLE_CORES("5:memory:/docker/f00\n4:cpu,cpuacct:/docker/f00\n",
                                  "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "300000\n",
                                  "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"),
                     3);
}

static void the_least_memory_above_the_process_holds(void **state)
{
    (void)state;
    assert_int_equal(QUOTA("0::/\n", "sys/fs/cgroup/memory.max", "max\n").bytes, UINT64_MAX);
    assert_int_equal(QUOTA("0::/a/b\n", "sys/fs/cgroup/a/b/memory.max", "max\n",
                           "sys/fs/cgroup/a/memory.max", "4096\n")
                         .bytes,
                     4096);
    assert_int_equal(
        QUOTA("5:memory:/docker/f00\n", "sys/fs/cgroup/memory/memory.limit_in_bytes", "8192\n")
            .bytes,
        8192);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quota_is_rounded_up_to_whole_cores),
        cmocka_unit_test(no_quota_is_no_limit),
        cmocka_unit_test(the_smallest_quota_above_the_process_holds),
        cmocka_unit_test(version_1_in_a_container_that_sees_only_its_own_group),
        cmocka_unit_test(the_least_memory_above_the_process_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
