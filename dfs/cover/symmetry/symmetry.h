/* Isomorph rejection, for a count. The top of the tree is split into cubes, breadth first. Where
 * two of them leave the same subproblem under other names, they have equally many solutions, so
 * only one is kept, and each of its solutions counts for both. */
#ifndef DFS_COVER_SYMMETRY_SYMMETRY_H
#define DFS_COVER_SYMMETRY_SYMMETRY_H

#include "dfs/cover/cube.h"
#include "dfs/cover/job.h"

/* In units of Walk.work. */
typedef struct SymmetryBudget {
    double whole_search; /* what the count is expected to take without it */
    double in_vain;      /* the most to spend from one merger to the next */
} SymmetryBudget;

/* False if no cubes were merged, or if the search must stop. */
bool symmetry_split(Split *split, Job *job, SymmetryBudget budget);

#endif
