/* An answer is what two solvers must agree on, as text: "6", a grid, "multiple", "none". An
 * output is how a judge wants it written. */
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

static inline AnswerKind query_kind(Query query)
{
    return query.problem->answer.kind(query.instance);
}

/* The words for questions and statuses in flags, case files and results. */
extern const char *const question_names[QUESTION_LIST + 1];
extern const char *const status_names[STATUS_CRASH + 1];
const char *limit_name(Stop stop); /* NULL unless it is a limit */

/* The question that a case's `goal` or the flag --goal names. */
bool goal_find(Span name, Question *question, Error *error);

/* The answer that one solution would make if it were the best or the only one. */
void answer_write_for(const Problem *problem, const void *instance, const Witness *witness,
                      Buffer *out);

void answer_write_count(const Search *search, Buffer *out);

bool witnesses_equal(const Witness *a, const Witness *b);

/* A judge has its own form only for the question that it asks. */
OutputForm query_output_form(Query query);

/* The words for "there is no solution". */
const char *query_no_solution(Query query);

/* What the judge expects for the instance, which is number `place` (from 0) of its input. `witness`
 * is NULL where there is no solution. */
void query_write_output(Query query, const Witness *witness, uint64_t place, Buffer *out);

/* The same for a count, which is in decimal. */
void query_write_count(Query query, const char *count, Buffer *out);

#endif
