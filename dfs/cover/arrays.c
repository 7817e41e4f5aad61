/* The strategy for any matrix, and the best for large sparse ones.
 *
 * A node branches on a needy item. Its k-th child takes the item's k-th option and does without the
 * earlier ones, so each set of options is met once even where an item takes several. A node with
 * no needy item is a solution, and its children add whichever options still fit. */
#include "core/random.h"
#include "dfs/cover/ledger.h"
#include "dfs/cover/prices.h"
#include "dfs/cover/strategies.h"

typedef struct Level {
    uint32_t item;         /* to branch on; NO_ITEM for every option that is left */
    uint32_t next;         /* where the search for its next option goes on */
    uint32_t trail_length; /* when the open child was entered */
    uint32_t affordable;   /* the options from this rank on are hidden for their cost */
    int64_t excess;        /* of the options taken */
} Level;

typedef struct Arrays {
    Walk walk;
    Ledger ledger;
    Level *levels;

    Random random;
    uint64_t dead_ends; /* since the last restart */
    uint64_t restarts;
} Arrays;

static Walk *create(Job *job, size_t bytes)
{
    const Matrix *const matrix = job->matrix;
    const uint64_t wanted = 4 * (uint64_t)matrix->entry_count + 9 * (uint64_t)matrix->option_count +
                            32 * (uint64_t)matrix->item_count + 44 * (uint64_t)job->max_depth;
    Memory *const memory = &job->search->memory;
    Arrays *arrays;
    if (wanted > bytes || !ALLOCATE(memory, arrays, 1) || !walk_init(&arrays->walk, job) ||
        !ALLOCATE(memory, arrays->levels, job->max_depth + 1) ||
        !ledger_init(&arrays->ledger, job, rule_on(job->search, COVER_FEWEST_OPTIONS)))
        return NULL;
    return &arrays->walk;
}

/* Excess is never negative, so an option that overdraws the allowance now is in no cheaper
 * solution below this node. False if the node itself is too dear. */
static bool hide_unaffordable(Arrays *arrays, Level *level)
{
    const Job *const job = arrays->walk.job;
    Ledger *const ledger = &arrays->ledger;
    if (!job->prices || !rule_on(job->search, COVER_COST_BOUND))
        return true;
    const int64_t left = job->prices->allowance - level->excess;
    for (; left >= 0 && level->affordable > 0 && ledger->starved == NO_ITEM; level->affordable--) {
        const uint32_t option = job->ranking[level->affordable - 1];
        if (job->prices->excess[option] <= left)
            break;
        if (!ledger->hidden[option])
            ledger_hide(ledger, option);
        ledger->work++;
    }
    if (left >= 0 && ledger->starved == NO_ITEM)
        return true;
    rule_fired(job->search, COVER_COST_BOUND);
    return false;
}

/* An item that has starved before is likely to starve again, and to branch on it early finds that
 * out near the root. Any order of the items gives the same solutions. */
static void note_dead_end(Arrays *arrays)
{
    Search *const search = arrays->walk.job->search;
    if (tracing(search))
        walk_trace_item(&arrays->walk, arrays->ledger.starved, 0);
    arrays->dead_ends++;
    if (prune(search, COVER_CONFLICT_WEIGHTS))
        ledger_blame(&arrays->ledger, arrays->ledger.starved);
}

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
    Ledger *const ledger = &arrays->ledger;
    const Job *const job = walk->job;
    Level *const level = &arrays->levels[walk->depth];
    Fork *const fork = &walk->forks[walk->depth];
    if (ledger->starved != NO_ITEM) {
        note_dead_end(arrays);
        return;
    }
    if (!hide_unaffordable(arrays, level))
        return;
    const uint32_t item = ledger_most_urgent(ledger);
    /* On its parent's item, a node can skip the options that its parent has been through. */
    if (item != level->item)
        level->next = item == NO_ITEM ? 0 : first_to_try(arrays, item);
    level->item = item;
    if (item != NO_ITEM) {
        /* The first option that a solution gives the item must leave enough after it. */
        fork->choices = (uint32_t)ledger->standings[item].slack + 1;
        if (tracing(job->search))
            walk_trace_item(walk, item, fork->choices);
        prune(job->search, COVER_FEWEST_OPTIONS);
    } else if (walk_solution(walk) && job->search->request.goal != GOAL_BEST) {
        fork->choices = job->matrix->option_count - ledger->trail_length;
    }
}

static bool start_next_part(Arrays *arrays)
{
    Walk *const walk = &arrays->walk;
    Part part;
    if (!walk_next_part(walk, &part))
        return false;
    ledger_move_to(&arrays->ledger, &part);
    arrays->levels[walk->depth] =
        (Level){.item = NO_ITEM, .affordable = walk->job->matrix->option_count};
    examine(arrays);
    return true;
}

static uint32_t next_option(Arrays *arrays, Level *level)
{
    const Job *const job = arrays->walk.job;
    for (;; arrays->ledger.work++) {
        if (level->item != NO_ITEM && level->next == job->first_use[level->item + 1])
            level->next = job->first_use[level->item];
        const uint32_t place = level->next++;
        const uint32_t option = level->item == NO_ITEM ? place : job->uses[place].option;
        if (!arrays->ledger.hidden[option])
            return option;
    }
}

static void descend(Arrays *arrays, Level *level)
{
    const Prices *const prices = arrays->walk.job->prices;
    const uint32_t option = next_option(arrays, level);
    if (!walk_down(&arrays->walk, option))
        return;
    level->trail_length = arrays->ledger.trail_length;
    level[1] = level[0];
    if (prices)
        level[1].excess += prices->excess[option];
    ledger_take(&arrays->ledger, option);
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
           job->search->request.goal == GOAL_BEST && !job->prices &&
           rule_on(job->search, COVER_RESTARTS);
}

static void restart(Arrays *arrays)
{
    Walk *const walk = &arrays->walk;
    while (walk->depth > walk->root_depth)
        walk_up(walk);
    rule_fired(walk->job->search, COVER_RESTARTS);
    arrays->restarts++;
    arrays->dead_ends = 0;
    walk->parts_begun--;
    start_next_part(arrays);
}

static Outcome advance(Walk *walk, uint64_t until)
{
    enum { WORK_PER_STEP = 10 };
    Arrays *const arrays = (Arrays *)walk;
    Ledger *const ledger = &arrays->ledger;
    while (walk->work < until && job_running(walk->job)) {
        Level *const level = &arrays->levels[walk->depth];
        const Fork fork = walk->forks[walk->depth];
        if (should_restart(arrays)) {
            restart(arrays);
        } else if (fork.tried < fork.choices && ledger->starved == NO_ITEM &&
                   hide_unaffordable(arrays, level)) {
            descend(arrays, level);
        } else if (walk->depth > walk->root_depth) {
            walk_up(walk);
            ledger_reject(ledger, level[-1].trail_length);
        } else if (!start_next_part(arrays)) {
            return WALK_FINISHED;
        }
        walk->work += WORK_PER_STEP + ledger->work;
        ledger->work = 0;
    }
    return WALK_PAUSED;
}

static uint32_t list_choices(Walk *walk, const Part *part, uint32_t *options)
{
    Arrays *const arrays = (Arrays *)walk;
    Ledger *const ledger = &arrays->ledger;
    ledger->by_slack = true;
    ledger_move_to(ledger, part);
    walk->work += ledger->work;
    ledger->work = 0;
    if (ledger->starved != NO_ITEM)
        return 0;
    Level level = {.item = ledger_most_urgent(ledger)};
    if (level.item == NO_ITEM && ledger->trail_length == walk->job->matrix->option_count)
        return SOLVED;
    if (level.item == NO_ITEM) {
        options[0] = next_option(arrays, &level);
        options[1] = NO_OPTION;
        return 2;
    }
    const uint32_t count = (uint32_t)ledger->standings[level.item].slack + 1;
    level.next = walk->job->first_use[level.item];
    for (uint32_t i = 0; i < count; i++)
        options[i] = next_option(arrays, &level);
    return count;
}

const Strategy cover_arrays = {COVER_ARRAYS, create, advance, walk_forecast, list_choices};
