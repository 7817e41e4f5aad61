/* The strategy for matrices with a narrow frontier, such as tilings.
 *
 * It always covers the first open item of a route (route.h). That prunes less than to look for the
 * item with the fewest options, but a node is cheap, and all that matters of the past is a spot
 * of two words. Different paths often reach the same spot, and then the memo knows how many
 * solutions lie ahead, so a count can be far larger than the tree that finds it.
 *
 * sweep.c sets it up, and sweep_search.h is the search, compiled once for each instruction set. */
#ifndef DFS_COVER_SWEEP_H
#define DFS_COVER_SWEEP_H

#include "core/memo.h"
#include "dfs/cover/route.h"
#include "dfs/cover/walk.h"

typedef struct Stage {
    Spot spot;
    uint32_t *places; /* of the options to try */
    uint64_t entered_at;
} Stage;

typedef struct Sweep {
    Walk walk;
    const Route *route;
    Stage *stages; /* by depth */
    uint32_t *places;
    Memo memo; /* from a spot to the solutions ahead of it */

    /* Counts have `words` words each, least significant first. The solutions below a node are the
     * total when it is left, less the total when it was entered. */
    size_t words;
    uint64_t *total;
    uint64_t *total_reported;
    uint64_t *scratch;
    uint64_t *total_before; /* by depth */
} Sweep;

Walk *sweep_create(Job *job, size_t bytes);

/* Adds a count from the memo to the total. */
void sweep_add(Sweep *sweep, const uint64_t *count);

/* Stores the count of the open node, which has been searched whole. */
void sweep_remember(Sweep *sweep);

/* The open node is a solution. */
void sweep_solution(Sweep *sweep);

void sweep_report(Sweep *sweep);

#endif
