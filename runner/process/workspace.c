#include "runner/process/workspace.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "runner/base/files.h"
#include "runner/process/pool.h"
#include "runner/process/scratch.h"

enum { MOST_COPIES = 128, LARGEST_COPY = 1 << 20, ALL_COPIES = 16 << 20 };

typedef struct Shown {
    const char *name, *original;
    struct stat status; /* of the original */
    bool is_copy;
} Shown;

static struct {
    Shown *at;
    size_t count, capacity;
    Names names;
    const char *parent; /* of the workers' folders, with a slash; NULL until it is made */
    time_t noted_at;
    Memory memory;
} view;

/* ---- What is in view ---- */

static int compare_ages(const void *left, const void *right)
{
    const time_t a = ((const Shown *)left)->status.st_mtime;
    const time_t b = ((const Shown *)right)->status.st_mtime;
    return (a < b) - (a > b);
}

/* Code may find its own files by where it really lies. Some file systems mark every file as
 * executable, so that alone does not tell. */
static bool is_code(const Shown *shown)
{
    if (has_extension(shown->name, ".py .sh .js .mjs .rb .pl .jar"))
        return true;
    const bool is_executable = shown->status.st_mode & S_IXUSR;
    const Span start = read_start(shown->original, 2, &view.memory);
    const bool starts_as_code = span_is(start, "#!") || span_is(start, "\177E");
    return access(shown->original, R_OK) != 0 ||
           (is_executable && (!strchr(shown->name, '.') || starts_as_code));
}

/* The newest first. */
static void choose_copies(void)
{
    uint64_t bytes = 0;
    size_t copies = 0;
    if (view.count > 1)
        qsort(view.at, view.count, sizeof *view.at, compare_ages);
    for (Shown *shown = view.at; shown < view.at + view.count && copies < MOST_COPIES; shown++) {
        const uint64_t size = (uint64_t)shown->status.st_size;
        shown->is_copy = S_ISREG(shown->status.st_mode) && size <= LARGEST_COPY &&
                         bytes + size <= ALL_COPIES && !is_code(shown);
        bytes += shown->is_copy ? size : 0;
        copies += shown->is_copy;
    }
}

/* So that ".." leads where it would, the views lie in a mirror of the current folder's ancestors.
 * Returns that of its parent. */
static const char *mirror_ancestors(const char *current)
{
    Memory memory = {0};
    const char *mirror = copy_printf(&memory, "%s/above/", scratch_folder());
    const char *ancestor = "/";
    for (Span rest = span_of(current + 1), next; mkdir(mirror, S_IRWXU) == 0;) {
        const bool goes_on = span_cut(&rest, '/', &next);
        const Strings names = folder_names(ancestor, &memory);
        for (size_t i = 0; i < names.count; i++)
            if ((!goes_on || !span_is(next, names.at[i])) &&
                symlink(copy_printf(&memory, "%s%s", ancestor, names.at[i]),
                        copy_printf(&memory, "%s%s", mirror, names.at[i])) != 0)
                break;
        if (!goes_on)
            break;
        ancestor = copy_printf(&memory, "%s%.*s/", ancestor, (int)next.length, next.start);
        mirror = copy_printf(&memory, "%s%.*s/", mirror, (int)next.length, next.start);
    }
    mirror = copy_text(&view.memory, mirror);
    memory_release(&memory);
    return mirror;
}

void workspace_prepare_view(void)
{
    char current[PATH_MAX];
    if (view.parent)
        return;
    const Strings names =
        getcwd(current, sizeof current) ? folder_names(".", &view.memory) : (Strings){0};
    for (size_t i = 0; i < names.count; i++) {
        Shown shown = {names.at[i],
                       .original = copy_printf(&view.memory, "%s/%s", current, names.at[i])};
        if (lstat(shown.original, &shown.status) != 0)
            continue;
        APPEND(&view.memory, view, shown);
        intern(&view.names, &view.memory, span_of(shown.name));
    }
    view.parent = mirror_ancestors(names.at ? current : "/");
    view.noted_at = time(NULL);
    choose_copies();
}

/* ---- Making a folder as new ---- */

static void copy_original(const Shown *shown, int folder)
{
    char bytes[1 << 16];
    const int from = open(shown->original, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const int to = from < 0 ? -1
                            : openat(folder, shown->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                     S_IRUSR | S_IWUSR);
    ssize_t got = 0;
    while (to >= 0 && (got = read(from, bytes, sizeof bytes)) > 0 &&
           write(to, bytes, (size_t)got) == got)
        continue;
    if (got != 0) /* part of a file would mislead the program */
        unlinkat(folder, shown->name, 0);
    close(from);
    close(to);
}

/* A stand-in keeps its original's time, as tools such as make expect. But that is to be in the
 * past, so that any change to it shows. */
static time_t time_of(const Shown *shown)
{
    const time_t latest = view.noted_at - 2;
    return shown->status.st_mtime < latest ? shown->status.st_mtime : latest;
}

static bool show(const Shown *shown, int folder)
{
    const struct timespec times[] = {{time_of(shown), 0}, {time_of(shown), 0}};
    if (shown->is_copy)
        copy_original(shown, folder);
    if (faccessat(folder, shown->name, F_OK, 0) != 0 &&
        symlinkat(shown->original, folder, shown->name) != 0)
        return false;
    return utimensat(folder, shown->name, times, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool is_intact(const Shown *shown, int folder)
{
    struct stat status;
    return fstatat(folder, shown->name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           status.st_mtime == time_of(shown) && (status.st_mode & S_IRUSR) &&
           (status.st_mode & S_IWUSR);
}

static uint64_t remove_strangers(Workspace workspace, int folder)
{
    Memory memory = {0};
    const Strings names = folder_names(workspace.path, &memory);
    uint64_t bytes = 0;
    for (size_t i = 0; i < names.count; i++)
        if (!workspace.has_view ||
            names_find(&view.names, names.at[i], strlen(names.at[i])) == NO_NAME)
            bytes += tree_remove(folder, names.at[i]);
    memory_release(&memory);
    return bytes;
}

/* A folder's time changes with its list of names. So one that still has the time 0 that it was
 * given here needs a look at its copies only. `removed` gets the room that this frees. */
static bool renew(Workspace workspace, uint64_t *removed)
{
    struct stat status;
    const bool is_touched = stat(workspace.path, &status) != 0 || status.st_mtime != 0 ||
                            (status.st_mode & S_IRWXU) != S_IRWXU;
    if (is_touched && mkdir(workspace.path, S_IRWXU) != 0)
        chmod(workspace.path, S_IRWXU);
    const int folder = open(workspace.path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool renewed = folder >= 0;
    bool changed = is_touched;
    *removed = renewed && is_touched ? remove_strangers(workspace, folder) : 0;
    for (size_t i = 0; renewed && workspace.has_view && i < view.count; i++) {
        const Shown *const shown = &view.at[i];
        if ((!is_touched && !shown->is_copy) || is_intact(shown, folder))
            continue;
        *removed += tree_remove(folder, shown->name);
        renewed = show(shown, folder);
        changed = true;
    }
    renewed = renewed && (!changed || futimens(folder, (const struct timespec[2]){{0}}) == 0);
    close(folder);
    return renewed;
}

/* An earlier worker of this number may have been killed in the middle of a run. */
static bool is_as_new[2];

bool workspace_open(Workspace *workspace, bool has_view, Memory *memory)
{
    uint64_t unused;
    const size_t number = pool_worker_number();
    *workspace =
        (Workspace){has_view ? copy_printf(memory, "%s.crosscover-view-%zu", view.parent, number)
                             : copy_printf(memory, "%s/work-%zu", scratch_folder(), number),
                    has_view};
    return is_as_new[has_view] || renew(*workspace, &unused);
}

uint64_t workspace_bytes(Workspace workspace)
{
    const int folder = open(workspace.path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    uint64_t bytes = tree_bytes(AT_FDCWD, workspace.path);
    for (size_t i = 0; workspace.has_view && i < view.count; i++) {
        const uint64_t ours =
            is_intact(&view.at[i], folder) ? tree_bytes(folder, view.at[i].name) : 0;
        bytes -= ours < bytes ? ours : bytes;
    }
    close(folder);
    return bytes;
}

uint64_t workspace_close(Workspace workspace)
{
    uint64_t removed;
    is_as_new[workspace.has_view] = renew(workspace, &removed);
    return removed;
}
