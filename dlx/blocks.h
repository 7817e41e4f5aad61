/* The rule `blocks`. If the items fall into blocks that no option joins, a solution is one of each
 * block. So their counts multiply and their least costs add, and each is searched by itself. */
#ifndef DLX_BLOCKS_H
#define DLX_BLOCKS_H

#include "dlx/job.h"

/* Searches each block by `method`, or the whole matrix if it or the goal does not suit. */
DlxOutcome dlx_search_blocks(const DlxJob *job, Search *search, DlxMethod *method);

#endif
