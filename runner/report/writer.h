/* What the writers of the formats share: the summary of a run, and its tables. */
#ifndef RUNNER_REPORT_WRITER_H
#define RUNNER_REPORT_WRITER_H

#include "runner/record/json.h"
#include "runner/report/table.h"

enum { JUDGEMENT_KINDS = 7 }; /* the last is none at all */

/* How a program under test did over the whole run. */
typedef struct ProgramTotal {
    const char *name;
    uint64_t judged[JUDGEMENT_KINDS];
    double seconds;
    const Result *largest;       /* in memory; NULL if it never ran */
    const Record *first_failure; /* NULL if it has none */
    const char *compile_errors;
    const char *why_not_judged; /* the reason of the first such case */
} ProgramTotal;

typedef LIST_OF(ProgramTotal) ProgramTotals;

/* What a report says of the run as a whole. Every format and the exit status come from this. */
typedef struct Summary {
    const Report *report;
    Memory *memory; /* for the writer too */
    uint64_t verdicts[VERDICT_KINDS];
    uint64_t regressions;
    Verdict verdict;        /* of the whole run */
    const char *outcome;    /* the counts in one line, and whether the run finished */
    const char *baseline;   /* one line on the changes; NULL without a baseline */
    Strings remarks;        /* sentences on what the counts do not show */
    ProgramTotals programs; /* empty unless --program gave at least one of them */
} Summary;

typedef void ReportWriter(const Summary *summary, Buffer *out);
ReportWriter write_text_report, write_markdown_report, write_csv_report, write_tap_report,
    write_junit_report, write_html_report, write_grades_report;

/* Parts of the text report: on the baseline, and on the programs. */
ReportWriter write_plain_changes, write_plain_programs;

/* A JSON line for each change since the baseline. */
void write_change_lines(const Report *report, Buffer *out);

static inline const char *change_kind(const Change *change)
{
    return change->worse ? "WORSE" : "changed";
}

/* The part of record_describe() that a pass has too: its description and its size, if any. */
void record_introduce(const Record *record, const char *indent, Buffer *out);

/* Adds "LABEL:", and the text's first lines below it, indented. Nothing if `text` is NULL. */
void write_labelled_block(const char *indent, const char *label, const char *text, Buffer *out);

/* The quickest solver, if it finished and there was another to compare it with. Otherwise NULL. */
const Result *record_fastest(const Record *record);

/* That in words, as in "dfs, 6.6x dlx". */
const char *record_comparison(const Record *record, Memory *memory);

/* A row for each record from `first` on, for as long as they have one suite, and can share their
 * solvers' columns. Returns where the next table starts. */
size_t tabulate_cases(const Records *records, size_t first, Table *table);

/* A row for each problem and solver; for each change; for each program. */
void tabulate_summary(const Records *records, Table *table);
void tabulate_changes(const Changes *changes, Table *table);
void tabulate_programs(ProgramTotals programs, Table *table);

/* In the order in which they were named. */
ProgramTotals total_programs(const Records *records, Memory *memory);

/* Programs against cases, with the judgement, time and memory of each pair. Whichever there are
 * more of make the rows. Of the others, this table has up to `most` from `first` on. Returns where
 * the next table starts, or 0 after the last. */
size_t tabulate_judgements(const Summary *summary, size_t first, size_t most, Table *table);

#endif
