/* The strategy for any matrix, and the best for large sparse ones. It is the plainest.
 *
 * A node branches on a primary item that is unsatisfied, which means that it needs more options.
 * The k-th child takes the item's k-th option and does without the earlier ones, so each set of
 * options is met once even where an item takes several. A node with no unsatisfied item is a
 * solution, and its children add whichever options still fit.
 *
 * For example, with the options (a b), (b c) and (c), item a has none to spare, and b and c one
 * each. So it takes (a b), which hides (b c). That leaves c none to spare, and (c) completes the
 * solution. */
#include "core/random.h"
#include "dfs/cover/array_state.h"
#include "dfs/cover/linear/cost_bound.h"
#include "dfs/cover/strategy.h"
#include "dfs/cover/symmetry/symmetry.h"

typedef struct ArrayLevel {
    uint32_t item;        /* to branch on; NO_ITEM for every option that is left */
    uint32_t next;        /* where the search for its next option goes on */
    uint32_t affordable;  /* the options from this rank on are hidden for their cost */
    int64_t reduced_cost; /* of the options taken */
} ArrayLevel;

typedef struct Arrays {
    Walk walk;
    ArrayState state;
    ArrayLevel *levels;

    Random random;
    uint64_t dead_ends; /* since the last restart */
    uint64_t restarts;
} Arrays;

static Walk *create(Job *job)
{
    Arrays *const arrays = walk_new(job, sizeof *arrays);
    if (!arrays || !ALLOCATE(&job->search->memory, arrays->levels, job->max_depth + 1) ||
        !arrays_init(&arrays->state, job, rule_on(job->search, COVER_FEWEST_OPTIONS)))
        return NULL;
    return &arrays->walk;
}

/* Reduced costs are never negative, so an option whose own exceeds what is left of the gap is in no
 * cheaper solution below this node. False if the node holds no cheaper solution at all. */
static bool hide_unaffordable(Arrays *arrays, ArrayLevel *level)
{
    const Job *const job = arrays->walk.job;
    ArrayState *const state = &arrays->state;
    if (!job->bound || !rule_on(job->search, COVER_COST_BOUND))
        return true;
    const int64_t left = job->bound->gap - level->reduced_cost;
    for (; left >= 0 && level->affordable > 0 && state->failed_item == NO_ITEM;
         level->affordable--) {
        const uint32_t option = job->ranking[level->affordable - 1];
        if (job->bound->reduced_cost[option] <= left)
            break;
        if (!state->hidden[option])
            arrays_hide(state, option);
        state->work++;
    }
    if (left >= 0 && state->failed_item == NO_ITEM)
        return true;
    rule_fired(job->search, COVER_COST_BOUND);
    return false;
}

/* An item that has caused a dead end is likely to cause more, and to branch on it early finds them
 * near the root. Any order of the items gives the same solutions. */
static void note_dead_end(Arrays *arrays)
{
    Search *const search = arrays->walk.job->search;
    if (tracing(search))
        walk_trace_item(&arrays->walk, arrays->state.failed_item, 0);
    arrays->dead_ends++;
    if (prune(search, COVER_CONFLICT_WEIGHTS))
        arrays_bump_weight(&arrays->state, arrays->state.failed_item);
}

/* After a restart, an item's options are tried from a random one round to the one before it. */
static uint32_t first_to_try(Arrays *arrays, uint32_t item)
{
    const Job *const job = arrays->walk.job;
    return job->first_use[item] +
           (arrays->restarts ? random_below(&arrays->random, use_count(job, item)) : 0);
}

/* Decides how the node that was just entered branches. */
static void examine(Arrays *arrays)
{
    Walk *const walk = &arrays->walk;
    ArrayState *const state = &arrays->state;
    const Job *const job = walk->job;
    ArrayLevel *const level = &arrays->levels[walk->depth];
    Branches *const branches = &walk->branches[walk->depth];
    if (state->failed_item != NO_ITEM) {
        note_dead_end(arrays);
        return;
    }
    if (!hide_unaffordable(arrays, level))
        return;
    const uint32_t item = arrays_select_item(state);
    /* On its parent's item, a node can skip the options that its parent has been through. */
    if (item != level->item)
        level->next = item == NO_ITEM ? 0 : first_to_try(arrays, item);
    level->item = item;
    if (item != NO_ITEM) {
        /* The first option that a solution gives the item must leave enough after it. */
        branches->choices = (uint32_t)state->items[item].slack + 1;
        if (tracing(job->search))
            walk_trace_item(walk, item, branches->choices);
        prune(job->search, COVER_FEWEST_OPTIONS);
    } else if (walk_solution(walk) && search_wants_several(job->search)) {
        branches->choices = job->matrix->option_count - state->trail_length;
    }
}

static bool start_next_cube(Arrays *arrays)
{
    Walk *const walk = &arrays->walk;
    Assumptions assumed;
    if (!walk_next_cube(walk, &assumed))
        return false;
    arrays_assume(&arrays->state, assumed);
    arrays->levels[walk->depth] =
        (ArrayLevel){.item = NO_ITEM, .affordable = walk->job->matrix->option_count};
    examine(arrays);
    return true;
}

/* Branches.choices says how many options are left, so one is always found. */
static uint32_t next_option(Arrays *arrays, ArrayLevel *level)
{
    const Job *const job = arrays->walk.job;
    for (;; arrays->state.work++) {
        if (level->item != NO_ITEM && level->next == job->first_use[level->item + 1])
            level->next = job->first_use[level->item];
        const uint32_t index = level->next++;
        assert(level->item != NO_ITEM || index < job->matrix->option_count);
        const uint32_t option = level->item == NO_ITEM ? index : job->uses[index].option;
        if (!arrays->state.hidden[option])
            return option;
    }
}

static void descend(Arrays *arrays, ArrayLevel *level)
{
    const CostBound *const bound = arrays->walk.job->bound;
    const uint32_t option = next_option(arrays, level);
    if (!walk_down(&arrays->walk, option))
        return;
    level[1] = level[0];
    if (bound)
        level[1].reduced_cost += bound->reduced_cost[option];
    arrays_take(&arrays->state, option);
    examine(arrays);
}

/* One bad choice near the root can hide every solution behind a vast empty subtree, which another
 * order would miss. Only a first solution is sought this way, and the tries get longer without end,
 * so one of them searches the whole tree if need be. */
static bool should_restart(const Arrays *arrays)
{
    enum { SHORTEST_TRY = 100, TRIES_PER_DOUBLING = 2, MOST_DOUBLINGS = 50 };
    const Job *const job = arrays->walk.job;
    const uint64_t doublings = arrays->restarts / TRIES_PER_DOUBLING;
    return doublings < MOST_DOUBLINGS && arrays->dead_ends > (uint64_t)SHORTEST_TRY << doublings &&
           job->task->goal == GOAL_BEST && !job->bound && rule_on(job->search, COVER_RESTARTS);
}

static void restart(Arrays *arrays)
{
    Walk *const walk = &arrays->walk;
    while (walk->depth > walk->root_depth)
        walk_up(walk);
    rule_fired(walk->job->search, COVER_RESTARTS);
    arrays->restarts++;
    arrays->dead_ends = 0;
    walk->cubes_begun--;
    start_next_cube(arrays);
}

/* Below a solution the branches are all the live options, which a lower cutoff may have hidden. */
static bool has_branch_left(Arrays *arrays, ArrayLevel *level)
{
    const Walk *const walk = &arrays->walk;
    const Branches branches = walk->branches[walk->depth];
    return branches.tried < branches.choices && arrays->state.failed_item == NO_ITEM &&
           hide_unaffordable(arrays, level) &&
           (level->item != NO_ITEM || arrays->state.trail_length < walk->job->matrix->option_count);
}

static WalkOutcome advance(Walk *walk, uint64_t until)
{
    enum { WORK_PER_STEP = 10 };
    Arrays *const arrays = (Arrays *)walk;
    ArrayState *const state = &arrays->state;
    use_symmetry(walk);
    while (walk->work < until && search_running(walk->job->search)) {
        ArrayLevel *const level = &arrays->levels[walk->depth];
        if (should_restart(arrays)) {
            restart(arrays);
        } else if (has_branch_left(arrays, level)) {
            descend(arrays, level);
        } else if (walk->depth > walk->root_depth) {
            walk_up(walk);
            arrays_reject(state);
        } else if (!start_next_cube(arrays)) {
            return WALK_FINISHED;
        }
        walk->work += WORK_PER_STEP + state->work;
        state->work = 0;
    }
    return WALK_PAUSED;
}

/* A node costs the same however many items there are. Each cheaper solution shrinks the tree, so in
 * a search for the least cost the forecast is always out of date. */
static Terms terms(const Job *job)
{
    Terms terms = usual_terms(job);
    terms.priority = has_many_items(job) ? PRIORITY_HIGH : PRIORITY_LOW;
    terms.may_take_lead = !job->bound;
    return terms;
}

const Strategy cover_arrays = {COVER_ARRAYS, terms, create, advance, walk_forecast};
