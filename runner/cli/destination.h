/* Where --output and --proof go. A report of ours is replaced, and nothing else is ever lost:
 *
 *   the file holds                          it is
 *   nothing, or a report or proof of ours   replaced
 *   the records of a run                    moved to FILE.old
 *   anything else, under a report's name    moved to FILE.old
 *   anything else                           refused, as it may be cases, a source or data */
#ifndef RUNNER_CLI_DESTINATION_H
#define RUNNER_CLI_DESTINATION_H

#include "runner/base/output.h"

/* Ends the program if the file may not or cannot be written. `path` may be NULL. */
void destination_check(const char *path);

/* For the time before a run can write a report of its own: Ctrl-C takes an earlier one away. */
void destination_remove_if_interrupted(const char *path);

/* What is to become of the file that is there now. */
Earlier destination_earlier(const char *path);

/* Writes to `path`, or to standard output if that is NULL. */
void destination_deliver(const char *path, Span bytes);

#endif
