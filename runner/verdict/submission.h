/* What a program printed in one run, or an answer file, cut into an answer for each instance. */
#ifndef RUNNER_VERDICT_SUBMISSION_H
#define RUNNER_VERDICT_SUBMISSION_H

#include "runner/process/program.h"
#include "runner/record/record.h"
#include "runner/suite/plan.h"
#include "runner/verdict/evidence.h"

typedef struct Answer {
    Claim claim;
    Span text;
    bool readable;
    const char *fault; /* why not; or what follows it, if it is the last */
} Answer;

typedef struct Submission {
    const Case *first; /* of the run's cases, which follow it */
    size_t count;
    Answer *answers;
    const Program *program; /* NULL for a file */
    const char *file;       /* NULL for a program */
    const char *hint;       /* ends the account of any failure, or is NULL */
    Result whole;           /* has a judgement if the run failed as a whole */
    Memory memory;
} Submission;

/* What a run shows before its output is read. It has a `detail` if the run failed as a whole. */
Result result_of_run(const Program *program, const Execution *execution, Memory *memory);

/* A likely cause of its failure, or NULL. */
const char *hint_for_run(const Program *program, const Execution *execution, const char *errors,
                         Memory *memory);

/* The run that holds a case: its whole group, or the case alone. */
Submission submission_for(const Case *one);

/* In a worker: runs the program on the submission's cases. */
void submission_make(const Submission *submission, const Program *program, Buffer *reply);

/* In the parent. A program that could not be started ends this one. */
void submission_receive(Submission *submission, const Program *program, Span reply);

/* `text` is from text_read_all(), and outlives the submission. */
void submission_read_file(Submission *submission, const char *file, Span text);

/* What it says of one case. NULL if the run failed, or that answer cannot be read. */
const Claim *submission_claim(const Submission *submission, const Case *one);

/* Judges one case's answer by `ours`, or by `expected` where that leaves it open. If neither
 * settles it, the result has no judgement. */
Result submission_judge(const Submission *submission, const Case *one, const Evidence *ours,
                        const Evidence *expected, Memory *memory);

#endif
