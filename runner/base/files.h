/* Input files, and output files that appear whole and never replace an input. */
#ifndef RUNNER_BASE_FILES_H
#define RUNNER_BASE_FILES_H

#include "problems/problem.h"
#include "runner/base/alloc.h"

#define STANDARD_INPUT "-"

/* For a file that is held in memory. */
enum { MAX_INPUT_MIB = 1024, NO_SIZE_LIMIT = 0 };

typedef struct InputFile {
    const char *name; /* for messages */
    int descriptor;
    uint64_t most_mib, bytes_read;
    bool regular; /* not a pipe or a device */
} InputFile;

/* `path` may be NULL or STANDARD_INPUT. */
bool input_open(InputFile *file, const char *path, uint64_t most_mib, Error *error);
Source input_source(InputFile *file);
void input_close(const InputFile *file);

/* A whole file, with its encoding and line ends normalised by text_read_all(). */
bool input_read_all(const char *path, uint64_t most_mib, Buffer *text, Error *error);

const char *input_name(const char *path);

bool is_folder(const char *path);

static inline const char *base_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/')
            name = path + 1;
    return name;
}

/* The instances of a file that was named on the command line. Any error ends the program. */
typedef struct InstanceFile {
    InputFile file;
    Reader reader;
    Error last_warning;    /* not repeated for each instance that causes it */
    const char *undecided; /* may be set to what is printed if a limit stops the reading */
} InstanceFile;

void instances_open(InstanceFile *instances, const Problem *problem, const char *path,
                    ReadOptions options);
/* NULL at the end, when the file is closed. */
void *instances_next(InstanceFile *instances, Memory *memory);

/* Whether it is a device or a pipe. */
bool output_is_special(const char *path);

/* Ends the program if `path` is one of the inputs so far, could not be written, or is being
 * written by another run. */
void output_check(const char *path);

/* Writes a file whole or not at all. A device or a pipe is written directly. Any error ends the
 * program. */
void output_write(const char *path, Span bytes);

/* As above, but false if the file exists. */
bool output_create(const char *path, Span bytes);

/* Keeps other runs from replacing a file, which is created if need be. Returns a descriptor that
 * reads it, or -1 for a device or a pipe. Closing any descriptor of the file ends the lock. */
int output_lock(const char *path);

/* Replaces a locked file by `start`, and returns a descriptor that adds to it and holds the lock.
 */
int output_open_stream(const char *path, int locked, Span start);
void output_close_stream(const char *path, int descriptor);

/* Writes to `path`, or to standard output if that is NULL. */
void output_deliver(const char *path, Span bytes);

_Noreturn void exit_cannot_write(const char *path);

#endif
