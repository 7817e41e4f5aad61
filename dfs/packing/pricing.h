/* The pricing problem of column generation, and a proof in integers that there is no packing.
 *
 * Put any price on each size, negative if you like, and find the most valuable way to fill one bin.
 * If all the pieces are worth more than that times the number of bins, the bins cannot hold them:
 * the prices are a Farkas certificate. Parity, counting and remainder arguments are all of this
 * form. The proof holds whatever the prices are, so it does not matter how they were found.
 *
 * For example, let four sticks of 9 be wanted from pieces of which just two are odd. Price those at
 * -1, and the rest at 0. The pieces are worth -2, but a stick is worth -1 at the most, and so four
 * are worth at most -4. */
#ifndef DFS_PACKING_PRICING_H
#define DFS_PACKING_PRICING_H

#include "dfs/packing/merged_pieces.h"

/* The pieces of one size, which are one row of the LP. Where there is spare room, the sizes no
 * longer imply the number of bins, so a last row of size 0 counts them: every pattern has one. */
typedef struct SizeRow {
    uint32_t size, count;
    uint32_t most; /* in one bin */
    int32_t price;
} SizeRow;

/* Some pieces of one row. */
typedef struct PatternEntry {
    uint32_t row, count;
} PatternEntry;

/* A way to fill a bin, which is one column of the LP. */
typedef struct Pattern {
    PatternEntry *entries; /* largest first */
    uint32_t length;
} Pattern;

/* The pieces that are in no closed bin, and room to work on them. The tables measure sizes in
 * cells of `grain` units. A grain over 1 makes them smaller, and their bounds looser. */
typedef struct Pricing {
    Search *search;
    const MergedPieces *merged;
    uint32_t grain, cells;
    uint32_t size_count, row_count; /* without the row for the bins, and with it */
    SizeRow *rows;                  /* largest first */
    bool *banned;                   /* [row][cell]: is some size in that cell banned? */
    int32_t *knapsack; /* [row][cell]: no rows from there on are worth more in that much room */
    Pattern trial, best;
    int32_t best_value;
    uint64_t steps_left; /* for the search for `best` */
    Owner owner;         /* for the caller to free */
} Pricing;

/* False if memory ran out. */
bool pricing_open(Pricing *pricing, const MergedPieces *merged, uint32_t grain, Search *search);

/* Takes `penalty` off each row's price, and scales the results to whole numbers. */
void pricing_set_prices(Pricing *pricing, const double *prices, double penalty);

/* True if the prices prove that there is no packing. Otherwise `best` is the best pattern that
 * was found, and is empty if none was. */
bool pricing_refutes(Pricing *pricing);

#endif
