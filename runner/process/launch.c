#include "runner/process/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/process/confine.h"
#include "runner/process/pool.h"
#include "runner/process/processes.h"
#include "runner/process/scratch.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not every system declares it */

enum { MOST_JAVA_STACK_MIB = 1024 };

/* The stack may grow to the memory limit. But a new thread reserves as much at once, and the
 * system would refuse it more than the machine has. */
static uint64_t stack_bytes(size_t limit)
{
    const uint64_t most = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 2;
    return limit < most ? limit : most;
}

static void set_limits(Limits limits, uint64_t most_file_bytes)
{
    /* The worker stops it sooner. This limit is for when the worker has died. */
    const rlim_t seconds = (rlim_t)(limits.seconds < 1e9 ? limits.seconds + 2 : 1e9);
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (most_file_bytes > 0)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){most_file_bytes, most_file_bytes});

    struct rlimit stack;
    const rlim_t wanted = (rlim_t)stack_bytes(limits.bytes);
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < wanted) {
        stack.rlim_cur = wanted < stack.rlim_max ? wanted : stack.rlim_max;
        setrlimit(RLIMIT_STACK, &stack);
    }
}

/* Java ignores the system's stack limit, and unless it knows of ours, lets garbage pile up past the
 * memory limit. Later flags of the user's win over these. */
static void add_java_flags(Strings *arguments, size_t bytes, Memory *memory)
{
    const uint64_t mib = stack_bytes(bytes) >> 20;
    APPEND(
        memory, *arguments,
        copy_printf(memory, "-Xss%dm", mib < MOST_JAVA_STACK_MIB ? (int)mib : MOST_JAVA_STACK_MIB));
    APPEND(memory, *arguments, copy_printf(memory, "-Xmx%zum", bytes >> 20));
}

static char *const *list_arguments(const Launch *launch, Memory *memory)
{
    const Program *const program = launch->program;
    Strings arguments = {0};
    APPEND(memory, arguments, program->arguments[0]);
    /* The allowance is for the Java machine itself, so the heap may not grow into it. */
    if (strcmp(base_name(program->path), "java") == 0)
        add_java_flags(&arguments, launch->limits.bytes - program->allowance.bytes, memory);
    for (char *const *word = program->arguments + 1; *word; word++)
        APPEND(memory, arguments, strcmp(*word, "{}") == 0 ? launch->input_path : *word);
    APPEND(memory, arguments, NULL);
    return (char *const *)arguments.at;
}

/* Its temporary files must go where it may write. A source has no other home either. */
static char *const *list_environment(const Program *program, const char *folder, Memory *memory)
{
    if (program->confinement == UNCONFINED)
        return environ;
    Strings variables = {0};
    if (program->confinement == CONFINED_AS_SOURCE) {
        for (size_t i = 0; i < program->environment.count; i++)
            APPEND(memory, variables, program->environment.at[i]);
        APPEND(memory, variables, copy_printf(memory, "HOME=%s", folder));
    }
    for (char **each = environ; program->confinement == CONFINED_AS_COMMAND && *each; each++)
        if (!span_starts_with(span_of(*each), "TMPDIR=") &&
            !span_starts_with(span_of(*each), "PWD="))
            APPEND(memory, variables, *each);
    APPEND(memory, variables, copy_printf(memory, "TMPDIR=%s", folder));
    APPEND(memory, variables, copy_printf(memory, "PWD=%s", folder));
    APPEND(memory, variables, NULL);
    return (char *const *)variables.at;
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

/* The input is a file and not a pipe, so a program that never reads cannot block us. Returns its
 * descriptor, or -1. */
static int make_files(Launch *launch, Span input)
{
    const Program *const program = launch->program;
    Memory *const memory = &launch->memory;
    if (has_workspace(program) &&
        !workspace_open(&launch->workspace, program->confinement != CONFINED_AS_SOURCE, memory))
        return -1;
    if (program->files.input) {
        launch->input_path =
            copy_printf(memory, "%s/%s", launch->workspace.path, program->files.input);
        launch->output_path =
            copy_printf(memory, "%s/%s", launch->workspace.path, program->files.output);
        unlink(launch->output_path); /* the user's own file of that name may be in view */
    } else {
        launch->input_path =
            copy_printf(memory, "%s/input-%zu", scratch_folder(), pool_worker_number());
    }
    unlink(launch->input_path);
    const int file =
        open(launch->input_path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0 || (write_all(file, input) && lseek(file, 0, SEEK_SET) == 0))
        return file;
    close(file);
    return -1;
}

/* In the child. `streams` become its standard ones. False, with errno set, if it fails. */
static bool set_up(const Launch *launch, pid_t parent, const char *folder, const int streams[3])
{
    setsid();
    signal_when_orphaned(parent, SIGKILL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++)
        dup2(streams[number], number);
    set_limits(launch->limits, launch->most_file_bytes);
    return (!folder || chdir(folder) == 0) &&
           (launch->program->confinement == UNCONFINED || !confinement_is_available() ||
            confine(launch->program, folder, launch->input_path));
}

/* The child writes its size to the `report` pipe, and then an errno if it cannot become the
 * program; a successful execve() closes the pipe. The arguments and the environment are listed
 * before fork(), so that running out of memory cannot pass for a failure of the program. */
static void start(Launch *launch, const int streams[3], int report)
{
    const Program *const program = launch->program;
    const bool is_in_build_folder = program->is_compiler && program->confinement != UNCONFINED;
    const char *const folder = is_in_build_folder ? program->build_folder : launch->workspace.path;
    char *const *const arguments = list_arguments(launch, &launch->memory);
    char *const *const environment = list_environment(program, folder, &launch->memory);
    const pid_t parent = getpid();
    if ((launch->child = fork()) != 0)
        return;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const uint64_t inherited = peak_bytes(&usage);
    write_all(report, (Span){(const char *)&inherited, sizeof inherited});
    if (set_up(launch, parent, folder, streams))
        execve(program->path, arguments, environment);
    const int cause = errno;
    write_all(report, (Span){(const char *)&cause, sizeof cause});
    _exit(EXIT_FAILURE);
}

bool launch_program(Launch *launch, Span input, int output, int errors)
{
    int report[2];
    const int file = make_files(launch, input);
    if (file < 0)
        return false;
    if (!open_private_pipe(report)) {
        close(file);
        return false;
    }
    start(launch, (int[]){file, output, errors}, report[1]);
    close(file);
    close(report[1]);
    if (read(report[0], &launch->inherited_bytes, sizeof launch->inherited_bytes) <= 0 ||
        read(report[0], &launch->exec_error, sizeof launch->exec_error) <= 0)
        launch->exec_error = 0;
    close(report[0]);
    return launch->child > 0;
}
