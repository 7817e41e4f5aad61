/* One input of the problem `custom`, put to the programs under test and judged by the user's
 * helpers. A worker does it all in turn, and the programs go first: while they run, the reference's
 * answer does not exist yet. */
#ifndef RUNNER_VERDICT_TRIAL_H
#define RUNNER_VERDICT_TRIAL_H

#include "runner/programs/programs.h"
#include "runner/record/record.h"

typedef struct Trial {
    Helpers helpers;
    const Program *programs;
    size_t program_count;
    const char *answer_file; /* is judged in place of programs, unless it is NULL */
    Span answers;
    Limits limits;
    Span input;
    const Span *expected;               /* may be NULL */
    const char *const *generator_words; /* if not NULL, the generator makes the input from them */
    size_t shorter_than;                /* if not 0, a longer input is left undecided */
} Trial;

/* In the parent, before it starts the workers. */
void trial_prepare(const Trial *trial);

/* In a worker. */
void trial_make(const Trial *trial, Buffer *reply);

/* In the parent: fills in the results and the verdict, and what explains one that is no pass.
 * Returns the whole input if it was generated. */
Span trial_receive(Span reply, Record *record, Memory *memory);

#endif
