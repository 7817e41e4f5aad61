/* The order in which to branch on items: the reverse of an elimination order, as in a
 * sparse Cholesky factorisation. The items that are eliminated last separate the graph, so to
 * branch on them first makes it fall apart soon, into parts with short boundaries that recur. */
#ifndef DFS_COVER_DECOMPOSITION_ORDER_H
#define DFS_COVER_DECOMPOSITION_ORDER_H

#include "dfs/cover/decomposition/residual.h"

/* Gives each open item that can be branched on a priority above 0, and highest to the first. Those
 * are the primary items, and the secondary ones to which every solution gives a colour. The others
 * are left at 0. False if the search must stop. */
bool prioritise_items(SparseResidual *residual, uint32_t *priority);

#endif
