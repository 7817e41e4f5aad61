/* Numbers the ways in which options use items. Row i is item i without a colour, and a row for each
 * colour of each item follows those. */
#ifndef DFS_COVER_LEGEND_H
#define DFS_COVER_LEGEND_H

#include "dfs/cover/job.h"

typedef struct Legend {
    uint32_t row_count;
    uint32_t *row_of_entry;
    uint32_t *item_of_row;
} Legend;

/* False if the search must stop. */
bool legend_init(Legend *legend, const Job *job);

#endif
