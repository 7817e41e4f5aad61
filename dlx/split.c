/* One tree for several workers; see core/share.h.
 *
 * The top of the tree is walked with a fixed set of aids, none of which learns, so every worker
 * meets the same states in the same order. A state becomes a part once the numbers of choices above
 * it multiply to the cut: parts then come out about equal, even where depths differ. */
#include "core/share.h"
#include "dlx/walk.h"

#define FIXED_AIDS                                                                                 \
    (RULE_BIT(DLX_FEWEST_OPTIONS) | RULE_BIT(DLX_FORCED_FIRST) | RULE_BIT(DLX_EARLY_EXIT))
#define DEEPEST_CUT (UINT64_C(1) << 32)

typedef struct Split {
    uint64_t cut;
    bool rehearsal;     /* only count the parts */
    RuleSet aids;       /* for the parts themselves */
    uint64_t dead_ends; /* in this worker's parts: they must not widen the horizon above the cut */
    uint64_t parts, parts_at_cut;
} Split;

static uint64_t hash_path(const Engine *engine)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < engine->depth; i++)
        hash = hash_number(hash, engine->levels[i].node);
    return hash;
}

static void offer_part(Engine *engine, Split *split)
{
    split->parts++;
    if (split->rehearsal || !share_claim(engine->search, hash_path(engine)))
        return;
    const uint64_t dead_ends_above = engine->dead_ends;
    engine->dead_ends = split->dead_ends;
    engine->aids = split->aids;
    engine->method->walk(engine);
    engine->aids = FIXED_AIDS;
    split->dead_ends = engine->dead_ends;
    engine->dead_ends = dead_ends_above;
}

/* Returns the product of the choices on the path, which a new level may have changed. */
static uint64_t visit(Engine *engine, Split *split, uint64_t breadth)
{
    if (breadth >= split->cut) {
        split->parts_at_cut++;
        offer_part(engine, split);
        return breadth;
    }
    const Outlook outlook = look_at_state(engine, engine->method);
    if (outlook == OUTLOOK_SOLVED)
        offer_part(engine, split);
    if (outlook != OUTLOOK_BRANCHES)
        return breadth;
    push_level(engine);
    return breadth * engine->levels[engine->depth - 1].choices;
}

static void walk_top(Engine *engine, Split *split)
{
    const Method *const method = engine->method;
    engine->read = (Bookmark){0};
    engine->dead_ends = 0;
    uint64_t breadth = visit(engine, split, 1);
    while (engine->depth > 0) {
        Level *const level = &engine->levels[engine->depth - 1];
        if (!advance(engine, method, level)) {
            breadth /= level->choices;
            pop_level(engine, method);
        } else if (method->take(engine, level)) {
            breadth = visit(engine, split, breadth);
        }
    }
}

/* Many branches die above the cut, so it is lowered until enough parts are left. */
void walk_share(Engine *engine)
{
    const uint64_t wanted = share_parts_wanted(engine->search);
    const RuleSet aids = engine->aids;
    engine->aids = FIXED_AIDS;
    uint64_t cut = wanted;
    for (; cut < DEEPEST_CUT; cut *= 2) {
        Split rehearsal = {.cut = cut, .rehearsal = true};
        walk_top(engine, &rehearsal);
        if (rehearsal.parts >= wanted || rehearsal.parts_at_cut == 0)
            break;
    }
    walk_top(engine, &(Split){.cut = cut, .aids = aids});
}
