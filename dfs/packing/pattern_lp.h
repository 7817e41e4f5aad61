/* The pattern LP of Gilmore and Gomory.
 *
 * A pattern is one way to fill a bin. Could the pieces be used up if patterns might be taken in
 * fractions, such as half a bin of 5 + 1? If not, whole bins cannot do it either. If so, whole bins
 * nearly always can, and the patterns with large amounts are a good guess at how.
 *
 * Floating point only proposes here: prices, for pricing.h to check, and bins, for the search to
 * try. A rounding error can cost time, and never changes an answer. */
#ifndef DFS_PACKING_PATTERN_LP_H
#define DFS_PACKING_PATTERN_LP_H

#include "dfs/linear/simplex.h"
#include "dfs/packing/pricing.h"

/* Amounts that differ by less than this are taken to be equal. */
#define EPSILON 1e-7

/* The basis has as many columns as there are rows. A slot is the place of one of them. */
typedef struct PatternLp {
    Pricing pricing;
    Simplex simplex;       /* only while it is solved */
    Pattern *patterns;     /* by slot; an empty one is some pieces left unpacked */
    double *amounts;       /* by slot */
    PatternEntry *entries; /* room for the patterns */

    /* The patterns of the last node, which are a good start for the next. The caller frees them. */
    LIST_OF(SizeCount) earlier;
} PatternLp;

/* The pricing's owner gets its arrays too. False if memory ran out. */
bool lp_open(PatternLp *lp, const MergedPieces *merged, uint32_t grain, Search *search);

/* True only if there is no packing. Otherwise the patterns and their amounts are
 * as near to a solution as it came. */
bool lp_refutes(PatternLp *lp);

#endif
