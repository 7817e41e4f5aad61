/* A cube, as in a SAT solver's "cube and conquer", is a part of the search tree: the solutions that
 * have all of some options and none of some others. split.h makes them. */
#ifndef DFS_COVER_CUBE_H
#define DFS_COVER_CUBE_H

#include "dfs/cover/job.h"

/* Takes or excludes one option, after its parent. Decision 0 is the root, and decides nothing. */
typedef struct Decision {
    uint32_t parent;
    uint32_t option : 31;
    bool excluded : 1;
} Decision;

typedef struct Cube {
    uint32_t decision; /* its last decision */
    uint64_t frontier; /* if the split follows the frontier plan */
    uint64_t identity; /* a hash of its decisions */
    uint64_t twins;    /* how many other cubes it stands for; see symmetry/ */
} Cube;

typedef struct Split {
    Decision *decisions;
    Cube *cubes;
    uint32_t decision_count, cube_count;
    size_t decision_capacity, cube_capacity;
    uint32_t *taken, *excluded; /* room for one cube's assumptions */
    uint32_t stage;             /* if it follows the frontier plan: where all its cubes are */
} Split;

/* Some of a split's cubes, which are searched as one. */
typedef struct CubeBatch {
    const Split *split;
    const Cube *cubes;
    uint32_t count;
} CubeBatch;

/* A cube's decisions, as two lists of options. */
typedef struct Assumptions {
    const uint32_t *taken, *excluded;
    uint32_t taken_count, excluded_count;
} Assumptions;

/* Those that end at a decision. They are valid until the next call. */
static inline Assumptions assumptions_of(const Split *split, uint32_t decision)
{
    Assumptions assumed = {split->taken, split->excluded, 0, 0};
    for (; decision > 0; decision = split->decisions[decision].parent)
        if (split->decisions[decision].excluded)
            split->excluded[assumed.excluded_count++] = split->decisions[decision].option;
        else
            split->taken[assumed.taken_count++] = split->decisions[decision].option;
    return assumed;
}

#endif
