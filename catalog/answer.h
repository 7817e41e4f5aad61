/* An answer is what two solvers must agree on, as text: "6", a grid, "multiple", "none". */
#ifndef CATALOG_ANSWER_H
#define CATALOG_ANSWER_H

#include "problems/problem.h"

#define ANSWER_NONE "none"
#define ANSWER_MULTIPLE "multiple"
#define ANSWER_SOLVABLE "solvable"

/* Two solvers can be held against each other on the first two. */
typedef enum Question {
    QUESTION_SOLVE,    /* the answer; a sudoku's grid is proved to be the only one */
    QUESTION_COUNT,    /* how many solutions there are */
    QUESTION_FIRST,    /* as QUESTION_SOLVE, but any one grid will do */
    QUESTION_LIST,     /* every solution; the answer is their number */
    QUESTION_CHEAPEST, /* some solutions of least cost, in order */
} Question;

static inline bool question_counts(Question question)
{
    return question == QUESTION_COUNT || question == QUESTION_LIST;
}

/* The words for these in flags, case files and results. */
extern const char *const question_names[QUESTION_COUNT + 1];
extern const char *const status_names[STATUS_CRASH + 1];
const char *limit_name(Stop stop); /* NULL unless it is a limit */

/* The answer that one solution would make if it were the best or the only one. */
void answer_write_for(const Problem *problem, const void *instance, const Witness *witness,
                      Buffer *out);

void answer_write_count(const Search *search, Buffer *out);

bool witnesses_equal(const Witness *a, const Witness *b);

#endif
