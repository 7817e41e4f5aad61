/* One strategy's way through its search tree. A walk keeps its place in arrays and not on the call
 * stack, so it can go to any depth, and can pause while another strategy has a turn. */
#ifndef DFS_COVER_WALK_H
#define DFS_COVER_WALK_H

#include "dfs/cover/cut.h"

/* The branches of one node. */
typedef struct Fork {
    uint32_t choices;
    uint32_t tried;
    uint64_t entered_at; /* on the clock of Walk.work */
} Fork;

typedef struct Walk {
    Job *job;
    Portion portion;
    uint32_t parts_begun;

    uint32_t *path; /* the options taken */
    Fork *forks;    /* forks[d] belongs to the node that has taken d options */
    uint32_t depth;
    uint32_t root_depth; /* how many of the options came with the part */

    uint64_t work;       /* on this portion; counted, not timed, in units of about a nanosecond */
    uint64_t unreported; /* solutions counted since walk_report() */
    uint64_t found;      /* those before, up to UINT64_MAX */
} Walk;

typedef enum Outcome {
    WALK_PAUSED,
    WALK_FINISHED,
    WALK_GAVE_UP, /* it leaves the portion to the others */
} Outcome;

/* The options taken are a solution, and no more will fit. */
#define SOLVED UINT32_MAX

/* As a choice: do without all the options listed before it. */
#define NO_OPTION UINT32_MAX

typedef struct Strategy {
    CoverRule rule;

    /* NULL if the matrix is beyond this strategy, if it would take more than about `bytes`, or if
     * the search must stop. */
    Walk *(*create)(Job *job, size_t bytes);

    /* Searches the portion until walk->work reaches `until` or the job stops. While no part is
     * begun, the walk may still be in the middle of an earlier portion. */
    Outcome (*advance)(Walk *walk, uint64_t until);

    /* How much work the portion will still take. */
    double (*forecast)(const Walk *walk);

    /* For the cut, on a walk that never searches: lists the options on which the root of a part
     * would branch with every rule on, and returns how many; or SOLVED. Sweeps have none. */
    uint32_t (*list_choices)(Walk *walk, const Part *part, uint32_t *options);
} Strategy;

/* Keeps a forecast finite. */
static inline double at_most_endless(double work)
{
    return work < 1e200 ? work : 1e200;
}

/* False if memory ran out. */
bool walk_init(Walk *walk, Job *job);
void walk_begin(Walk *walk, Portion portion);

/* The path is a solution. False if the job is over. */
bool walk_solution(Walk *walk);

/* Reports the solutions that have only been counted. */
void walk_report(Walk *walk);

/* Reports so many more solutions, given least significant word first. Overwrites the words. */
void walk_report_words(Walk *walk, uint64_t *words, size_t word_count);

void walk_trace_option(const Walk *walk, uint32_t option);
void walk_trace_item(const Walk *walk, uint32_t item, uint32_t choices);

/* ---- For the strategies that follow one path ---- */

/* Puts the path at the root of the next part. False if there is none. */
bool walk_next_part(Walk *walk, Part *part);

/* Enters the next child of the open node. False if the search must stop. */
static inline bool walk_down(Walk *walk, uint32_t option)
{
    Search *const search = walk->job->search;
    Fork *const fork = &walk->forks[walk->depth];
    if (!search_enter(search, fork->choices > 1))
        return false;
    fork->tried++;
    walk->path[walk->depth++] = option;
    walk->forks[walk->depth] = (Fork){.entered_at = walk->work};
    if (tracing(search))
        walk_trace_option(walk, option);
    return true;
}

static inline void walk_up(Walk *walk)
{
    search_leave(walk->job->search);
    walk->depth--;
}

/* A forecast that takes the untried branches of each node to be like the tried ones. */
double walk_forecast(const Walk *walk);

/* ---- For sweeps ---- */

/* Counts the nodes that a wave of frontiers has made at an item. A trace shows them side by side,
 * since they have no one path. False if the search must stop. */
bool walk_enter_wave(Walk *walk, uint32_t item, uint32_t nodes, uint32_t guesses);

#endif
