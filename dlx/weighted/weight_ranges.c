/* The rule `weight-ranges`: bounds propagation on a sum. Call an option's first item its source. If
 * each source has room for one option only, a weighted item can get at most the heaviest weight
 * from each; and from a source that needs an option, and has none without the item, it must get at
 * least the lightest. */
#include "dlx/weighted/rules.h"

static uint32_t source_of(const Links *links, uint32_t node)
{
    return links->nodes[first_node(links, links->options[node])].item;
}

/* Finds what each source can supply to the item, and the total. False if some source may supply
 * several options, so that nothing can be said. */
static bool find_supplies(SupplyRange *supplies, const Residual *residual, uint32_t item,
                          SupplyRange *total)
{
    const Links *const links = residual->links;
    FOR_EACH_ACTIVE (source, links)
        supplies[source] = (SupplyRange){0};
    FOR_EACH_NODE (node, links, item) {
        const uint32_t source = source_of(links, node);
        if (source >= links->matrix->primary_count || residual->room[source] != 1)
            return false;
        SupplyRange *const supply = &supplies[source];
        supply->least = entry_of(links, node)->weight; /* the list runs from heavy to light */
        if (supply->options++ == 0)
            supply->most = supply->least;
        assert(supply->least <= supply->most);
    }
    FOR_EACH_ACTIVE (source, links) {
        SupplyRange *const supply = &supplies[source];
        if (supply->options < length_of(links, source) || need_of(residual, source) == 0)
            supply->least = 0;
        total->least += supply->least;
        total->most += supply->most;
    }
    return true;
}

static bool filter_item(SupplyRange *supplies, const Residual *residual, uint32_t item)
{
    Links *const links = residual->links;
    const uint64_t need = need_of(residual, item), room = residual->room[item];
    SupplyRange total = {0};
    add_work(residual->progress,
             8 * ((uint64_t)length_of(links, item) + links->matrix->primary_count));
    if (!find_supplies(supplies, residual, item, &total))
        return true;
    if (total.most < need || total.least > room) {
        rule_fired(residual->progress->search, DLX_WEIGHT_RANGES);
        return false;
    }
    const size_t trail_length = links->trail_length;
    FOR_EACH_NODE (node, links, item) {
        const SupplyRange *const own = &supplies[source_of(links, node)];
        const uint64_t weight = entry_of(links, node)->weight;
        if (total.most - own->most + weight < need || total.least - own->least + weight > room)
            remove_option(links, node);
    }
    if (links->trail_length > trail_length)
        rule_fired(residual->progress->search, DLX_WEIGHT_RANGES);
    return true;
}

bool weight_ranges_filter(SupplyRange *supplies, const Residual *residual)
{
    FOR_EACH_ACTIVE (item, residual->links)
        if (!residual->unit_weights[item] && !residual->progress->halted &&
            !filter_item(supplies, residual, item))
            return false;
    return true;
}
