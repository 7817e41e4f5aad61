#include "runner/process/processes.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "runner/base/files.h"

/* The fields of /proc/PID/stat that matter here, numbered as in proc(5). */
enum { STATE = 3, PARENT = 4, SESSION = 6, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };
enum { STAT_BYTES = 1024, TABLE_BYTES = 1 << 16 };

typedef struct Process {
    pid_t id, parent, session;
    Usage usage;
} Process;

typedef LIST_OF(Process) Processes;

/* A shell that replaces itself by this program leaves it children, which are not ours to kill. */
static Processes inherited;

/* The number after a label in one of the system's tables. False if there is none. */
static bool look_up(const char *path, const char *label, uint64_t *number)
{
    Memory memory = {0};
    const char *const line = strstr(read_start(path, TABLE_BYTES, &memory).start, label);
    Span rest = span_of(line ? line + strlen(label) : "");
    const bool found = span_to_number(span_next_word(&rest, ""), number);
    memory_release(&memory);
    return found;
}

/* All 0 but its number, if the process has gone. */
static Process read_process(const char *folder, pid_t id, Memory *memory)
{
    Process process = {.id = id};
    const char *const path = copy_printf(memory, "%s/%ld/stat", folder, (long)id);
    const char *const name_end = strrchr(read_start(path, STAT_BYTES, memory).start, ')');
    Span rest = span_of(name_end ? name_end + 1 : "");
    for (int field = STATE; field <= RESIDENT_PAGES; field++) {
        const Span word = span_next_word(&rest, "");
        uint64_t number;
        if (field == STATE)
            process.usage.busy = span_is(word, "R") || span_is(word, "D");
        else if (!span_to_number(word, &number))
            continue;
        else if (field == PARENT)
            process.parent = (pid_t)number;
        else if (field == SESSION)
            process.session = (pid_t)number;
        else if (field >= FIRST_TIME && field <= LAST_TIME)
            process.usage.seconds += (double)number / (double)sysconf(_SC_CLK_TCK);
        else if (field == RESIDENT_PAGES)
            process.usage.bytes = number * (uint64_t)sysconf(_SC_PAGESIZE);
    }
    return process;
}

/* All the processes in /proc, or the threads of one in /proc/PID/task. */
static Processes list_folder(const char *path, Memory *memory)
{
    Processes all = {0};
    const Strings names = folder_names(path, memory);
    uint64_t id;
    for (size_t i = 0; i < names.count; i++)
        if (span_to_number(span_of(names.at[i]), &id))
            APPEND(memory, all, read_process(path, (pid_t)id, memory));
    return all;
}

/* The state of a process is only that of its first thread, which may be waiting for the others. */
static bool is_busy(Process process, Memory *memory)
{
    if (process.usage.busy)
        return true;
    const Processes threads =
        list_folder(copy_printf(memory, "/proc/%ld/task", (long)process.id), memory);
    for (size_t i = 0; i < threads.count; i++)
        if (threads.at[i].usage.busy)
            return true;
    return false;
}

/* Linux's Pss: resident memory, with each shared page divided among the processes that have it. */
static uint64_t proportional_bytes(pid_t id, Memory *memory)
{
    uint64_t kib;
    if (look_up(copy_printf(memory, "/proc/%ld/smaps_rollup", (long)id), "\nPss:", &kib))
        return kib << 10;
    return read_process("/proc", id, memory).usage.bytes; /* afresh, as it may have ended */
}

Usage process_usage(pid_t id)
{
    Memory memory = {0};
    Process process = read_process("/proc", id, &memory);
    process.usage.busy = is_busy(process, &memory);
    memory_release(&memory);
    return process.usage;
}

static bool is_inherited(pid_t id)
{
    for (size_t i = 0; i < inherited.count; i++)
        if (inherited.at[i].id == id)
            return true;
    return false;
}

static Processes list_descendants(Memory *memory)
{
    Processes all = list_folder("/proc", memory);
    const pid_t own_session = getsid(0);

    /* Breadth first: the front of the list is the queue, and holds the descendants found so far. */
    size_t found = 0;
    pid_t parent = getpid();
    for (size_t next = 0;; parent = all.at[next++].id) {
        for (size_t i = found; i < all.count; i++) {
            const Process process = all.at[i];
            if (process.parent != parent || process.session == own_session ||
                is_inherited(process.id))
                continue;
            all.at[i] = all.at[found];
            all.at[found++] = process;
        }
        if (next == found)
            break;
    }
    all.count = found;
    return all;
}

Usage descendants_usage(uint64_t exact_above_bytes)
{
    Memory memory = {0};
    const Processes descendants = list_descendants(&memory);
    Usage sum = {0};
    for (size_t i = 0; i < descendants.count; i++) {
        sum.seconds += descendants.at[i].usage.seconds;
        sum.bytes += descendants.at[i].usage.bytes;
        sum.busy = sum.busy || is_busy(descendants.at[i], &memory);
    }
    if (sum.bytes > exact_above_bytes && descendants.count > 1) {
        sum.bytes = 0;
        for (size_t i = 0; i < descendants.count; i++)
            sum.bytes += proportional_bytes(descendants.at[i].id, &memory);
    }
    memory_release(&memory);
    return sum;
}

static bool has_children(void)
{
    siginfo_t info;
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Each round waits for our own children, and so adopts theirs for the next. */
void kill_descendants(void)
{
    for (bool any_ended = true; any_ended && has_children();) {
        Memory memory = {0};
        const Processes descendants = list_descendants(&memory);
        any_ended = false;
        for (size_t i = 0; i < descendants.count; i++)
            if (kill(descendants.at[i].id, SIGKILL) != 0)
                descendants.at[i].parent = 0; /* not to be waited for */
        for (size_t i = 0; i < descendants.count; i++)
            if (descendants.at[i].parent == getpid())
                any_ended |= waitpid(descendants.at[i].id, NULL, 0) > 0;
        memory_release(&memory);
    }
}

void adopt_orphans(void)
{
    static Memory memory;
    memory_release(&memory);
    inherited = has_children() ? list_folder("/proc", &memory) : (Processes){0};
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

bool open_private_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void signal_when_orphaned(pid_t parent, int signal_number)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, signal_number);
#endif
    if (getppid() != parent)
        raise(signal_number);
}

uint64_t system_kills_for_memory(void)
{
    uint64_t kills;
    return look_up("/proc/vmstat", "\noom_kill ", &kills) ? kills : 0;
}

uint64_t peak_bytes(const struct rusage *usage)
{
#ifdef __APPLE__
    return (uint64_t)usage->ru_maxrss;
#else
    return (uint64_t)usage->ru_maxrss << 10;
#endif
}
