/* The rule `shared-items`. If an item is down to two options and both have some other item, then
 * one of them will cover that too, so its other options can go. Sudoku players know this as locked
 * candidates.
 *
 * The items to look at are those that have lost an option lately, and the trail tells which. */
#include "dlx/aids.h"

enum { BATCH = 64 };

bool pairs_build(Engine *engine)
{
    return ALLOCATE(&engine->search->memory, engine->last_seen_in, engine->links.root);
}

/* Hides the options of an item but for two, given by any of their nodes. Returns the item that is
 * then left with none, or NO_ITEM. */
static uint32_t keep_only(Engine *engine, uint32_t item, uint32_t one, uint32_t another)
{
    Links *const links = &engine->links;
    rule_fired(engine->search, DLX_SHARED_ITEMS);
    FOR_EACH_NODE (node, links, item) {
        if (node == one || node == another)
            continue;
        hide_node(links, node);
        if (!withdraw(links, node))
            return emptied_by(links, node);
    }
    return NO_ITEM;
}

static uint32_t narrow_by_pair(Engine *engine, uint32_t item)
{
    const Links *const links = &engine->links;
    const uint32_t first = links->lists[item].down, second = links->lists[item].up;
    FOR_EACH_OTHER (node, links, first)
        engine->last_seen_in[links->nodes[node].item] = node;
    FOR_EACH_OTHER (node, links, second) {
        const uint32_t shared = links->nodes[node].item, twin = engine->last_seen_in[shared];
        if ((links->options[twin] != links->options[first]) | (length_of(links, shared) == 2) ||
            twin < links->root || colour_at(engine, node) != NO_COLOUR ||
            colour_at(engine, twin) != NO_COLOUR)
            continue;
        const uint32_t emptied = keep_only(engine, shared, node, twin);
        if (emptied != NO_ITEM)
            return emptied;
    }
    return NO_ITEM;
}

uint32_t narrow_by_pairs(Engine *engine)
{
    const Links *const links = &engine->links;
    while (engine->trail_seen < links->hidden && engine->forced_seen == links->forced_count) {
        uint32_t pairs[BATCH], count = 0;
        size_t seen = engine->trail_seen;
        for (; seen < links->hidden && count < BATCH; seen++) {
            const uint32_t node = links->trail[seen], item = links->nodes[node].item;
            pairs[count] = item;
            count += links->size[item] == 2;
        }
        engine->trail_seen = seen;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t emptied =
                links->size[pairs[i]] == 2 ? narrow_by_pair(engine, pairs[i]) : NO_ITEM;
            if (emptied != NO_ITEM)
                return emptied;
        }
    }
    return NO_ITEM;
}
