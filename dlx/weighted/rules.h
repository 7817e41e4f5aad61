/* The weighted method's rules, each explained in its own file. A `_filter` removes options, and is
 * false at a dead end. */
#ifndef DLX_WEIGHTED_RULES_H
#define DLX_WEIGHTED_RULES_H

#include "dlx/weighted/residual.h"

/* The weight that one item's options can give to another. `supplies` has one per primary item. */
typedef struct SupplyRange {
    uint64_t least, most;
    uint32_t options;
} SupplyRange;
bool weight_ranges_filter(SupplyRange *supplies, const Residual *residual);

/* `reduced_costs` is room for a number per option. */
uint64_t dual_ascent_bound(uint64_t *reduced_costs, Residual *residual);
bool dual_ascent_filter(uint64_t *reduced_costs, Residual *residual);

#endif
