/* The rule `weight-ranges`. Call an option's first item its source. If each source has room for one
 * option only, a weighted item can get at most the heaviest weight from each; and from a source
 * that needs an option, and has none without the item, it must get at least the lightest. */
#include "dlx/aids.h"

typedef struct Supply {
    uint64_t least, most;
    uint32_t options;
} Supply;

bool ranges_build(Engine *engine)
{
    return ALLOCATE(&engine->search->memory, engine->supplies, engine->links.matrix->primary_count);
}

static uint32_t source_of(const Links *links, uint32_t node)
{
    return links->nodes[first_node(links, links->options[node])].item;
}

/* Finds what each source can supply to the item, and the total. False if some source may supply
 * several options, so that nothing can be said. */
static bool survey(Engine *engine, uint32_t item, Supply *total)
{
    const Links *const links = &engine->links;
    FOR_EACH_OPEN (source, links)
        engine->supplies[source] = (Supply){0};
    FOR_EACH_NODE (node, links, item) {
        const uint32_t source = source_of(links, node);
        if (source >= links->matrix->primary_count || engine->room[source] != 1)
            return false;
        Supply *const supply = &engine->supplies[source];
        supply->least = entry_of(links, node)->weight; /* the list runs from heavy to light */
        if (supply->options++ == 0)
            supply->most = supply->least;
    }
    FOR_EACH_OPEN (source, links) {
        Supply *const supply = &engine->supplies[source];
        if (supply->options < length_of(links, source) || need_of(engine, source) == 0)
            supply->least = 0;
        total->least += supply->least;
        total->most += supply->most;
    }
    return true;
}

static bool range_allows(Engine *engine, uint32_t item)
{
    Links *const links = &engine->links;
    const uint64_t need = need_of(engine, item), room = engine->room[item];
    Supply total = {0};
    spend(engine, 8 * ((uint64_t)length_of(links, item) + links->matrix->primary_count));
    if (!survey(engine, item, &total))
        return true;
    if (total.most < need || total.least > room) {
        rule_fired(engine->search, DLX_WEIGHT_RANGES);
        return false;
    }
    const size_t hidden = links->hidden;
    FOR_EACH_NODE (node, links, item) {
        const Supply *const own = &engine->supplies[source_of(links, node)];
        const uint64_t weight = entry_of(links, node)->weight;
        if (total.most - own->most + weight < need || total.least - own->least + weight > room)
            hide(links, node);
    }
    if (links->hidden > hidden)
        rule_fired(engine->search, DLX_WEIGHT_RANGES);
    return true;
}

bool ranges_allow(Engine *engine)
{
    FOR_EACH_OPEN (item, &engine->links)
        if (!engine->counted[item] && !engine->halted && !range_allows(engine, item))
            return false;
    return true;
}
