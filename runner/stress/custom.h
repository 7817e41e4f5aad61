/* `stress` for the problem `custom`, whose inputs come from the user's generator. */
#ifndef RUNNER_STRESS_CUSTOM_H
#define RUNNER_STRESS_CUSTOM_H

#include "runner/verdict/trial.h"

/* An input that did not pass. */
typedef struct Find {
    Record record;
    Span input;
    uint64_t at_case; /* from 1; 0 if nothing was found */
    uint64_t seed, size;
} Find;

typedef struct CustomHunt {
    Trial trial; /* without an input */
    uint64_t seed;
    uint64_t most_size;  /* 0 for the usual */
    uint64_t most_cases; /* 0 to go by the clock */
    size_t jobs;
    Memory *memory;

    uint64_t passed, largest;
    Find find;
} CustomHunt;

/* Tries ever larger inputs, until one does not pass or the budget is spent. */
void custom_hunt(CustomHunt *hunt);

/* Replaces a failure by the shortest of its kind that the generator makes in some more tries. */
void custom_generate_smaller(CustomHunt *hunt);

/* Shrinks it for as long as the validator agrees. False if time cut that short. */
bool custom_shrink(CustomHunt *hunt);

/* The first judgement against a program; or "" where programs only disagree. */
const char *failure_kind(const Record *record);

/* Whether any program's is TLE. */
bool has_timed_out(const Record *record);

#endif
