#include "runner/process/processes.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

/* The fields of /proc/PID/stat that matter here, numbered as in proc(5). */
enum { STATE = 3, PARENT = 4, SESSION = 6, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };
enum { PATH_BYTES = 64, TEXT_BYTES = 1024 };

typedef struct Process {
    pid_t id, parent, session;
    Usage usage;
} Process;

typedef struct Processes {
    Process *at;
    size_t count, capacity;
    Memory memory;
} Processes;

/* A shell that replaces itself by this program leaves it children, which are not ours to kill. */
static Processes inherited;

/* The start of FOLDER/ID/NAME. Empty if the process has gone. */
static void read_entry(const char *folder, pid_t id, const char *name, char text[TEXT_BYTES])
{
    snprintf(text, TEXT_BYTES, "%s/%ld/%s", folder, (long)id, name);
    const int descriptor = open(text, O_RDONLY | O_CLOEXEC);
    const ssize_t length = descriptor < 0 ? 0 : read(descriptor, text, TEXT_BYTES - 1);
    text[length > 0 ? length : 0] = '\0';
    if (descriptor >= 0)
        close(descriptor);
}

static Process read_process(const char *folder, pid_t id)
{
    Process process = {.id = id};
    char text[TEXT_BYTES];
    read_entry(folder, id, "stat", text);
    const char *const name_end = strrchr(text, ')');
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
static Processes list_folder(const char *path)
{
    Processes all = {0};
    DIR *const folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        uint64_t id;
        if (span_to_number(span_of(entry->d_name), &id))
            APPEND(&all.memory, all, read_process(path, (pid_t)id));
    }
    if (folder)
        closedir(folder);
    return all;
}

/* The state of a process is only that of its first thread, which may be waiting for the others. */
static bool is_busy(Process process)
{
    if (process.usage.busy)
        return true;
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "/proc/%ld/task", (long)process.id);
    Processes threads = list_folder(path);
    bool busy = false;
    for (size_t i = 0; i < threads.count; i++)
        busy |= threads.at[i].usage.busy;
    memory_release(&threads.memory);
    return busy;
}

/* Linux's Pss: resident memory, with each shared page divided among the processes that have it. */
static uint64_t proportional_bytes(Process process)
{
    static const char label[] = "\nPss:";
    char text[TEXT_BYTES];
    read_entry("/proc", process.id, "smaps_rollup", text);
    const char *const line = strstr(text, label);
    Span rest = span_of(line ? line + strlen(label) : "");
    uint64_t kib;
    if (span_to_number(span_next_word(&rest, ""), &kib))
        return kib << 10;
    return read_process("/proc", process.id).usage.bytes; /* afresh, as it may have ended */
}

Usage process_usage(pid_t id)
{
    Process process = read_process("/proc", id);
    process.usage.busy = is_busy(process);
    return process.usage;
}

static bool is_inherited(pid_t id)
{
    for (size_t i = 0; i < inherited.count; i++)
        if (inherited.at[i].id == id)
            return true;
    return false;
}

static Processes list_descendants(void)
{
    Processes all = list_folder("/proc");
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
    Processes descendants = list_descendants();
    Usage sum = {0};
    for (size_t i = 0; i < descendants.count; i++) {
        sum.seconds += descendants.at[i].usage.seconds;
        sum.bytes += descendants.at[i].usage.bytes;
        sum.busy = sum.busy || is_busy(descendants.at[i]);
    }
    if (sum.bytes > exact_above_bytes && descendants.count > 1) {
        sum.bytes = 0;
        for (size_t i = 0; i < descendants.count; i++)
            sum.bytes += proportional_bytes(descendants.at[i]);
    }
    memory_release(&descendants.memory);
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
        Processes descendants = list_descendants();
        any_ended = false;
        for (size_t i = 0; i < descendants.count; i++)
            if (kill(descendants.at[i].id, SIGKILL) != 0)
                descendants.at[i].parent = 0; /* not to be waited for */
        for (size_t i = 0; i < descendants.count; i++)
            if (descendants.at[i].parent == getpid())
                any_ended |= waitpid(descendants.at[i].id, NULL, 0) > 0;
        memory_release(&descendants.memory);
    }
}

void adopt_orphans(void)
{
    memory_release(&inherited.memory);
    inherited = has_children() ? list_folder("/proc") : (Processes){0};
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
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
    static const char label[] = "oom_kill ";
    FILE *const file = fopen("/proc/vmstat", "r");
    uint64_t kills = 0;
    for (char line[PATH_BYTES]; file && fgets(line, sizeof line, file);)
        if (span_starts_with(span_of(line), label))
            span_to_number(span_trim(span_of(line + strlen(label))), &kills);
    if (file)
        fclose(file);
    return kills;
}

uint64_t peak_bytes(const struct rusage *usage)
{
#ifdef __APPLE__
    return (uint64_t)usage->ru_maxrss;
#else
    return (uint64_t)usage->ru_maxrss << 10;
#endif
}
