/* The backtracking loop, without recursion: the path from the root is an array of levels. Read
 * search_subtree() first.
 *
 * It is written once over a Method. Each method's file calls it with its own steps, which the
 * compiler then inlines. However a search ends, it goes back up level by level, and so leaves the
 * links as it found them. */
#ifndef DLX_LOOP_H
#define DLX_LOOP_H

#include "dlx/engine.h"

/* Examines the current state, and if it has branches, adds a level for them to the path. */
ALWAYS_INLINE NodeStatus enter_level(Engine *engine, const Method *method)
{
    Progress *const progress = &engine->progress;
    assert(progress->depth < progress->level_capacity);
    Level *const level = &progress->levels[progress->depth];
    level->entered = mark_of(&engine->links);
    level->tried = 0;
    level->memoise = false;
    const NodeStatus status = method->select_item(engine, level);
    if (status != NODE_BRANCHES) {
        if (level->memoise)
            state_memo_drop(&engine->memo);
        return status;
    }
    const size_t levels = ++progress->depth + 1;
    if (!RESERVE(engine->owner.memory, progress->levels, progress->level_capacity, levels))
        progress->halted = true;
    return NODE_BRANCHES;
}

/* Undoes the level's current branch, if it has one, and moves to the next. False if none is left,
 * or if the search is halted. */
ALWAYS_INLINE bool advance(Engine *engine, const Method *method, Level *level)
{
    Progress *const progress = &engine->progress;
    Search *const search = progress->search;
    if (level->tried > 0) {
        const size_t removed = engine->links.trail_length - level->entered.trail_length;
        add_work(progress, STEPS_PER_BRANCH + STEPS_PER_NODE * removed);
        rewind_to(&engine->links, level->branched);
        method->unchoose(engine, level);
        if (tracing(search) && progress->halted)
            trace_undecided(search);
        search_leave(search);
        if (UNLIKELY(progress->work >= engine->preprocess_at))
            engine_interrupt(engine);
        if (UNLIKELY(progress->work >= engine->relaxations.due_at))
            engine_relax(engine);
    }
    if (UNLIKELY(progress->halted) || !method->next_branch(engine, level))
        return false;
    if (!search_enter(search, level->choices > 1)) {
        progress->halted = true;
        return false;
    }
    level->tried++;
    level->branched = mark_of(&engine->links);
    if (tracing(search))
        engine_narrate(engine, level->item, level);
    return true;
}

ALWAYS_INLINE void leave_level(Engine *engine, const Method *method)
{
    const Level *const level = &engine->progress.levels[--engine->progress.depth];
    rewind_to(&engine->links, level->entered);
    if (method->unselect_item)
        method->unselect_item(engine, level);
    if (level->memoise)
        state_memo_store(&engine->memo, &engine->progress);
}

/* Searches all that lies below the current state. */
ALWAYS_INLINE void search_subtree(Engine *engine, const Method *method)
{
    const Progress *const progress = &engine->progress;
    const size_t top = progress->depth;
    const Mark start = mark_of(&engine->links);
    for (bool viable = true;;) {
        if (viable && enter_level(engine, method) == NODE_SOLVED)
            engine_report_solution(engine);
        while (progress->depth > top &&
               !advance(engine, method, &progress->levels[progress->depth - 1]))
            leave_level(engine, method);
        if (progress->depth == top)
            break;
        const Level *const level = &progress->levels[progress->depth - 1];
        viable = method->choose(engine, level);
        if (level->choices > 1)
            record_branch(&engine->failures, level->item, !viable);
    }
    rewind_to(&engine->links, start);
}

#endif
