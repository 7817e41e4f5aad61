#include "dfs/cover/split.h"

#include <string.h>

#include "core/random.h"
#include "dfs/cover/frontier/frontier.h"

static bool make_room(Split *split, Memory *memory, size_t decisions, size_t cubes)
{
    return RESERVE(memory, split->decisions, split->decision_capacity,
                   split->decision_count + decisions) &&
           RESERVE(memory, split->cubes, split->cube_capacity, split->cube_count + cubes);
}

bool split_init(Split *split, const Job *job)
{
    Memory *const memory = &job->search->memory;
    *split = (Split){0};
    if (!make_room(split, memory, 1, 1) || !ALLOCATE(memory, split->taken, job->max_depth) ||
        !ALLOCATE(memory, split->excluded, job->matrix->option_count))
        return false;
    split->decision_count = split->cube_count = 1;
    split->cubes[0] = (Cube){0};
    return true;
}

/* Records one more decision, and returns the cube that ends there. */
static Cube decide(Split *split, Cube from, uint32_t option, bool excluded)
{
    split->decisions[split->decision_count] =
        (Decision){from.decision, option & INT32_MAX, excluded};
    return (Cube){split->decision_count++, 0,
                  scramble(from.identity + 2 * (uint64_t)option + excluded + 1), from.twins};
}

void split_drop_cubes(Split *split, uint32_t first, uint32_t end)
{
    memmove(split->cubes + first, split->cubes + end,
            (split->cube_count - end) * sizeof *split->cubes);
    split->cube_count -= end - first;
}

/* The k-th child takes the item's k-th live option, and excludes those before it. A solution has
 * two children: with the first option that still fits, and without it. */
bool split_branch(Split *split, Cube cube, const ArrayState *state, uint32_t item)
{
    const Job *const job = state->job;
    const bool solved = item == NO_ITEM;
    uint32_t left = solved ? 1 : (uint32_t)state->items[item].slack + 1;
    if (!make_room(split, &job->search->memory, 2 * (size_t)left, left + solved))
        return false;
    for (uint32_t i = 0; left > 0; i++) {
        const uint32_t option = solved ? i : job->uses[job->first_use[item] + i].option;
        if (state->hidden[option])
            continue;
        split->cubes[split->cube_count++] = decide(split, cube, option, false);
        cube = decide(split, cube, option, true);
        left--;
    }
    if (solved)
        split->cubes[split->cube_count++] = cube;
    return true;
}

/* A tree that hardly branches would otherwise be split all the way down, by every worker, and one
 * that branches wildly into far too many cubes. */
enum { MOST_WORK_PER_CUBE = 20000, MOST_DECISIONS_PER_CUBE = 256, MOST_OVERSHOOT = 64 };

static bool worth_splitting(const Split *split, uint32_t cubes, uint32_t wanted, uint64_t work)
{
    return cubes > 0 && cubes < wanted && work < (uint64_t)wanted * MOST_WORK_PER_CUBE &&
           split->decision_count < (uint64_t)wanted * MOST_DECISIONS_PER_CUBE;
}

/* ---- Along the frontier strategies' plan ---- */

enum { SPLIT_BATCH = 64 };

/* Adds the cubes for the children of the batch that starts at cube `first`. */
static void add_children(Split *split, const FrontierPlan *plan, uint32_t first,
                         const uint64_t *children, const Origin *origins, uint32_t count)
{
    const Stage *const stage = &plan->stages[split->stage];
    for (uint32_t i = 0; i < count; i++) {
        Cube cube = split->cubes[first + origins[i].parent];
        if (origins[i].position != PASSED)
            cube = decide(split, cube, plan->option_at[origins[i].position], false);
        else if (stage->counted && stage->count > 0)
            cube = decide(split, cube, plan->option_at[stage->first], true);
        cube.frontier = children[i];
        split->cubes[split->cube_count++] = cube;
    }
}

/* A whole stage at a time. One that would make far too many cubes is taken back. */
static bool split_along_plan(Split *split, Job *job, uint32_t wanted)
{
    Memory *const memory = &job->search->memory;
    const FrontierPlan *const plan = job->frontier->expander.plan;
    const uint64_t most = (uint64_t)wanted * MOST_OVERSHOOT + job->matrix->option_count;
    const size_t room = batch_most_room(plan, SPLIT_BATCH);
    uint64_t frontiers[SPLIT_BATCH + FILTER_SPILL] = {0};
    uint64_t *children;
    Origin *origins;
    if (!ALLOCATE(memory, children, room) || !ALLOCATE(memory, origins, room))
        return false;
    for (uint64_t work = 0;
         split->stage < plan->length && worth_splitting(split, split->cube_count, wanted, work);
         split->stage++) {
        const uint32_t count = split->cube_count;
        for (uint32_t first = 0, size; first < count; first += size) {
            size = batch_size(&plan->stages[split->stage], SPLIT_BATCH, count - first);
            for (uint32_t i = 0; i < size; i++)
                frontiers[i] = split->cubes[first + i].frontier;
            const Expansion expansion = batch_expand(&job->frontier->expander, split->stage,
                                                     frontiers, size, children, origins);
            work += 4 * expansion.work;
            if (!make_room(split, memory, expansion.count, expansion.count) ||
                !search_work(job->search, 4 * expansion.work))
                return false;
            add_children(split, plan, first, children, origins, expansion.count);
            if (split->cube_count - count > most) {
                split->cube_count = count;
                return true;
            }
        }
        split_drop_cubes(split, 0, count);
    }
    return true;
}

/* ---- Where the options are fewest ---- */

/* Breadth first, so that the cubes are all at about one depth. */
static bool split_by_choices(Split *split, const Job *job, uint32_t wanted)
{
    ArrayState state;
    if (!arrays_init(&state, job, true))
        return false;
    uint32_t finished = 0; /* cubes with no option left gather at the front */
    uint32_t next = 0;
    while (next < split->cube_count &&
           worth_splitting(split, finished + split->cube_count - next, wanted, state.work)) {
        const Cube cube = split->cubes[next++];
        const uint64_t before = state.work;
        arrays_assume(&state, assumptions_of(split, cube.decision));
        /* These need not be among its decisions, since each of its solutions has them anyway. */
        const uint32_t item = arrays_follow_forced(&state);
        if (!search_work(job->search, state.work - before))
            return false;
        if (state.failed_item != NO_ITEM)
            continue;
        if (state.trail_length == job->matrix->option_count)
            split->cubes[finished++] = cube;
        else if (!split_branch(split, cube, &state, item))
            return false;
    }
    split_drop_cubes(split, finished, next);
    return true;
}

/* Neighbouring cubes are alike, so in their first order a run of them would be no fair sample. */
static void shuffle_cubes(Split *split)
{
    Random random = {0};
    for (uint32_t count = split->cube_count; count > 1; count--) {
        Cube *const chosen = &split->cubes[random_below(&random, count)];
        const Cube last = split->cubes[count - 1];
        split->cubes[count - 1] = *chosen;
        *chosen = last;
    }
}

/* The way to split must rest on the matrix alone, so neither is refused for want of memory. */
bool split_for_workers(Split *split, Job *job, uint32_t wanted)
{
    if (!split_init(split, job))
        return false;
    const bool made = frontier_space(job) ? split_along_plan(split, job, wanted)
                                          : split_by_choices(split, job, wanted);
    shuffle_cubes(split);
    return made;
}
