/* What the engine tells its caller: solutions, and the steps of a trace. */
#include "dlx/engine.h"

void engine_narrate(const Engine *engine, uint32_t item, const Level *level)
{
    const uint32_t depth = (uint32_t)engine->progress.depth;
    DlxEvent event = {DLX_STUCK, item, NO_OPTION, 0, depth};
    if (level && level->node == NO_NODE)
        event = (DlxEvent){DLX_CLOSES, item, NO_OPTION, level->choices, depth - 1};
    else if (level)
        event = (DlxEvent){DLX_TRIES, item, engine->links.options[level->node], level->choices,
                           depth - 1};
    engine->job->narrate(engine->job->context, &event, engine->progress.search);
}

/* False if the search must stop. */
static bool decode_solution(Engine *engine)
{
    const DlxJob *const job = engine->job;
    const Progress *const progress = &engine->progress;
    if (!RESERVE(engine->owner.memory, engine->solution, engine->solution_capacity,
                 progress->depth))
        return false;
    Witness cover = {.numbers = engine->solution};
    for (size_t i = 0; i < progress->depth; i++) {
        if (progress->levels[i].node == NO_NODE)
            continue;
        const uint32_t option = engine->links.options[progress->levels[i].node];
        engine->solution[cover.length++] = option;
        cover.value += job->matrix->options[option].cost;
    }
    return search_work(progress->search, progress->depth) &&
           (!job->decode || job->decode(job->context, &cover, progress->search));
}

/* Whether solutions from now on add to a number, and nobody will see which they are. */
static bool only_counting(const Engine *engine)
{
    return engine->job->goal == GOAL_COUNT && engine->progress.search->kept_count == KEPT_WITNESSES;
}

/* A pass of probing enters a node for each option. A search that has entered fewer nodes than that
 * is slow only because each is costly, and may well end before a pass would. Returns the factor by
 * which its work must grow before it is probed; 1 for now. */
static uint64_t probing_delay(const Engine *engine)
{
    enum { PASSES = 32 };
    const uint64_t nodes = engine->progress.search->counters.nodes;
    const uint64_t options = engine->links.matrix->option_count;
    return uses(engine, DLX_PROBING) && nodes < options ? PASSES * options / (nodes + 1) : 1;
}

/* Starting again must show no solution twice. In a search for the cheapest, that does no harm. */
void engine_interrupt(Engine *engine)
{
    Progress *const progress = &engine->progress;
    if (progress->halted)
        return;
    const uint64_t delay = probing_delay(engine);
    if (delay > 1) {
        engine->preprocess_at = delay * progress->work;
    } else if (any_solution(progress) && engine->job->goal != GOAL_BEST && !only_counting(engine)) {
        engine->preprocess_at = 2 * progress->work;
    } else {
        engine->preprocess_at = NEVER;
        engine->interrupted = progress->halted = true;
    }
}

void engine_relax(Engine *engine)
{
    Progress *const progress = &engine->progress;
    if (any_solution(progress) || progress->recounting)
        engine->relaxations.due_at = NEVER;
    else if (!progress->halted)
        relaxations_take_turn(&engine->relaxations, engine->links.matrix, progress);
    if (engine->relaxations.finding != FOUND_NOTHING) {
        engine->preprocess_at = NEVER;
        engine->interrupted = progress->halted = true;
    }
}

void engine_report_solution(Engine *engine)
{
    Progress *const progress = &engine->progress;
    Search *const search = progress->search;
    const Goal goal = engine->job->goal;
    const SolutionCount one = {{1}};
    if (only_counting(engine) && (progress->recounting || !tracing(search))) {
        count_solutions(progress, one);
    } else {
        solutions_add(&progress->solutions, &one);
        progress->halted |= !decode_solution(engine);
    }
    suspend_weighting(&engine->conflicts, progress);
    engine->restarts.check_at = 0; /* a restart would report this solution again */
    if (goal == GOAL_BEST &&
        !(engine->method->seek_cheaper && engine->method->seek_cheaper(engine)))
        progress->halted = true;
}
