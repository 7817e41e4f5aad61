/* Runs a program, and watches it until it ends or passes a limit. */
#include "runner/process/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/process/launch.h"
#include "runner/process/pool.h"
#include "runner/process/processes.h"
#include "runner/process/reply.h"

/* SIGNALS brings a byte for each signal that we catch. */
enum { OUTPUT, ERRORS, SIGNALS, PIPES };
enum { TICK_MS = 50, READ_BYTES = 1 << 16, OUTPUT_PER_INPUT_BYTE = 16 };
enum { COMPILER_FILES_MIB = 1024 }; /* a large array with one value in it is written out whole */
enum { LAUNCH_BYTES = 1 << 20 };    /* more than the child touches before it is replaced */

typedef struct Run {
    Execution execution;
    Launch launch;
    int pipes[PIPES][2];
    Buffer output, errors;
    size_t most_output;
    uint64_t kills_before; /* by the system, for memory */
    double idle_seconds, seconds_seen;
    uint64_t bytes_seen; /* the most at two ticks in a row */
    uint64_t last_bytes;
} Run;

static volatile sig_atomic_t told_to_stop, signal_pipe = -1;

/* The byte ends the wait in poll(), even if the signal came just before that began. */
static void note_signal(int number)
{
    const int saved = errno;
    if (number == POOL_STOP_SIGNAL)
        told_to_stop = true;
    if (write(signal_pipe, "", 1) < 0)
        errno = saved;
}

static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGCHLD, &action, NULL);
    sigaction(POOL_STOP_SIGNAL, &action, NULL);
}

static void release_signals(void)
{
    signal(SIGCHLD, SIG_DFL);
    signal(POOL_STOP_SIGNAL, SIG_DFL);
    if (told_to_stop)
        raise(POOL_STOP_SIGNAL);
}

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

/* False if nothing was waiting. */
static bool read_pipe(Run *run, int which)
{
    Execution *const execution = &run->execution;
    char bytes[READ_BYTES];
    int *const end = &run->pipes[which][0];
    const ssize_t got = *end < 0 ? -1 : read(*end, bytes, sizeof bytes);
    if (got == 0)
        close_end(end);
    if (got <= 0 || which == SIGNALS)
        return false;
    Buffer *const kept = which == OUTPUT ? &run->output : &run->errors;
    buffer_add(kept, bytes, (size_t)got);
    if (which == ERRORS && buffer_span(kept).length > PROGRAM_TEXT_KEPT) {
        memmove(kept->bytes, kept->bytes + kept->length - PROGRAM_TEXT_KEPT, PROGRAM_TEXT_KEPT);
        buffer_truncate(kept, PROGRAM_TEXT_KEPT);
    }
    if (run->output.length > run->most_output && execution->ending == ENDING_EXITED)
        execution->ending = ENDING_OUTPUT_LIMIT;
    return true;
}

static void wait_for_output(Run *run)
{
    struct pollfd ends[PIPES];
    for (int i = 0; i < PIPES; i++)
        ends[i] = (struct pollfd){run->pipes[i][0], POLLIN, 0};
    poll(ends, PIPES, TICK_MS);
    for (int i = 0; i < PIPES; i++)
        read_pipe(run, i);
}

static void drain_pipe(Run *run, int which)
{
    while (read_pipe(run, which) && run->execution.ending == ENDING_EXITED)
        continue;
}

/* If the program made its output file, that takes the place of what it printed. */
static void read_output_file(Run *run)
{
    const int file = open(run->launch.output_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    close_end(&run->pipes[OUTPUT][0]);
    run->pipes[OUTPUT][0] = file;
    buffer_truncate(&run->output, 0);
    drain_pipe(run, OUTPUT);
}

static bool output_file_is_too_long(const Run *run)
{
    struct stat status;
    return run->launch.output_path && stat(run->launch.output_path, &status) == 0 &&
           (uint64_t)status.st_size > run->most_output;
}

/* The system keeps each file to the limit, and this sees to their sum. */
static bool fills_its_folder(const Run *run, uint64_t bytes)
{
    return run->launch.most_file_bytes > 0 && bytes > run->launch.most_file_bytes;
}

static Ending check_limits(Run *run)
{
    const Limits limits = run->execution.limits;
    const Usage usage = descendants_usage(run->bytes_seen);
    /* The wall clock counts only while the program sleeps: waiting for a core is not its fault. */
    if (!usage.busy && usage.seconds - run->seconds_seen < TICK_MS / 2000.0)
        run->idle_seconds += TICK_MS / 1000.0;
    run->seconds_seen = usage.seconds;
    /* While processes start or end, one reading can count their shared pages twice. */
    const uint64_t held = usage.bytes < run->last_bytes ? usage.bytes : run->last_bytes;
    run->bytes_seen = held > run->bytes_seen ? held : run->bytes_seen;
    run->last_bytes = usage.bytes;
    if (held > limits.bytes)
        return ENDING_MEMORY;
    if (usage.seconds > limits.seconds)
        return ENDING_TIME;
    if (output_file_is_too_long(run))
        return ENDING_OUTPUT_LIMIT;
    if (run->launch.workspace.path && fills_its_folder(run, workspace_bytes(run->launch.workspace)))
        return ENDING_FILES_LIMIT;
    return run->idle_seconds > limits.seconds + 0.5 ? ENDING_IDLE : ENDING_EXITED;
}

/* It is not waited for yet, so that its number still names its process group. */
static bool has_exited(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static void watch(Run *run)
{
    Execution *const execution = &run->execution;
    double next_tick = wall_seconds() + TICK_MS / 1000.0;
    while (execution->ending == ENDING_EXITED && !told_to_stop && !has_exited(run->launch.child)) {
        wait_for_output(run);
        if (wall_seconds() < next_tick || execution->ending != ENDING_EXITED)
            continue;
        execution->ending = check_limits(run);
        next_tick = wall_seconds() + TICK_MS / 1000.0;
    }
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* The system knows the peak of the largest process, and the ticks saw the sum of all. But a child's
 * peak includes what it inherited at fork(), so only a peak well above that is its own. */
static void find_peak(Run *run, uint64_t largest)
{
    const uint64_t inherited = run->launch.inherited_bytes;
    const bool is_own = largest > inherited + inherited / 8 + LAUNCH_BYTES;
    const bool saw_more = run->bytes_seen > (is_own ? largest : 0);
    run->execution.peak_is_own = is_own || saw_more;
    run->execution.peak_bytes = saw_more ? run->bytes_seen : largest;
}

/* Java keeps to the limit by itself, and ends with this error where another program is stopped. */
static bool java_heap_is_full(const Run *run)
{
    return run->execution.wait_status != 0 &&
           strstr(buffer_span(&run->errors).start, "java.lang.OutOfMemoryError: Java heap");
}

/* A shell tells of a child that was killed by its status, and a compiler only by failing. */
static bool was_killed_for_memory(const Run *run)
{
    enum { SHELL_SIGNAL = 128 };
    const int status = run->execution.wait_status;
    const bool may_be = WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL
                        : run->launch.program->is_compiler
                            ? status != 0
                            : WEXITSTATUS(status) == SHELL_SIGNAL + SIGKILL;
    return may_be && system_kills_for_memory() > run->kills_before;
}

/* For a program that ended before a tick could stop it. */
static Ending limit_passed(const Run *run, uint64_t file_bytes)
{
    const Execution *const execution = &run->execution;
    if ((execution->peak_is_own && execution->peak_bytes > execution->limits.bytes) ||
        java_heap_is_full(run))
        return ENDING_MEMORY;
    if (execution->seconds > execution->limits.seconds)
        return ENDING_TIME;
    if (fills_its_folder(run, file_bytes))
        return ENDING_FILES_LIMIT;
    return was_killed_for_memory(run) ? ENDING_SYSTEM_MEMORY : ENDING_EXITED;
}

static void finish(Run *run)
{
    Execution *const execution = &run->execution;
    struct rusage usage = {0};
    kill(-run->launch.child, SIGKILL);
    kill(run->launch.child, SIGKILL);
    wait4(run->launch.child, &execution->wait_status, 0, &usage);
    kill_descendants();
    for (int i = 0; i < PIPES; i++)
        drain_pipe(run, i);
    if (run->launch.output_path)
        read_output_file(run);
    execution->seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    if (execution->seconds < run->seconds_seen)
        execution->seconds = run->seconds_seen;
    find_peak(run, peak_bytes(&usage));
    const uint64_t file_bytes =
        run->launch.workspace.path ? workspace_close(run->launch.workspace) : 0;
    if (execution->ending == ENDING_EXITED)
        execution->ending = limit_passed(run, file_bytes);
    if (run->launch.program->has_void_main && WIFEXITED(execution->wait_status))
        execution->wait_status = 0;
}

static bool start(Run *run, Span input)
{
    for (int i = 0; i < PIPES; i++) {
        if (!open_private_pipe(run->pipes[i]))
            return false;
        fcntl(run->pipes[i][0], F_SETFL, O_NONBLOCK);
    }
    fcntl(run->pipes[SIGNALS][1], F_SETFL, O_NONBLOCK);
    signal_pipe = run->pipes[SIGNALS][1];
    run->kills_before = system_kills_for_memory();
    if (!launch_program(&run->launch, input, run->pipes[OUTPUT][1], run->pipes[ERRORS][1]))
        return false;
    close_end(&run->pipes[OUTPUT][1]);
    close_end(&run->pipes[ERRORS][1]);
    run->execution.exec_error = run->launch.exec_error;
    return true;
}

/* Of a program that was stopped, only the start of its output is of any use. */
static void reply_and_clean_up(Run *run, Buffer *reply)
{
    const Span output = buffer_span(&run->output);
    const bool is_cut = run->execution.ending != ENDING_EXITED && output.length > PROGRAM_TEXT_KEPT;
    reply_add(reply, &run->execution, sizeof run->execution);
    reply_add(reply, output.start, is_cut ? PROGRAM_TEXT_KEPT : output.length);
    reply_add(reply, run->errors.bytes, run->errors.length);
    buffer_free(&run->output);
    buffer_free(&run->errors);
    memory_release(&run->launch.memory);
    signal_pipe = -1;
    for (int i = 0; i < PIPES; i++) {
        close_end(&run->pipes[i][0]);
        close_end(&run->pipes[i][1]);
    }
}

void program_run(const Program *program, Span input, Limits limits, Buffer *reply)
{
    Run run = {.execution.limits = limits, .launch = {.program = program, .limits = limits}};
    run.most_output = ((size_t)PROGRAM_OUTPUT_MIB << 20) + OUTPUT_PER_INPUT_BYTE * input.length;
    const uint64_t mib = program->is_compiler ? COMPILER_FILES_MIB : PROGRAM_FILES_MIB;
    if (program->confinement != UNCONFINED)
        run.launch.most_file_bytes = (mib << 20) + OUTPUT_PER_INPUT_BYTE * (uint64_t)input.length;
    memset(run.pipes, -1, sizeof run.pipes);
    adopt_orphans();
    catch_signals();
    if (start(&run, input)) {
        watch(&run);
        finish(&run);
    } else {
        run.execution.start_error = errno ? errno : EIO;
    }
    reply_and_clean_up(&run, reply);
    release_signals();
}

Execution execution_receive(const Program *program, Span reply)
{
    Execution execution;
    reply_take_into(&reply, &execution);
    execution.output = reply_take(&reply);
    execution.errors = reply_take(&reply);
    const int cause = execution.exec_error;
    if (execution.start_error)
        exit_with_message("cannot start a program, or keep its input in TMPDIR: %s",
                          strerror(execution.start_error));
    if (cause)
        exit_with_message("cannot run %s: %s%s", program->arguments[0], strerror(cause),
                          cause == ENOEXEC || cause == ENOENT
                              ? "; check its #! line, and that its lines end in LF, not CRLF"
                              : "");
    return execution;
}
