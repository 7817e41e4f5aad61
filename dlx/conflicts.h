/* The rule `conflict-weights`, after the dom/wdeg heuristic of constraint solvers. An item that
 * keeps running out of options is where the difficulty lies, and branching on it first refutes a
 * bad choice near the top of the tree. Any active item would do, so only the order changes. */
#ifndef DLX_CONFLICTS_H
#define DLX_CONFLICTS_H

#include "dlx/progress.h"

typedef struct Conflicts {
    uint32_t *weights;  /* per primary item: 1 more than the dead ends that it had a part in */
    uint64_t resume_at; /* the count of dead ends until which weighting is suspended */
} Conflicts;

/* Raises the weights of an item that has run out of options, and of the forced moves that led there
 * from the last guess. A guess between two options is included, as its failure all but forces the
 * other. A wider guess would gain weight just by having many branches. */
static inline void record_conflict(Conflicts *conflicts, const Progress *progress, uint32_t item)
{
    uint32_t *const weights = conflicts->weights;
    weights[item] += weights[item] < UINT32_MAX;
    for (size_t depth = progress->depth; depth-- > 0;) {
        const Level *const level = &progress->levels[depth];
        if (level->choices <= 2)
            weights[level->item] += weights[level->item] < UINT32_MAX;
        if (level->choices > 1)
            break;
    }
}

/* Weights cost time and help only where dead ends far outnumber solutions, so they pause after each
 * solution: the longer, the more there have been. They stay on where each guess sets off a long
 * chain of forced moves, beside which a careful guess costs next to nothing. */
static inline void suspend_weighting(Conflicts *conflicts, const Progress *progress)
{
    enum { MANY_SOLUTIONS = 48, LONG_CHAIN = 5 };
    const Counters *const counters = &progress->search->counters;
    const uint64_t found = solutions_saturated(&progress->solutions);
    const uint64_t capped = found < MANY_SOLUTIONS ? found : MANY_SOLUTIONS;
    if (conflicts->resume_at != NEVER && counters->nodes < LONG_CHAIN * counters->guesses)
        conflicts->resume_at = progress->dead_ends + 4 * capped * capped;
}

#endif
