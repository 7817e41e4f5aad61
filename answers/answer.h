/* An answer is what two solvers must agree on, as text: "6", a grid, "multiple", "none". */
#ifndef ANSWERS_ANSWER_H
#define ANSWERS_ANSWER_H

#include "problems/judge.h"

#define ANSWER_NONE "none"
#define ANSWER_MULTIPLE "multiple"
#define ANSWER_SOLVABLE "solvable"

/* One question about one instance. */
typedef struct Query {
    const Problem *problem;
    const void *instance;
    Question question;
    const Judge *judge; /* in whose dialect the answer is; may be NULL */
} Query;

/* The words for questions and statuses in flags, case files and results. */
extern const char *const question_names[QUESTION_COUNT + 1];
extern const char *const status_names[STATUS_CRASH + 1];
const char *limit_name(Stop stop); /* NULL unless it is a limit */

/* The answer that one solution would make if it were the best or the only one. */
void answer_write_for(const Problem *problem, const void *instance, const Witness *witness,
                      Buffer *out);

void answer_write_count(const Search *search, Buffer *out);

bool witnesses_equal(const Witness *a, const Witness *b);

#endif
