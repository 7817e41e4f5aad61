/* Runs cases and decides their verdicts: each solver's attempt, and each run of a program under
 * test, is a task for the pool of workers. */
#ifndef RUNNER_VERDICT_EXAMINE_H
#define RUNNER_VERDICT_EXAMINE_H

#include "runner/programs/programs.h"
#include "runner/record/record.h"
#include "runner/suite/plan.h"

typedef struct Decision {
    const Case *one;
    Record record;
    const Witness *solution; /* NULL if no solver showed a sound one */
} Decision;

typedef struct Examination {
    Case *const *cases; /* in the order of their plan */
    size_t count;
    size_t jobs;      /* 0 for one on each core */
    uint32_t repeats; /* 0 stands for 1 */

    /* What is judged besides our solvers, if anything: programs, or a file that answers the one
     * group of the cases. */
    const Program *programs;
    size_t program_count;
    const char *answer_file;
    Span answers;
    Helpers helpers; /* for the cases of `custom` */

    /* Gets each decision as its case ends, valid during the call. False stops the examination. */
    bool (*on_decision)(void *context, Decision *decision);
    void (*on_wait)(void *context); /* may be NULL */
    void *context;
} Examination;

/* Returns early on Ctrl-C, if that is being caught. */
void examine(const Examination *examination);

#endif
