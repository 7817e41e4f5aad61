/* The method for matrices in which every item takes one option at most, or one colour: Knuth's
 * Algorithms X and C. dlx/loop.h calls the steps. */
#include "dlx/exact/cover.h"
#include "dlx/exact/rules.h"
#include "dlx/loop.h"

/* How far the links' queue of forced items, and their trail, have been read. */
typedef struct Cursors {
    uint32_t forced, trail;
} Cursors;

typedef struct Exact {
    Engine engine;
    Cursors *cursors;    /* per depth, as the state there is entered; each level covers an item */
    uint32_t *last_node; /* per item, for `shared-items` */
    Probing probing;
    OptionBeliefs beliefs;
} Exact;

static bool build(Engine *engine)
{
    Exact *const exact = (Exact *)engine;
    engine->memo.policy = engine->job->goal == GOAL_COUNT ? KEEP_COUNTS : KEEP_FAILURES;
    if (engine->job->goal != GOAL_BEST || !beliefs_suit(engine->links.matrix))
        engine->rules &= ~RULE_BIT(DLX_BELIEFS);
    if (uses(engine, DLX_PROBING) || uses(engine, DLX_BELIEFS))
        engine->preprocess_at = long_search(engine->links.matrix);
    return ALLOCATE_OWNED(&engine->owner, exact->cursors,
                          engine->links.matrix->primary_count + 1) &&
           ALLOCATE_OWNED(&engine->owner, exact->last_node, engine->links.root);
}

/* An item with one option offers no choice, so nothing is lost by taking it before any other. */
ALWAYS_INLINE uint32_t forced_item(Engine *engine, Cursors *read)
{
    const Links *const links = &engine->links;
    while (uses(engine, DLX_FORCED_FIRST) && read->forced < links->forced_count) {
        const uint32_t item = links->forced[read->forced++];
        if (links->size[item] <= 1) {
            rule_fired(engine->progress.search, DLX_FORCED_FIRST);
            return item;
        }
    }
    return NO_ITEM;
}

/* Before a guess, the rules that remove options have their turn. Returns an item that is then left
 * with one option or none, or else NO_ITEM. */
ALWAYS_INLINE uint32_t filter_options(Exact *exact, Cursors *read)
{
    Engine *const engine = &exact->engine;
    if (!uses_now(engine, DLX_SHARED_ITEMS))
        return NO_ITEM;
    const uint32_t emptied = shared_items_filter(exact->last_node, &engine->links, &read->trail,
                                                 engine->progress.search);
    return emptied != NO_ITEM ? emptied : forced_item(engine, read);
}

/* The item with the least ratio of options beyond the first to weight. */
static uint32_t item_by_weight(const Links *links, const uint32_t *weights, uint64_t limit)
{
    uint32_t best = NO_ITEM;
    int64_t best_spare = 1, best_weight = 0;
    FOR_EACH_ACTIVE (item, links) {
        const int64_t spare = (int64_t)links->size[item] - 1, weight = weights[item];
        if (UNLIKELY(spare * best_weight < best_spare * weight)) {
            best = item;
            best_spare = spare;
            best_weight = weight;
        }
        if (--limit == 0)
            break;
    }
    return best;
}

ALWAYS_INLINE uint32_t item_with_fewest_options(const Links *links, uint64_t limit)
{
    uint64_t least = UINT64_MAX;
    FOR_EACH_ACTIVE (item, links) {
        const uint64_t rank = (uint64_t)links->size[item] << 32 | item;
        least = rank < least ? rank : least;
        if (--limit == 0)
            break;
    }
    return (uint32_t)least;
}

/* Every solution covers every active item, so any of them will do to guess at. */
ALWAYS_INLINE uint32_t item_to_guess(Engine *engine, Cursors *read)
{
    const Links *const links = &engine->links;
    read->trail = (uint32_t)links->trail_length;
    const DlxRule rule = selecting_rule(engine);
    count_selection(engine, rule);
    if (item_weights(engine, rule))
        return item_by_weight(links, item_weights(engine, rule), scan_limit(engine));
    if (rule == DLX_FEWEST_OPTIONS)
        return item_with_fewest_options(links, scan_limit(engine));
    return links->active[links->root].right;
}

/* The node to try first, during a dive; otherwise NO_NODE. */
ALWAYS_INLINE uint32_t favourite_node(Exact *exact)
{
    Progress *const progress = &exact->engine.progress;
    if (progress->work >= exact->beliefs.dive_until ||
        progress->dead_ends > exact->beliefs.dead_ends)
        return NO_NODE;
    rule_fired(progress->search, DLX_BELIEFS);
    return likeliest_node(&exact->beliefs, &exact->engine.links, progress);
}

/* Ends with Knuth's cover(item), which is the same whichever of the item's options is chosen. */
ALWAYS_INLINE NodeStatus select_item(Engine *engine, Level *level)
{
    Exact *const exact = (Exact *)engine;
    Links *const links = &engine->links;
    if (links->active[links->root].right == links->root)
        return NODE_SOLVED;
    assert(engine->progress.depth < links->matrix->primary_count);
    Cursors *const read = &exact->cursors[engine->progress.depth + 1];
    *read = read[-1];
    uint32_t item = forced_item(engine, read);
    if (item == NO_ITEM && answered_by_memo(engine))
        return NODE_DEAD_END;
    if (item == NO_ITEM)
        item = filter_options(exact, read);
    const uint32_t favourite = item == NO_ITEM ? favourite_node(exact) : NO_NODE;
    if (favourite != NO_NODE)
        item = links->nodes[favourite].item;
    if (item == NO_ITEM)
        item = item_to_guess(engine, read);
    level->item = level->node = item;
    level->choices = links->size[item];
    if (level->choices == 0) {
        conflict(engine, item);
        return NODE_DEAD_END;
    }
    cover(links, item);
    /* The branches go round the item's list, so they may start after any of its nodes. */
    if (favourite != NO_NODE)
        level->node = links->lists[favourite].up;
    else if (UNLIKELY(engine->restarts.draws > 0))
        for (uint32_t i = random_below(&engine->restarts.random, level->choices); i > 0; i--)
            level->node = links->lists[level->node].down;
    return NODE_BRANCHES;
}

ALWAYS_INLINE void unselect_item(Engine *engine, const Level *level)
{
    reactivate(&engine->links, level->item);
}

ALWAYS_INLINE bool next_branch(Engine *engine, Level *level)
{
    const Vertical *const lists = engine->links.lists;
    const uint32_t below = lists[level->node].down;
    level->node = below == level->item ? lists[below].down : below;
    return level->tried < level->choices;
}

ALWAYS_INLINE bool choose(Engine *engine, const Level *level)
{
    settle_items(&engine->links, level->node);
    const uint32_t emptied =
        hide_incompatible(&engine->links, level->node, uses(engine, DLX_EARLY_EXIT));
    if (emptied == NO_ITEM)
        return true;
    rule_fired(engine->progress.search, DLX_EARLY_EXIT);
    return conflict(engine, emptied);
}

ALWAYS_INLINE void unchoose(Engine *engine, const Level *level)
{
    unsettle_items(&engine->links, level->node);
}

static void preprocess(Engine *engine)
{
    Exact *const exact = (Exact *)engine;
    Links *const links = &engine->links;
    if (!uses(engine, DLX_PROBING))
        return;
    probe_root(&exact->probing, links, &engine->progress, &engine->owner);
    const Mark root = mark_of(links);
    remove_useless(&exact->probing, links, &engine->progress);
    if (uses(engine, DLX_MEMO) && exact->probing.useless_count > 0)
        state_memo_reset(&engine->memo, links);
    rewind_to(links, root);
}

static void search_plainly(Engine *engine)
{
    search_subtree(engine, &exact_method);
}

/* Searches by beliefs, and gives up after a few dead ends, which do not count towards a restart.
 * True if that has settled the matter, or if the search must stop. */
static bool dive(Exact *exact)
{
    enum { DEAD_ENDS_PER_DIVE = 300 };
    Engine *const engine = &exact->engine;
    Progress *const progress = &engine->progress;
    const Restarts restarts = engine->restarts;
    exact->beliefs.dead_ends = progress->dead_ends;
    engine->restarts.check_at = engine->restarts.dead_end_limit =
        progress->dead_ends + DEAD_ENDS_PER_DIVE;
    search_plainly(engine);
    engine->restarts = restarts;
    progress->dead_ends = exact->beliefs.dead_ends;
    if (any_solution(progress) || !progress->halted || engine->interrupted ||
        !search_running(progress->search))
        return true;
    progress->halted = false;
    return false;
}

/* Once the search has proved long, dives get about a third of its work. True as for dive(). */
static bool dive_for_a_while(Exact *exact)
{
    enum { LEAST_LONG_SEARCHES = 8 };
    Engine *const engine = &exact->engine;
    OptionBeliefs *const beliefs = &exact->beliefs;
    const uint64_t start = engine->progress.work;
    const uint64_t steps = start / 4 + LEAST_LONG_SEARCHES * long_search(engine->links.matrix);
    if (!uses(engine, DLX_BELIEFS) || engine->preprocess_at != NEVER ||
        !credit_covers(&beliefs->credit, 1, start, (Credit){steps, start + 3 * steps}))
        return false;
    beliefs->dive_until = start + beliefs->credit.steps;
    bool done = false;
    while (!done && engine->progress.work < beliefs->dive_until &&
           randomise_odds(beliefs, &engine->links, &engine->restarts.random, &engine->owner))
        done = dive(exact);
    beliefs->dive_until = 0;
    credit_spend(&beliefs->credit, engine->progress.work - start);
    return done;
}

/* The useless options are out only while this runs, as the top of a split must not miss them. */
static void search(Engine *engine)
{
    Exact *const exact = (Exact *)engine;
    const Mark start = mark_of(&engine->links);
    if (remove_useless(&exact->probing, &engine->links, &engine->progress) &&
        !dive_for_a_while(exact))
        search_plainly(engine);
    rewind_to(&engine->links, start);
}

const Method exact_method = {sizeof(Exact),
                             build,
                             select_item,
                             next_branch,
                             choose,
                             unchoose,
                             .unselect_item = unselect_item,
                             .preprocess = preprocess,
                             .search = search};
