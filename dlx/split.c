/* One tree for several workers; see core/share.h.
 *
 * The top of the tree is searched with a fixed set of rules, none of which learns, so every worker
 * meets the same states in the same order. A state becomes a part once its breadth, the product of
 * the numbers of choices above it, reaches a cutoff. Parts then come out about equal. */
#include "core/share.h"
#include "dlx/loop.h"

typedef struct Splitter {
    uint64_t cutoff, breadth;
    bool count_only;    /* count the parts, and search none */
    RuleSet rules;      /* for the parts themselves */
    uint64_t dead_ends; /* in this worker's parts, kept apart lest they move scan_limit() above */
    uint64_t parts, parts_at_cutoff;
} Splitter;

static void offer_part(Engine *engine, Splitter *split)
{
    Progress *const progress = &engine->progress;
    split->parts++;
    if (split->count_only)
        return;
    uint64_t hash = 0;
    for (size_t i = 0; i < progress->depth; i++)
        hash = hash_number(hash, progress->levels[i].node);
    if (!share_claim(progress->search, hash))
        return;
    const uint64_t dead_ends_above = progress->dead_ends;
    progress->dead_ends = split->dead_ends;
    engine->rules = split->rules;
    engine->method->search(engine);
    engine->rules = DLX_FIXED_RULES;
    split->dead_ends = progress->dead_ends;
    progress->dead_ends = dead_ends_above;
}

/* A solution above the cutoff is a part too. */
static void visit(Engine *engine, Splitter *split)
{
    const bool at_cutoff = split->breadth >= split->cutoff;
    const NodeStatus status = at_cutoff ? NODE_DEAD_END : enter_level(engine, engine->method);
    split->parts_at_cutoff += at_cutoff;
    if (at_cutoff || status == NODE_SOLVED)
        offer_part(engine, split);
    else if (status == NODE_BRANCHES)
        split->breadth *= engine->progress.levels[engine->progress.depth - 1].choices;
}

static Splitter search_top(Engine *engine, Splitter split)
{
    engine->progress.dead_ends = 0;
    split.breadth = 1;
    visit(engine, &split);
    while (engine->progress.depth > 0) {
        Level *const level = &engine->progress.levels[engine->progress.depth - 1];
        if (!advance(engine, engine->method, level)) {
            split.breadth /= level->choices;
            leave_level(engine, engine->method);
        } else if (engine->method->choose(engine, level)) {
            visit(engine, &split);
        }
    }
    return split;
}

/* Many branches die above the cutoff, so it is doubled until enough parts are left. */
void search_own_parts(Engine *engine)
{
    const uint64_t wanted = share_parts_wanted(engine->progress.search);
    if (engine->preprocess_at != NEVER) { /* a part cannot go back to the root for it */
        engine->preprocess_at = NEVER;
        engine->method->preprocess(engine);
    }
    const RuleSet rules = engine->rules;
    engine->rules = DLX_FIXED_RULES;
    uint64_t cutoff = wanted;
    for (; cutoff <= UINT32_MAX; cutoff *= 2) {
        const Splitter trial = search_top(engine, (Splitter){.cutoff = cutoff, .count_only = true});
        if (trial.parts >= wanted || trial.parts_at_cutoff == 0)
            break;
    }
    search_top(engine, (Splitter){.cutoff = cutoff, .rules = rules});
}
