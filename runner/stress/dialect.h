/* Finds the dialect that a program speaks, by giving it a few tiny inputs in each. */
#ifndef RUNNER_STRESS_DIALECT_H
#define RUNNER_STRESS_DIALECT_H

#include "runner/stress/round.h"

/* How the program did in one dialect. */
typedef struct Score {
    const Judge *judge;     /* the first of that dialect, or NULL for the usual one */
    uint32_t right;         /* of the runs on one instance */
    uint32_t readable;      /* those, and the ones with a wrong answer in the right form */
    Reply second;           /* to the second of several instances; right if it was not asked */
    bool perfect;           /* in every run */
    uint32_t timeouts;      /* a few cut the probes short */
    double start_seconds;   /* of its quickest run, on the wall clock */
    const Record *mismatch; /* the first run that failed, with its input; or NULL */
    Batch wrong;            /* an input that failed, if possible not by a TLE; or it is empty */
} Score;

typedef struct Detection {
    LIST_OF(Score) scores;
    const Score *chosen; /* the first, if none fits */
    bool fits;
} Detection;

/* Tries the dialects that can have the schedule's size and any families that are named; or only
 * that of the schedule's judge, if it has one. The result comes from `memory`. */
Detection dialect_detect(RoundSettings setup, const Schedule *schedule, Strings families,
                         Memory *memory);

#endif
