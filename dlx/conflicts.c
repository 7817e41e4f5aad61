/* The rule `conflict-weights`. An item that keeps running out of options is where the difficulty
 * lies, and settling it first refutes a bad choice near the top of the tree. Any open item will do
 * to branch on, so this changes only the order. */
#include "dlx/aids.h"

/* Each dead end weighs a little more than the last, so that old ones fade. Before the weights can
 * pass 32 bits, they are all scaled down. */
enum { FIRST_BLAME = 1 << 10, MOST_BLAME = 1 << 20, FADING = 128 };

bool conflicts_build(Engine *engine)
{
    engine->blame = FIRST_BLAME;
    return ALLOCATE(&engine->search->memory, engine->conflicts,
                    engine->links.matrix->primary_count);
}

uint32_t most_troubled_item(Engine *engine)
{
    const Links *const links = &engine->links;
    uint32_t best = NO_ITEM;
    uint64_t best_size = 1, best_trouble = 0, in_view = horizon(engine);
    FOR_EACH_OPEN (item, links) {
        const uint64_t size = links->size[item], trouble = trouble_of(engine, item);
        if (UNLIKELY(size * best_trouble < best_size * trouble)) {
            best = item;
            best_size = size;
            best_trouble = trouble;
        }
        if (--in_view == 0)
            break;
    }
    rule_fired(engine->search, DLX_CONFLICT_WEIGHTS);
    return best;
}

void blame_conflict(Engine *engine, uint32_t item)
{
    engine->conflicts[item] += engine->blame;
    for (size_t depth = engine->depth; depth-- > 0;) {
        engine->conflicts[engine->levels[depth].item] += engine->blame;
        if (engine->levels[depth].choices > 1)
            break;
    }
    engine->blame += engine->blame / FADING;
    if (engine->blame < MOST_BLAME)
        return;
    for (uint32_t each = 0; each < engine->links.matrix->primary_count; each++)
        engine->conflicts[each] /= MOST_BLAME / FIRST_BLAME;
    engine->blame = FIRST_BLAME;
}
