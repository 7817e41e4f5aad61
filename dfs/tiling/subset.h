/* Some of a board's tilings as an exact cover, which the portfolio of dfs/cover/ searches.
 *
 * Each cell is an item, and so is each kind of piece whose copies have to be counted. An option is
 * a place. A tiling that a symmetry fixes has each of its places' images too, so for those tilings
 * an option is a cycle of places. */
#ifndef DFS_TILING_SUBSET_H
#define DFS_TILING_SUBSET_H

#include "dfs/tiling/symmetry.h"

/* A set of the values of orbit_size(). */
#define ORBITS_OF_SIZE(size) (UINT64_C(1) << (size))
#define EVERY_PLACE UINT64_MAX
#define FIRST_OF_EACH_ORBIT (~ORBITS_OF_SIZE(0))

typedef struct Subset {
    uint64_t pivot_places;
    uint32_t fixed_by;   /* a symmetry that keeps the pieces; 0, the identity, fixes all tilings */
    uint32_t twins;      /* in a count, each tiling stands for so many more */
    bool one_of_a_class; /* meet each tiling, and report it only if it is the first of its class */
} Subset;

/* Reports the subset's tilings to the search. */
void subset_search(const Symmetries *symmetries, Subset subset, Search *search);

#endif
