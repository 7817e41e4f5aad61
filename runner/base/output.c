#include "runner/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/files.h"

void exit_cannot_write(const char *path)
{
    exit_with_message("cannot write %s: %s", path, strerror(errno));
}

bool output_is_special(const char *path)
{
    struct stat status;
    return (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) ||
           strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
           strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0;
}

/* The temporary file goes beside the file that a link points to, so that renaming it keeps the
 * link. */
static int open_temporary(const char *path, char *target, char *temporary)
{
    if (!realpath(path, target))
        snprintf(target, PATH_MAX, "%s", path);
    const char *const slash = strrchr(target, '/');
    snprintf(temporary, PATH_MAX, "%.*s.crosscover-XXXXXX", slash ? (int)(slash - target) + 1 : 0,
             target);
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        exit_cannot_write(path);
    struct stat status;
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, stat(target, &status) == 0 ? status.st_mode & 0777 : 0666 & ~mask);
    return descriptor;
}

static _Noreturn void exit_in_use(const char *path)
{
    exit_with_message("another run is still writing %s; wait for it, or choose another file", path);
}

/* A POSIX lock works over NFS, and workers do not inherit it, so it ends with the run even after
 * kill -9. A file system without locks is written all the same. */
static void lock_or_exit(int descriptor, const char *path)
{
    if (fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0 &&
        (errno == EACCES || errno == EAGAIN))
        exit_in_use(path);
}

static void exit_if_locked(const char *path)
{
    struct flock lock = {.l_type = F_WRLCK};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK)
        exit_in_use(path);
    close(descriptor);
}

void output_check(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        if (is_an_input(&status))
            exit_with_message("%s is one of the inputs; choose another output file", path);
        errno = EISDIR;
        if (S_ISDIR(status.st_mode) || access(path, W_OK) != 0)
            exit_cannot_write(path);
    }
    if (output_is_special(path))
        return;
    exit_if_locked(path);
    char target[PATH_MAX];
    char temporary[PATH_MAX];
    close(open_temporary(path, target, temporary));
    unlink(temporary);
}

static bool write_and_sync(int descriptor, Span bytes)
{
    return descriptor >= 0 && write_all(descriptor, bytes) &&
           (fsync(descriptor) == 0 || errno == EINVAL || errno == EROFS);
}

static bool write_and_close(int descriptor, Span bytes)
{
    return write_and_sync(descriptor, bytes) && close(descriptor) == 0;
}

static _Noreturn void remove_and_exit(const char *path, const char *partial)
{
    const int cause = errno;
    unlink(partial);
    errno = cause;
    exit_cannot_write(path);
}

const char *output_create_old(const char *path, Span bytes, Memory *memory)
{
    const char *old = copy_printf(memory, "%s.old", path);
    for (uint64_t copy = 2; !output_create(old, bytes); copy++)
        old = copy_printf(memory, "%s.old%" PRIu64, path, copy);
    return old;
}

static bool move_to_old(const char *target)
{
    Memory memory = {0};
    const char *const old = output_create_old(target, span_of(""), &memory);
    const bool moved = rename(target, old) == 0;
    if (moved)
        print_note("the earlier %s is kept as %s", base_name(target), base_name(old));
    else
        unlink(old);
    memory_release(&memory);
    return moved;
}

/* Returns a descriptor that adds to the new file. That is locked before it gets its name, so no
 * other run can take it in between, and the earlier file moves only once it is safely written. */
static int replace(const char *path, Span bytes, Earlier earlier)
{
    if (output_is_special(path)) {
        const int device = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        if (!write_and_sync(device, bytes))
            exit_cannot_write(path);
        return device;
    }
    char target[PATH_MAX];
    char temporary[PATH_MAX];
    const int descriptor = open_temporary(path, target, temporary);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    lock_or_exit(descriptor, path);
    if (!write_and_sync(descriptor, bytes) || (earlier == EARLIER_MOVES && !move_to_old(target)) ||
        rename(temporary, target) != 0)
        remove_and_exit(path, temporary);
    return descriptor;
}

void output_write(const char *path, Span bytes, Earlier earlier)
{
    if (!output_is_special(path))
        exit_if_locked(path);
    if (close(replace(path, bytes, earlier)) != 0)
        exit_cannot_write(path);
}

int output_lock(const char *path)
{
    if (output_is_special(path))
        return -1;
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        exit_cannot_write(path);
    lock_or_exit(descriptor, path);
    struct stat held;
    struct stat named;
    if (fstat(descriptor, &held) != 0 || stat(path, &named) != 0)
        exit_cannot_write(path);
    if (held.st_ino != named.st_ino) /* another run replaced it before we had the lock */
        exit_in_use(path);
    return descriptor;
}

int output_open_stream(const char *path, int locked, Span start, Earlier earlier)
{
    const int descriptor = replace(path, start, earlier);
    if (locked >= 0)
        close(locked);
    return descriptor;
}

/* A program under test that is not confined may have removed or replaced the file. The descriptor
 * still has all of it. */
static void restore_if_gone(const char *path, int descriptor)
{
    struct stat held;
    struct stat named;
    if (output_is_special(path) || fstat(descriptor, &held) != 0)
        return;
    const bool exists = stat(path, &named) == 0;
    if (exists && named.st_ino == held.st_ino)
        return;
    const size_t length = (size_t)held.st_size;
    char *const bytes = mmap(NULL, length, PROT_READ, MAP_SHARED, descriptor, 0);
    if (bytes == MAP_FAILED)
        exit_cannot_write(path);
    print_note("%s was removed during the run, and is written again", path);
    output_write(path, (Span){bytes, length}, exists ? EARLIER_MOVES : EARLIER_GOES);
    munmap(bytes, length);
}

void output_close_stream(const char *path, int descriptor)
{
    restore_if_gone(path, descriptor);
    if (!write_and_close(descriptor, span_of("")))
        exit_cannot_write(path);
}

bool output_create(const char *path, Span bytes)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno == EEXIST)
        return false;
    if (descriptor < 0)
        exit_cannot_write(path);
    if (!write_and_close(descriptor, bytes))
        remove_and_exit(path, path);
    return true;
}
