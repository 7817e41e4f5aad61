/* Runs a program, and watches it until it ends or passes a limit. */
#include "runner/process/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/process/launch.h"
#include "runner/process/pool.h"
#include "runner/process/processes.h"
#include "runner/process/scratch.h"
#include "runner/process/workspace.h"

/* START brings the errno of a failed start, and SIGNALS a byte for each signal that we catch. */
enum { OUTPUT, ERRORS, START, SIGNALS, PIPES };
enum { TICK_MS = 50, READ_BYTES = 1 << 16, OUTPUT_PER_INPUT_BYTE = 16 };
enum { COMPILER_FILES_MIB = 1024 }; /* a large array with one value in it is written out whole */
enum { LAUNCH_BYTES = 1 << 20 };    /* more than launch_program() touches */

typedef struct Run {
    Execution execution;
    const Program *program;
    pid_t child;
    int input, pipes[PIPES][2];
    Workspace workspace; /* without a path for a compiler, or in the current folder */
    const char *input_path;
    const char *output_path; /* NULL unless the program has files */
    size_t most_output;
    uint64_t most_file_bytes; /* 0 for no limit */
    uint64_t kills_before;    /* by the system, for memory */
    double idle_seconds, seconds_seen;
    uint64_t bytes_seen; /* the most at two ticks in a row */
    uint64_t last_bytes;
    uint64_t *inherited_bytes; /* shared with the child, which sets it before it is replaced */
    Memory memory;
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

/* Even an unconfined program needs a folder for its files, or runs at the same time would meet. */
static bool has_workspace(const Program *program)
{
    return !program->is_compiler && (program->confinement != UNCONFINED || program->files.input);
}

void program_prepare(const Program *program)
{
    if (has_workspace(program) && program->confinement != CONFINED_AS_SOURCE)
        workspace_prepare_view();
    scratch_folder();
}

static const char *folder_of(const Run *run)
{
    const Program *const program = run->program;
    return program->is_compiler && program->confinement != UNCONFINED ? program->build_folder
                                                                      : run->workspace.path;
}

/* The input is a file and not a pipe, so a program that never reads cannot block us. */
static bool make_files(Run *run, Span input)
{
    const Program *const program = run->program;
    Memory *const memory = &run->memory;
    if (has_workspace(program) &&
        !workspace_open(&run->workspace, program->confinement != CONFINED_AS_SOURCE, memory))
        return false;
    if (program->files.input) {
        run->input_path = copy_printf(memory, "%s/%s", run->workspace.path, program->files.input);
        run->output_path = copy_printf(memory, "%s/%s", run->workspace.path, program->files.output);
        unlink(run->output_path); /* the user's own file of that name may be in view */
    } else {
        run->input_path =
            copy_printf(memory, "%s/input-%zu", scratch_folder(), pool_worker_number());
    }
    unlink(run->input_path);
    run->input = open(run->input_path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    return run->input >= 0 && write_all(run->input, input) && lseek(run->input, 0, SEEK_SET) == 0;
}

static bool open_pipes(Run *run)
{
    for (int i = 0; i < PIPES; i++) {
        if (pipe(run->pipes[i]) != 0)
            return false;
        fcntl(run->pipes[i][0], F_SETFD, FD_CLOEXEC);
        fcntl(run->pipes[i][1], F_SETFD, FD_CLOEXEC);
        fcntl(run->pipes[i][0], F_SETFL, O_NONBLOCK);
    }
    fcntl(run->pipes[SIGNALS][1], F_SETFL, O_NONBLOCK);
    signal_pipe = run->pipes[SIGNALS][1];
    return true;
}

static bool start(Run *run)
{
    Launch launch = {.program = run->program,
                     .limits = run->execution.limits,
                     .parent = getpid(),
                     .folder = folder_of(run),
                     .most_file_bytes = run->most_file_bytes,
                     .input_path = run->input_path,
                     .input = run->input,
                     .output = run->pipes[OUTPUT][1],
                     .errors = run->pipes[ERRORS][1]};
    if (!launch_prepare(&launch, &run->memory))
        return false;
    run->kills_before = system_kills_for_memory();
    run->child = fork();
    if (run->child != 0 && launch.rules >= 0)
        close(launch.rules);
    if (run->child != 0)
        return run->child > 0;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    *run->inherited_bytes = peak_bytes(&usage);
    launch_program(&launch);
    const int cause = errno;
    write_all(run->pipes[START][1], (Span){(const char *)&cause, sizeof cause});
    _exit(EXIT_FAILURE);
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
    if (which == START) {
        memcpy(&execution->start_error, bytes, sizeof execution->start_error);
        execution->ending = ENDING_EXEC_FAILED;
        return false;
    }
    Buffer *const kept = which == OUTPUT ? &execution->output : &execution->errors;
    buffer_add(kept, bytes, (size_t)got);
    if (which == ERRORS && buffer_span(kept).length > PROGRAM_ERRORS_KEPT) {
        memmove(kept->bytes, kept->bytes + kept->length - PROGRAM_ERRORS_KEPT, PROGRAM_ERRORS_KEPT);
        buffer_truncate(kept, PROGRAM_ERRORS_KEPT);
    }
    if (execution->output.length > run->most_output && execution->ending == ENDING_EXITED)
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
    const int file = open(run->output_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    close_end(&run->pipes[OUTPUT][0]);
    run->pipes[OUTPUT][0] = file;
    buffer_truncate(&run->execution.output, 0);
    drain_pipe(run, OUTPUT);
}

static bool output_file_is_too_long(const Run *run)
{
    struct stat status;
    return run->output_path && stat(run->output_path, &status) == 0 &&
           (uint64_t)status.st_size > run->most_output;
}

/* The system keeps each file to the limit, and this sees to their sum. */
static bool fills_its_folder(const Run *run, uint64_t bytes)
{
    return run->most_file_bytes > 0 && bytes > run->most_file_bytes;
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
    if (run->workspace.path && fills_its_folder(run, workspace_bytes(run->workspace)))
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
    while (execution->ending == ENDING_EXITED && !told_to_stop && !has_exited(run->child)) {
        wait_for_output(run);
        /* Until the START pipe closes, the child is still a copy of this process. */
        const bool started = run->pipes[START][0] < 0;
        if (!started || wall_seconds() < next_tick || execution->ending != ENDING_EXITED)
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
    const uint64_t inherited = *run->inherited_bytes;
    const bool is_own = largest > inherited + inherited / 8 + LAUNCH_BYTES;
    const bool saw_more = run->bytes_seen > (is_own ? largest : 0);
    run->execution.peak_is_own = is_own || saw_more;
    run->execution.peak_bytes = saw_more ? run->bytes_seen : largest;
}

/* Java keeps to the limit by itself, and ends with this error where another program is stopped. */
static bool java_heap_is_full(const Execution *execution)
{
    return execution->wait_status != 0 &&
           strstr(buffer_span(&execution->errors).start, "java.lang.OutOfMemoryError: Java heap");
}

/* A shell tells of a child that was killed by its status, and a compiler only by failing. */
static bool was_killed_for_memory(const Run *run)
{
    enum { SHELL_SIGNAL = 128 };
    const int status = run->execution.wait_status;
    const bool may_be = WIFSIGNALED(status)         ? WTERMSIG(status) == SIGKILL
                        : run->program->is_compiler ? status != 0
                                                    : WEXITSTATUS(status) == SHELL_SIGNAL + SIGKILL;
    return may_be && system_kills_for_memory() > run->kills_before;
}

/* For a program that ended before a tick could stop it. */
static Ending limit_passed(const Run *run, uint64_t file_bytes)
{
    const Execution *const execution = &run->execution;
    if ((execution->peak_is_own && execution->peak_bytes > execution->limits.bytes) ||
        java_heap_is_full(execution))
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
    kill(-run->child, SIGKILL);
    kill(run->child, SIGKILL);
    wait4(run->child, &execution->wait_status, 0, &usage);
    kill_descendants();
    for (int i = 0; i < PIPES; i++)
        drain_pipe(run, i);
    if (run->output_path)
        read_output_file(run);
    execution->seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    if (execution->seconds < run->seconds_seen)
        execution->seconds = run->seconds_seen;
    find_peak(run, peak_bytes(&usage));
    const uint64_t file_bytes = run->workspace.path ? workspace_close(run->workspace) : 0;
    if (execution->ending == ENDING_EXITED)
        execution->ending = limit_passed(run, file_bytes);
    if (run->program->has_void_main && WIFEXITED(execution->wait_status))
        execution->wait_status = 0;
}

static void clean_up(Run *run)
{
    signal_pipe = -1;
    for (int i = 0; i < PIPES; i++) {
        close_end(&run->pipes[i][0]);
        close_end(&run->pipes[i][1]);
    }
    close_end(&run->input);
    shared_free(run->inherited_bytes, sizeof *run->inherited_bytes);
    memory_release(&run->memory);
}

Execution program_run(const Program *program, Span input, Limits limits)
{
    Run run = {.execution.limits = limits, .program = program, .input = -1};
    run.most_output = ((size_t)PROGRAM_OUTPUT_MIB << 20) + OUTPUT_PER_INPUT_BYTE * input.length;
    const uint64_t mib = program->is_compiler ? COMPILER_FILES_MIB : PROGRAM_FILES_MIB;
    if (program->confinement != UNCONFINED)
        run.most_file_bytes = (mib << 20) + OUTPUT_PER_INPUT_BYTE * (uint64_t)input.length;
    memset(run.pipes, -1, sizeof run.pipes);
    run.inherited_bytes = shared_alloc(sizeof *run.inherited_bytes);
    adopt_orphans();
    catch_signals();
    if (make_files(&run, input) && open_pipes(&run) && start(&run)) {
        for (int i = 0; i < SIGNALS; i++)
            close_end(&run.pipes[i][1]);
        watch(&run);
        finish(&run);
    } else {
        run.execution = (Execution){.ending = ENDING_NO_RESOURCES, .start_error = errno};
    }
    clean_up(&run);
    release_signals();
    return run.execution;
}
