/* Expands a batch of frontiers at one stage of the plan into their children at the next.
 *
 * A search that follows one path spends most of its time on mispredicted jumps: how many options
 * will fit, and will any? Here a few hundred siblings and cousins move together, through loops that
 * write every candidate and only advance their index if it counts. Nothing jumps on the data. */
#ifndef DFS_COVER_FRONTIER_BATCH_H
#define DFS_COVER_FRONTIER_BATCH_H

#include "dfs/cover/frontier/fit_table.h"

/* A filter may read this many elements past those it is given, and write past those it keeps. */
enum { FILTER_SPILL = 4 };

/* The two loops that sort a batch's frontiers. */
typedef struct Filters {
    /* Copies to `covered` the frontiers that have `bit`, with only their `kept_bits`, and to
     * `open` the others. Returns how many are covered. */
    size_t (*split)(const uint64_t *frontiers, size_t count, uint64_t bit, uint64_t kept_bits,
                    uint64_t *covered, uint64_t *open);

    /* Copies the keys that are not 0, and their values, perhaps in place. Returns how many. */
    size_t (*pack)(const uint64_t *keys, const uint64_t *values, size_t count, uint64_t *kept_keys,
                   uint64_t *kept_values);
} Filters;

extern const Filters filters_avx2;

enum { LARGEST_BATCH = 512, BATCH_ROOM = LARGEST_BATCH + FILTER_SPILL };

#define PASSED UINT32_MAX

/* How a frontier came about. */
typedef struct Origin {
    uint32_t parent;   /* its index in the batch before */
    uint32_t position; /* of the option that it took, or PASSED */
} Origin;

typedef struct Expansion {
    uint32_t count;   /* of the frontiers that came out */
    uint32_t nodes;   /* those that took an option */
    uint32_t guesses; /* those of the nodes that had a sibling */
    uint64_t work;
} Expansion;

/* Working space for batch_expand(). */
typedef struct Expander {
    const FrontierPlan *plan;
    const Filters *filters;
    FitTable fit_table;

    /* The frontiers that may take an option. */
    uint64_t open[BATCH_ROOM];
    uint64_t open_parents[BATCH_ROOM];
    uint32_t ways[BATCH_ROOM]; /* 1 just if a frontier's only way on is to take one option */

    /* Those of them that have options of the current group still to take. */
    uint64_t pending[BATCH_ROOM];
    uint64_t pending_parents[BATCH_ROOM];
    uint64_t fitting[BATCH_ROOM];
    uint64_t scratch[BATCH_ROOM];
} Expander;

/* False if memory ran out. */
bool expander_init(Expander *expander, const FrontierPlan *plan, Search *search);

/* How many of the frontiers waiting at a stage to expand at once: at most `largest`, and fewer
 * where the stage has many options. */
uint32_t batch_size(const Stage *stage, uint32_t largest, size_t waiting);

/* The room that their children need. */
static inline size_t batch_room(const Stage *stage, uint32_t largest)
{
    return (size_t)batch_size(stage, largest, largest) * (stage->count + 1) + FILTER_SPILL;
}

/* The most room that a batch needs at any stage. */
size_t batch_most_room(const FrontierPlan *plan, uint32_t largest);

/* Writes the frontiers that `count` others lead to, and their origins unless that is NULL. There
 * must be FILTER_SPILL words more to read after `frontiers`. */
Expansion batch_expand(Expander *expander, uint32_t stage, const uint64_t *frontiers,
                       uint32_t count, uint64_t *children, Origin *origins);

#endif
