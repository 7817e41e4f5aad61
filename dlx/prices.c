/* The rule `prices`: a lower bound on what the rest of a solution costs.
 *
 * Give each open item a price per unit of weight, and call what is left of an option's cost, after
 * it has paid for its weights, its net cost. Prices are set one item at a time, each as high as
 * leaves no net cost negative. Any solution then pays every item's price times its need, and its
 * options' net costs on top. So an option whose net cost fills the gap between that bound and the
 * best cost so far is in no better solution. It is all done in integers, scaled up for precision.
 */
#include "dlx/aids.h"

enum { MOST_SCALE_BITS = 20 };

bool prices_build(Engine *engine)
{
    return ALLOCATE(&engine->search->memory, engine->net_costs, engine->links.matrix->option_count);
}

/* Sets the item's price, and returns it times the item's need, or UINT64_MAX if that is too much.
 */
static uint64_t charge_for(Engine *engine, uint32_t item)
{
    const Links *const links = &engine->links;
    const uint64_t need = need_of(engine, item);
    if (need == 0)
        return 0;
    uint64_t price = UINT64_MAX;
    FOR_EACH_NODE (node, links, item) {
        const uint64_t net_cost = engine->net_costs[links->options[node]];
        const uint64_t weight = entry_of(links, node)->weight;
        uint64_t payment;
        if (__builtin_mul_overflow(price, weight, &payment) || payment > net_cost)
            price = net_cost / weight;
        if (price == 0)
            return 0;
    }
    FOR_EACH_NODE (node, links, item)
        engine->net_costs[links->options[node]] -= price * entry_of(links, node)->weight;
    uint64_t charge;
    return __builtin_mul_overflow(price, need, &charge) ? UINT64_MAX : charge;
}

/* Takes the charges out of `budget`; false if it does not cover them. Weighted items go first,
 * since only their prices can tell a heavy option from a light one. */
static bool pay_charges(Engine *engine, uint64_t *budget)
{
    for (uint32_t counted = 0; counted <= 1; counted++)
        FOR_EACH_OPEN (item, &engine->links)
            if (engine->counted[item] == counted &&
                __builtin_sub_overflow(*budget, charge_for(engine, item), budget))
                return false;
    return true;
}

/* Starts the net costs afresh. A cost past the budget may as well be just past it. */
static uint32_t reset_net_costs(Engine *engine, uint64_t budget, uint32_t scale_bits)
{
    const uint32_t count = list_live_options(engine);
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t cost = engine->links.matrix->options[engine->live[i]].cost;
        engine->net_costs[engine->live[i]] = (cost <= budget ? cost : budget + 1) << scale_bits;
    }
    return count;
}

uint64_t least_possible_cost(Engine *engine)
{
    uint64_t budget = MATRIX_MAX_TOTAL_COST;
    reset_net_costs(engine, budget, 0);
    return pay_charges(engine, &budget) ? MATRIX_MAX_TOTAL_COST - budget : 0;
}

bool prices_allow(Engine *engine)
{
    if (!any_solution(engine))
        return true;
    uint64_t budget = engine->best_cost - engine->cost - 1;
    const uint32_t spare_bits = (uint32_t)__builtin_clzll(budget + 1) - 1;
    const uint32_t scale_bits = spare_bits < MOST_SCALE_BITS ? spare_bits : MOST_SCALE_BITS;
    const uint32_t count = reset_net_costs(engine, budget, scale_bits);
    budget <<= scale_bits;
    const bool affordable = pay_charges(engine, &budget);
    const size_t hidden = engine->links.hidden;
    for (uint32_t i = 0; affordable && i < count; i++)
        if (engine->net_costs[engine->live[i]] > budget)
            hide(&engine->links, first_node(&engine->links, engine->live[i]));
    if (!affordable || engine->links.hidden > hidden)
        rule_fired(engine->search, DLX_PRICES);
    return affordable;
}
