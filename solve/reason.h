/* Why an instance has no solution, where a weighting (core/weighting.h) shows it. */
#ifndef SOLVE_REASON_H
#define SOLVE_REASON_H

#include "catalog/catalog.h"

/* It has passed a checker. */
typedef struct Reason {
    Weighting weighting;
    uint32_t count; /* of weights: the items of the matrix of `reduce`, or a tiling's cells */
    Buffer text;    /* the numbers and the argument, in lines */
} Reason;

/* The other problems try many matrices, and a weighting refutes only one. */
static inline bool has_reasons(const Problem *problem)
{
    return problem->answer.countable;
}

/* Seeks one within the budget of a search that has begun, whose memory holds the weights. If it
 * gives none, `why_not` says why. Either way the caller frees the text of `reason`, zeroed before.
 */
bool reason_find(const ProblemEntry *entry, const void *instance, Search *search, Reason *reason,
                 Error *why_not);

#endif
