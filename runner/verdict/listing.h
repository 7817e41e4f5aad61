/* Our solvers' lists of all solutions. None is held, as answers/list.h explains: a search always
 * goes the same way, so where one solution is wanted in full, it is run again. */
#ifndef RUNNER_VERDICT_LISTING_H
#define RUNNER_VERDICT_LISTING_H

#include "answers/list.h"
#include "runner/base/alloc.h"
#include "solve/solve.h"

/* A search that lists solutions. */
typedef struct Lister {
    const Variant *variant; /* NULL for none */
    Terms terms;
} Lister;

/* As solve(), and adds to `fault` if a solution is invalid or repeated. Returns the sum of the
 * fingerprints, so lists with unequal sums differ. */
uint64_t listing_solve(Query query, Lister lister, SolveResult *solved, Buffer *fault);

/* Each writes, on one line, a solution that `lister` finds and the other lacks. False if it meets
 * none within its limits. */
bool listing_name_unlisted(Query query, Lister lister, const SolutionList *list, Buffer *out);
bool listing_name_unfound(Query query, Lister lister, Lister other, Buffer *out);

#endif
