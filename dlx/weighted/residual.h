/* The residual problem: what is left to solve, given the options that have been chosen. Each item
 * has room for some more weight, and the options that no longer fit are out of the links. */
#ifndef DLX_WEIGHTED_RESIDUAL_H
#define DLX_WEIGHTED_RESIDUAL_H

#include "dlx/progress.h"

typedef struct Residual {
    const Matrix *matrix;
    Links *links;
    Progress *progress;
    uint64_t *room;     /* per item: how much more weight it may take */
    bool *unit_weights; /* per item: each of its options gives it 1, once */
    Costs costs;
    uint32_t *live; /* all the options, with the live ones among the first `live_count` */
    uint32_t live_count;
} Residual;

/* Sorts the lists, and removes the options that never fit. False if the search had to stop. */
bool residual_build(Residual *residual, bool by_cost, Owner *owner);

/* Makes the first `live_count` of `live` just the live options, and returns how many they are. The
 * rest are swapped to the end, so backtracking need only restore the count: a sparse set. */
uint32_t list_live_options(Residual *residual);

/* How many more times a live option could be chosen. */
uint64_t most_uses(const Residual *residual, uint32_t option);

/* How much more weight an active primary item must get. */
static inline uint64_t need_of(const Residual *residual, uint32_t item)
{
    const Item *const bounds = &residual->matrix->items[item];
    const uint64_t slack = bounds->high - bounds->low;
    return residual->room[item] > slack ? residual->room[item] - slack : 0;
}

#endif
