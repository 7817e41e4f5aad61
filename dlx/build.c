/* Setting the engine up for a matrix: its method, its aids and their memory. */
#include "dlx/aids.h"

enum { FIRST_LEVELS = 64 };

static RuleSet if_hinted(const Matrix *matrix, Hint hint, RuleSet aids)
{
    return matrix->hints & HINT_BIT(hint) ? aids : 0;
}

static RuleSet exact_aids(void)
{
    return RULE_BIT(DLX_FORCED_FIRST) | RULE_BIT(DLX_EARLY_EXIT) | RULE_BIT(DLX_SHARED_ITEMS) |
           RULE_BIT(DLX_MEMO);
}

/* In a shared tree, an option that this worker has finished with may be in another's solutions, so
 * the memo would be wrong; see dlx/recall.c. */
static RuleSet weighted_aids(const Engine *engine)
{
    const Matrix *const matrix = engine->job->matrix;
    return if_hinted(matrix, HINT_LINEAR, RULE_BIT(DLX_LINEAR)) |
           if_hinted(matrix, HINT_RANGES, RULE_BIT(DLX_WEIGHT_RANGES)) |
           if_hinted(matrix, HINT_RESTARTS, RULE_BIT(DLX_SUBSET_SUMS)) |
           (engine->minimising ? RULE_BIT(DLX_PRICES) : 0) |
           (engine->search->share ? 0 : RULE_BIT(DLX_MEMO));
}

static RuleSet suitable_aids(const Engine *engine)
{
    RuleSet aids = engine->method == &exact_method ? exact_aids() : weighted_aids(engine);
    if (!(engine->job->matrix->hints & HINT_BIT(HINT_IN_ORDER)))
        aids |= RULE_BIT(DLX_FEWEST_OPTIONS) | RULE_BIT(DLX_CONFLICT_WEIGHTS);
    if (!engine->search->share)
        aids |= RULE_BIT(DLX_RESTARTS);
    return aids;
}

static void find_counted_items(Engine *engine)
{
    const Matrix *const matrix = engine->links.matrix;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        engine->counted[item] = true;
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            if (entries[i].weight > 1 || matrix->options[option].repeatable)
                engine->counted[entries[i].item] = false;
    }
}

static bool build_weighted(Engine *engine)
{
    const Matrix *const matrix = engine->links.matrix;
    Memory *const memory = &engine->search->memory;
    if (!links_sort(&engine->links, engine->minimising, engine->search) ||
        !ALLOCATE(memory, engine->room, matrix->item_count) ||
        !ALLOCATE(memory, engine->counted, matrix->item_count) ||
        !ALLOCATE(memory, engine->live, matrix->option_count))
        return false;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        engine->room[item] = matrix->items[item].high;
    for (; engine->live_count < matrix->option_count; engine->live_count++)
        engine->live[engine->live_count] = engine->live_count;
    find_counted_items(engine);
    return (!aided(engine, DLX_SUBSET_SUMS) || sums_build(engine)) &&
           (!aided(engine, DLX_WEIGHT_RANGES) || ranges_build(engine)) &&
           (!aided(engine, DLX_LINEAR) || simplex_build(engine)) &&
           (!aided(engine, DLX_PRICES) || prices_build(engine));
}

static void count_matrix(const Matrix *matrix, Counters *counters)
{
    if (counters->items > 0 && matrix->entry_count < counters->entries)
        return;
    counters->items = matrix->item_count;
    counters->options = matrix->option_count;
    counters->entries = matrix->entry_count;
}

bool engine_build(Engine *engine, const DlxJob *job, Search *search)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &search->memory;
    const bool minimising = job->goal == GOAL_BEST && (matrix->features & FEATURE_COSTS);
    const bool exact =
        !minimising && !(matrix->features & (FEATURE_MULTIPLICITIES | FEATURE_WEIGHTS));
    *engine = (Engine){.search = search,
                       .job = job,
                       .method = exact ? &exact_method : &weighted_method,
                       .random = {job->seed},
                       .minimising = minimising,
                       .best_cost = UINT64_MAX};
    engine->aids = suitable_aids(engine) & ~search->request.rules_off;
    count_matrix(matrix, &search->counters);
    return links_build(&engine->links, matrix, search) &&
           RESERVE(memory, engine->levels, engine->level_capacity, FIRST_LEVELS) &&
           (!(matrix->features & FEATURE_COLOURS) ||
            ALLOCATE(memory, engine->paint, matrix->item_count)) &&
           (exact ? pairs_build(engine) : build_weighted(engine)) && conflicts_build(engine) &&
           (!aided(engine, DLX_MEMO) || recall_build(engine));
}

void engine_free(Engine *engine)
{
    void *const blocks[] = {engine->levels,    engine->paint, engine->trouble,  engine->room,
                            engine->counted,   engine->cover, engine->supplies, engine->sums,
                            engine->net_costs, engine->live,  engine->last_node};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(&engine->search->memory, blocks[i]);
    links_free(&engine->links, &engine->search->memory);
    recall_free(engine);
    simplex_free(engine);
}
