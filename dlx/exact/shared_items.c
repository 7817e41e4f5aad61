/* The rule `shared-items`. If an item is down to two options and both have some other item, then
 * one of them will cover that too, so its other options can go. Sudoku players know this as locked
 * candidates. The items to look at are those that have lost an option lately: the trail has
 * them. */
#include "dlx/exact/rules.h"

enum { BATCH = 64 };

/* Compares the item's two options. Returns an item that is then left with none, or NO_ITEM.
 * `last_node` is never wiped: a node there that is not of the first option is just out of date. */
static uint32_t filter_by_pair(uint32_t *last_node, Links *links, uint32_t item, Search *search)
{
    const uint32_t first = links->lists[item].down, second = links->lists[item].up;
    assert(links->lists[first].down == second);
    FOR_EACH_OTHER (node, links, first)
        last_node[links->nodes[node].item] = node;
    FOR_EACH_OTHER (node, links, second) {
        const uint32_t other = links->nodes[node].item, twin = last_node[other];
        const bool in_both = twin >= links->root && links->options[twin] == links->options[first];
        if (!in_both || length_of(links, other) == 2 || colour_of(links, node) != NO_COLOUR ||
            colour_of(links, twin) != NO_COLOUR)
            continue;
        rule_fired(search, DLX_SHARED_ITEMS);
        FOR_EACH_NODE (third, links, other) {
            if (third == node || third == twin)
                continue;
            remove_node(links, third);
            if (!hide(links, third))
                return emptied_by(links, third);
        }
    }
    return NO_ITEM;
}

/* Items with two options are gathered in batches, which takes no unpredictable branch. A forced
 * item is cheaper to follow up than the remaining batches, so those wait. */
uint32_t shared_items_filter(uint32_t *last_node, Links *links, uint32_t *read, Search *search)
{
    const size_t forced_count = links->forced_count;
    while (*read < links->trail_length && links->forced_count == forced_count) {
        uint32_t items[BATCH] = {0}, count = 0, next = *read;
        for (; next < links->trail_length && count < BATCH; next++) {
            const uint32_t item = links->nodes[links->trail[next]].item;
            items[count] = item;
            count += links->size[item] == 2;
        }
        *read = next;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t emptied = links->size[items[i]] == 2
                                         ? filter_by_pair(last_node, links, items[i], search)
                                         : NO_ITEM;
            if (emptied != NO_ITEM)
                return emptied;
        }
    }
    return NO_ITEM;
}
