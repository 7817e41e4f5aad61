/* The method for every other matrix: multiplicities, weights, capacities, repeats and costs. It
 * extends Knuth's Algorithm M, and dlx/loop.h calls the steps.
 *
 * An item may take several options, so a level's branches would overlap; but each option is removed
 * once its branch is done, and then every multiset of options is met exactly once.
 *
 * For example, let an item need two of the options p, q and r. The first branch takes p, and then q
 * or r. The second has lost p, and takes q and then r. There is no third, since r alone is too few:
 * pq, pr and qr. */
#include "dlx/loop.h"
#include "dlx/weighted/rules.h"

/* What a level hands down to the states below it. */
typedef struct WeightedLevel {
    uint64_t cutoff;     /* when the options were last filtered */
    uint64_t least_cost; /* of a solution from here, by `lp-bound` */
    uint32_t live_count;
} WeightedLevel;

typedef struct Weighted {
    Engine engine;
    Residual residual;
    uint64_t lower_bound;  /* on the cost of any solution */
    WeightedLevel *frames; /* per depth */
    size_t frame_capacity;
    SupplyRange *supplies;
    uint64_t *reduced_costs;
} Weighted;

/* The memo's keys do not say which options have been chosen, so none may fit a second time. */
static bool rooms_tell_what_is_left(const Matrix *matrix)
{
    bool told = true;
    for (uint32_t option = 0; told && option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        told = matrix->options[option].repeatable;
        for (uint32_t i = 0; !told && i < matrix->options[option].length; i++)
            told = entries[i].colour == NO_COLOUR &&
                   2 * (uint64_t)entries[i].weight > matrix->items[entries[i].item].high;
    }
    return told;
}

/* Nor do the keys say which options were removed when their branches were done. Until the first
 * solution those are in no solution anyway, unless another worker searches part of their branches.
 */
static RuleSet unsuitable_rules(const Matrix *matrix, bool minimising, bool shared)
{
    return RULE_BIT(DLX_PROBING) |
           (matrix->hints & HINT_BIT(HINT_RANGES) ? 0 : RULE_BIT(DLX_WEIGHT_RANGES)) |
           (minimising ? 0 : RULE_BIT(DLX_PRICES)) |
           (!shared && rooms_tell_what_is_left(matrix) ? 0 : RULE_BIT(DLX_MEMO));
}

/* The fractions choose the options, so a restart would only go the same way again. */
static void branch_by_lp(Engine *engine, LpBound *bound)
{
    engine->lp_bound = bound;
    if (!bound)
        return;
    engine->restarts.enabled = false;
    schedule_check(&engine->restarts, 0);
}

static bool build(Engine *engine)
{
    Weighted *const self = (Weighted *)engine;
    const Matrix *const matrix = engine->links.matrix;
    Owner *const owner = &engine->owner;
    const bool minimising = engine->job->goal == GOAL_BEST && (matrix->features & FEATURE_COSTS);
    engine->rules &= ~unsuitable_rules(matrix, minimising, engine->progress.search->share != NULL);
    self->residual =
        (Residual){.matrix = matrix, .links = &engine->links, .progress = &engine->progress};
    if (!residual_build(&self->residual, minimising, owner) ||
        !ALLOCATE_OWNED(owner, self->frames, FIRST_LEVELS) ||
        (uses(engine, DLX_WEIGHT_RANGES) &&
         !ALLOCATE_OWNED(owner, self->supplies, matrix->primary_count)) ||
        (uses(engine, DLX_PRICES) &&
         !ALLOCATE_OWNED(owner, self->reduced_costs, matrix->option_count)))
        return false;
    engine->memo = (StateMemo){.policy = minimising ? KEEP_BOUNDS : KEEP_FIRST_FAILURES,
                               .room = self->residual.room,
                               .costs = &self->residual.costs};
    if (uses(engine, DLX_LP_BOUND) && (matrix->hints & HINT_BIT(HINT_LINEAR)))
        branch_by_lp(engine, lp_bound_new(matrix, &engine->progress, minimising));
    else if (uses(engine, DLX_LP_BOUND) && minimising && !uses(engine, DLX_WEIGHT_RANGES))
        engine->preprocess_at = long_search(matrix) / 4;
    if (uses(engine, DLX_PRICES))
        self->lower_bound = dual_ascent_bound(self->reduced_costs, &self->residual);
    self->frame_capacity = FIRST_LEVELS;
    self->frames[0].live_count = self->residual.live_count;
    return true;
}

/* Removes the options that are in no solution worth having. Each that goes may tighten the ranges
 * of the others, so with that rule this repeats until none goes. False at a dead end. */
static bool filter_options(Weighted *self)
{
    Engine *const engine = &self->engine;
    Residual *const residual = &self->residual;
    if (cost_gap(&residual->costs) == 0)
        return dead_end(engine, NO_ITEM);
    size_t trail_length;
    do {
        trail_length = engine->links.trail_length;
        if ((uses(engine, DLX_WEIGHT_RANGES) && !weight_ranges_filter(self->supplies, residual)) ||
            (uses(engine, DLX_PRICES) && !dual_ascent_filter(self->reduced_costs, residual)))
            return dead_end(engine, NO_ITEM);
    } while (uses(engine, DLX_WEIGHT_RANGES) && engine->links.trail_length != trail_length &&
             !engine->progress.halted);
    return true;
}

/* How many branches an active item has, or 0 if it cannot get what it needs. An item that needs n
 * more options cannot have the first of them among its last n - 1. */
ALWAYS_INLINE uint32_t choices_of(const Weighted *self, uint32_t item)
{
    const uint32_t length = length_of(&self->engine.links, item);
    const uint64_t need = need_of(&self->residual, item);
    if (need > 0 && !self->residual.unit_weights[item])
        return length;
    return need > length ? 0 : length + 1 - (uint32_t)need;
}

/* The least rank is branched on. Items that are satisfied come last, as they cause no dead end. */
ALWAYS_INLINE uint64_t rank_of(const Weighted *self, DlxRule rule, uint32_t item, uint32_t choices)
{
    const uint64_t need = need_of(&self->residual, item);
    if (need == 0)
        return choices == 1 ? UINT64_MAX : UINT64_MAX - 1;
    const uint32_t *const weights = item_weights(&self->engine, rule);
    if (weights)
        return ((uint64_t)(choices - 1) << 32) / weights[item];
    if (rule != DLX_FEWEST_OPTIONS)
        return 0;
    return (uint64_t)choices << 32 | (need < UINT32_MAX ? need : UINT32_MAX);
}

/* Finds the item of least rank. */
ALWAYS_INLINE NodeStatus scan_items(Weighted *self, Level *level)
{
    Engine *const engine = &self->engine;
    uint64_t least = UINT64_MAX, seen = 0;
    const uint64_t limit = scan_limit(engine);
    const DlxRule rule = selecting_rule(engine);
    FOR_EACH_ACTIVE (item, &engine->links) {
        if (seen++ == limit)
            break;
        const uint32_t choices = choices_of(self, item);
        if (choices == 0) {
            conflict(engine, item);
            return NODE_DEAD_END;
        }
        const uint64_t rank = rank_of(self, rule, item, choices);
        if (rank < least || seen == 1) {
            least = rank;
            level->item = item;
            level->choices = choices;
        }
    }
    add_work(&engine->progress, 4 * seen);
    if (least == UINT64_MAX && seen <= limit)
        return NODE_SOLVED; /* no item needs anything, and no option is left to add */
    return NODE_BRANCHES;
}

/* The memo and the filters can skip a forced move, as they will have their turn before the next
 * guess. But `weight-ranges` so often refutes the move that it is worth asking. */
static bool filters_every_state(const Engine *engine)
{
    return !uses(engine, DLX_FORCED_FIRST) || uses(engine, DLX_WEIGHT_RANGES);
}

/* Scanning the items is far cheaper than the memo and the filters, so it comes first. */
ALWAYS_INLINE NodeStatus select_item(Engine *engine, Level *level)
{
    Weighted *const self = (Weighted *)engine;
    const size_t depth = engine->progress.depth;
    self->residual.live_count = self->frames[depth].live_count;
    if (!RESERVE(engine->owner.memory, self->frames, self->frame_capacity, depth + 2)) {
        engine->progress.halted = true;
        return NODE_DEAD_END;
    }
    NodeStatus status = scan_items(self, level);
    if (status == NODE_BRANCHES && (level->choices > 1 || filters_every_state(engine))) {
        if (answered_by_memo(engine) || !filter_options(self))
            return NODE_DEAD_END;
        if (engine->links.trail_length != level->entered.trail_length)
            status = scan_items(self, level);
    }
    self->frames[depth + 1] =
        (WeightedLevel){self->residual.costs.cutoff, 0, self->residual.live_count};
    if (status == NODE_BRANCHES)
        count_selection(engine, selecting_rule(engine));
    return status;
}

static uint64_t odds_of(const Residual *residual, uint32_t node)
{
    return most_uses(residual, residual->links->options[node]) % UINT32_MAX + 1;
}

/* Draws some of the item's options, each with odds as its possible uses, and keeps the heaviest. */
static uint32_t random_option(const Residual *residual, Restarts *restarts, uint32_t item)
{
    const Links *const links = residual->links;
    uint64_t total = 0, least = UINT64_MAX;
    FOR_EACH_NODE (node, links, item)
        total += odds_of(residual, node);
    for (uint32_t draw = 0; total > 0 && draw < restarts->draws; draw++) {
        const uint64_t drawn = random_next(&restarts->random) % total;
        least = drawn < least ? drawn : least;
    }
    add_work(residual->progress, 32 * (uint64_t)length_of(links, item));
    uint32_t node = item;
    for (uint64_t passed = 0; passed <= least; passed += odds_of(residual, node))
        node = links->lists[node].down;
    return node;
}

/* Every solution with the last branch's option has been seen. False if no other can be left. */
static bool exclude_last_branch(Weighted *self, const Level *level, WeightedLevel *frame)
{
    if (level->node == NO_NODE || frame->least_cost >= self->residual.costs.cutoff)
        return false;
    remove_option(&self->engine.links, level->node);
    const bool improved = frame->cutoff != self->residual.costs.cutoff;
    frame->cutoff = self->residual.costs.cutoff;
    return (!improved || filter_options(self)) && choices_of(self, level->item) > 0;
}

/* False at a dead end. The favourite may be any item's option: to take it or to drop it are two
 * branches that miss nothing. */
static bool consult_lp(Weighted *self, const Level *level, WeightedLevel *frame,
                       uint32_t *favourite)
{
    Engine *const engine = &self->engine;
    Residual *const residual = &self->residual;
    list_live_options(residual);
    const LpAnswer answer = lp_bound_solve(engine->lp_bound, residual, NEVER);
    if (answer.least_cost >= cost_gap(&residual->costs)) {
        rule_fired(engine->progress.search, DLX_LP_BOUND);
        return false;
    }
    frame->least_cost = residual->costs.spent + answer.least_cost;
    lp_bound_filter(engine->lp_bound, residual);
    if (answer.favourite != NO_OPTION &&
        is_linked(&engine->links, first_node(&engine->links, answer.favourite)))
        *favourite = answer.favourite;
    return choices_of(self, level->item) > 0;
}

ALWAYS_INLINE bool next_branch(Engine *engine, Level *level)
{
    Weighted *const self = (Weighted *)engine;
    Residual *const residual = &self->residual;
    WeightedLevel *const frame = &self->frames[engine->progress.depth];
    residual->live_count = frame->live_count;
    if (level->tried > 0 && !exclude_last_branch(self, level, frame))
        return false;
    uint32_t favourite = NO_OPTION;
    if (engine->lp_bound && uses(engine, DLX_LP_BOUND) && level->choices > 1 &&
        !consult_lp(self, level, frame, &favourite))
        return dead_end(engine, NO_ITEM);
    frame->live_count = residual->live_count;
    if (length_of(&engine->links, level->item) == 0)
        level->node = NO_NODE;
    else if (favourite != NO_OPTION)
        level->node = first_node(&engine->links, favourite);
    else if (engine->restarts.draws > 0)
        level->node = random_option(residual, &engine->restarts, level->item);
    else
        level->node = engine->links.lists[level->item].down;
    return true;
}

/* Removes the options that no longer fit an entry's item. With `early-exit`, false as soon as an
 * item that needs more has lost its last option. */
ALWAYS_INLINE bool remove_unfit(Weighted *self, const Entry *entry)
{
    Engine *const engine = &self->engine;
    Links *const links = &engine->links;
    const uint64_t room = self->residual.room[entry->item];
    if (entry->colour != NO_COLOUR && links->colours[entry->item].uses > 1)
        return true;
    FOR_EACH_NODE (node, links, entry->item) {
        if (entry->colour != NO_COLOUR) {
            if (entry_of(links, node)->colour == entry->colour)
                continue;
        } else if (room > 0 && entry_of(links, node)->weight <= room) {
            break; /* the list runs from heavy to light */
        }
        if (!discard(links, node) && uses(engine, DLX_EARLY_EXIT) &&
            need_of(&self->residual, emptied_by(links, node)) > 0) {
            rule_fired(engine->progress.search, DLX_EARLY_EXIT);
            return conflict(engine, emptied_by(links, node));
        }
    }
    return true;
}

/* Takes the option's weights from its items' room, and then removes what no longer fits. */
ALWAYS_INLINE bool choose(Engine *engine, const Level *level)
{
    Weighted *const self = (Weighted *)engine;
    Residual *const residual = &self->residual;
    Links *const links = &engine->links;
    if (level->node == NO_NODE) {
        deactivate(links, level->item);
        return true;
    }
    const Option *const option = &links->matrix->options[links->options[level->node]];
    const Entry *const entries = links->matrix->entries + option->first;
    for (uint32_t i = 0; i < option->length; i++) {
        const uint32_t item = entries[i].item;
        assert(entries[i].weight <= residual->room[item]);
        if (entries[i].colour != NO_COLOUR)
            links->colours[item] = (ItemColour){entries[i].colour, links->colours[item].uses + 1};
        else if ((residual->room[item] -= entries[i].weight) == 0)
            deactivate(links, item);
    }
    residual->costs.spent += option->cost;
    if (cost_gap(&residual->costs) == 0) /* no option has a negative cost */
        return dead_end(engine, NO_ITEM);
    if (!option->repeatable)
        remove_option(links, level->node);
    for (uint32_t i = 0; i < option->length; i++)
        if (!remove_unfit(self, &entries[i]))
            return false;
    return true;
}

ALWAYS_INLINE void unchoose(Engine *engine, const Level *level)
{
    Residual *const residual = &((Weighted *)engine)->residual;
    Links *const links = &engine->links;
    if (level->node == NO_NODE) {
        reactivate(links, level->item);
        return;
    }
    const Option *const option = &links->matrix->options[links->options[level->node]];
    for (uint32_t i = option->length; i-- > 0;) {
        const Entry entry = links->matrix->entries[option->first + i];
        if (entry.colour != NO_COLOUR) {
            links->colours[entry.item].uses--;
            continue;
        }
        if (residual->room[entry.item] == 0)
            reactivate(links, entry.item);
        residual->room[entry.item] += entry.weight;
        assert(residual->room[entry.item] <= links->matrix->items[entry.item].high);
    }
    residual->costs.spent -= option->cost;
}

static bool seek_cheaper(Engine *engine)
{
    Weighted *const self = (Weighted *)engine;
    Costs *const costs = &self->residual.costs;
    assert(costs->spent >= self->lower_bound && costs->spent < costs->cutoff);
    costs->cutoff = search_cutoff(engine->progress.search, costs->spent);
    costs->least = costs->spent < costs->least ? costs->spent : costs->least;
    if (costs->cutoff <= self->lower_bound && self->lower_bound > 0)
        rule_fired(engine->progress.search, DLX_PRICES); /* it proves that none is cheaper */
    return costs->cutoff > self->lower_bound;
}

/* Solves the linear relaxation at the root, and if that looks useful, at every guess from now on.
 */
static void preprocess(Engine *engine)
{
    Weighted *const self = (Weighted *)engine;
    LpBound *const bound = lp_bound_new(engine->links.matrix, &engine->progress, true);
    if (!bound)
        return;
    engine->relaxations.rules &= ~RULE_BIT(DLX_LP_BOUND);
    self->residual.live_count = self->frames[0].live_count;
    list_live_options(&self->residual);
    const LpAnswer root = lp_bound_solve(bound, &self->residual, NEVER);
    if (root.least_cost > self->lower_bound)
        self->lower_bound = root.least_cost;
    if (root.favourite != NO_OPTION && lp_bound_is_diffuse(bound))
        lp_bound_free(bound, engine->owner.memory);
    else
        branch_by_lp(engine, bound);
}

static void search(Engine *engine)
{
    search_subtree(engine, &weighted_method);
}

const Method weighted_method = {sizeof(Weighted),
                                build,
                                select_item,
                                next_branch,
                                choose,
                                unchoose,
                                .seek_cheaper = seek_cheaper,
                                .preprocess = preprocess,
                                .search = search};
