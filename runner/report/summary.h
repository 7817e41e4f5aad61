/* What a report says of the run as a whole. Every format and the exit status come from this. */
#ifndef RUNNER_REPORT_SUMMARY_H
#define RUNNER_REPORT_SUMMARY_H

#include "runner/record/json.h"
#include "runner/report/programs.h"

typedef struct Summary {
    uint64_t verdicts[VERDICT_KINDS];
    uint64_t regressions;
    Verdict verdict;      /* of the whole run */
    bool is_inconclusive; /* it finished without a failure, and yet exits with 3 */
    const char *outcome;  /* the counts in one line, and whether the run finished */
    const char *baseline; /* one line on the changes; NULL without a baseline */
    Strings remarks;      /* sentences on what the counts do not show */
    ProgramTotals programs;
    Memory memory;
} Summary;

void summarise(const Report *report, Summary *summary);

void records_tally(const Record *records, size_t count, uint64_t verdicts[VERDICT_KINDS]);

/* "WORSE" or "changed". */
const char *change_kind(const Change *change);

ExitStatus report_exit_status(const Report *report);

#endif
