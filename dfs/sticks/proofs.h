/* Prices that have refuted a pile lately. The piles that a search meets one after another differ in
 * a few pieces, and mostly fail for the same few reasons; checking a known reason costs one
 * knapsack, where finding it again would cost a whole LP. */
#ifndef DFS_STICKS_PROOFS_H
#define DFS_STICKS_PROOFS_H

#include "dfs/sticks/prices.h"

typedef struct Proofs {
    uint32_t kind_count;
    uint64_t added;
    double *prices; /* [proof][kind], shifted so that the dearest stick was worth 0 */
    double *trial;  /* by row */
} Proofs;

/* False if memory ran out. */
bool proofs_open(Proofs *proofs, const Pile *pile, Memory *memory);
void proofs_close(Proofs *proofs, Memory *memory);

/* Keeps the prices with which the market has just refuted the pile, in place of the oldest. */
void proofs_add(Proofs *proofs, const Market *market, const Pile *pile);

/* True if one of the likeliest refutes the pile, which the market has in stock. */
bool proofs_refute(Proofs *proofs, Market *market, const Pile *pile);

#endif
