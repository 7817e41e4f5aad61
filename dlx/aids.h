/* The aids that have files of their own. Each `_build` is false if memory ran out, and what it
 * allocates is freed by engine_free(). */
#ifndef DLX_AIDS_H
#define DLX_AIDS_H

#include "dlx/engine.h"

/* ---- dlx/recall.c: the rule `memo` ---- */

bool recall_build(Engine *engine);
void recall_free(Engine *engine);

/* Whether the state of a fresh level has been searched before. If so, its solutions are counted. */
bool recalled(Engine *engine, Level *level);

/* Stores the state of the memorable level that has just been popped. */
void remember(Engine *engine);

/* ---- dlx/conflicts.c: the rule `conflict-weights` ---- */

bool conflicts_build(Engine *engine);

/* Counts a dead end against the item that ran out, and those that led there from the last guess. */
void blame_conflict(Engine *engine, uint32_t item);

/* For the exact method: the open item with the least ratio of spare options to trouble. */
uint32_t most_troubled_item(Engine *engine);

static inline bool heeding_conflicts(const Engine *engine)
{
    return aided(engine, DLX_CONFLICT_WEIGHTS) && in_trouble(engine);
}

/* Credits a choice of item to its rule. Until the first dead end, conflicts have had no say. */
static inline void credit_choice(Engine *engine)
{
    if (heeding_conflicts(engine) && engine->dead_ends > 0)
        rule_fired(engine->search, DLX_CONFLICT_WEIGHTS);
    else if (aided(engine, DLX_FEWEST_OPTIONS))
        rule_fired(engine->search, DLX_FEWEST_OPTIONS);
}

/* A dead end at an item that is short of options. Always false. */
static inline bool run_out(Engine *engine, uint32_t item)
{
    if (heeding_conflicts(engine))
        blame_conflict(engine, item);
    return stuck(engine, item);
}

/* ---- dlx/pairs.c: the rule `shared-items`, for the exact method ---- */

bool pairs_build(Engine *engine);

/* May hide options. Returns an item that is left with none, or NO_ITEM. */
uint32_t narrow_by_pairs(Engine *engine);

/* ---- The rest serve the weighted method. Each `_allow` is false at a dead end. ---- */

/* dlx/weighted.c: hides the options that weigh more than the item has room for. */
void hide_misfits(Engine *engine, uint32_t item);

/* dlx/weighted.c: moves the live options to the front of engine->live, and returns how many there
 * are. */
uint32_t list_live_options(Engine *engine);

/* dlx/weighted.c: how many more times a live option could be chosen. */
uint64_t most_uses(const Engine *engine, uint32_t option);

/* dlx/sums.c */
bool sums_build(Engine *engine);
bool sums_allow(Engine *engine, uint32_t item);

/* dlx/ranges.c: may hide options. */
bool ranges_build(Engine *engine);
bool ranges_allow(Engine *engine);

/* dlx/prices.c: may hide options. */
bool prices_build(Engine *engine);
bool prices_allow(Engine *engine);
uint64_t least_possible_cost(Engine *engine);

/* dlx/simplex.c: may set `favourite` to a live option that is worth trying first. */
bool simplex_build(Engine *engine);
void simplex_free(Engine *engine);
bool fractions_allow(Engine *engine, uint32_t *favourite);

#endif
