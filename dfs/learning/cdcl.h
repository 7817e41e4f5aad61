/* Conflict-driven clause learning (CDCL), the method of SAT solvers, for exact covers and sudoku.
 *
 * A plain search forgets why a branch failed, and fails for the same reason in many others. This
 * one works out a clause that says why, jumps back to where that clause first matters, and keeps
 * it. Each such clause follows from the formula by resolution, so it excludes no solution.
 *
 * For example, take the clauses (-p -r s) and (-p -r -s), and decide p, then q, then r. The first
 * clause forces s, and the second is then false. Resolving the two on s gives (-p -r), in which q
 * has no part. So the search jumps back over q, and r is false for as long as p is true.
 *
 * In reading order:
 *
 *   literal.h, formula.h   what is to be satisfied
 *   trail.h                the assignment so far
 *   cdcl.c                 the loop: propagate, then learn from a conflict or decide
 *   constraints.h          the moves that the formula forces
 *   clauses.h, watches.c   the learnt clauses: keeping and forgetting them, and what they force
 *   analyze.h              from a conflict to a clause
 *   activity.h, phases.h   which variable to decide, and which way
 *   beliefs.h              another way to decide, which is tried now and then
 *   guiding_path.h         how each solution is met just once
 *   proof.h                the record of a refutation, for another program to check */
#ifndef DFS_LEARNING_CDCL_H
#define DFS_LEARNING_CDCL_H

#include "core/search.h"
#include "dfs/learning/proof.h"

#define NO_RULE UINT32_MAX

typedef struct Cdcl Cdcl;

/* Who gave the formula, and so knows what its variables mean. */
typedef struct CdclClient {
    void *context;
    uint32_t learning_rule; /* fires for each clause that is learnt; or NO_RULE */
    uint32_t beliefs_rule;  /* allows beliefs.h, and fires for each dive; or NO_RULE */

    /* Read it with cdcl_is_true(). False ends the search. */
    bool (*on_solution)(void *context);

    /* Only for a trace: a literal has become true, by a decision or because it was forced. */
    void (*on_literal)(void *context, Literal literal, bool decided);
} CdclClient;

/* About what cdcl_new() and a formula of this size take before anything is learnt. */
uint64_t cdcl_least_bytes(uint64_t variables, uint64_t literals);

/* Takes over a formula, which need not be finished. The clauses get up to `bytes`, and some are
 * forgotten when that is full. NULL if it is too little to begin with, or if memory ran out. */
Cdcl *cdcl_new(Search *search, const Formula *formula, CdclClient client, size_t bytes);

/* Before any search: records what is deduced, in a proof that is ready for proof_begin(). False if
 * memory ran out. */
bool cdcl_record(Cdcl *cdcl, Proof *proof);

/* From now on it decides as a plain search would, in the group with the fewest open members, and
 * does not restart. It still learns. */
void cdcl_branch_plainly(Cdcl *cdcl);

/* Starts again, on the solutions in which the literals that cdcl_assume() then gives are true. They
 * must not outnumber the variables that they or level 0 assign. What has been learnt is kept: it
 * rests on no assumption. */
void cdcl_begin(Cdcl *cdcl);
void cdcl_assume(Cdcl *cdcl, Literal literal);

/* Searches until `work`, to which it adds about 1 a nanosecond, reaches `until`. True if there is
 * nothing more to do: every solution has been given to the client, or it wants no more. */
bool cdcl_search(Cdcl *cdcl, uint64_t *work, uint64_t until);

uint64_t cdcl_conflicts(const Cdcl *cdcl);
bool cdcl_is_true(const Cdcl *cdcl, uint32_t variable);

#endif
