/* Saves a failure as PREFIX.in, and as a PREFIX.yaml that `run` replays. */
#ifndef RUNNER_STRESS_SAVE_H
#define RUNNER_STRESS_SAVE_H

#include "runner/stress/round.h"

/* Ends the program if the files could not be written. */
void save_check(const char *prefix, Memory *memory);

/* Without a prefix it takes one that is free. Returns the case file's path. */
const char *save_failure(const Outcome *outcome, const Settings *settings, const char *prefix,
                         Memory *memory);

#endif
