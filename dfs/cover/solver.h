/* The exact-cover search without links, for a caller whose problem has become a matrix. */
#ifndef DFS_COVER_SOLVER_H
#define DFS_COVER_SOLVER_H

#include "dfs/cover/job.h"

extern const Rule cover_rules[COVER_RULE_COUNT];

/* The matrix has no FEATURE_WEIGHTS. Under GOAL_COUNT and GOAL_LIST the tree is divided if
 * search->share is set. A caller may search several matrices in turn; their counts add up. */
void cover_search(const CoverTask *task, Search *search);

#endif
