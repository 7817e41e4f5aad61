/* The search that glues pieces together in pairs. */
#ifndef DFS_STICKS_GLUE_H
#define DFS_STICKS_GLUE_H

#include "dfs/sticks/pile.h"
#include "dfs/sticks/rules.h"

/* Whether its tables would be of a sensible size. */
bool gluing_is_affordable(const Pile *pile, uint32_t stick_length);

/* Reports sticks of this length if it finds them, and otherwise leaves the pile as it was. It gives
 * up only if rounding errors leave an LP with nothing to suggest. */
Outcome glue_sticks(Pile *pile, uint32_t stick_length, Search *search);

#endif
