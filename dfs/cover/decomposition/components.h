/* Finds the connected components of a residual problem, and makes their keys for the cache. */
#ifndef DFS_COVER_DECOMPOSITION_COMPONENTS_H
#define DFS_COVER_DECOMPOSITION_COMPONENTS_H

#include "dfs/cover/decomposition/cache.h"
#include "dfs/cover/decomposition/residual.h"

/* Some open items, as a range of Components.items, with all their live options. No such option has
 * an open item outside the range. */
typedef struct Component {
    uint32_t begin, end;
} Component;

typedef struct Components {
    SparseResidual *residual;

    /* A component's own components are ranges within its range, so one array holds them all. */
    uint32_t *items;
    Component *waiting; /* a stack of those that are yet to be counted */
    uint32_t waiting_count;

    /* By item: it is known to have a live option for as long as it has room. */
    bool *never_idle;

    uint32_t *queue; /* for the breadth-first search */
    bool *unreached; /* by item; false between calls */

    /* A key is a bitset: the live options, and then a field for the room of each item that can take
     * several. `bits` is all 0 between calls, and `nonzero` has a bit for each of its words. */
    uint64_t *field_of_item; /* where it starts; NULL if no item has one */
    uint64_t *bits, *nonzero;
    uint64_t *key;
} Components;

/* False if the search must stop. */
bool components_init(Components *components, SparseResidual *residual);

/* Pushes what is left of a component onto `waiting`: in its connected parts if `split`, and
 * otherwise whole. Returns how many it pushed. */
uint32_t components_push(Components *components, Component whole, bool split);

/* Valid until the next call. */
CacheKey components_key(Components *components, Component component);

#endif
