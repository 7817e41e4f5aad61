#include "dfs/cover/walk.h"

#include <inttypes.h>

void *walk_new(Job *job, size_t size)
{
    Memory *const memory = &job->search->memory;
    Walk *const walk = memory_alloc(memory, 1, size);
    if (!walk || !ALLOCATE(memory, walk->path, job->max_depth + 1) ||
        !ALLOCATE(memory, walk->branches, job->max_depth + 1))
        return NULL;
    walk->job = job;
    return walk;
}

void walk_begin(Walk *walk, CubeBatch batch, Reporter *reporter)
{
    walk->batch = batch;
    walk->tally = (Tally){.reporter = reporter};
    walk->work = walk->begun_at = walk->cubes_begun = walk->depth = walk->root_depth = 0;
    walk->branches[0] = (Branches){0};
}

void walk_begin_again(Walk *walk, CubeBatch batch)
{
    const uint64_t work = walk->work;
    trace_undecided(walk->job->search);
    while (walk->depth > walk->root_depth)
        walk_up(walk);
    walk_begin(walk, batch, walk->tally.reporter);
    walk->work = walk->begun_at = work;
}

bool walk_next_cube(Walk *walk, Assumptions *assumed)
{
    if (walk->cubes_begun == walk->batch.count)
        return false;
    const Cube cube = walk->batch.cubes[walk->cubes_begun++];
    *assumed = assumptions_of(walk->batch.split, cube.decision);
    tally_begin_cube(&walk->tally, cube.twins);
    for (uint32_t i = 0; i < assumed->taken_count; i++)
        walk->path[i] = assumed->taken[i];
    walk->depth = walk->root_depth = assumed->taken_count;
    walk->branches[walk->depth] = (Branches){.entered_at = walk->work};
    if (tracing(walk->job->search) && (walk->batch.count > 1 || walk->root_depth > 0))
        walk_trace_root(walk, "start the next part of the tree");
    return true;
}

void walk_trace_root(const Walk *walk, const char *words)
{
    Search *const search = walk->job->search;
    trace_retraction(search);
    SAY(search, "%s%s", words, walk->root_depth > 0 ? ", with some options assumed" : "");
    for (uint32_t i = 0; i < walk->root_depth; i++)
        walk_trace_option(walk, walk->path[i]);
}

void walk_trace_option(const Walk *walk, uint32_t option)
{
    const CoverTask *const task = walk->job->task;
    task->narrate(task->context, option, walk->job->search);
}

static void say_of_item(const Walk *walk, uint32_t item, uint32_t number, const char *noun,
                        const char *rest)
{
    const Names *const names = &walk->job->matrix->item_names;
    Buffer words = {0};
    if (item < names->count)
        buffer_add_text(&words, names_at(names, item));
    else
        buffer_printf(&words, "%" PRIu32, item + 1);
    if (number > 0)
        buffer_printf(&words, ": %" PRIu32 " %s%s", number, noun, number == 1 ? "" : "s");
    SAY(walk->job->search, "item %s %s", buffer_text(&words), rest);
    buffer_free(&words);
}

void walk_trace_item(const Walk *walk, uint32_t item, uint32_t choices)
{
    say_of_item(walk, item, choices, "option", choices ? "to try" : "can no longer be covered");
}

void walk_enter_batch(Walk *walk, uint32_t item, uint32_t nodes, uint32_t guesses)
{
    Search *const search = walk->job->search;
    const uint64_t limit = search->request.limits.nodes;
    if (!tracing(search) && (limit == 0 || search->counters.nodes + nodes <= limit)) {
        search_enter_many(search, nodes, guesses);
        return;
    }
    if (tracing(search) && nodes > 0)
        say_of_item(walk, item, nodes, "way", "to cover it, from a batch of partial solutions");
    for (uint32_t i = 0; i < nodes && search_enter(search, i < guesses); i++) {
        SAY(search, "one partial solution of the batch");
        trace_undecided(search);
        search_leave(search);
    }
}

/* `ahead` is what is left of the latest of the branches that have been tried. */
static double extrapolate(double ahead, uint64_t spent, uint32_t tried, uint32_t choices)
{
    return capped_work(ahead + ((double)spent + ahead) * (choices - tried) / (tried ? tried : 1));
}

/* Most of a tree is in a few branches, which a short walk has probably not met. So the forecast is
 * raised, by less as the walk goes on. */
Forecast walk_forecast(const Walk *walk)
{
    double ahead = 0;
    for (uint32_t depth = walk->depth + 1; depth-- > walk->root_depth;) {
        const Branches branches = walk->branches[depth];
        ahead =
            extrapolate(ahead, walk->work - branches.entered_at, branches.tried, branches.choices);
    }
    const uint64_t spent = walk->work - walk->begun_at;
    ahead = extrapolate(ahead, spent, walk->cubes_begun, walk->batch.count);
    return (Forecast){.work = ahead * (1 + 2 * ahead / (ahead + 32 * (double)spent + 1))};
}
