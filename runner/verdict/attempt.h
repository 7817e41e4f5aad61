/* One solver's run on one case: made in a worker, and checked in the parent, where a solver that
 * has corrupted its memory cannot reach the checker. */
#ifndef RUNNER_VERDICT_ATTEMPT_H
#define RUNNER_VERDICT_ATTEMPT_H

#include "runner/process/pool.h"
#include "runner/record/record.h"
#include "runner/suite/plan.h"
#include "runner/verdict/listing.h"

typedef struct Attempt {
    Result result; /* `detail` says what is wrong with it, if anything is */
    const Witness *solution;
    Lister lister;     /* under the goal all: how to get its list again */
    uint64_t list_sum; /* as listing_solve() returns it */
} Attempt;

/* Returns whether the solver finished. `most_bytes` may lower the case's memory limit. */
bool attempt_make(const Case *one, const NamedVariant *named, size_t most_bytes, Buffer *reply);

Attempt attempt_check(const Case *one, const NamedVariant *named, Span reply, Memory *memory);
Attempt attempt_failed(const NamedVariant *named, WorkerFailure failure, Memory *memory);

/* Of several attempts by one solver: the first that went wrong, or else the one of median time. */
Attempt attempt_of_repeats(Attempt *attempts, size_t count, Memory *memory);

#endif
