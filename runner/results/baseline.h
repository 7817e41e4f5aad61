/* What has changed since an earlier run. Times are too noisy to compare; node counts are not. */
#ifndef RUNNER_RESULTS_BASELINE_H
#define RUNNER_RESULTS_BASELINE_H

#include "runner/report/record.h"
#include "runner/report/table.h"

typedef struct Changes {
    Table table;
    size_t count;
    size_t regressions;
} Changes;

/* `most_growth` is in per cent, and negative for any. The table is empty if nothing changed. */
Changes compare_with_baseline(const Records *now, const Records *before, double most_growth);

#endif
