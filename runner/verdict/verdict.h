/* Decides a case's verdict from the results of our solvers and of any program under test. The rule
 * is the table in docs/cases.md. */
#ifndef RUNNER_VERDICT_VERDICT_H
#define RUNNER_VERDICT_VERDICT_H

#include "runner/verdict/attempt.h"
#include "runner/verdict/submission.h"

/* One for each program under test, or one for an answer file, or none. */
typedef struct Submissions {
    Submission *at;
    size_t count;
} Submissions;

/* What names a case in its record, before anything is solved. */
Record record_for(const Case *one, Memory *memory);

/* The case's input as text, cut if it is long. */
const char *input_excerpt(const Case *one, Memory *memory);
const char *excerpt_of(Span text, Memory *memory);

/* Adds to a case's reason what the first few of these programs were rejected for. */
void explain_rejections(const Result *results, size_t count, Buffer *reason);

/* Fills in the results and the verdict, and the input and reason unless it passed. There may be no
 * attempt. Returns our solvers' best checked solution, if any. */
const Witness *record_decide(Record *record, const Case *one, const Attempt *attempts, size_t count,
                             Submissions submissions, Memory *memory);

#endif
