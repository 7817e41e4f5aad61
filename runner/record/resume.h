/* --resume: reuses the records that a result file already has. */
#ifndef RUNNER_RECORD_RESUME_H
#define RUNNER_RECORD_RESUME_H

#include "runner/record/parts.h"

typedef struct Resumption {
    const char *path;
    Parts parts;
    RecordIndex index; /* its memory holds the parts too */
} Resumption;

/* Reads the file through `descriptor`, from output_lock(). A file that is not this run's ends the
 * program. */
void resumption_open(Resumption *resumption, const char *path, int descriptor,
                     const Header *header);

/* The record of a case that has this name, input and settings, brought up to date with its place in
 * the run. NULL if the case has yet to run. */
const Record *resumption_take(Resumption *resumption, const Record *wanted);

/* Saves the records that were not taken to PATH.old, since the file is about to lose them. */
void resumption_close(Resumption *resumption);

#endif
