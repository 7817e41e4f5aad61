/* The method for matrices in which every item takes one option at most, or one colour: Knuth's
 * Algorithms X and C. */
#include "dlx/walk.h"

/* ---- Choosing an item ---- */

/* An item with one option offers no choice, so nothing is lost by taking it before any other. */
ALWAYS_INLINE uint32_t forced_item(Engine *engine)
{
    const Links *const links = &engine->links;
    while (aided(engine, DLX_FORCED_FIRST) && engine->read.forced < links->forced_count) {
        const uint32_t item = links->forced[engine->read.forced++];
        if (links->size[item] <= 1) {
            rule_fired(engine->search, DLX_FORCED_FIRST);
            return item;
        }
    }
    return NO_ITEM;
}

/* Every solution covers every open item, so any of them will do to branch on. */
ALWAYS_INLINE uint32_t item_with_fewest_options(Engine *engine)
{
    const Links *const links = &engine->links;
    uint64_t least = UINT64_MAX, in_view = horizon(engine);
    FOR_EACH_OPEN (item, links) {
        const uint64_t rank = (uint64_t)links->size[item] << 32 | item;
        least = rank < least ? rank : least;
        if (--in_view == 0)
            break;
    }
    rule_fired(engine->search, DLX_FEWEST_OPTIONS);
    return (uint32_t)least;
}

/* For a state with no forced item, though a closer look may yet make one. */
ALWAYS_INLINE uint32_t choose_item(Engine *engine)
{
    if (aided(engine, DLX_SHARED_ITEMS) && in_trouble(engine)) {
        const uint32_t emptied = narrow_by_pairs(engine);
        const uint32_t forced = emptied != NO_ITEM ? emptied : forced_item(engine);
        if (forced != NO_ITEM)
            return forced;
    }
    engine->read.trail = (uint32_t)engine->links.hidden;
    if (heeding_conflicts(engine))
        return most_troubled_item(engine);
    if (aided(engine, DLX_FEWEST_OPTIONS))
        return item_with_fewest_options(engine);
    return engine->links.open[engine->links.root].right;
}

/* ---- The method's steps ---- */

/* After a restart, the branches go round the item's list from anywhere in it. */
static void start_at_random(Engine *engine, Level *level)
{
    for (uint32_t skip = random_below(&engine->random, level->choices); skip > 0; skip--)
        level->node = engine->links.lists[level->node].down;
}

/* Whichever of the item's options is chosen covers it and excludes the others, so that is done
 * once for all the branches. */
ALWAYS_INLINE Outlook look(Engine *engine, Level *level)
{
    Links *const links = &engine->links;
    if (links->open[links->root].right == links->root)
        return OUTLOOK_SOLVED;
    uint32_t item = forced_item(engine);
    if (item == NO_ITEM) {
        if (aided(engine, DLX_MEMO) && recalled(engine, level))
            return OUTLOOK_DEAD_END;
        item = choose_item(engine);
    }
    level->item = level->node = item;
    level->choices = links->size[item];
    level->read = engine->read;
    if (level->choices == 0) {
        run_out(engine, item);
        return OUTLOOK_DEAD_END;
    }
    close_item(links, item);
    FOR_EACH_NODE (node, links, item)
        withdraw(links, node);
    if (UNLIKELY(engine->draws > 0))
        start_at_random(engine, level);
    return OUTLOOK_BRANCHES;
}

ALWAYS_INLINE void leave(Engine *engine, const Level *level)
{
    reopen_item(&engine->links, level->item);
}

ALWAYS_INLINE bool next(Engine *engine, Level *level)
{
    const Vertical *const lists = engine->links.lists;
    const uint32_t below = lists[level->node].down;
    level->node = below == level->item ? lists[below].down : below;
    engine->read = level->read;
    return level->tried < level->choices;
}

/* Withdrawing the node's option has left an open item with none, which no later choice can mend.
 * So the rest of the option's rivals need not be withdrawn, nor restored. */
ALWAYS_INLINE bool exit_early(Engine *engine, uint32_t node)
{
    rule_fired(engine->search, DLX_EARLY_EXIT);
    return run_out(engine, emptied_by(&engine->links, node));
}

/* Withdraws the options that cannot share an item with the chosen one. False at a dead end. */
ALWAYS_INLINE bool withdraw_rivals(Engine *engine, uint32_t chosen_node)
{
    Links *const links = &engine->links;
    const uint32_t item = links->nodes[chosen_node].item;
    const uint32_t colour = colour_at(engine, chosen_node);
    if (colour != NO_COLOUR && engine->paint[item].coats > 1)
        return true;
    FOR_EACH_NODE (node, links, item) {
        if (colour != NO_COLOUR && entry_of(links, node)->colour == colour)
            continue;
        if (!withdraw(links, node) && aided(engine, DLX_EARLY_EXIT))
            return exit_early(engine, node);
    }
    return true;
}

/* All the option's items are closed first, so that none is missed when its list runs empty. */
ALWAYS_INLINE bool take(Engine *engine, const Level *level)
{
    Links *const links = &engine->links;
    const uint32_t chosen = level->node;
    FOR_EACH_OTHER (node, links, chosen) {
        const uint32_t item = links->nodes[node].item, colour = colour_at(engine, node);
        if (colour == NO_COLOUR)
            close_item(links, item);
        else
            engine->paint[item] = (Paint){colour, engine->paint[item].coats + 1};
    }
    FOR_EACH_OTHER (node, links, chosen)
        if (!withdraw_rivals(engine, node))
            return false;
    return true;
}

/* The items reopen in the order they closed, which works as well as the reverse: by its turn, each
 * has had its links put right by the neighbours that closed before it. */
ALWAYS_INLINE void retract(Engine *engine, const Level *level)
{
    Links *const links = &engine->links;
    const uint32_t chosen = level->node;
    FOR_EACH_OTHER (node, links, chosen) {
        if (colour_at(engine, node) == NO_COLOUR)
            reopen_item(links, links->nodes[node].item);
        else
            engine->paint[links->nodes[node].item].coats--;
    }
}

static void walk_exact(Engine *engine)
{
    walk(engine, &exact_method);
}

const Method exact_method = {look, next, take, retract, leave, walk_exact};
