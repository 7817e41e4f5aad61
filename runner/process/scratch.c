#include "runner/process/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/process/processes.h"

/* Even an empty file takes room, so that a program cannot make them without end. */
enum { BYTES_PER_ENTRY = 4096, MOST_OPEN_FOLDERS = 32, MOST_SWEEPS = 10000 };

static char folder[PATH_MAX];
static pid_t owner, cleaner;
static int pipe_to_cleaner = -1;

/* ---- Trees ---- */

/* A tree may be deeper than we have descriptors. What lies too deep moves up to the top of the
 * temporary folder, for remove_all() to find. */
static void move_to_top(int parent, const char *name, ino_t inode)
{
    char top[PATH_MAX + 32];
    snprintf(top, sizeof top, "%s/deep-%ju", folder, (uintmax_t)inode);
    renameat(parent, name, AT_FDCWD, top);
}

static uint64_t walk(int parent, const char *name, bool removes, int depth);

static uint64_t walk_entries(int parent, const char *name, bool removes, int depth)
{
    const int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *const entries = descriptor < 0 ? NULL : fdopendir(descriptor);
    uint64_t bytes = 0;
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            bytes += walk(descriptor, entry->d_name, removes, depth + 1);
    if (entries)
        closedir(entries);
    else if (descriptor >= 0)
        close(descriptor);
    return bytes;
}

static uint64_t walk(int parent, const char *name, bool removes, int depth)
{
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return 0;
    const bool is_folder = S_ISDIR(status.st_mode);
    uint64_t bytes = BYTES_PER_ENTRY + (S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0);
    if (is_folder && (status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(parent, name, S_IRWXU, 0);
    if (is_folder && depth < MOST_OPEN_FOLDERS)
        bytes += walk_entries(parent, name, removes, depth);
    else if (is_folder && removes)
        move_to_top(parent, name, status.st_ino);
    if (removes)
        unlinkat(parent, name, is_folder ? AT_REMOVEDIR : 0);
    return bytes;
}

uint64_t tree_bytes(int parent, const char *name)
{
    return walk(parent, name, false, 0);
}

uint64_t tree_remove(int parent, const char *name)
{
    return walk(parent, name, true, 0);
}

/* ---- The folder ---- */

static void remove_all(void)
{
    for (int sweep = 0; sweep < MOST_SWEEPS && tree_remove(AT_FDCWD, folder) > 0; sweep++)
        continue;
}

/* A process that is killed cannot clean up. So this one waits for a pipe to close, which it does
 * once the owner and its workers have ended in any way. It has a session of its own, so that a
 * signal to the whole job spares it. */
static _Noreturn void clean_up_after_owner(const int ends[2])
{
    sigset_t all;
    char nothing;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    setsid();
    close(ends[1]);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        close(descriptor);
    while (read(ends[0], &nothing, 1) < 0 && errno == EINTR)
        continue;
    remove_all();
    _exit(0);
}

static bool start_cleaner(void)
{
    int ends[2];
    if (!open_private_pipe(ends) || (cleaner = fork()) < 0)
        return false;
    if (cleaner == 0)
        clean_up_after_owner(ends);
    close(ends[0]);
    pipe_to_cleaner = ends[1];
    return true;
}

static bool make_folder(void)
{
    const char *const given = getenv("TMPDIR");
    char parent[PATH_MAX];
    if (!realpath(given && *given ? given : "/tmp", parent))
        return false;
    errno = ENAMETOOLONG;
    return snprintf(folder, sizeof folder, "%s/crosscover-XXXXXX", parent) < PATH_MAX &&
           mkdtemp(folder);
}

const char *scratch_folder(void)
{
    if (owner != 0)
        return folder;
    if (!make_folder())
        exit_with_message("cannot make a folder in TMPDIR for the programs: %s", strerror(errno));
    owner = getpid();
    atexit(scratch_close);
    if (!start_cleaner())
        exit_with_message("cannot start a process: %s", strerror(errno));
    return folder;
}

void scratch_close(void)
{
    if (getpid() != owner)
        return;
    owner = 0;
    remove_all();
    close(pipe_to_cleaner);
    while (cleaner > 0 && waitpid(cleaner, NULL, 0) < 0 && errno == EINTR)
        continue;
}
