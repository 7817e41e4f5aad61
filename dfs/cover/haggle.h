/* Looks for the item prices that make the bound of prices.h highest, by subgradient ascent: an item
 * that the options worth their price overfill gets cheaper, and one that they leave short dearer.
 * At best the bound is that of the linear relaxation. */
#ifndef DFS_COVER_HAGGLE_H
#define DFS_COVER_HAGGLE_H

#include "dfs/cover/job.h"

/* How often a solution may use an item, as far as prices can tell. Many options may share a colour,
 * so entries with one are left out. */
static inline uint32_t priced_uses(const Job *job, uint32_t item, bool most)
{
    if (item >= job->matrix->primary_count)
        return most;
    return most ? most_uses(job, item) : least_uses(job, item);
}

/* A price for each item, or NULL if the search must stop. */
double *haggle(const Job *job);

#endif
