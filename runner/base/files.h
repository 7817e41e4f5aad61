/* Input files. */
#ifndef RUNNER_BASE_FILES_H
#define RUNNER_BASE_FILES_H

#include <sys/stat.h>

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

/* A whole file, with its encoding and line ends normalised by text_read_all(). `is_literal` is
 * that of a Text. */
bool input_read_all(const char *path, uint64_t most_mib, bool is_literal, Buffer *text,
                    Error *error);

const char *input_name(const char *path);

/* Whether the file is one of those that have been opened so far. */
bool is_an_input(const struct stat *status);

bool is_folder(const char *path);
bool is_file(const char *path); /* an ordinary one */

/* `extensions` have their dots, and spaces between them. */
bool has_extension(const char *path, const char *extensions);

/* At most so many bytes of a file, as they are, and then a NUL. Empty if it cannot be read. */
Span read_start(const char *path, size_t most, Memory *memory);

/* A folder's names, but for "." and "..", in no order. With no array if it cannot be read. */
Strings folder_names(const char *path, Memory *memory);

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

#endif
