/* Cuts the top of the search tree into parts, for threads and shards (core/share.h).
 *
 * The cut is made before any strategy starts, and looks at no rule and nothing learnt, so every
 * worker makes the same one. Each solution is in exactly one part. */
#ifndef DFS_COVER_CUT_H
#define DFS_COVER_CUT_H

#include "dfs/cover/job.h"

/* A part of the search tree: the solutions with all of some options and none of some others. */
typedef struct Part {
    const uint32_t *taken, *barred;
    uint32_t taken_count, barred_count;
} Part;

/* A decision about one option, after those of its parent. Twig 0 is the root, and decides nothing.
 */
typedef struct Twig {
    uint32_t parent;
    uint32_t option : 31;
    bool barred : 1;
} Twig;

/* Where the cut ends a path. */
typedef struct Tip {
    uint32_t twig;
    uint64_t frontier; /* if the cut follows the route */
    uint64_t identity; /* a hash of its decisions */
} Tip;

typedef struct Cut {
    Twig *twigs;
    Tip *tips; /* one for each part */
    uint32_t twig_count, tip_count;
    size_t twig_capacity, tip_capacity;
    uint32_t *taken, *barred; /* room for one part */

    /* Sweeps can only take over from a cut along the route, whose tips are all at one station. */
    bool follows_route;
    uint32_t station;
} Cut;

/* Some of a cut's parts, which are searched as one. */
typedef struct Portion {
    const Cut *cut;
    const Tip *tips;
    uint32_t count;
} Portion;

/* The whole tree, as the only part of a cut. */
Portion whole_tree(void);

/* False if the search must stop. */
bool cut_make(Cut *cut, Job *job, uint32_t parts_wanted);

/* The part that ends at a twig, valid until the next call. */
Part cut_part(const Cut *cut, uint32_t twig);

#endif
