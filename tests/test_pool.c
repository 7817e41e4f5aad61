#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "runner/process/pool.h"
#include "tests/support/testing.h"

enum { GREEDY_BYTES = 128 << 20, LOOK_MICROSECONDS = 1000 };

/* The pool and its one worker take turns, in this order. */
typedef enum Stage { STARTED, MEMORY_TAKEN, LOOK_BEGUN, SECOND_TASK_BEGUN, LOOK_ENDED } Stage;

typedef struct Race {
    _Atomic Stage stage;
    bool moves_on; /* the worker, while the pool looks at its first task */
    int replies;
    Stop limits[2]; /* charged to each task */
} Race;

static void wait_for(const Race *race, Stage stage)
{
    while (race->stage < stage)
        usleep(LOOK_MICROSECONDS);
}

static void work(void *context, uint64_t task, Buffer *reply)
{
    Race *const race = context;
    (void)reply;
    if (task == 0) {
        memset(shared_alloc(GREEDY_BYTES), 1, GREEDY_BYTES);
        race->stage = MEMORY_TAKEN;
        wait_for(race, race->moves_on ? LOOK_BEGUN : LOOK_ENDED);
    } else if (race->moves_on) {
        race->stage = SECOND_TASK_BEGUN;
        wait_for(race, LOOK_ENDED);
    }
}

/* The pool calls this between reading which task is running and measuring the worker. */
static Limits limits_of(void *context, uint64_t task)
{
    Race *const race = context;
    if (task > 0 || race->stage != MEMORY_TAKEN)
        return (Limits){0};
    race->stage = LOOK_BEGUN;
    if (race->moves_on)
        wait_for(race, SECOND_TASK_BEGUN);
    return (Limits){.seconds = 1000, .bytes = 1};
}

static bool on_reply(void *context, uint64_t task, Span reply)
{
    (void)task, (void)reply;
    ((Race *)context)->replies++;
    return true;
}

static bool on_failure(void *context, uint64_t task, WorkerFailure failure)
{
    ((Race *)context)->limits[task] = failure.limit;
    return true;
}

static void on_wait(void *context)
{
    Race *const race = context;
    if (race->stage == SECOND_TASK_BEGUN)
        race->stage = LOOK_ENDED;
}

static void assert_race(bool moves_on, int replies, Stop first_limit)
{
    Race *const race = shared_alloc(sizeof *race);
    race->moves_on = moves_on;
    pool_run(&(Tasks){race, 2, work, limits_of, on_reply, on_failure, on_wait}, 1);
    assert_int_equal(race->limits[0], first_limit);
    assert_int_equal(race->limits[1], STOP_NONE);
    assert_int_equal(race->replies, replies);
    shared_free(race, sizeof *race);
}

static void a_limit_is_charged_only_to_the_task_that_passed_it(void **state)
{
    (void)state;
    assert_race(false, 1, STOP_MEMORY);
    assert_race(true, 2, STOP_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limit_is_charged_only_to_the_task_that_passed_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
