/* Asks the kernel to keep a program to its own folder. That takes Linux's Landlock, and no
 * privileges. */
#ifndef RUNNER_PROCESS_CONFINE_H
#define RUNNER_PROCESS_CONFINE_H

#include "runner/process/program.h"

bool confinement_is_available(void);

/* After fork(): confines this process and all that it starts, for good. It may write only in
 * `folder`. False, with errno set, if it cannot. */
bool confine(const Program *program, const char *folder, const char *input_path);

#endif
