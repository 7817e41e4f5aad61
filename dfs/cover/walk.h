/* One strategy's way through its search tree. A walk keeps its place in arrays and not on the call
 * stack, so it can go to any depth, and can pause while another strategy has a turn. */
#ifndef DFS_COVER_WALK_H
#define DFS_COVER_WALK_H

#include "dfs/cover/cube.h"
#include "dfs/cover/solutions.h"

/* The branches of one node. */
typedef struct Branches {
    uint32_t choices;
    uint32_t tried;
    uint64_t entered_at; /* on the clock of Walk.work */
} Branches;

typedef struct Walk {
    Job *job;
    CubeBatch batch;
    uint32_t cubes_begun;

    uint32_t *path;     /* the options taken */
    Branches *branches; /* [d] belongs to the node that has taken d options */
    uint32_t depth;
    uint32_t root_depth; /* how many of the options came with the cube */

    uint64_t work;     /* on these cubes; counted, not timed, in units of about a nanosecond */
    uint64_t begun_at; /* the work before walk_begin_again(), if any */
    Tally tally;
} Walk;

/* How much work a walk's cubes will still take. */
typedef struct Forecast {
    double work;
    bool is_guess; /* it may rank the walk among others, but it measures nothing */
    bool is_brief; /* it is in the midst of a task that is soon done, and may settle the matter */
} Forecast;

#define MOST_WORK_AHEAD 1e200
#define NO_FORECAST ((Forecast){MOST_WORK_AHEAD, .is_guess = true})

/* Keeps a forecast finite. */
static inline double capped_work(double work)
{
    return work < MOST_WORK_AHEAD ? work : MOST_WORK_AHEAD;
}

/* A zeroed struct of this size, which starts with a Walk. NULL if memory ran out. */
void *walk_new(Job *job, size_t size);
void walk_begin(Walk *walk, CubeBatch batch, Reporter *reporter);

/* The path is a solution. False if the search must stop. */
static inline bool walk_solution(Walk *walk)
{
    return tally_solution(&walk->tally, walk->path, walk->depth);
}

/* The root of the trace now stands for the options that came with the cube, and for no others. */
void walk_trace_root(const Walk *walk, const char *words);
void walk_trace_option(const Walk *walk, uint32_t option);
void walk_trace_item(const Walk *walk, uint32_t item, uint32_t choices);

/* ---- For the strategies that follow one path ---- */

/* Puts the path at the root of the next cube. False if there is none. */
bool walk_next_cube(Walk *walk, Assumptions *assumed);

/* Enters the next child of the open node. False if the search must stop. */
static inline bool walk_down(Walk *walk, uint32_t option)
{
    Search *const search = walk->job->search;
    Branches *const branches = &walk->branches[walk->depth];
    if (!search_enter(search, branches->choices > 1))
        return false;
    assert(branches->tried < branches->choices && walk->depth < walk->job->max_depth);
    branches->tried++;
    walk->path[walk->depth++] = option;
    walk->branches[walk->depth] = (Branches){.entered_at = walk->work};
    if (tracing(search))
        walk_trace_option(walk, option);
    return true;
}

static inline void walk_up(Walk *walk)
{
    assert(walk->depth > walk->root_depth);
    search_leave(walk->job->search);
    walk->depth--;
}

/* A forecast that takes the untried branches of each node to be like the tried ones. */
Forecast walk_forecast(const Walk *walk);

/* Drops the path and the tally, for other cubes that stand for the same solutions. */
void walk_begin_again(Walk *walk, CubeBatch batch);

/* ---- For the strategies that expand many nodes at once ---- */

/* Counts the nodes that a batch of frontiers has made at an item. A trace shows them side by side,
 * since they have no one path. */
void walk_enter_batch(Walk *walk, uint32_t item, uint32_t nodes, uint32_t guesses);

#endif
