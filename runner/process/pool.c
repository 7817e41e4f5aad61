#include "runner/process/pool.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/process/processes.h"

enum { TICK_MS = 100, READ_BYTES = 1 << 16, SPARE_BYTES = 64 << 20, SIGNAL_GRACE_MS = 20 };
#define NO_TASK UINT64_MAX

/* A worker's state, for the parent to read. Each has a cache line of its own. */
typedef struct Slot {
    _Alignas(64) _Atomic uint64_t task; /* the last that it took */
    /* The same while it works on it, or else NO_TASK. Whoever clears this settles the task: the
     * worker by replying, or the parent by killing the worker. So no kill hits the next task. */
    _Atomic uint64_t unsettled;
} Slot;

typedef struct TaskQueue {
    _Atomic uint64_t next_task;
    Slot slots[];
} TaskQueue;

typedef struct Frame {
    uint64_t task, length;
} Frame;

typedef struct Worker {
    pid_t id; /* 0 once it is gone */
    Buffer received;
    uint64_t answered, watched; /* tasks */
    Usage first_seen, last_seen;
    uint32_t idle_ticks;
    Stop killed_for;
} Worker;

typedef struct Pool {
    const Tasks *tasks;
    TaskQueue *queue;
    Worker *workers;
    struct pollfd *pipes;
    size_t size, running;
    uint64_t base_bytes; /* what a worker holds before it works */
    bool stopped;
} Pool;

/* So that the workers are stopped even when an error ends the program. */
static Pool *active_pool;

static size_t worker_number;

void *shared_alloc(size_t bytes)
{
    void *const block =
        mmap(NULL, bytes + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    check_alloc(block != MAP_FAILED);
    return block;
}

void shared_free(void *block, size_t bytes)
{
    munmap(block, bytes + 1);
}

size_t pool_worker_number(void)
{
    return worker_number;
}

const char *describe_wait_status(int wait_status, Memory *memory)
{
    if (!WIFSIGNALED(wait_status))
        return copy_printf(memory, "exit status %d", WEXITSTATUS(wait_status));
    const int number = WTERMSIG(wait_status);
    return copy_printf(memory, "signal %d (%s)", number, strsignal(number));
}

/* ---- In a worker ---- */

/* Only the parent handles Ctrl-C: a worker that died of it would look like a crash. */
static void become_worker(const Pool *pool, pid_t parent)
{
    sigset_t none;
    active_pool = NULL;
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(POOL_STOP_SIGNAL, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal_when_orphaned(parent, POOL_STOP_SIGNAL);
    for (size_t i = 0; i < pool->size; i++)
        if (pool->pipes[i].fd >= 0)
            close(pool->pipes[i].fd);
}

static _Noreturn void serve(const Pool *pool, Slot *slot, int descriptor)
{
    const Tasks *const tasks = pool->tasks;
    Buffer reply = {0};
    for (Frame frame = {0}; (frame.task = pool->queue->next_task++) < tasks->count;) {
        slot->task = frame.task;
        slot->unsettled = frame.task;
        buffer_truncate(&reply, 0);
        buffer_add(&reply, &frame, sizeof frame);
        tasks->work(tasks->context, frame.task, &reply);
        if (atomic_exchange(&slot->unsettled, NO_TASK) == NO_TASK)
            raise(SIGKILL); /* as the parent is about to */
        frame.length = buffer_span(&reply).length - sizeof frame;
        memcpy(reply.bytes, &frame, sizeof frame);
        if (!write_all(descriptor, buffer_span(&reply)))
            break;
    }
    _exit(0);
}

/* ---- In the parent ---- */

static void start_worker(Pool *pool, size_t index)
{
    Slot *const slot = &pool->queue->slots[index];
    const pid_t parent = getpid();
    sigset_t stop;
    sigset_t before;
    int ends[2];
    slot->task = NO_TASK;
    slot->unsettled = NO_TASK;
    if (!open_private_pipe(ends))
        exit_with_message("cannot start a worker: %s; try fewer --jobs", strerror(errno));
    pool->pipes[index] = (struct pollfd){ends[0], POLLIN, 0};
    sigemptyset(&stop);
    sigaddset(&stop, POOL_STOP_SIGNAL);
    sigprocmask(SIG_BLOCK, &stop, &before);
    const pid_t id = fork();
    if (id == 0) {
        worker_number = index;
        become_worker(pool, parent);
        serve(pool, slot, ends[1]);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (id < 0)
        exit_with_message("cannot start a worker: %s; try fewer --jobs", strerror(errno));
    close(ends[1]);
    pool->workers[index] = (Worker){.id = id, .answered = NO_TASK, .watched = NO_TASK};
    pool->base_bytes = process_usage(parent).bytes;
    pool->running++;
}

static int reap_worker(Pool *pool, size_t index)
{
    Worker *const worker = &pool->workers[index];
    int wait_status = 0;
    close(pool->pipes[index].fd);
    pool->pipes[index].fd = -1;
    while (waitpid(worker->id, &wait_status, 0) < 0 && errno == EINTR)
        continue;
    /* The stop signal lets a worker clean up after the program that it watches. Others do not. */
    if (wait_status != 0 && WTERMSIG(wait_status) != POOL_STOP_SIGNAL)
        kill_descendants();
    buffer_free(&worker->received);
    worker->id = 0;
    pool->running--;
    return wait_status;
}

static void stop_workers(void)
{
    Pool *const pool = active_pool;
    active_pool = NULL;
    for (size_t i = 0; pool && i < pool->size; i++) {
        if (pool->workers[i].id == 0)
            continue;
        kill(pool->workers[i].id, POOL_STOP_SIGNAL);
        kill(pool->workers[i].id, SIGCONT);
        reap_worker(pool, i);
    }
}

/* Goes by how the worker ended, since it may have crashed just before we killed it. */
static WorkerFailure find_failure(const Worker *worker, uint64_t task, int wait_status)
{
    const bool was_watched = task == worker->watched;
    const bool was_killed = WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGKILL;
    const bool lacked_memory = WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == EXIT_BAD_INPUT;
    WorkerFailure failure = {STOP_NONE, wait_status,
                             was_watched ? worker->last_seen.seconds - worker->first_seen.seconds
                                         : 0,
                             was_killed && worker->killed_for != STOP_NONE};
    /* No fault of a solver's brings SIGKILL. Unless we sent it, the system took memory back. */
    if (was_killed || lacked_memory)
        failure.limit = failure.by_us ? worker->killed_for : STOP_MEMORY;
    return failure;
}

static void replace_worker(Pool *pool, size_t index)
{
    const Worker *const worker = &pool->workers[index];
    const int wait_status = reap_worker(pool, index);
    const uint64_t task = pool->queue->slots[index].task;
    if (task != worker->answered) {
        const WorkerFailure failure = find_failure(worker, task, wait_status);
        /* A batch system may signal the workers a moment before it signals us. */
        if (!failure.by_us)
            poll(NULL, 0, SIGNAL_GRACE_MS);
        pool->stopped = interrupted() || !pool->tasks->on_failure ||
                        !pool->tasks->on_failure(pool->tasks->context, task, failure);
    }
    if (!pool->stopped && pool->queue->next_task < pool->tasks->count)
        start_worker(pool, index);
}

static void deliver_replies(Pool *pool, Worker *worker)
{
    Span rest = buffer_span(&worker->received);
    for (Frame frame; !pool->stopped && rest.length >= sizeof frame;) {
        memcpy(&frame, rest.start, sizeof frame);
        if (rest.length - sizeof frame < frame.length)
            break;
        const Span reply = {rest.start + sizeof frame, (size_t)frame.length};
        worker->answered = frame.task;
        pool->stopped = !pool->tasks->on_reply(pool->tasks->context, frame.task, reply);
        rest = span_after(rest, sizeof frame + reply.length);
    }
    if (rest.start != worker->received.bytes)
        memmove(worker->received.bytes, rest.start, rest.length);
    buffer_truncate(&worker->received, rest.length);
}

static void receive(Pool *pool, size_t index)
{
    Buffer *const received = &pool->workers[index].received;
    const size_t held = received->length;
    char *const room = buffer_extend(received, READ_BYTES);
    check_alloc(room != NULL);
    const ssize_t got = read(pool->pipes[index].fd, room, READ_BYTES);
    buffer_truncate(received, held + (got > 0 ? (size_t)got : 0));
    if (got > 0)
        deliver_replies(pool, &pool->workers[index]);
    else if (got == 0 || errno != EINTR)
        replace_worker(pool, index);
}

/* Goes by CPU time and by ticks spent asleep, so neither a busy machine nor Ctrl-Z is a hang. */
static Stop exceeded_limit(const Pool *pool, Worker *worker, Limits limits)
{
    const Usage usage = process_usage(worker->id);
    const double allowed = limits.seconds * 1.1 + 1;
    worker->idle_ticks += !usage.busy;
    worker->last_seen = usage;
    if (usage.bytes > pool->base_bytes + limits.bytes + limits.bytes / 4 + SPARE_BYTES)
        return STOP_MEMORY;
    const double idle = worker->idle_ticks * (TICK_MS / 1000.0);
    return usage.seconds - worker->first_seen.seconds + idle > allowed ? STOP_TIME : STOP_NONE;
}

static void watch_worker(Pool *pool, size_t index)
{
    Worker *const worker = &pool->workers[index];
    Slot *const slot = &pool->queue->slots[index];
    uint64_t task = slot->unsettled;
    if (worker->id == 0 || task == NO_TASK)
        return;
    if (task != worker->watched) {
        worker->watched = task;
        worker->first_seen = process_usage(worker->id);
        worker->idle_ticks = 0;
    }
    const Limits limits = pool->tasks->limits(pool->tasks->context, task);
    const Stop limit = limits.seconds > 0 ? exceeded_limit(pool, worker, limits) : STOP_NONE;
    if (limit != STOP_NONE && atomic_compare_exchange_strong(&slot->unsettled, &task, NO_TASK)) {
        worker->killed_for = limit;
        kill(worker->id, SIGKILL);
    }
}

static void supervise(Pool *pool)
{
    double next_tick = wall_seconds() + TICK_MS / 1000.0;
    while (pool->running > 0 && !pool->stopped && !interrupted()) {
        pool->tasks->on_wait(pool->tasks->context);
        const bool any_ready = poll(pool->pipes, (nfds_t)pool->size, TICK_MS) > 0;
        for (size_t i = 0; any_ready && i < pool->size && !pool->stopped; i++)
            if (pool->pipes[i].revents)
                receive(pool, i);
        if (wall_seconds() < next_tick)
            continue;
        for (size_t i = 0; i < pool->size && pool->tasks->limits; i++)
            watch_worker(pool, i);
        next_tick = wall_seconds() + TICK_MS / 1000.0;
    }
}

void pool_run(const Tasks *tasks, size_t jobs)
{
    static bool has_run;
    if (!has_run) {
        atexit(stop_workers);
        adopt_orphans();
    }
    has_run = true;
    Memory memory = {0};
    Pool pool = {.tasks = tasks, .size = jobs < tasks->count ? jobs : (size_t)tasks->count};
    const size_t queue_bytes = sizeof(TaskQueue) + pool.size * sizeof(Slot);
    pool.queue = shared_alloc(queue_bytes);
    pool.workers = NEW(&memory, Worker, pool.size);
    pool.pipes = NEW(&memory, struct pollfd, pool.size);
    for (size_t i = 0; i < pool.size; i++)
        pool.pipes[i].fd = -1;
    active_pool = &pool;
    for (size_t i = 0; i < pool.size; i++)
        start_worker(&pool, i);
    supervise(&pool);
    stop_workers();
    shared_free(pool.queue, queue_bytes);
    memory_release(&memory);
}
