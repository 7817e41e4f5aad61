/* A list of solvers as the user wrote it, and the variants that it means for each problem. One list
 * may serve several problems, so a solver or a rule that a problem lacks is skipped there. */
#ifndef RUNNER_SUITE_SOLVER_LIST_H
#define RUNNER_SUITE_SOLVER_LIST_H

#include "catalog/variant.h"
#include "runner/base/alloc.h"

enum { MAX_LISTED_SOLVERS = 256 };

typedef struct NamedVariant {
    Variant variant;
    const char *label;
    uint64_t max_nodes; /* if not 0, it replaces the case's limit */
} NamedVariant;

typedef LIST_OF(NamedVariant) Variants;

/* A zeroed SolverList is empty. */
typedef struct SolverList {
    bool in_case_file; /* where rules may go by their former names */
    Strings names;
    Variants variants[MAX_PROBLEMS];
    uint32_t fits[MAX_LISTED_SOLVERS], wanted; /* a bit for each problem; the first by name */
    const ProblemEntry *last_wanted;
} SolverList;

/* False if no problem has such a solver, or the list has it already. The message speaks of
 * `entry`, which may be NULL. `name` must outlive the list. */
bool solver_list_add(SolverList *solvers, Memory *memory, const char *name,
                     const ProblemEntry *entry, Error *error);

Variants solver_list_variants(SolverList *solvers, const ProblemEntry *entry);

/* False if a variant fits none of the problems whose variants were asked for: skipping it there
 * would hide a mistake. */
bool solver_list_check_use(const SolverList *solvers, Error *error);

#endif
