#include "runner/process/launch.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "runner/process/confine.h"
#include "runner/process/processes.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not every system declares it */

enum { MOST_JAVA_STACK_MIB = 1024 };

/* The stack may grow to the memory limit. But a new thread reserves as much at once, and the
 * system would refuse it more than the machine has. */
static uint64_t stack_bytes(Limits limits)
{
    const uint64_t most = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 2;
    return limits.bytes < most ? limits.bytes : most;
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
    const rlim_t wanted = (rlim_t)stack_bytes(limits);
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < wanted) {
        stack.rlim_cur = wanted < stack.rlim_max ? wanted : stack.rlim_max;
        setrlimit(RLIMIT_STACK, &stack);
    }
}

/* Java ignores the system's stack limit, and unless it knows of ours, lets garbage pile up past the
 * memory limit. Later flags of the user's win over these. */
static void add_java_flags(Strings *arguments, Limits limits, Memory *memory)
{
    const uint64_t mib = stack_bytes(limits) >> 20;
    APPEND(
        memory, *arguments,
        copy_printf(memory, "-Xss%dm", mib < MOST_JAVA_STACK_MIB ? (int)mib : MOST_JAVA_STACK_MIB));
    APPEND(memory, *arguments, copy_printf(memory, "-Xmx%zum", limits.bytes >> 20));
}

/* The allowance is for the Java machine itself, so the heap may not grow into it. */
static Limits heap_limits(const Launch *launch)
{
    return (Limits){.bytes = launch->limits.bytes - launch->program->allowance.bytes};
}

static char *const *list_arguments(const Launch *launch, Memory *memory)
{
    const Program *const program = launch->program;
    const char *const last_slash = strrchr(program->path, '/');
    Strings arguments = {0};
    APPEND(memory, arguments, program->arguments[0]);
    if (last_slash && strcmp(last_slash, "/java") == 0)
        add_java_flags(&arguments, heap_limits(launch), memory);
    for (char *const *word = program->arguments + 1; *word; word++)
        APPEND(memory, arguments, strcmp(*word, "{}") == 0 ? launch->input_path : *word);
    APPEND(memory, arguments, NULL);
    return (char *const *)arguments.at;
}

/* Its temporary files must go where it may write. A source has no other home either. */
static char *const *list_environment(const Launch *launch, Memory *memory)
{
    const Program *const program = launch->program;
    Strings variables = {0};
    if (program->confinement == CONFINED_AS_SOURCE) {
        for (size_t i = 0; i < program->environment.count; i++)
            APPEND(memory, variables, program->environment.at[i]);
        APPEND(memory, variables, copy_printf(memory, "HOME=%s", launch->folder));
    }
    for (char **each = environ; program->confinement == CONFINED_AS_COMMAND && *each; each++)
        if (!span_starts_with(span_of(*each), "TMPDIR=") &&
            !span_starts_with(span_of(*each), "PWD="))
            APPEND(memory, variables, *each);
    APPEND(memory, variables, copy_printf(memory, "TMPDIR=%s", launch->folder));
    APPEND(memory, variables, copy_printf(memory, "PWD=%s", launch->folder));
    APPEND(memory, variables, NULL);
    return (char *const *)variables.at;
}

bool launch_prepare(Launch *launch, Memory *memory)
{
    const bool is_confined = launch->program->confinement != UNCONFINED;
    launch->arguments = list_arguments(launch, memory);
    launch->environment = is_confined ? list_environment(launch, memory) : environ;
    launch->rules = -1;
    if (!is_confined || !confinement_is_available())
        return true;
    launch->rules = confinement_rules(launch->program, launch->folder, launch->input_path);
    return launch->rules >= 0;
}

void launch_program(const Launch *launch)
{
    setsid();
    signal_when_orphaned(launch->parent, SIGKILL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    dup2(launch->input, STDIN_FILENO);
    dup2(launch->output, STDOUT_FILENO);
    dup2(launch->errors, STDERR_FILENO);
    if (launch->folder && chdir(launch->folder) != 0)
        return;
    set_limits(launch->limits, launch->most_file_bytes);
    if (launch->rules < 0 || confinement_enter(launch->program, launch->rules))
        execve(launch->program->path, launch->arguments, launch->environment);
}
