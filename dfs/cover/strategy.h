/* What a way of searching provides. A strategy keeps its state in a struct that starts with a Walk,
 * gives its solutions to the walk, and knows neither the portfolio nor another strategy. */
#ifndef DFS_COVER_STRATEGY_H
#define DFS_COVER_STRATEGY_H

#include "dfs/cover/walk.h"

typedef enum Outcome {
    WALK_PAUSED,
    WALK_FINISHED,
    WALK_GAVE_UP, /* it leaves the cubes to the others */
} Outcome;

typedef struct Strategy {
    CoverRule rule;       /* that turns it off */
    bool needs_plan;      /* it takes only the cubes of a split that follows the frontier plan */
    bool counts_only;     /* it merges paths, and so can show no solution */
    bool takes_twins;     /* it gains from the cubes of symmetry/, which walk_next_cube() weighs */
    bool cannot_forecast; /* it only guesses, so its lead says little about the others */

    /* About what create() costs for each entry of the matrix, if that is worth a wait until the
     * search is known to be long. */
    uint32_t set_up_work;

    /* Whether it should have the first turn, if the matrix has many items. May be NULL. */
    bool (*suits)(const Job *job);

    /* NULL if the matrix is beyond this strategy, if it would take more than about `bytes`, or if
     * the search must stop. */
    Walk *(*create)(Job *job, size_t bytes);

    /* Searches the walk's cubes until walk->work reaches `until` or the search must stop. If no
     * cube is begun, it must first drop whatever it was doing before. */
    Outcome (*advance)(Walk *walk, uint64_t until);

    /* How much work the cubes will still take. */
    double (*forecast)(const Walk *walk);
} Strategy;

#endif
