/* The strategy for matrices with a narrow frontier, such as tilings.
 *
 * It covers the items in the fixed order of plan.h. That prunes less than to look for the item with
 * the fewest options, but a node is one word, and nodes are expanded in batches (batch.h), which
 * makes each some ten times cheaper. The search is depth first by the batch: the last stage with a
 * batch ready expands it, so no stage ever holds more than a batch and one batch's children. */
#include "dfs/cover/frontier/frontier.h"
#include "dfs/cover/linear/cost_bound.h"

/* The frontiers that wait at one stage. Batches are taken from the end. */
typedef struct SweepLevel {
    uint64_t *frontiers;
    Origin *origins; /* NULL if solutions are only counted */
    int64_t *costs;  /* reduced; NULL unless a cheapest solution is wanted */
    size_t count;
} SweepLevel;

typedef struct Sweep {
    Walk walk;
    const FrontierPlan *plan;
    SweepLevel *levels;  /* by stage */
    uint32_t largest;    /* the most frontiers in a batch */
    uint32_t stage;      /* none after it has a batch ready */
    uint32_t first;      /* none before it has a frontier */
    uint32_t first_cube; /* of those whose frontiers are in the first stage */

    /* Small batches are slow, so a stage waits until it has this many frontiers. But an origin is
     * good only until its parent's place is filled again, so with origins none waits. */
    uint32_t min_batch;
} Sweep;

static size_t level_room(const FrontierPlan *plan, uint32_t stage, uint32_t largest)
{
    return largest + (stage ? batch_room(&plan->stages[stage - 1], largest) : FILTER_SPILL);
}

static size_t total_room(const FrontierPlan *plan, uint32_t largest)
{
    size_t room = 0;
    for (uint32_t stage = 0; stage <= plan->length; stage++)
        room += level_room(plan, stage, largest);
    return room;
}

static bool make_levels(Sweep *sweep, size_t room)
{
    const Job *const job = sweep->walk.job;
    Memory *const memory = &job->search->memory;
    SweepLevel next = {0};
    if (!ALLOCATE(memory, sweep->levels, sweep->plan->length + 1) ||
        !ALLOCATE(memory, next.frontiers, room) ||
        (job->task->goal != GOAL_COUNT && !ALLOCATE(memory, next.origins, room)) ||
        (job->bound && !ALLOCATE(memory, next.costs, room)))
        return false;
    sweep->min_batch = next.origins ? 1 : sweep->largest;
    for (uint32_t stage = 0; stage <= sweep->plan->length; stage++) {
        sweep->levels[stage] = next;
        next.frontiers += level_room(sweep->plan, stage, sweep->largest);
        if (next.origins)
            next.origins += level_room(sweep->plan, stage, sweep->largest);
        if (next.costs)
            next.costs += level_room(sweep->plan, stage, sweep->largest);
    }
    return true;
}

static Walk *create(Job *job)
{
    enum {
        BYTES_PER_FRONTIER = sizeof(uint64_t) + sizeof(Origin) + sizeof(int64_t),
        MOST_BYTES = 64 << 20
    };
    if (!frontier_space(job))
        return NULL;
    const FrontierPlan *const plan = job->frontier->expander.plan;
    const size_t bytes = memory_left(&job->search->memory);
    const size_t most_room = (bytes / 4 < MOST_BYTES ? bytes / 4 : MOST_BYTES) / BYTES_PER_FRONTIER;
    uint32_t largest = LARGEST_BATCH;
    while (largest > 1 && total_room(plan, largest) > most_room)
        largest /= 2;
    Sweep *const sweep = walk_new(job, sizeof *sweep);
    if (!sweep)
        return NULL;
    sweep->plan = plan;
    sweep->largest = largest;
    return make_levels(sweep, total_room(plan, largest)) ? &sweep->walk : NULL;
}

static void begin(Sweep *sweep)
{
    for (uint32_t stage = 0; stage <= sweep->plan->length; stage++)
        sweep->levels[stage].count = 0;
    sweep->stage = sweep->first = sweep->walk.batch.split->stage;
}

/* Fills the first stage from the cubes, or else goes on to the next stage. */
static void refill(Sweep *sweep)
{
    Walk *const walk = &sweep->walk;
    SweepLevel *const level = &sweep->levels[sweep->first];
    sweep->first_cube = walk->cubes_begun;
    while (level->count < sweep->largest && walk->cubes_begun < walk->batch.count)
        level->frontiers[level->count++] = walk->batch.cubes[walk->cubes_begun++].frontier;
    if (level->count == 0)
        sweep->stage = ++sweep->first;
}

/* Gives a batch's children their reduced costs. Those are never negative, so a child that has spent
 * more than the gap leads to no cheaper solution. */
static void keep_affordable(Sweep *sweep, SweepLevel *level)
{
    enum { WORK_PER_CHILD = 5 };
    Search *const search = sweep->walk.job->search;
    const CostBound *const bound = sweep->walk.job->bound;
    const int64_t gap = rule_on(search, COVER_COST_BOUND) ? bound->gap : INT64_MAX;
    const int64_t *const parent_costs = level->costs + level->count;
    const uint32_t *const option_at = sweep->plan->option_at;
    const SweepLevel children = level[1];
    size_t kept = 0;
    for (size_t i = 0; i < children.count; i++) {
        const Origin origin = children.origins[i];
        const int64_t cost =
            parent_costs[origin.parent] +
            (origin.position == PASSED ? 0 : bound->reduced_cost[option_at[origin.position]]);
        children.frontiers[kept] = children.frontiers[i];
        children.origins[kept] = origin;
        children.costs[kept] = cost;
        kept += cost <= gap;
    }
    level[1].count = kept;
    search->counters.fired[COVER_COST_BOUND] += children.count - kept;
    sweep->walk.work += WORK_PER_CHILD * children.count;
}

static void expand_batch(Sweep *sweep, SweepLevel *level)
{
    Walk *const walk = &sweep->walk;
    const Stage *const stage = &sweep->plan->stages[sweep->stage];
    const uint32_t size = batch_size(stage, sweep->largest, level->count);
    level->count -= size;
    const Expansion expansion =
        batch_expand(&walk->job->frontier->expander, sweep->stage, level->frontiers + level->count,
                     size, level[1].frontiers + level[1].count, level[1].origins);
    level[1].count += expansion.count;
    assert(level[1].count <= level_room(sweep->plan, sweep->stage + 1, sweep->largest));
    assert(!level[1].origins || level[1].count == expansion.count);
    if (level->costs)
        keep_affordable(sweep, level);
    sweep->stage++;
    walk->work += expansion.work;
    walk_enter_batch(walk, stage->item, expansion.nodes, expansion.guesses);
}

/* Follows the last finished frontier's origins back to a cube, and reports the options taken. */
static void retrace(Sweep *sweep)
{
    Walk *const walk = &sweep->walk;
    Search *const search = walk->job->search;
    const FrontierPlan *const plan = sweep->plan;
    size_t in_batch = 0;
    const SweepLevel *const top = sweep->levels + walk->batch.split->stage;
    for (const SweepLevel *level = sweep->levels + plan->length; level > top; level--) {
        const Origin origin = level->origins[level->count + in_batch];
        if (origin.position != PASSED)
            walk->path[walk->depth++] = plan->option_at[origin.position];
        in_batch = origin.parent;
    }
    const Cube cube = walk->batch.cubes[sweep->first_cube + top->count + in_batch];
    const Assumptions assumed = assumptions_of(walk->batch.split, cube.decision);
    for (uint32_t i = 0; i < assumed.taken_count; i++)
        walk->path[walk->depth++] = assumed.taken[i];
    if (search_enter(search, false)) {
        for (uint32_t i = 0; tracing(search) && i < walk->depth; i++)
            walk_trace_option(walk, walk->path[i]);
        walk_solution(walk);
        search_leave(search);
    }
    walk->work += plan->length;
    walk->depth = 0;
}

/* The frontiers that have got past the last stage are solutions. */
static void report_solutions(Sweep *sweep, SweepLevel *level)
{
    Walk *const walk = &sweep->walk;
    if (level->origins && !walk->tally.count_only) {
        level->count--;
        retrace(sweep);
        return;
    }
    tally_add(&walk->tally, &(uint64_t){level->count}, 1);
    level->count = 0;
}

/* Expands the frontiers that wait for a fuller batch, so that no solution waits for long. */
static void flush(Sweep *sweep)
{
    while (sweep->stage < sweep->plan->length && search_running(sweep->walk.job->search))
        if (sweep->levels[sweep->stage].count > 0)
            expand_batch(sweep, &sweep->levels[sweep->stage]);
        else
            sweep->stage++;
}

static WalkOutcome advance(Walk *walk, uint64_t until)
{
    Sweep *const sweep = (Sweep *)walk;
    const uint32_t length = sweep->plan->length;
    const uint64_t before = walk->work;
    if (walk->cubes_begun == 0)
        begin(sweep);
    else if (sweep->min_batch > 1)
        flush(sweep);
    /* A flush alone might use up a turn, and never get back to the earlier stages. */
    until += walk->work - before;
    while (walk->work < until && search_running(walk->job->search)) {
        SweepLevel *const level = &sweep->levels[sweep->stage];
        const bool first = sweep->stage == sweep->first;
        if (sweep->stage == length && level->count > 0)
            report_solutions(sweep, level);
        else if (level->count >= (first ? 1 : sweep->min_batch))
            expand_batch(sweep, level);
        else if (!first)
            sweep->stage--;
        else
            refill(sweep);
        if (sweep->first > length)
            return WALK_FINISHED;
    }
    return WALK_PAUSED;
}

/* It allows for no pruning by cost, so no cheaper solution makes it too hopeful. */
static Forecast forecast(const Walk *walk)
{
    const Sweep *const sweep = (const Sweep *)walk;
    const StageEstimate *const estimates = walk->job->frontier->estimates;
    double work = (walk->batch.count - walk->cubes_begun) * estimates[sweep->first].ahead;
    for (uint32_t i = sweep->first; i < sweep->plan->length; i++)
        work += (double)sweep->levels[i].count * estimates[i].ahead;
    return (Forecast){.work = work};
}

const Strategy cover_sweep = {COVER_SWEEP, usual_terms, create, advance, forecast};
