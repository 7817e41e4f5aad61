/* What a way of searching provides. A strategy keeps its state in a struct that starts with a Walk,
 * gives its solutions to the walk, and knows neither the portfolio nor another strategy.
 *
 * It states its terms, which say when it starts and what share of the work it wants, and after each
 * turn it forecasts what it has left. That is all that the portfolio goes by. */
#ifndef DFS_COVER_STRATEGY_H
#define DFS_COVER_STRATEGY_H

#include "dfs/cover/walk.h"

typedef enum Priority {
    PRIORITY_LOWEST,
    PRIORITY_LOW,
    PRIORITY_USUAL,
    PRIORITY_HIGH,
    PRIORITY_TOP
} Priority;

/* What a strategy asks for on one job. Amounts are in units of Walk.work. */
typedef struct Terms {
    /* When it starts. The highest priority has the first turn at once, and `head_start` to itself
     * but for others' trials. Each other waits until the search has done `wait`, and expects many
     * times its `outlay`. */
    Priority priority;
    double head_start;
    double wait;
    double outlay; /* what it must spend before it can be of any use */

    /* What it gets once it has started. */
    double share;       /* of the leader's work, while forecasts cannot be compared */
    double trial;       /* on top of its share, if its gains show only after some work */
    bool may_take_lead; /* if its forecast is the best */
} Terms;

/* The work after which a strategy that merges paths shows whether they meet. */
enum { TRIAL_WORK = 2000000 };

/* An easy matrix is done before a second strategy is even set up. A first solution may come from
 * any strategy at any time, so each wants a fair share; less in a search for the least cost. */
static inline Terms usual_terms(const Job *job)
{
    return (Terms){.priority = PRIORITY_USUAL,
                   .wait = 8.0 * job->matrix->entry_count,
                   .share = job->bound ? 1.0 / 6 : 1.0 / 3,
                   .may_take_lead = true};
}

/* For a strategy that works at the root to prove that there is no solution. It waits until the
 * search has proved long without one. */
static inline Terms refuter_terms(const Job *job)
{
    enum { LEAST_WAIT = 200000, WAIT_PER_ENTRY = 100 };
    const double items = job->matrix->item_count;
    return (Terms){.priority = PRIORITY_LOWEST,
                   .wait = LEAST_WAIT + WAIT_PER_ENTRY * (double)job->matrix->entry_count +
                           10 * items * items,
                   .share = 1.0 / 32};
}

typedef enum WalkOutcome {
    WALK_PAUSED,
    WALK_FINISHED,
    WALK_GAVE_UP, /* it leaves the cubes to the others */
} WalkOutcome;

typedef struct Strategy {
    CoverRule rule; /* that turns it off */

    Terms (*terms)(const Job *job);

    /* NULL if the matrix is beyond this strategy, or if the search must stop. Should memory run out
     * here, only this strategy is dropped. */
    Walk *(*create)(Job *job);

    /* Searches the walk's cubes until walk->work reaches `until` or the search must stop. If no
     * cube is begun, it must first drop whatever it was doing before. */
    WalkOutcome (*advance)(Walk *walk, uint64_t until);

    Forecast (*forecast)(const Walk *walk);
} Strategy;

#endif
