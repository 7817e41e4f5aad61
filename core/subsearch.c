#include "core/subsearch.h"

static double part_done(const void *state)
{
    const Search *const inner = state;
    return inner->estimate ? inner->estimate(inner->estimate_state) : inner->part_done;
}

/* The counters go to and fro, since the outer search's hook may add to them. */
static bool poll_outer(void *context, const Search *inner)
{
    Subsearch *const sub = context;
    sub->outer->counters = inner->counters;
    const bool running = search_poll(sub->outer);
    sub->search.counters = sub->outer->counters;
    return running;
}

static void pass_step_on(void *context, const Step *step)
{
    Subsearch *const sub = context;
    const Search *const outer = sub->outer;
    sub->open_nodes += step->kind == STEP_ENTER;
    sub->open_nodes -= step->kind == STEP_LEAVE;
    if (step->kind == STEP_SOLUTION)
        SAY(outer, "this solves one part of the problem");
    if (step->kind == STEP_SOLUTION || step->kind == STEP_COUNTED)
        trace_undecided(outer);
    else
        trace(outer, *step);
}

Search *subsearch_begin(Subsearch *sub)
{
    Search *const outer = sub->outer;
    const size_t bytes = outer->memory.limit ? memory_left(&outer->memory) + 1 : 0;
    sub->search =
        (Search){.counters = outer->counters,
                 .work_to_poll = outer->work_to_poll,
                 .next_poll = outer->next_poll,
                 .request = {sub->goal, sub->max_solutions, .rules_off = outer->request.rules_off,
                             .limits.nodes = outer->request.limits.nodes,
                             .timed = outer->request.timed, .context = sub, .on_poll = poll_outer,
                             .on_step = tracing(outer) ? pass_step_on : NULL},
                 .memory.limit = bytes,
                 .share = sub->is_main ? outer->share : NULL};
    search_schedule_check(&sub->search);
    if (sub->is_main) {
        outer->estimate = part_done;
        outer->estimate_state = &sub->search;
    }
    return &sub->search;
}

bool subsearch_end(Subsearch *sub)
{
    Search *const outer = sub->outer;
    const Search *const inner = &sub->search;
    outer->counters = inner->counters;
    outer->work_to_poll = inner->work_to_poll;
    outer->next_poll = inner->next_poll;
    search_schedule_check(outer);
    if (outer->memory.used + inner->memory.peak > outer->memory.peak)
        outer->memory.peak = outer->memory.used + inner->memory.peak;
    if (search_status(inner) == STATUS_LIMIT)
        search_stop(outer, inner->memory.exhausted ? STOP_MEMORY : inner->stop);
    /* A search that has found enough need not have left its nodes, but the outer one goes on. */
    for (; sub->open_nodes > 0 && search_running(outer); sub->open_nodes--) {
        trace_undecided(outer);
        search_leave(outer);
    }
    if (sub->is_main)
        outer->estimate = NULL;
    return search_running(outer);
}
