/* The hunt for a wrong answer: round after round of the schedule, until one fails or the budget is
 * spent. An endless loop is a failure. Any other TLE is noted, and the hunt goes on. */
#ifndef RUNNER_STRESS_HUNT_H
#define RUNNER_STRESS_HUNT_H

#include "runner/stress/round.h"

typedef struct Catch {
    Round *round; /* NULL if nothing was caught */
    uint64_t at_case;
} Catch;

typedef struct Tally {
    uint64_t passed, undecided, slow; /* instances */
    uint64_t untaken, uncompared;     /* as in Outcome */
    uint64_t slow_runs;

    /* Of the runs that ended in time. */
    uint64_t runs, runs_of_several;
    uint32_t largest;
    bool tried[MAX_CHOICES]; /* by the schedule's families */
    double slowest_seconds;
    const char *slowest_family;
} Tally;

/* How a plain search does on an input that was too much for the program. */
typedef struct PlainSearch {
    const char *solver; /* NULL if none takes the input */
    bool stalls;
    double seconds; /* that it took, or that it was given */
} PlainSearch;

typedef struct Hunt {
    RoundSettings setup;
    Schedule schedule;
    uint64_t most_cases;  /* 0 to go by the clock */
    double start_seconds; /* what the program needs even for a tiny input */

    uint64_t next_run;
    Tally tally;
    Catch wrong; /* any failure but a TLE; or an endless loop, which is shrunk already */
    Catch slow;  /* the first TLE on which the plain search does not stall, or else the first */
    PlainSearch plain_search;
    uint32_t second_looks;
    Memory solver_memory;
} Hunt;

/* Without a program or a list of solvers, it draws a list for each round. */
void hunt_run(Hunt *hunt);

/* Unless a wrong answer has been found, judges one more input, which may be empty. */
void hunt_try(Hunt *hunt, const Batch *batch);

/* A program that is too slow only where the plain search stalls too has not been shown to fail. */
Verdict hunt_verdict(const Hunt *hunt);

void hunt_free(Hunt *hunt);

#endif
