/* One search from start to finish: picks the method, builds the engine, runs it and frees it. */
#include "dlx/dlx.h"

#include "dlx/blocks.h"
#include "dlx/engine.h"
#include "dlx/sample.h"

static const Method *method_for(const DlxJob *job)
{
    const uint32_t beyond_exact =
        FEATURE_MULTIPLICITIES | FEATURE_WEIGHTS | (job->goal == GOAL_BEST ? FEATURE_COSTS : 0);
    return job->matrix->features & beyond_exact ? &weighted_method : &exact_method;
}

/* Until the search has shown otherwise, all the items are taken to be equally troublesome. */
static bool weigh_items_alike(Engine *engine, uint32_t items)
{
    if (!ALLOCATE_OWNED(&engine->owner, engine->conflicts.weights, items) ||
        !ALLOCATE_OWNED(&engine->owner, engine->failures.rates, items))
        return false;
    for (uint32_t item = 0; item < items; item++) {
        engine->conflicts.weights[item] = 1;
        engine->failures.rates[item] = ALWAYS_FAILS / 2;
    }
    return true;
}

/* A worker's part is not the whole matrix. But the workers also make trials of the whole search,
 * and those have the relaxations. */
static Relaxations relaxations_for(const Engine *engine)
{
    const DlxJob *const job = engine->job;
    const bool is_whole = !engine->progress.search->share && !job->estimate;
    return (Relaxations){.due_at = is_whole ? long_search(job->matrix) : NEVER,
                         .rules = engine->rules & ~(engine->lp_bound ? RULE_BIT(DLX_LP_BOUND) : 0),
                         .may_dive = job->goal == GOAL_BEST &&
                                     !(job->matrix->features & (FEATURE_COLOURS | FEATURE_COSTS))};
}

/* For a zeroed engine. False if the search had to stop; engine_free() is due in either case. */
static bool engine_build(Engine *engine, const DlxJob *job, Search *search)
{
    const Matrix *const matrix = job->matrix;
    Owner *const owner = &engine->owner;
    owner->memory = &search->memory;
    engine->progress = (Progress){.search = search, .level_capacity = FIRST_LEVELS};
    engine->job = job;
    engine->method = method_for(job);
    engine->rules = ~(search->request.rules_off | job->unhelpful);
    if (matrix->hints & HINT_BIT(HINT_IN_ORDER))
        engine->rules &= ~(RULE_BIT(DLX_FEWEST_OPTIONS) | RULE_BIT(DLX_CONFLICT_WEIGHTS) |
                           RULE_BIT(DLX_FAILURE_RATES) | RULE_BIT(DLX_BELIEFS));
    engine->restarts = restarts_new(job, uses(engine, DLX_RESTARTS) && !search->share);
    engine->preprocess_at = NEVER;
    ADOPT(owner, engine->solution);
    if (!links_build(&engine->links, matrix, owner, search))
        return false;
    if (!failure_rates_suit(&engine->links))
        engine->rules &= ~RULE_BIT(DLX_FAILURE_RATES);
    const bool built =
        ALLOCATE_OWNED(owner, engine->progress.levels, FIRST_LEVELS) &&
        weigh_items_alike(engine, matrix->primary_count) && engine->method->build(engine) &&
        (!uses(engine, DLX_MEMO) || state_memo_build(&engine->memo, &engine->links, owner));
    if (!engine->memo.enabled)
        engine->rules &= ~RULE_BIT(DLX_MEMO);
    engine->relaxations = relaxations_for(engine);
    return built;
}

static void engine_free(Engine *engine)
{
    if (engine->memo.enabled)
        memo_clear(&engine->memo.table);
    relaxations_free(&engine->relaxations, engine->owner.memory);
    lp_bound_free(engine->lp_bound, engine->owner.memory);
    owner_free(&engine->owner);
    memory_free(engine->owner.memory, engine);
}

/* The fraction of the tree that is done, as if the branches of each level were equally large. */
static double part_done(const void *state)
{
    const Progress *const progress = state;
    double done = 0, branch = 1;
    for (size_t i = 0; i < progress->depth && branch > 1e-300; i++) {
        const Level *const level = &progress->levels[i];
        const uint32_t begun = level->tried < level->choices ? level->tried : level->choices;
        branch /= level->choices;
        done += begun > 0 ? branch * (begun - 1) : 0;
    }
    return done;
}

static void start_again(Engine *engine)
{
    Progress *const progress = &engine->progress;
    if (engine->job->goal == GOAL_COUNT && any_solution(progress)) {
        progress->recounting = true;
        progress->reported = progress->solutions;
        progress->solutions = (SolutionCount){0};
    }
    engine->method->preprocess(engine);
}

/* Searches the whole tree. If that is interrupted, preprocesses the root and starts again, or goes
 * by what the relaxations have found. */
static void search_tree(Engine *engine)
{
    const Relaxations *const relaxations = &engine->relaxations;
    while (relaxations->finding != FOUND_REFUTATION) {
        const Mark root = mark_of(&engine->links);
        if (relaxations->finding == FOUND_SOLUTION)
            keep_only_solution(relaxations, &engine->links);
        engine->method->search(engine);
        rewind_to(&engine->links, root);
        if (!engine->interrupted)
            return;
        engine->interrupted = engine->progress.halted = false;
        if (relaxations->finding == FOUND_NOTHING)
            start_again(engine);
    }
}

/* Searches from the root, again and again if `restarts` gives runs up. */
static DlxOutcome engine_run(Engine *engine)
{
    Progress *const progress = &engine->progress;
    Search *const search = progress->search;
    for (uint64_t run = 1; search_enter(search, false); run++) {
        progress->halted = false;
        if (search->share)
            search_own_parts(engine);
        else
            search_tree(engine);
        search_leave(search);
        assert(progress->depth == 0 && links_at_root(&engine->links));
        if (!search_running(search))
            break;
        if (any_solution(progress) || !progress->halted)
            return any_solution(progress) ? DLX_SOLVED : DLX_NONE;
        if (progress->dead_ends >= engine->restarts.dead_end_limit)
            break;
        rule_fired(search, DLX_RESTARTS);
        begin_restart(&engine->restarts, progress, run);
    }
    return DLX_UNDECIDED;
}

static DlxOutcome search_matrix(const DlxJob *job, Search *search)
{
    Engine *const engine = memory_alloc(&search->memory, 1, method_for(job)->size);
    if (!engine)
        return DLX_UNDECIDED;
    search_begin_build(search);
    const bool built = engine_build(engine, job, search);
    search_end_build(search);
    search->estimate = part_done;
    search->estimate_state = &engine->progress;
    DlxOutcome outcome = DLX_UNDECIDED;
    if (built && job->estimate)
        sample_tree(engine, job->estimate);
    else if (built)
        outcome = engine_run(engine);
    search->estimate = NULL;
    engine_free(engine);
    return outcome;
}

DlxOutcome dlx_search(const DlxJob *job, Search *search)
{
    Counters *const counters = &search->counters;
    if (counters->items == 0 || job->matrix->entry_count >= counters->entries) {
        counters->items = job->matrix->item_count;
        counters->options = job->matrix->option_count;
        counters->entries = job->matrix->entry_count;
    }
    return dlx_search_blocks(job, search, search_matrix);
}
