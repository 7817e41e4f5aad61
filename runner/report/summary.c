#include "runner/report/summary.h"

#include <inttypes.h>
#include <string.h>

void records_tally(const Record *records, size_t count, uint64_t verdicts[VERDICT_KINDS])
{
    memset(verdicts, 0, VERDICT_KINDS * sizeof *verdicts);
    for (size_t i = 0; i < count; i++)
        verdicts[records[i].verdict]++;
}

const char *change_kind(const Change *change)
{
    return change->worse ? "WORSE" : "changed";
}

static void add_remarks(const Report *report, Summary *summary)
{
    Memory *const memory = &summary->memory;
    size_t caveats[CAVEAT_KINDS] = {0};
    for (size_t i = 0; i < report->records.count; i++)
        caveats[record_caveat(&report->records.at[i])]++;
    if (report->header.shards > 0)
        APPEND(memory, summary->remarks,
               copy_printf(memory, "This is shard %" PRIu64 " of %" PRIu64 ".",
                           report->header.shard, report->header.shards));
    if (caveats[CAVEAT_ONE_SOLVER] > 0)
        APPEND(memory, summary->remarks,
               copy_printf(memory,
                           "One solver alone ran on %zu of the passes: no cross-check there.",
                           caveats[CAVEAT_ONE_SOLVER]));
    if (caveats[CAVEAT_ONE_APPROACH] > 0)
        APPEND(memory, summary->remarks,
               copy_printf(memory,
                           "On %zu of the passes, the solvers that agree are of one approach.",
                           caveats[CAVEAT_ONE_APPROACH]));
}

void summarise(const Report *report, Summary *summary)
{
    *summary = (Summary){0};
    const size_t count = report->records.count;
    const uint64_t *const verdicts = summary->verdicts;
    records_tally(report->records.at, count, summary->verdicts);
    for (size_t i = 0; i < report->changes.count; i++)
        summary->regressions += report->changes.at[i].worse;
    if (verdicts[VERDICT_FAIL] > 0 || summary->regressions > 0)
        summary->verdict = VERDICT_FAIL;
    else if (exit_status_of_run(verdicts, report->header.shards > 0) == EXIT_UNDECIDED ||
             report->unfinished)
        summary->verdict = VERDICT_UNDECIDED;
    summary->is_inconclusive = summary->verdict == VERDICT_UNDECIDED && !report->unfinished;
    const char *const skipped =
        verdicts[VERDICT_SKIP] > 0
            ? copy_printf(&summary->memory, ", %" PRIu64 " skipped", verdicts[VERDICT_SKIP])
            : "";
    summary->outcome = copy_printf(
        &summary->memory,
        "%zu case%s: %" PRIu64 " passed, %" PRIu64 " failed, %" PRIu64 " undecided%s%s", count,
        count == 1 ? "" : "s", verdicts[VERDICT_PASS], verdicts[VERDICT_FAIL],
        verdicts[VERDICT_UNDECIDED], skipped, report->unfinished ? "; the run did not finish" : "");
    if (report->has_baseline)
        summary->baseline = copy_printf(
            &summary->memory, "Changes since the baseline: %zu, of which %" PRIu64 " for the worse",
            report->changes.count, summary->regressions);
    summary->programs = total_programs(&report->records, &summary->memory);
    add_remarks(report, summary);
}

ExitStatus report_exit_status(const Report *report)
{
    Summary summary;
    uint64_t verdicts[VERDICT_KINDS] = {0};
    summarise(report, &summary);
    verdicts[summary.verdict] = 1;
    memory_release(&summary.memory);
    return exit_status_of(verdicts);
}
