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

void walk_begin(Walk *walk, Portion portion)
{
    *walk = (Walk){.job = walk->job, .portion = portion, .path = walk->path, .forks = walk->forks};
    walk->forks[0] = (Fork){0};
}

bool walk_next_part(Walk *walk, Part *part)
{
    if (walk->parts_begun == walk->portion.count)
        return false;
    *part = cut_part(walk->portion.cut, walk->portion.tips[walk->parts_begun++].twig);
    for (uint32_t i = 0; i < part->taken_count; i++)
        walk->path[i] = part->taken[i];
    walk->depth = walk->root_depth = part->taken_count;
    walk->forks[walk->depth] = (Fork){.entered_at = walk->work};
    return true;
}

void walk_trace_option(const Walk *walk, uint32_t option)
{
    Buffer words = {0};
    cover_write_option(walk->job->matrix, option, &words);
    trace_move(walk->job->search, (Move){.place = option});
    SAY(walk->job->search, "take %s", buffer_text(&words));
    buffer_free(&words);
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

bool walk_enter_wave(Walk *walk, uint32_t item, uint32_t nodes, uint32_t guesses)
{
    Search *const search = walk->job->search;
    const uint64_t limit = search->request.limits.nodes;
    if (!tracing(search) && (limit == 0 || search->counters.nodes + nodes <= limit))
        return search_enter_many(search, nodes, guesses);
    if (tracing(search) && nodes > 0)
        say_of_item(walk, item, nodes, "way", "to cover it, from a wave of partial solutions");
    for (uint32_t i = 0; i < nodes && search_enter(search, i < guesses); i++)
        search_leave(search);
    return search_running(search);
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
    job->settled = witness.value == 0 || (job->prices && job->prices->allowance < 0 &&
                                          prune(job->search, COVER_COST_BOUND));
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
    if (walk->job->rehearsing)
        walk->found += count;
    else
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
    } else if (job->rehearsing) {
        walk->unreported++;
    } else if (request->goal == GOAL_LIST || (!job->shown && job->reported == 0)) {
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

/* `ahead` is what is left of the latest of the branches that have been tried. */
static double extrapolate(double ahead, uint64_t spent, uint32_t tried, uint32_t choices)
{
    return at_most_endless(ahead +
                           ((double)spent + ahead) * (choices - tried) / (tried ? tried : 1));
}

/* Most of a tree is in a few branches, which a short walk has probably not met. So the forecast is
 * raised, by less as the walk goes on. */
double walk_forecast(const Walk *walk)
{
    double ahead = 0;
    for (uint32_t depth = walk->depth + 1; depth-- > walk->root_depth;) {
        const Fork fork = walk->forks[depth];
        ahead = extrapolate(ahead, walk->work - fork.entered_at, fork.tried, fork.choices);
    }
    ahead = extrapolate(ahead, walk->work, walk->parts_begun, walk->portion.count);
    return ahead * (1 + 2 * ahead / (ahead + 32 * (double)walk->work + 1));
}
