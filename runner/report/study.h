/* The ways to write a study out. docs/study.md shows each. */
#ifndef RUNNER_REPORT_STUDY_H
#define RUNNER_REPORT_STUDY_H

#include "runner/record/json.h"
#include "solve/study.h"

/* Text. */
void study_write_tables(const Study *study, Buffer *out);
void study_write_traces(const Study *study, Buffer *out);

/* Graphviz: one graph, with a cluster for each trace. */
void study_write_trees(const Study *study, Buffer *out);

/* JSON lines: the searches of the latest instance, the totals, and the instances with traces. */
void study_write_trial_lines(const Study *study, Buffer *out);
void study_write_solver_lines(const Study *study, Buffer *out);
void study_write_instance_lines(const Study *study, Buffer *out);

extern const char *const rule_kind_names[RULE_MACHINERY + 1];

#endif
