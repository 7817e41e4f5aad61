/* What every test includes: cmocka, and a way to run a solver and check what it says. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/share.h"

typedef bool Checker(const void *instance, const Witness *witness, Error *error);

typedef struct Solved {
    Status status;
    uint64_t value;     /* of the best solution, or of the first */
    uint64_t solutions; /* up to UINT64_MAX */
    uint64_t fingerprint;
    Counters counters;
} Solved;

/* Runs a solver, and fails the test if any solution that it shows does not pass the checker. */
Solved solve_checked(const Solver *solver, Checker *check, const void *instance, Request request);

/* Counts one shard. */
Solved count_shard(const Solver *solver, const void *instance, Division division, Request request);

/* Fails the test unless a traced run has the counters of an untraced one, and a step for each. */
void assert_trace_agrees(const Solver *solver, const void *instance, Request request);

#endif
