/* Isomorph rejection, for a count. The top of the tree is split into cubes, breadth first. Where
 * two of them leave the same subproblem under other names, they have equally many solutions, so
 * only one is kept, and each of its solutions counts for both.
 *
 * For example, to pair off six people, the first has five partners to choose from. Each choice
 * leaves four people to pair off, so one cube is searched, and its 3 solutions count five times:
 * 15. */
#ifndef DFS_COVER_SYMMETRY_SYMMETRY_H
#define DFS_COVER_SYMMETRY_SYMMETRY_H

#include "dfs/cover/walk.h"

/* In units of Walk.work. */
typedef struct SymmetryBudget {
    double whole_search; /* what the count is expected to take without it */
    double in_vain;      /* the most to spend from one merger to the next */
} SymmetryBudget;

/* False if no cubes were merged, or if the search must stop. */
bool symmetry_split(Split *split, Job *job, SymmetryBudget budget);

/* For a walk that follows one path, at the start of each turn. Once some such walk has found its
 * count to be long, symmetry is sought. If there is any, each begins again on the merged cubes.
 * That loses little, since a count is the highest of the tallies. */
void use_symmetry(Walk *walk);

#endif
