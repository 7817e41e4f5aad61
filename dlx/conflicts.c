/* The rule `conflict-weights`. An item that keeps running out of options is where the difficulty
 * lies, and settling it first refutes a bad choice near the top of the tree. Any open item will do
 * to branch on, so this changes only the order. */
#include "dlx/aids.h"

/* An item's trouble starts at 1, so that until it has some it is judged by its options. The cap
 * keeps the products below within 64 bits. */
#define MOST_TROUBLE UINT32_MAX

bool conflicts_build(Engine *engine)
{
    const uint32_t items = engine->links.matrix->primary_count;
    if (!ALLOCATE(&engine->search->memory, engine->trouble, items))
        return false;
    for (uint32_t item = 0; item < items; item++)
        engine->trouble[item] = 1;
    return true;
}

static void blame(Engine *engine, uint32_t item)
{
    engine->trouble[item] += engine->trouble[item] < MOST_TROUBLE;
}

/* A guess between two options shares the blame, as its failure all but forces the other. A wider
 * guess would gather blame just by having many branches. */
void blame_conflict(Engine *engine, uint32_t item)
{
    blame(engine, item);
    for (size_t depth = engine->depth; depth-- > 0;) {
        const Level *const level = &engine->levels[depth];
        if (level->choices <= 2)
            blame(engine, level->item);
        if (level->choices > 1)
            break;
    }
}

uint32_t most_troubled_item(Engine *engine)
{
    const Links *const links = &engine->links;
    uint32_t best = NO_ITEM;
    int64_t best_spare = 1, best_trouble = 0;
    uint64_t in_view = horizon(engine);
    FOR_EACH_OPEN (item, links) {
        const int64_t spare = (int64_t)links->size[item] - 1, trouble = engine->trouble[item];
        if (UNLIKELY(spare * best_trouble < best_spare * trouble)) {
            best = item;
            best_spare = spare;
            best_trouble = trouble;
        }
        if (--in_view == 0)
            break;
    }
    credit_choice(engine);
    return best;
}
