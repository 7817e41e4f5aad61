/* How each program under test did over a whole run, and the tables that show it. */
#ifndef RUNNER_REPORT_PROGRAMS_H
#define RUNNER_REPORT_PROGRAMS_H

#include "runner/record/record.h"
#include "runner/report/table.h"

enum { JUDGEMENT_KINDS = 7 }; /* the last is none at all */

typedef struct ProgramTotal {
    const char *name;
    uint64_t judged[JUDGEMENT_KINDS];
    double seconds;
    const Result *largest;       /* in memory; NULL if it never ran */
    const Record *first_failure; /* NULL if it has none */
    const char *compile_errors;
} ProgramTotal;

typedef LIST_OF(ProgramTotal) ProgramTotals;

/* In the order in which they were named. Empty unless --program gave at least one of them. */
ProgramTotals total_programs(const Records *records, Memory *memory);

/* A row for each program. */
void tabulate_programs(ProgramTotals programs, Table *table);

/* Programs against cases, with the judgement, time and memory of each pair. Whichever there are
 * more of make the rows. Of the others, this table has up to `most` from `first` on. Returns where
 * the next table starts, or 0 after the last. */
size_t tabulate_judgements(ProgramTotals programs, const Records *records, size_t first,
                           size_t most, Table *table);

#endif
