/* A lower bound on costs. In units of 2^-shift, any solution costs at least `floor` plus the
 * `excess` of its options.
 *
 * Put any price on each item, and let an option's excess be its cost less the prices of its items.
 * A solution's cost is then its options' excess plus each item's price times its uses, and the
 * item's bounds say how little that can be. haggle.h looks for the prices that raise the floor
 * most; whatever it finds, the bound is worked out here in exact integers. */
#ifndef DFS_COVER_PRICES_H
#define DFS_COVER_PRICES_H

#include "dfs/cover/job.h"

typedef struct Prices {
    uint32_t shift;
    int64_t floor;
    int64_t *excess; /* by option; never negative */

    uint64_t best_cost; /* of the solutions so far; UINT64_MAX before the first */
    int64_t allowance;  /* the most excess that a cheaper solution can have */
} Prices;

/* NULL if the search must stop. */
Prices *prices_new(const Job *job);

/* Sorts the options by excess. False if the search must stop. */
bool prices_rank(const Prices *prices, const Job *job, uint32_t *ranking);

/* From now on only solutions below this cost are wanted. */
void prices_beat(Prices *prices, uint64_t cost);

#endif
