#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/process/processes.h"
#include "tests/support/testing.h"

enum { LOOKS = 20, MOST_LOOKS = 10000, LOOK_MICROSECONDS = 1000 };

static void *spin(void *ready)
{
    close(*(const int *)ready);
    for (volatile bool forever = true; forever;)
        continue;
    return NULL;
}

/* A process whose first thread sleeps. Returns once any other thread has started. */
static pid_t start_sleeper(bool with_spinning_thread)
{
    int ends[2];
    char nothing;
    pthread_t thread;
    assert_int_equal(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0 && (!with_spinning_thread || pthread_create(&thread, NULL, spin, &ends[1]) != 0))
        close(ends[1]);
    if (child == 0)
        for (;;)
            pause();
    close(ends[1]);
    assert_int_equal(read(ends[0], &nothing, 1), 0);
    close(ends[0]);
    return child;
}

/* In how many looks the process is busy, up to `most_looks` or the first in which it is not. */
static int looks_while_busy(pid_t child, int most_looks)
{
    int looks = 0;
    for (; looks < most_looks && process_usage(child).busy; looks++)
        usleep(LOOK_MICROSECONDS);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    return looks;
}

/* Whether or not the thread has a core just then. */
static void a_process_is_busy_while_any_thread_is_ready_to_run(void **state)
{
    (void)state;
    assert_int_equal(looks_while_busy(start_sleeper(true), LOOKS), LOOKS);
    assert_true(looks_while_busy(start_sleeper(false), MOST_LOOKS) < MOST_LOOKS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_process_is_busy_while_any_thread_is_ready_to_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
