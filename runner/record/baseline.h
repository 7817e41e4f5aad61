/* What has changed since an earlier run. Times are too noisy to compare; node counts are not. */
#ifndef RUNNER_RECORD_BASELINE_H
#define RUNNER_RECORD_BASELINE_H

#include "runner/record/json.h"

/* `most_growth` is in per cent, and negative for any. The changes point into both lists. */
Changes compare_with_baseline(const Records *now, const Records *before, double most_growth,
                              Memory *memory);

#endif
