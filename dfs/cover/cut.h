/* Cuts the top of the search tree into parts, for threads and shards (core/share.h).
 *
 * The cut is made before any strategy starts, and looks at no rule and nothing learnt, so every
 * worker makes the same one. Each solution is in exactly one part. */
#ifndef DFS_COVER_CUT_H
#define DFS_COVER_CUT_H

#include "dfs/cover/walk.h"

/* A node of the top of the tree. The children of one node stand together. */
typedef struct Twig {
    uint32_t parent;
    uint32_t first_sibling; /* it bars the options of the siblings before it */
    uint32_t option;        /* that it takes, or NO_OPTION */
    bool is_part;           /* it has not been cut further */
    uint64_t identity;
} Twig;

typedef struct Cut {
    Twig *twigs; /* the root first */
    uint32_t twig_count, part_count;
    size_t twig_capacity;
    uint32_t *taken, *barred; /* room for one part */
    bool follows_route;       /* if not, its parts are not for the sweep */
} Cut;

/* False if the search must stop. */
bool cut_make(Cut *cut, Job *job, uint32_t parts_wanted);

/* The part at a twig, valid until the next call. */
Part cut_part(Cut *cut, uint32_t twig);

#endif
