/* Where a search is in its tree, and what it has done so far. Besides the links and its own state,
 * this is all that a rule sees. */
#ifndef DLX_PROGRESS_H
#define DLX_PROGRESS_H

#include "dlx/credit.h"
#include "dlx/job.h"
#include "dlx/links.h"
#include "dlx/solution_count.h"

enum { FIRST_LEVELS = 64 }; /* an array with an element for each level starts this long */

/* One choice on the path from the root: an item, and the branch that is being tried for it. */
typedef struct Level {
    uint32_t item;
    uint32_t node; /* of the option; NO_NODE on the branch in which the item gets no more */
    uint32_t choices, tried;
    Mark entered, branched; /* the links as the level began, and just before the current branch */
    bool memoise;           /* the memo is to have this state when it is done */
} Level;

/* Roughly the work of entering a branch, and of taking a node out and putting it back. */
enum { STEPS_PER_BRANCH = 32, STEPS_PER_NODE = 4 };

#define NEVER UINT64_MAX /* for the count at which something is due */
#define NO_CUTOFF UINT64_MAX

/* Where a search for the cheapest solution stands. */
typedef struct Costs {
    uint64_t spent;  /* on the chosen options */
    uint64_t cutoff; /* a solution is wanted only if it costs less; NO_CUTOFF at first */
    uint64_t least;  /* no solution so far is below this; it is the cutoff if only one is wanted */
} Costs;

typedef struct Progress {
    Search *search;
    Level *levels; /* the path, and one more for the current state */
    size_t depth, level_capacity;
    bool halted;   /* the search is going back to the root before its tree is done */
    uint64_t work; /* in steps of a few instructions; unlike time, the same on every machine */
    uint64_t dead_ends;
    SolutionCount solutions;
    bool recounting;        /* a count has started again, and is still short of `reported` */
    SolutionCount reported; /* to the search, before it did */
} Progress;

/* Accounts for work that enters no node, and lets a time limit end it. */
static inline void add_work(Progress *progress, uint64_t steps)
{
    progress->work += steps;
    if (UNLIKELY(!search_work(progress->search, steps)))
        progress->halted = true;
}

static inline bool any_solution(const Progress *progress)
{
    return solutions_saturated(&progress->solutions) > 0;
}

/* Whether the memo is doing the counting: no search finds more solutions than it has nodes. */
static inline bool counting_in_bulk(const Progress *progress)
{
    return progress->recounting
               ? solutions_saturated(&progress->reported) > progress->search->counters.nodes
               : solutions_saturated(&progress->solutions) > progress->search->counters.nodes;
}

/* Counts solutions without showing them. */
static inline void count_solutions(Progress *progress, SolutionCount count)
{
    if (tracing(progress->search))
        trace_counted(progress->search, solutions_saturated(&count));
    solutions_add(&progress->solutions, &count);
    if (UNLIKELY(progress->recounting)) {
        count = progress->solutions;
        if (!solutions_subtract(&count, &progress->reported))
            return;
        progress->recounting = false;
    }
    progress->halted |=
        count.words[1] || count.words[2]
            ? !search_found_words(progress->search, count.words, SOLUTION_COUNT_WORDS)
            : !search_found_many(progress->search, count.words[0]);
}

/* The rest of a solution is wanted only if it costs less than this. */
static inline uint64_t cost_gap(const Costs *costs)
{
    if (costs->cutoff == NO_CUTOFF)
        return NO_CUTOFF;
    return costs->cutoff > costs->spent ? costs->cutoff - costs->spent : 0;
}

#endif
