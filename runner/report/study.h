/* The ways to write a study out. docs/study.md shows each. */
#ifndef RUNNER_REPORT_STUDY_H
#define RUNNER_REPORT_STUDY_H

#include "solve/study.h"

/* Text. */
void study_write_tables(const Study *study, Buffer *out);
void study_write_traces(const Study *study, Buffer *out);

/* Graphviz: one graph, with a cluster for each trace. */
void study_write_trees(const Study *study, Buffer *out);

/* The page, which draws the lines of study_write_lines(). */
void html_write_study(Span json_lines, Buffer *out);

#endif
