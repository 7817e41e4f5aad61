/* A search within a search, for a subproblem whose solutions are not the caller's: a factor of a
 * product, or a term of a sum. It has its own goal, solutions and memory, and spends the outer
 * search's budget. Its nodes and rules show in the outer search's counters and trace. */
#ifndef CORE_SUBSEARCH_H
#define CORE_SUBSEARCH_H

#include "core/search.h"

/* The caller sets the first four members. */
typedef struct Subsearch {
    Search *outer;
    Goal goal;
    uint64_t max_solutions;

    /* Whether it is most of the work. Then it is the one that threads and shards divide, and its
     * progress stands for the outer search's. */
    bool is_main;

    Search search;
    uint64_t open_nodes; /* in the trace */
} Subsearch;

/* Returns the search to give a solver. Until the end, `sub` must not move and the outer search is
 * not to be used. */
Search *subsearch_begin(Subsearch *sub);

/* False if the outer search must stop. In either case what was found can be read from sub->search,
 * until search_release() frees it. */
bool subsearch_end(Subsearch *sub);

#endif
