/* Splits the top of the search tree into cubes, so that each solution is in exactly one. */
#ifndef DFS_COVER_SPLIT_H
#define DFS_COVER_SPLIT_H

#include "dfs/cover/array_state.h"

/* Makes the split whose one cube is the whole tree. False if memory ran out. */
bool split_init(Split *split, const Job *job);

/* Appends a cube's children, given the state that it leaves and the item to branch on, which is
 * NO_ITEM if the cube's options are a solution and another still fits. False if memory ran out. */
bool split_branch(Split *split, Cube cube, const ArrayState *state, uint32_t item);

void split_drop_cubes(Split *split, uint32_t first, uint32_t end);

/* The split for threads and shards (core/share.h), into about so many cubes. It follows the
 * frontier plan if the matrix has one, and otherwise branches where the options are fewest. It
 * looks at no rule and nothing learnt, so every worker makes the same one. False if the search must
 * stop. */
bool split_for_workers(Split *split, Job *job, uint32_t wanted);

#endif
