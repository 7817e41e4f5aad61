#include "dfs/cover/walk.h"

#include <inttypes.h>

#include "dfs/cover/prices.h"
#include "problems/cover/cover.h"

bool walk_init(Walk *walk, Job *job)
{
    Memory *const memory = &job->search->memory;
    walk->job = job;
    return ALLOCATE(memory, walk->path, job->max_depth + 1) &&
           ALLOCATE(memory, walk->forks, job->max_depth + 1);
}

void walk_start(Walk *walk, const Part *part)
{
    for (uint32_t i = 0; i < part->taken_count; i++)
        walk->path[i] = part->taken[i];
    walk->depth = walk->root_depth = part->taken_count;
    walk->forks[walk->depth] = (Fork){0};
}

void walk_trace_option(const Walk *walk, uint32_t option)
{
    Buffer words = {0};
    cover_write_option(walk->job->matrix, option, &words);
    trace_move(walk->job->search, (Move){.place = option});
    SAY(walk->job->search, "take %s", buffer_text(&words));
    buffer_free(&words);
}

void walk_trace_item(const Walk *walk, uint32_t item, uint32_t choices)
{
    const Names *const names = &walk->job->matrix->item_names;
    Buffer name = {0};
    if (item < names->count)
        buffer_add_text(&name, names_at(names, item));
    else
        buffer_printf(&name, "%" PRIu32, item + 1);
    if (choices == 0)
        SAY(walk->job->search, "item %s can no longer be covered", buffer_text(&name));
    else
        SAY(walk->job->search, "item %s: %" PRIu32 " option%s to try", buffer_text(&name), choices,
            choices == 1 ? "" : "s");
    buffer_free(&name);
}

static Witness witness_of(const Walk *walk)
{
    Witness witness = {.numbers = walk->path, .length = walk->depth};
    for (uint32_t i = 0; i < walk->depth; i++)
        witness.value += walk->job->matrix->options[walk->path[i]].cost;
    return witness;
}

static void offer_as_best(Walk *walk)
{
    Job *const job = walk->job;
    const Witness witness = witness_of(walk);
    if (job->prices && witness.value >= job->prices->best_cost)
        return;
    search_found(job->search, &witness);
    if (job->prices)
        prices_beat(job->prices, witness.value);
    job->settled = witness.value == 0;
}

bool walk_solution(Walk *walk)
{
    Job *const job = walk->job;
    const Request *const request = &job->search->request;
    if (request->goal == GOAL_BEST) {
        offer_as_best(walk);
    } else if (request->goal == GOAL_COUNT && job->reported > 0 && !request->max_solutions &&
               !tracing(job->search)) {
        walk->unreported++;
    } else {
        const Witness witness = witness_of(walk);
        job->reported++;
        search_found(job->search, &witness);
    }
    return job_running(job);
}

void walk_report(Walk *walk)
{
    if (walk->unreported > 0)
        search_found_many(walk->job->search, walk->unreported);
    walk->unreported = 0;
}

double walk_progress(const Walk *walk)
{
    double behind = 0;
    double share = 1;
    for (uint32_t depth = walk->root_depth; depth <= walk->depth && share > 0; depth++) {
        const Fork fork = walk->forks[depth];
        if (fork.choices == 0)
            return behind + share;
        share /= fork.choices;
        behind += share * (fork.tried - (depth < walk->depth));
    }
    return behind;
}
