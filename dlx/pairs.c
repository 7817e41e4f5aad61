/* The rule `shared-items`. If an item is down to two options and both have some other item, then
 * one of them will cover that too, so its other options can go. Sudoku players know this as locked
 * candidates.
 *
 * The items to look at are those that have lost an option lately, and the trail tells which. */
#include "dlx/aids.h"

enum { BATCH = 64 };

bool pairs_build(Engine *engine)
{
    return ALLOCATE(&engine->search->memory, engine->last_node, engine->links.root);
}

/* Hides all the item's options but those of two nodes. Returns an item that is then left with
 * none, or NO_ITEM. */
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

/* The notes in `last_node` need no wiping: one that is not about the first option is stale. */
static uint32_t narrow_by_pair(Engine *engine, uint32_t item)
{
    const Links *const links = &engine->links;
    const uint32_t first = links->lists[item].down, second = links->lists[item].up;
    FOR_EACH_OTHER (node, links, first)
        engine->last_node[links->nodes[node].item] = node;
    FOR_EACH_OTHER (node, links, second) {
        const uint32_t other = links->nodes[node].item, twin = engine->last_node[other];
        const bool shared = twin >= links->root && links->options[twin] == links->options[first];
        if (!shared || length_of(links, other) == 2 || colour_at(engine, node) != NO_COLOUR ||
            colour_at(engine, twin) != NO_COLOUR)
            continue;
        const uint32_t emptied = keep_only(engine, other, node, twin);
        if (emptied != NO_ITEM)
            return emptied;
    }
    return NO_ITEM;
}

/* Reads on along the trail, and without a branch keeps the items that have two options. */
static uint32_t next_pairs(Engine *engine, uint32_t pairs[BATCH])
{
    const Links *const links = &engine->links;
    uint32_t count = 0, read = engine->read.trail;
    for (; read < links->hidden && count < BATCH; read++) {
        const uint32_t item = links->nodes[links->trail[read]].item;
        pairs[count] = item;
        count += links->size[item] == 2;
    }
    engine->read.trail = read;
    return count;
}

/* A forced item is cheaper to follow up than the remaining pairs, so those wait. */
uint32_t narrow_by_pairs(Engine *engine)
{
    const Links *const links = &engine->links;
    const size_t forced_count = links->forced_count;
    while (engine->read.trail < links->hidden && links->forced_count == forced_count) {
        uint32_t pairs[BATCH] = {0};
        const uint32_t count = next_pairs(engine, pairs);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t emptied =
                links->size[pairs[i]] == 2 ? narrow_by_pair(engine, pairs[i]) : NO_ITEM;
            if (emptied != NO_ITEM)
                return emptied;
        }
    }
    return NO_ITEM;
}
