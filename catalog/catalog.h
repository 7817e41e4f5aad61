/* The one table of problems, which joins each to its solvers, generators and reduction. */
#ifndef CATALOG_CATALOG_H
#define CATALOG_CATALOG_H

#include "problems/judge.h"
#include "reductions/reduction.h"

typedef enum SolverKind {
    SOLVER_BOOK,
    SOLVER_DFS,
    SOLVER_DLX,
    SOLVER_ALGORITHM_X,
    SOLVER_KINDS
} SolverKind;

typedef struct ProblemEntry {
    const Problem *problem;
    const Families *families;
    const Judges *judges;
    const Solver *solvers[SOLVER_KINDS]; /* NULL where there is none */
    Reduction *reduce;                   /* NULL where an instance is a matrix already */
    const char *candidate;               /* what the reduction tries in turn, if anything */
    const char *candidate_help;
    bool has_encodings; /* besides the usual one */
} ProblemEntry;

enum { MAX_PROBLEMS = 16 }; /* for arrays with an element for each */
extern const ProblemEntry catalog[];
extern const size_t problem_count;

/* It has no solver, and so no row in the catalog. Only the runner takes it. */
extern const ProblemEntry custom_entry;

/* NULL, with `error` listing the choices, if there is none of that name. */
const ProblemEntry *catalog_find(const char *name, Error *error);
const ProblemEntry *catalog_find_or_custom(const char *name, Error *error);

/* The same for a judge. It must set the problem of `entry`, unless that is NULL. */
const Judge *judge_find(const char *name, const ProblemEntry *entry, Error *error);
const ProblemEntry *judge_entry(const Judge *judge);

const char *solver_name(SolverKind kind);

/* What puts a matrix out of its reach, where a solver of this kind has an `applies`. */
const char *solver_lacks(SolverKind kind);

/* Numbers the parameters of all problems from 0. NULL past the last. */
const Parameter *catalog_parameter(size_t number);

/* The one with that key, which some problem has. */
const Parameter *catalog_parameter_named(const char *key);

#endif
