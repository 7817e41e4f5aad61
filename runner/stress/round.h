/* Judges a few inputs at once, and keeps the first that fails. Each goes through the problem's own
 * writer and reader, so that what fails here fails again from a saved file. */
#ifndef RUNNER_STRESS_ROUND_H
#define RUNNER_STRESS_ROUND_H

#include "runner/stress/schedule.h"
#include "runner/verdict/examine.h"
#include "solve/settings.h"

enum { MOST_PER_ROUND = 16 };

typedef struct RoundSettings {
    Settings settings;
    const Program *program; /* NULL to test our solvers against each other */
    size_t jobs;
    double deadline;       /* on the wall clock; 0 for none */
    bool passes_over_slow; /* a TLE does not count as the round's failure */
} RoundSettings;

static inline double full_seconds(const RoundSettings *setup)
{
    return limits_or(setup->settings.limits, DEFAULT_LIMITS).seconds;
}

/* What a program made of one instance, from the worst to the best. */
typedef enum Reply {
    REPLY_NONE,    /* its run failed as a whole */
    REPLY_MISSING, /* its output ends before this answer */
    REPLY_UNREADABLE,
    REPLY_WRONG,
    REPLY_RIGHT, /* as far as is known */
} Reply;

/* One input, and what came of it. */
typedef struct Outcome {
    Span text;
    Batch batch;
    const Witness *solutions[MOST_PER_RUN];
    size_t ended, undecided; /* instances */
    size_t untaken;          /* those of the undecided that no solver takes */
    size_t uncompared;       /* those on which only one solver ran, and no program */
    Reply replies[MOST_PER_RUN];
    double program_seconds, solver_seconds; /* the second is of the first solver */
    Record *failure;                        /* of its first instance that failed, or NULL */
    size_t failed_at;
} Outcome;

typedef struct Round {
    Memory memory; /* of all that is here */
    Outcome outcomes[MOST_PER_ROUND];
    size_t count;
    const Outcome *failed; /* the first, whatever the order in which the workers finished */
    double deadline;
    bool passes_over_slow;
} Round;

void batch_write(const Settings *settings, const Batch *batch, Buffer *out);

/* It stops early at a failure, at the deadline, or on Ctrl-C. */
Round *round_run(const RoundSettings *setup, const Batch *batches, size_t count);
void round_free(Round *round); /* which may be NULL */

/* The program's judgement, or "" if the failure is our own. */
const char *outcome_judgement(const Outcome *outcome);

bool outcome_is_slow(const Outcome *outcome);

/* Replaces a round that failed by one that fails in the same way on a smaller input. False if time
 * cut that short. */
bool shrink_failure(RoundSettings setup, Round **round);

/* Tells an endless loop from a slow search. Gives a new round, in which the program does not end on
 * the smallest input that holds it up at all; or NULL if it does end. */
Round *shrink_to_hang(RoundSettings setup, Round *slow, double start_seconds);

/* Ends the program if the files could not be written, or hold anything but an earlier failure. */
void save_check(const char *prefix, Memory *memory);

/* Without a prefix it takes one that is free. Returns the case file's path. */
const char *save_failure(const Outcome *outcome, const Settings *settings, const char *prefix,
                         Memory *memory);

#endif
