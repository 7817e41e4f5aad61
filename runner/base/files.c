#include "runner/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/base/console.h"

typedef struct Identity {
    dev_t device;
    ino_t inode;
} Identity;

/* Every file that has been read. */
static struct {
    Identity *at;
    size_t count, capacity;
    Memory memory;
} inputs;

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *input_name(const char *path)
{
    return path && strcmp(path, STANDARD_INPUT) != 0 ? path : "<stdin>";
}

static bool check_size(const InputFile *file, uint64_t bytes, Error *error)
{
    return file->most_mib == NO_SIZE_LIMIT || bytes <= file->most_mib << 20 ||
           FAIL_AT(error, ((Position){1, 1}),
                   "this file is larger than the limit of %" PRIu64 " MiB; split it",
                   file->most_mib);
}

bool input_open(InputFile *file, const char *path, uint64_t most_mib, Error *error)
{
    *file = (InputFile){input_name(path), STDIN_FILENO, most_mib, 0, false};
    if (file->name == path)
        file->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return FAIL(error, "cannot read it: %s", strerror(errno));
    file->regular = S_ISREG(status.st_mode);
    if (!file->regular)
        return true;
    APPEND(&inputs.memory, inputs, ((Identity){status.st_dev, status.st_ino}));
    return check_size(file, (uint64_t)status.st_size, error);
}

static bool read_some(void *context, char *bytes, size_t room, size_t *got, Error *error)
{
    InputFile *const file = context;
    console_flush(); /* whoever feeds us may be waiting for the answers so far */
    ssize_t count;
    do {
        exit_if_interrupted();
        count = read(file->descriptor, bytes, room);
    } while (count < 0 && should_retry(file->descriptor, POLLIN));
    exit_if_interrupted();
    if (count < 0)
        return FAIL(error, "cannot read it: %s", strerror(errno));
    *got = (size_t)count;
    file->bytes_read += *got;
    return check_size(file, file->bytes_read, error);
}

Source input_source(InputFile *file)
{
    return (Source){.context = file, .read = read_some, .never_waits = file->regular};
}

void input_close(const InputFile *file)
{
    if (file->descriptor > STDERR_FILENO)
        close(file->descriptor);
}

bool input_read_all(const char *path, uint64_t most_mib, Buffer *text, Error *error)
{
    InputFile file;
    Text lines;
    const bool opened = input_open(&file, path, most_mib, error);
    text_open(&lines, input_source(&file));
    const bool read = opened && text_read_all(&lines, text, error);
    text_close(&lines);
    input_close(&file);
    return read;
}

static void warn_once(void *context, const Error *warning)
{
    InstanceFile *const instances = context;
    if (strcmp(warning->message, instances->last_warning.message) != 0)
        print_warning((void *)instances->file.name, warning);
    instances->last_warning = *warning;
}

void instances_open(InstanceFile *instances, const Problem *problem, const char *path,
                    ReadOptions options)
{
    Error error;
    const uint64_t most_mib = problem->one_per_text ? MAX_INPUT_MIB : NO_SIZE_LIMIT;
    if (!problem_check_arguments(problem, options.arguments, NULL, &error))
        exit_with_error(NULL, &error);
    if (!input_open(&instances->file, path, most_mib, &error))
        exit_with_error(instances->file.name, &error);
    instances->last_warning = (Error){0};
    instances->undecided = NULL;
    options.context = instances;
    options.warn = warn_once;
    reader_open(&instances->reader, problem, input_source(&instances->file), options);
}

void *instances_next(InstanceFile *instances, Memory *memory)
{
    void *instance;
    Error error;
    const Next next = reader_next(&instances->reader, memory, &instance, &error);
    if (next == NEXT_READY)
        return instance;
    if (next == NEXT_ERROR && error.out_of_memory) {
        buffer_add_text(console_out(), instances->undecided ? instances->undecided : "");
        show_error(instances->file.name, &error);
        exit(EXIT_UNDECIDED);
    }
    if (next == NEXT_ERROR)
        exit_with_error(instances->file.name, &error);
    reader_close(&instances->reader);
    input_close(&instances->file);
    return NULL;
}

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
        for (size_t i = 0; i < inputs.count; i++)
            if (inputs.at[i].device == status.st_dev && inputs.at[i].inode == status.st_ino)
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

void output_write(const char *path, Span bytes)
{
    if (output_is_special(path)) {
        if (!write_and_close(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), bytes))
            exit_cannot_write(path);
        return;
    }
    exit_if_locked(path);
    char target[PATH_MAX];
    char temporary[PATH_MAX];
    if (!write_and_close(open_temporary(path, target, temporary), bytes) ||
        rename(temporary, target) != 0)
        remove_and_exit(path, temporary);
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

/* The new file is locked before it gets its name, so the name is never free. */
int output_open_stream(const char *path, int locked, Span start)
{
    if (locked < 0) {
        const int device = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        if (device < 0 || !write_all(device, start))
            exit_cannot_write(path);
        return device;
    }
    char target[PATH_MAX];
    char temporary[PATH_MAX];
    const int descriptor = open_temporary(path, target, temporary);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    lock_or_exit(descriptor, path);
    if (!write_and_sync(descriptor, start) || rename(temporary, target) != 0)
        remove_and_exit(path, temporary);
    close(locked);
    return descriptor;
}

void output_close_stream(const char *path, int descriptor)
{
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

void output_deliver(const char *path, Span bytes)
{
    if (path) {
        output_write(path, bytes);
        return;
    }
    buffer_add(console_out(), bytes.start, bytes.length);
    console_flush();
}
