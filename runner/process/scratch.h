/* The one temporary folder in which programs are compiled and run. It goes however this process
 * ends. */
#ifndef RUNNER_PROCESS_SCRATCH_H
#define RUNNER_PROCESS_SCRATCH_H

#include "runner/base/alloc.h"

/* Its absolute path. The first call makes it, and comes before any worker that uses it is started.
 * Failure ends the program. */
const char *scratch_folder(void);

/* Removes it now, rather than just after this process has ended. */
void scratch_close(void);

/* The room that a file or a whole folder takes. Links are not followed. `parent` is the descriptor
 * of the folder that has `name`, or AT_FDCWD. */
uint64_t tree_bytes(int parent, const char *name);

/* Removes such a tree from within the temporary folder, and returns the room that it took. */
uint64_t tree_remove(int parent, const char *name);

#endif
