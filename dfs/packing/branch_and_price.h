/* Decides by branch and price whether some pieces fit in a number of bins of one capacity. */
#ifndef DFS_PACKING_BRANCH_AND_PRICE_H
#define DFS_PACKING_BRANCH_AND_PRICE_H

#include "dfs/packing/multiset.h"

/* Where the method's rules stand in the calling solver's table. */
typedef struct PackingRules {
    uint32_t exact_fit, pattern_lp, rounding, inherit_bans, last_failure, restarts;
} PackingRules;

typedef struct PackingJob {
    Multiset *multiset;   /* with no piece taken */
    uint32_t capacity;    /* no piece is larger */
    uint32_t bin_count;   /* they have room for the total size, and no fewer bins hold the pieces */
    uint32_t grain;       /* of the pricing's tables; 1 makes them exact */
    uint64_t answer;      /* the value that a witness is to claim */
    const char *bin_noun; /* for the trace */
    PackingRules rules;
} PackingJob;

/* Whether its tables would be of a sensible size. */
bool branch_and_price_is_affordable(const PackingJob *job);

/* Reports a packing if it finds one, and otherwise leaves the multiset as it was. UNDECIDED only if
 * floating-point errors or a coarse grain leave an LP with no pair to branch on. */
PackingOutcome branch_and_price(const PackingJob *job, Search *search);

#endif
