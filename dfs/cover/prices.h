/* A lower bound on costs. Any solution costs at least `floor` plus the `excess` of its options. */
#ifndef DFS_COVER_PRICES_H
#define DFS_COVER_PRICES_H

#include "dfs/cover/job.h"

typedef struct Prices {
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
