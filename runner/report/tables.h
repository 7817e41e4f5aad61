/* The tables that the text and Markdown reports show. */
#ifndef RUNNER_REPORT_TABLES_H
#define RUNNER_REPORT_TABLES_H

#include "runner/report/record.h"
#include "runner/report/table.h"

/* A row for each of the first records, for as long as they can share their solvers' columns.
 * Returns how many that is. */
size_t tabulate_cases(const Record *records, size_t count, Table *table);

/* A row for each problem and solver. */
void tabulate_summary(const Record *records, size_t count, Table *table);

/* Whether either the depth-first searches or Dancing Links did not run. */
bool record_has_one_approach(const Record *record);

Colour verdict_colour(Verdict verdict);

#endif
