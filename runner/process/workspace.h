/* The folder in which a program works: empty, or with the current folder's entries in view.
 *
 * In a view, a small file is a copy, since it may be a scratch file that the program left there and
 * will write again. All else is a symbolic link. Each worker keeps its folders, and after a run
 * undoes what the program did there, which is usually nothing. */
#ifndef RUNNER_PROCESS_WORKSPACE_H
#define RUNNER_PROCESS_WORKSPACE_H

#include "runner/base/alloc.h"

/* In the parent, before it starts workers: notes what the current folder holds. */
void workspace_prepare_view(void);

typedef struct Workspace {
    const char *path;
    bool has_view;
} Workspace;

/* In a worker: its folder, as if it were new. False, with errno set, if that cannot be made. */
bool workspace_open(Workspace *workspace, bool has_view, Memory *memory);

/* The room that the program has taken there so far. */
uint64_t workspace_bytes(Workspace workspace);

/* Removes all that the program made or changed, and returns the room that it took. */
uint64_t workspace_close(Workspace workspace);

#endif
