/* What the two frontier strategies, sweep.c and memo.c, have in common: the plan of stages, the
 * means to expand frontiers along it, and an estimate of its tree. All are made once for a job. */
#ifndef DFS_COVER_FRONTIER_FRONTIER_H
#define DFS_COVER_FRONTIER_FRONTIER_H

#include "dfs/cover/frontier/batch.h"
#include "dfs/cover/strategy.h"

/* For the average frontier at one stage. */
typedef struct StageEstimate {
    double growth; /* how many it leads to at the next */
    double work;   /* to expand it */
    double ahead;  /* to expand it and all its descendants */
} StageEstimate;

typedef struct FrontierSpace {
    Expander expander;
    StageEstimate *estimates; /* by stage, and one for the end */
} FrontierSpace;

/* The job's one, made when first asked for. NULL if the matrix has no plan, or the search must
 * stop. */
FrontierSpace *frontier_space(Job *job);

#endif
