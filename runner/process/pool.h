/* Long-lived worker processes that share a numbered list of tasks.
 *
 * The workers are forked when the tasks are already in memory, so nothing is sent to them: each
 * takes the next number from a shared counter and writes its reply to a pipe. A worker that
 * crashes, hangs or takes too much memory loses only its current task, and is replaced. */
#ifndef RUNNER_PROCESS_POOL_H
#define RUNNER_PROCESS_POOL_H

#include <signal.h>

#include "core/search.h"
#include "runner/base/alloc.h"

/* Ends a worker. A task that has something to clean up may delay it. */
enum { POOL_STOP_SIGNAL = SIGUSR1 };

/* Why a task has no reply. */
typedef struct WorkerFailure {
    Stop limit;      /* STOP_TIME, STOP_MEMORY, or STOP_NONE for a crash */
    int wait_status; /* of the worker */
    double seconds;
    bool by_us; /* rather than by itself, or from outside */
} WorkerFailure;

typedef struct Tasks {
    void *context;
    uint64_t count;

    /* Runs in a worker. */
    void (*work)(void *context, uint64_t task, Buffer *reply);

    /* What the task should keep to by itself; a worker far past that is killed. No seconds, or no
     * such hook, means that it is not watched. */
    Limits (*limits)(void *context, uint64_t task);

    /* One of these two is called for each task, in any order. False stops the pool, as does a
     * failure without a hook. */
    bool (*on_reply)(void *context, uint64_t task, Span reply);
    bool (*on_failure)(void *context, uint64_t task, WorkerFailure failure);

    void (*on_wait)(void *context); /* before the pool sleeps */
} Tasks;

/* Returns when all tasks are done, a hook says so, or Ctrl-C is caught. No worker is then left. */
void pool_run(const Tasks *tasks, size_t jobs);

/* Zeroed bytes that workers which are started later share with this process. */
void *shared_alloc(size_t bytes);
void shared_free(void *block, size_t bytes);

/* In a worker: its number, from 0. One that takes another's place has that one's number. */
size_t pool_worker_number(void);

/* As "signal 11 (Segmentation fault)" or "exit status 3". */
const char *describe_wait_status(int wait_status, Memory *memory);

#endif
