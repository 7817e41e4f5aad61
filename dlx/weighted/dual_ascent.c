/* The rule `prices`: a lower bound on what the rest of a solution costs, by dual ascent.
 *
 * Give each active item a price per unit of weight. An option's reduced cost is its cost less the
 * price of its weights. Prices are set one item at a time, each as high as leaves no reduced cost
 * negative. Any solution then costs every item's price times its need, and its options' reduced
 * costs on top. So an option whose reduced cost fills the gap between that bound and the best cost
 * so far is in no better solution. It is all done in integers, scaled up for precision. */
#include "dlx/weighted/rules.h"

enum { MOST_SCALE_BITS = 20 };

/* Sets the item's price, and returns it times the item's need, or UINT64_MAX if that overflows. */
static uint64_t raise_price(uint64_t *reduced_costs, const Residual *residual, uint32_t item)
{
    const Links *const links = residual->links;
    const uint64_t need = need_of(residual, item);
    if (need == 0)
        return 0;
    uint64_t price = UINT64_MAX, product;
    FOR_EACH_NODE (node, links, item) {
        const uint64_t reduced_cost = reduced_costs[links->options[node]];
        const uint64_t weight = entry_of(links, node)->weight;
        if (__builtin_mul_overflow(price, weight, &product) || product > reduced_cost)
            price = reduced_cost / weight;
        if (price == 0)
            return 0;
    }
    FOR_EACH_NODE (node, links, item)
        reduced_costs[links->options[node]] -= price * entry_of(links, node)->weight;
    return __builtin_mul_overflow(price, need, &product) ? UINT64_MAX : product;
}

/* Scales `gap` up and takes the bound from it; false if the bound is larger. A cost past the gap
 * may as well be just past it. Weighted items go first, since only their prices can tell a heavy
 * option from a light one. */
static bool ascend(uint64_t *reduced_costs, Residual *residual, uint64_t *gap, uint32_t scale_bits)
{
    const uint32_t count = list_live_options(residual), *const live = residual->live;
    const uint64_t too_dear = *gap + 1;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t cost = residual->matrix->options[live[i]].cost;
        reduced_costs[live[i]] = (cost < too_dear ? cost : too_dear) << scale_bits;
    }
    *gap <<= scale_bits;
    for (uint32_t unit = 0; unit <= 1; unit++)
        FOR_EACH_ACTIVE (item, residual->links)
            if (residual->unit_weights[item] == unit &&
                __builtin_sub_overflow(*gap, raise_price(reduced_costs, residual, item), gap))
                return false;
    return true;
}

uint64_t dual_ascent_bound(uint64_t *reduced_costs, Residual *residual)
{
    uint64_t gap = MATRIX_MAX_TOTAL_COST;
    return ascend(reduced_costs, residual, &gap, 0) ? MATRIX_MAX_TOTAL_COST - gap : 0;
}

bool dual_ascent_filter(uint64_t *reduced_costs, Residual *residual)
{
    if (residual->costs.cutoff == NO_CUTOFF)
        return true;
    assert(cost_gap(&residual->costs) > 0 && residual->costs.cutoff < MATRIX_MAX_TOTAL_COST);
    Links *const links = residual->links;
    uint64_t gap = cost_gap(&residual->costs) - 1;
    const uint32_t spare_bits = (uint32_t)__builtin_clzll(gap + 1) - 1;
    const bool viable = ascend(reduced_costs, residual, &gap,
                               spare_bits < MOST_SCALE_BITS ? spare_bits : MOST_SCALE_BITS);
    const size_t trail_length = links->trail_length;
    for (uint32_t i = 0, count = viable ? residual->live_count : 0; i < count; i++)
        if (reduced_costs[residual->live[i]] > gap)
            remove_option(links, first_node(links, residual->live[i]));
    if (!viable || links->trail_length > trail_length)
        rule_fired(residual->progress->search, DLX_PRICES);
    return viable;
}
