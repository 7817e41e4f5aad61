/* The method for every other matrix: multiplicities, weights, capacities, repeats and costs.
 *
 * Each item has room for some more weight, and choosing an option hides those that no longer fit.
 * An item may take several options, so a level's branches would overlap; but each option is hidden
 * once its branch is done, and then every multiset of options is met exactly once. */
#include "dlx/walk.h"

/* ---- For the aids ---- */

/* Options that have gone are swapped to the end, where they wait for the count to be restored. */
uint32_t list_live_options(Engine *engine)
{
    uint32_t *const live = engine->live;
    uint32_t count = 0;
    for (uint32_t i = 0; i < engine->live_count; i++) {
        const uint32_t option = live[i];
        live[i] = live[count];
        live[count] = option;
        count += is_live(&engine->links, option);
    }
    spend(engine, 16 * (uint64_t)engine->live_count);
    engine->live_count = count;
    return count;
}

uint64_t most_uses(const Engine *engine, uint32_t option)
{
    const Matrix *const matrix = engine->links.matrix;
    if (!matrix->options[option].repeatable)
        return 1;
    const Entry *const entries = option_entries(matrix, option);
    uint64_t most = UINT64_MAX;
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        const uint64_t fits = engine->room[entries[i].item] / entries[i].weight;
        if (entries[i].colour == NO_COLOUR && fits < most)
            most = fits;
    }
    return most;
}

/* ---- Choosing an item and an option ---- */

/* How many branches an open item has, or 0 if it cannot get what it needs. An item that needs n
 * more options cannot have the first of them among its last n - 1. */
static uint32_t choices_of(const Engine *engine, uint32_t item)
{
    const uint32_t length = length_of(&engine->links, item);
    const uint64_t need = need_of(engine, item);
    if (need > 0 && !engine->counted[item])
        return length;
    return need > length ? 0 : length + 1 - (uint32_t)need;
}

/* The least rank is branched on. Items that are satisfied come last, as they cause no dead end. */
static uint64_t rank_of(const Engine *engine, uint32_t item, uint32_t choices)
{
    const uint64_t need = need_of(engine, item);
    if (need == 0)
        return choices == 1 ? UINT64_MAX : UINT64_MAX - 1;
    if (heeding_conflicts(engine))
        return ((uint64_t)(choices - 1) << 32) / engine->trouble[item];
    if (!aided(engine, DLX_FEWEST_OPTIONS))
        return 0;
    return (uint64_t)choices << 32 | (need < UINT32_MAX ? need : UINT32_MAX);
}

ALWAYS_INLINE Outlook choose_item(Engine *engine, Level *level)
{
    const Links *const links = &engine->links;
    uint64_t least = UINT64_MAX, seen = 0;
    const uint64_t in_view = horizon(engine);
    FOR_EACH_OPEN (item, links) {
        if (seen++ == in_view)
            break;
        const uint32_t choices = choices_of(engine, item);
        if (choices == 0) {
            run_out(engine, item);
            return OUTLOOK_DEAD_END;
        }
        const uint64_t rank = rank_of(engine, item, choices);
        if (rank < least || seen == 1) {
            least = rank;
            level->item = item;
            level->choices = choices;
        }
    }
    spend(engine, 4 * seen);
    if (least == UINT64_MAX && seen <= in_view)
        return OUTLOOK_SOLVED; /* no item needs anything, and no option is left to add */
    credit_choice(engine);
    return OUTLOOK_BRANCHES;
}

static uint64_t odds_of(const Engine *engine, uint32_t node)
{
    return most_uses(engine, engine->links.options[node]) % UINT32_MAX + 1;
}

/* Draws some of the item's options, each with odds as its possible uses, and keeps the heaviest. */
static uint32_t random_option(Engine *engine, uint32_t item)
{
    const Links *const links = &engine->links;
    uint64_t total = 0;
    FOR_EACH_NODE (node, links, item)
        total += odds_of(engine, node);
    uint64_t ticket = UINT64_MAX;
    for (uint32_t draw = 0; total > 0 && draw < engine->draws; draw++) {
        const uint64_t drawn = random_next(&engine->random) % total;
        ticket = drawn < ticket ? drawn : ticket;
    }
    spend(engine, 32 * (uint64_t)length_of(links, item));
    FOR_EACH_NODE (node, links, item)
        if (__builtin_sub_overflow(ticket, odds_of(engine, node), &ticket))
            return node;
    return NO_NODE;
}

/* Hides the options that are in no solution worth having. Each that goes may tighten the bounds on
 * the others, so this repeats until none goes. False at a dead end. */
static bool narrow(Engine *engine)
{
    /* No option has a negative cost. */
    if (engine->minimising && engine->cost >= engine->best_cost)
        return stuck(engine, NO_ITEM);
    size_t hidden;
    do {
        hidden = engine->links.hidden;
        if ((aided(engine, DLX_WEIGHT_RANGES) && !ranges_allow(engine)) ||
            (aided(engine, DLX_PRICES) && !prices_allow(engine)))
            return stuck(engine, NO_ITEM);
    } while (engine->links.hidden != hidden && !engine->halted);
    return true;
}

/* ---- The method's steps ---- */

ALWAYS_INLINE Outlook look(Engine *engine, Level *level)
{
    level->best_cost = engine->best_cost;
    if ((aided(engine, DLX_MEMO) && recalled(engine, level)) || !narrow(engine))
        return OUTLOOK_DEAD_END;
    level->live_count = engine->live_count;
    return choose_item(engine, level);
}

/* Every solution with the last branch's option has been seen. False if no other can be left. */
static bool rule_out_last_branch(Engine *engine, Level *level)
{
    if (level->node == NO_NODE)
        return false;
    hide(&engine->links, level->node);
    if (level->best_cost != engine->best_cost) {
        level->best_cost = engine->best_cost;
        if (!narrow(engine))
            return false;
    }
    return choices_of(engine, level->item) > 0;
}

ALWAYS_INLINE bool next(Engine *engine, Level *level)
{
    const Links *const links = &engine->links;
    const uint32_t item = level->item;
    engine->live_count = level->live_count;
    if (level->tried > 0 && !rule_out_last_branch(engine, level))
        return false;
    uint32_t favourite = NO_OPTION;
    if (aided(engine, DLX_SUBSET_SUMS) && !sums_allow(engine, item))
        return stuck(engine, item);
    if (aided(engine, DLX_LINEAR) && !fractions_allow(engine, &favourite))
        return stuck(engine, NO_ITEM);
    level->live_count = engine->live_count;
    if (length_of(links, item) == 0)
        level->node = NO_NODE;
    else if (favourite != NO_OPTION && level->choices > 1)
        level->node = first_node(links, favourite);
    else if (engine->draws > 0)
        level->node = random_option(engine, item);
    else
        level->node = links->lists[item].down;
    return true;
}

void hide_misfits(Engine *engine, uint32_t item)
{
    Links *const links = &engine->links;
    FOR_EACH_NODE (node, links, item) {
        if (entry_of(links, node)->weight <= engine->room[item])
            break;
        hide(links, node);
    }
}

ALWAYS_INLINE void add_entry(Engine *engine, Entry entry)
{
    Links *const links = &engine->links;
    if (entry.colour == NO_COLOUR) {
        engine->room[entry.item] -= entry.weight;
        hide_misfits(engine, entry.item);
        if (engine->room[entry.item] == 0)
            close_item(links, entry.item);
    } else if (engine->paint[entry.item].coats++ == 0) {
        engine->paint[entry.item].colour = entry.colour;
        FOR_EACH_NODE (node, links, entry.item)
            if (entry_of(links, node)->colour != entry.colour)
                hide(links, node);
    }
}

ALWAYS_INLINE void remove_entry(Engine *engine, Entry entry)
{
    if (entry.colour != NO_COLOUR) {
        engine->paint[entry.item].coats--;
        return;
    }
    if (engine->room[entry.item] == 0)
        reopen_item(&engine->links, entry.item);
    engine->room[entry.item] += entry.weight;
}

ALWAYS_INLINE bool take(Engine *engine, const Level *level)
{
    Links *const links = &engine->links;
    if (level->node == NO_NODE) {
        close_item(links, level->item);
        return true;
    }
    const Option *const option = option_of(links, level->node);
    if (!option->repeatable)
        hide(links, level->node);
    for (uint32_t i = 0; i < option->length; i++)
        add_entry(engine, links->matrix->entries[option->first + i]);
    engine->cost += option->cost;
    return true;
}

ALWAYS_INLINE void retract(Engine *engine, const Level *level)
{
    Links *const links = &engine->links;
    if (level->node == NO_NODE) {
        reopen_item(links, level->item);
        return;
    }
    const Option *const option = option_of(links, level->node);
    for (uint32_t i = option->length; i-- > 0;)
        remove_entry(engine, links->matrix->entries[option->first + i]);
    engine->cost -= option->cost;
}

ALWAYS_INLINE void leave(Engine *engine, const Level *level)
{
    (void)engine, (void)level; /* look() only hides options */
}

static void walk_weighted(Engine *engine)
{
    const uint32_t live_count = engine->live_count;
    walk(engine, &weighted_method);
    engine->live_count = live_count;
}

const Method weighted_method = {look, next, take, retract, leave, walk_weighted};
