/* Output files that appear whole or not at all. Any error in writing one ends the program. */
#ifndef RUNNER_BASE_OUTPUT_H
#define RUNNER_BASE_OUTPUT_H

#include "runner/base/alloc.h"

/* What becomes of a file that has the name already. */
typedef enum Earlier {
    EARLIER_GOES,
    EARLIER_MOVES, /* to PATH.old, or the first free one of PATH.old2, PATH.old3 and so on */
} Earlier;

/* Whether it is a device or a pipe. Such a file is written directly. */
bool output_is_special(const char *path);

/* Ends the program if `path` is one of the inputs so far, could not be written, or is being
 * written by another run. */
void output_check(const char *path);

void output_write(const char *path, Span bytes, Earlier earlier);

/* Writes a new file. False if the name is taken. */
bool output_create(const char *path, Span bytes);

/* Writes a new file under the name that EARLIER_MOVES would give to `path`, and returns that. */
const char *output_create_old(const char *path, Span bytes, Memory *memory);

/* Keeps other runs from replacing a file, which is created if need be. Returns a descriptor that
 * reads it, or -1 for a device or a pipe. Closing any descriptor of the file ends the lock. */
int output_lock(const char *path);

/* Replaces a locked file by `start`, and returns a descriptor that adds to it and holds the lock.
 */
int output_open_stream(const char *path, int locked, Span start, Earlier earlier);
void output_close_stream(const char *path, int descriptor);

_Noreturn void exit_cannot_write(const char *path);

#endif
