/* The search that fills one stick after another. */
#ifndef DFS_STICKS_FILL_H
#define DFS_STICKS_FILL_H

#include "dfs/sticks/pile.h"
#include "dfs/sticks/rules.h"

#define NO_END (UINT64_MAX / 2)

/* Reports sticks of this length if it finds them. It gives up at the first dead end after it has
 * entered `patience` nodes, which may be NO_END. The pile is left as it was. */
Outcome fill_sticks(Pile *pile, uint32_t stick_length, uint64_t patience, Search *search);

#endif
