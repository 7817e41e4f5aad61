/* What paths.c and judge_data.c share. */
#ifndef RUNNER_SUITE_WALK_H
#define RUNNER_SUITE_WALK_H

#include <sys/stat.h>

#include "runner/suite/loading.h"

/* One path of the command line, and what has been found below it. */
typedef struct Walk {
    Plan *plan;
    const char *root;
    Strings maybe_inputs, answers;
    const char *unanswered; /* the first input that has no answers */
} Walk;

bool plan_read_file(Plan *plan, const char *path, uint64_t most_mib, bool is_literal, Buffer *text);
void plan_warn_about(Plan *plan, const char *path, const char *message);

/* Whether this is the first time that the file or folder is met. */
bool plan_visit(Plan *plan, const struct stat *status);

bool path_is_numbered(const char *path);
void walk_add_input(Walk *walk, const char *path, bool has_answers);

/* For a file that is not an input by its ending. */
void walk_put_aside(Walk *walk, const char *path);
bool plan_finds_input(Plan *plan, const char *path);
void walk_check_pairing(const Walk *walk);

#endif
