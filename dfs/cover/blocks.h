/* Independent blocks. If the options fall into groups that share no item, any solution of one goes
 * with any solution of another. So each is searched alone: counts multiply, least costs add up, and
 * a block without a solution leaves none to the whole.
 *
 * For example, ten blocks of 100 solutions each take a search of 1,000 leaves, and not of 10^20. */
#ifndef DFS_COVER_BLOCKS_H
#define DFS_COVER_BLOCKS_H

#include "dfs/cover/job.h"

typedef void CoverSearch(const CoverTask *task, Search *search);

/* Gives the blocks, or else the whole matrix, to `search_one`. */
void search_by_blocks(const CoverTask *task, Search *search, CoverSearch *search_one);

#endif
