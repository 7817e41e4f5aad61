/* What the two methods have in common. Each keeps its own state in a struct that begins with an
 * Engine, and supplies the steps that dlx/loop.h puts together. */
#ifndef DLX_ENGINE_H
#define DLX_ENGINE_H

#include "dlx/conflicts.h"
#include "dlx/failure_rates.h"
#include "dlx/linear/relaxations.h"
#include "dlx/memo.h"
#include "dlx/restarts.h"

typedef struct Engine {
    Links links;
    Progress progress;
    const DlxJob *job;
    const struct Method *method;
    RuleSet rules; /* those that are on, and that suit this matrix and goal */
    Conflicts conflicts;
    FailureRates failures;
    Restarts restarts;
    StateMemo memo;
    Relaxations relaxations;
    LpBound *lp_bound;      /* if the method solves the linear relaxation in its tree */
    uint64_t preprocess_at; /* the work at which to go back to the root and preprocess */
    bool interrupted;       /* the search is halted for that, or for what the relaxations found */
    uint32_t *solution;     /* room for a solution's options */
    size_t solution_capacity;
    struct Sampler *sampler; /* while the tree is sampled */
    Owner owner;
} Engine;

typedef enum NodeStatus { NODE_DEAD_END, NODE_SOLVED, NODE_BRANCHES } NodeStatus;

typedef struct Method {
    size_t size; /* of its struct */
    /* Sets up its state and the memo's policy, and drops rules that do not suit. False to stop. */
    bool (*build)(Engine *engine);
    /* Examines the current state. If that has branches, sets the level's `item` and `choices`. */
    NodeStatus (*select_item)(Engine *engine, Level *level);
    /* Sets the level's `node` to its next branch. False if there is none. */
    bool (*next_branch)(Engine *engine, Level *level);
    /* Enters that branch. False if it is plainly a dead end; `unchoose` is due all the same. */
    bool (*choose)(Engine *engine, const Level *level);
    /* Undo what `choose` and `select_item` (if anything) did to the items. The loop has put the
     * nodes back already. */
    void (*unchoose)(Engine *engine, const Level *level);
    void (*unselect_item)(Engine *engine, const Level *level);
    /* Asked at a solution under GOAL_BEST: may there be another worth having? NULL for never. */
    bool (*seek_cheaper)(Engine *engine);
    /* At the root, once the search has proved long: does what would not pay in a short one. */
    void (*preprocess)(Engine *engine);
    /* search_subtree(), compiled with the steps above. */
    void (*search)(Engine *engine);
} Method;

extern const Method exact_method, weighted_method;

/* split.c: searches, by the engine's method, the parts of the tree that fall to this worker. */
void search_own_parts(Engine *engine);

/* The options on the path are a solution. */
void engine_report_solution(Engine *engine);

/* Halts the search for the method's `preprocess`, or puts that off if it cannot start again now. */
void engine_interrupt(Engine *engine);

/* Gives the relaxations a turn, and halts the search if they have settled it. */
void engine_relax(Engine *engine);

/* Traces the last level's branch, or without a level, that the item cannot be covered. */
void engine_narrate(const Engine *engine, uint32_t item, const Level *level);

/* The work after which a search is worth preprocessing: that of many passes over the matrix. */
static inline uint64_t long_search(const Matrix *matrix)
{
    enum { STEPS_PER_ENTRY = 512 };
    return STEPS_PER_ENTRY * (uint64_t)matrix->entry_count;
}

static inline bool uses(const Engine *engine, DlxRule rule)
{
    return engine->rules & RULE_BIT(rule);
}

/* As uses(), for a rule that pauses where solutions are plentiful; see suspend_weighting(). */
static inline bool uses_now(const Engine *engine, DlxRule rule)
{
    return uses(engine, rule) && engine->progress.dead_ends >= engine->conflicts.resume_at;
}

/* Counts a dead end, at the item that caused it or at NO_ITEM. Always false. */
static inline bool dead_end(Engine *engine, uint32_t item)
{
    if (UNLIKELY(++engine->progress.dead_ends == engine->restarts.check_at))
        check_run(&engine->restarts, &engine->progress);
    if (tracing(engine->progress.search) && item != NO_ITEM)
        engine_narrate(engine, item, NULL);
    return false;
}

/* A dead end at an item that has too few options. Always false. */
static inline bool conflict(Engine *engine, uint32_t item)
{
    if (uses_now(engine, DLX_CONFLICT_WEIGHTS))
        record_conflict(&engine->conflicts, &engine->progress, item);
    return dead_end(engine, item);
}

/* Whether the current state needs no search, as the memo has accounted for it. */
static inline bool answered_by_memo(Engine *engine)
{
    if (!uses(engine, DLX_MEMO))
        return false;
    const MemoResult result = state_memo_find(&engine->memo, &engine->links, &engine->progress);
    if (result == MEMO_NO_SOLUTION)
        dead_end(engine, NO_ITEM);
    else if (result == MEMO_COUNTED && counting_in_bulk(&engine->progress))
        engine->conflicts.resume_at = NEVER; /* states meet again only if the order is steady */
    return result != MEMO_MISS;
}

/* How many active items a selection may look at. Looking at them all would make an easy descent
 * through a huge matrix quadratic, so there the limit starts low, and rises with the dead ends. */
static inline uint64_t scan_limit(const Engine *engine)
{
    enum { SMALL_MATRIX = 4096, LEAST = 64, PER_DEAD_END = 1024 };
    const uint32_t items = engine->links.matrix->primary_count;
    return items <= SMALL_MATRIX ? items
                                 : LEAST + PER_DEAD_END * engine->progress.dead_ends / items;
}

/* The rule that is to pick the next item to guess at; DLX_RULE_COUNT for the first active one. */
static inline DlxRule selecting_rule(const Engine *engine)
{
    if (uses_now(engine, DLX_FAILURE_RATES) && guesses_fail_at_once(&engine->progress))
        return DLX_FAILURE_RATES;
    if (uses_now(engine, DLX_CONFLICT_WEIGHTS))
        return DLX_CONFLICT_WEIGHTS;
    return uses(engine, DLX_FEWEST_OPTIONS) ? DLX_FEWEST_OPTIONS : DLX_RULE_COUNT;
}

/* By what that rule divides each item's choices; NULL if it does not. */
static inline const uint32_t *item_weights(const Engine *engine, DlxRule rule)
{
    if (rule == DLX_FAILURE_RATES)
        return engine->failures.rates;
    return rule == DLX_CONFLICT_WEIGHTS ? engine->conflicts.weights : NULL;
}

/* Counts a selection for the rule that made it. Until the first dead end, weights tell nothing. */
static inline void count_selection(Engine *engine, DlxRule rule)
{
    if (item_weights(engine, rule) && engine->progress.dead_ends > 0)
        rule_fired(engine->progress.search, rule);
    else if (uses(engine, DLX_FEWEST_OPTIONS))
        rule_fired(engine->progress.search, DLX_FEWEST_OPTIONS);
}

#endif
