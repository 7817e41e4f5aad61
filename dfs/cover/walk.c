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
    walk->found = 0;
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

/* Several walks count the same solutions, so what is reported is the highest of their counts. */
void walk_report_words(Walk *walk, uint64_t *words, size_t word_count)
{
    Job *const job = walk->job;
    const uint64_t lag = job->reported - walk->found;
    bool huge = false;
    for (size_t i = 1; i < word_count; i++)
        huge |= words[i] != 0;
    if (huge || __builtin_add_overflow(walk->found, words[0], &walk->found))
        walk->found = UINT64_MAX;
    if (!huge && words[0] <= lag)
        return;
    job->reported = walk->found;
    uint64_t borrow = lag;
    for (size_t i = 0; i < word_count; i++)
        borrow = __builtin_sub_overflow(words[i], borrow, &words[i]);
    search_found_words(job->search, words, word_count);
}

void walk_report(Walk *walk)
{
    uint64_t count = walk->unreported;
    walk->unreported = 0;
    walk_report_words(walk, &count, 1);
}

static void show(Walk *walk)
{
    const Witness witness = witness_of(walk);
    walk->job->shown = true;
    walk->job->reported = ++walk->found;
    search_found(walk->job->search, &witness);
}

bool walk_solution(Walk *walk)
{
    Job *const job = walk->job;
    const Request *const request = &job->search->request;
    if (request->goal == GOAL_BEST) {
        offer_as_best(walk);
    } else if (request->goal == GOAL_LIST || !job->shown) {
        show(walk);
    } else {
        walk->unreported++;
        if (tracing(job->search))
            trace(job->search, (Step){.kind = STEP_SOLUTION});
        if (request->max_solutions)
            walk_report(walk);
    }
    return job_running(job);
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
