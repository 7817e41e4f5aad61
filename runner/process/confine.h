/* Asks the kernel to keep a program to its own folder. That takes Linux's Landlock, and no
 * privileges. */
#ifndef RUNNER_PROCESS_CONFINE_H
#define RUNNER_PROCESS_CONFINE_H

#include "runner/process/program.h"

bool confinement_is_available(void);

/* Before fork(): the rules for one run of a confined program, as a descriptor. It may write only in
 * `folder`. -1, with errno set, if they cannot be made. */
int confinement_rules(const Program *program, const char *folder, const char *input_path);

/* After fork(): puts this process and all that it starts under those rules, for good. False, with
 * errno set, if it cannot. */
bool confinement_enter(const Program *program, int rules);

#endif
