/* One search from start to finish: its solutions and its outcome. */
#include "dlx/aids.h"

enum { PLENTY = 48, LONG_CHAIN = 5 };

void narrate(const Engine *engine, DlxEventKind kind, uint32_t item, const Level *level)
{
    const DlxEvent event = {kind, item, level ? option_on(engine, level) : NO_OPTION,
                            level ? level->choices : 0, (uint32_t)engine->depth - (level != NULL)};
    engine->job->narrate(engine->job->context, &event, engine->search);
}

/* False if the search must stop. */
static bool show_solution(Engine *engine)
{
    const DlxJob *const job = engine->job;
    if (!RESERVE(&engine->search->memory, engine->cover, engine->cover_capacity, engine->depth))
        return false;
    Witness cover = {.numbers = engine->cover};
    for (size_t i = 0; i < engine->depth; i++) {
        const uint32_t option = option_on(engine, &engine->levels[i]);
        if (option == NO_OPTION)
            continue;
        engine->cover[cover.length++] = option;
        cover.value += job->matrix->options[option].cost;
    }
    return search_work(engine->search, engine->depth) &&
           (!job->decode || job->decode(job->context, &cover, engine->search));
}

/* Where solutions are plentiful, dead ends are spread evenly and say little. So each solution ends
 * the trouble for a while: the longer, the more there have been. The exception is a matrix in which
 * each guess sets off a long chain of forced moves, as there a careful guess costs next to nothing.
 */
static void calm_down(Engine *engine)
{
    const Counters *const counters = &engine->search->counters;
    const uint64_t found = engine->solutions.words[0], some = found < PLENTY ? found : PLENTY;
    if (counters->nodes < LONG_CHAIN * counters->guesses)
        engine->trouble_from = engine->dead_ends + 4 * some * some;
}

void report_solution(Engine *engine)
{
    Search *const search = engine->search;
    const Goal goal = engine->job->goal;
    tally_add(&engine->solutions, &(Tally){{1}});
    calm_down(engine);
    engine->review_at = 0; /* a restart would report this solution again */
    const bool unseen =
        goal == GOAL_COUNT && search->kept_count == KEPT_WITNESSES && !tracing(search);
    if (!(unseen ? search_found_many(search, 1) : show_solution(engine)))
        halt(engine);
    if (engine->minimising)
        engine->best_cost = engine->cost;
    if (goal != GOAL_BEST || (engine->minimising && engine->cost > engine->least_possible_cost))
        return;
    if (engine->minimising && engine->least_possible_cost > 0)
        rule_fired(search, DLX_PRICES); /* it proves that none is cheaper */
    halt(engine);
}

/* As if the branches of each level were equally large. */
static double part_done(const void *state)
{
    const Engine *const engine = state;
    double done = 0, branch = 1;
    for (size_t i = 0; i < engine->depth && branch > 1e-9; i++) {
        const Level *const level = &engine->levels[i];
        const uint32_t begun = level->tried < level->choices ? level->tried : level->choices;
        branch /= level->choices;
        done += begun > 0 ? branch * (begun - 1) : 0;
    }
    return done;
}

DlxOutcome engine_run(Engine *engine)
{
    Search *const search = engine->search;
    const Mark start = mark_of(&engine->links);
    for (uint32_t item = 0; engine->room && item < engine->links.root; item++)
        hide_misfits(engine, item);
    if (aided(engine, DLX_PRICES))
        engine->least_possible_cost = least_possible_cost(engine);
    search->estimate = part_done;
    search->estimate_state = engine;
    const bool patient = walk_with_restarts(engine);
    search->estimate = NULL;
    rewind_to(&engine->links, start);
    if (!patient || !search_running(search))
        return DLX_UNDECIDED;
    return any_solution(engine) ? DLX_SOLVED : DLX_NONE;
}

DlxOutcome dlx_search(const DlxJob *job, Search *search)
{
    Engine engine;
    search_begin_build(search);
    const bool built = engine_build(&engine, job, search);
    search_end_build(search);
    const DlxOutcome outcome = built ? engine_run(&engine) : DLX_UNDECIDED;
    engine_free(&engine);
    return outcome;
}
