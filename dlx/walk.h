/* The search loop, without recursion: the path from the root is an array of levels.
 *
 * It is written once over a Method. Each method's file instantiates it with its own steps, which
 * the compiler then inlines. However a walk ends, it goes back up level by level, and so leaves the
 * links as it found them. */
#ifndef DLX_WALK_H
#define DLX_WALK_H

#include "dlx/aids.h"

/* Roughly what it takes to enter a branch, and to take a node out and put it back. */
enum { STEPS_PER_BRANCH = 32, STEPS_PER_NODE = 4 };

/* Looks at the current state in a fresh level, which is not yet on the path. */
ALWAYS_INLINE Outlook look_at_state(Engine *engine, const Method *method)
{
    Level *const level = &engine->levels[engine->depth];
    level->entered = mark_of(&engine->links);
    level->tried = 0;
    level->memorable = false;
    return method->look(engine, level);
}

ALWAYS_INLINE void pop_level(Engine *engine, const Method *method)
{
    const Level *const level = &engine->levels[--engine->depth];
    rewind_to(&engine->links, level->entered);
    method->leave(engine, level);
    if (level->memorable)
        remember(engine);
}

/* Puts the fresh level on the path, and sees that there is another. */
ALWAYS_INLINE void push_level(Engine *engine)
{
    engine->depth++;
    if (!RESERVE(&engine->search->memory, engine->levels, engine->level_capacity,
                 engine->depth + 1))
        halt(engine);
}

/* Leaves the level's current branch, if it has one, and moves to the next. False if none is left,
 * or if the walk is to turn back. */
ALWAYS_INLINE bool advance(Engine *engine, const Method *method, Level *level)
{
    Search *const search = engine->search;
    if (level->tried > 0) {
        const size_t hidden = engine->links.hidden - level->entered.hidden;
        spend(engine, STEPS_PER_BRANCH + STEPS_PER_NODE * hidden);
        rewind_to(&engine->links, level->branched);
        method->retract(engine, level);
        search_leave(search);
    }
    if (UNLIKELY(engine->halted) || !method->next(engine, level))
        return false;
    if (!search_enter(search, level->choices > 1)) {
        halt(engine);
        return false;
    }
    level->tried++;
    level->branched = mark_of(&engine->links);
    if (tracing(search))
        narrate(engine, level->node == NO_NODE ? DLX_CLOSES : DLX_TRIES, level->item, level);
    return true;
}

/* Reports the current state if it is a solution, or opens a level if it has branches. */
ALWAYS_INLINE void descend(Engine *engine, const Method *method)
{
    const Outlook outlook = look_at_state(engine, method);
    if (outlook == OUTLOOK_BRANCHES)
        push_level(engine);
    else if (outlook == OUTLOOK_SOLVED)
        report_solution(engine);
}

ALWAYS_INLINE void walk(Engine *engine, const Method *method)
{
    const size_t top = engine->depth;
    const Mark start = mark_of(&engine->links);
    const Bookmark read = engine->read;
    bool alive = true;
    for (;;) {
        if (alive)
            descend(engine, method);
        while (engine->depth > top && !advance(engine, method, &engine->levels[engine->depth - 1]))
            pop_level(engine, method);
        if (engine->depth == top)
            break;
        alive = method->take(engine, &engine->levels[engine->depth - 1]);
    }
    rewind_to(&engine->links, start);
    engine->read = read;
}

#endif
