/* One matrix to be solved, indexed by item: what all the strategies read while they work on it. */
#ifndef DFS_COVER_JOB_H
#define DFS_COVER_JOB_H

#include <assert.h>

#include "core/cpu.h"
#include "core/matrix.h"
#include "core/search.h"

/* The rows of the rule table in solver.c. */
typedef enum CoverRule {
    COVER_BITSETS,
    COVER_ARRAYS,
    COVER_SWEEP,
    COVER_MEMO,
    COVER_DECOMPOSITION,
    COVER_LEARNING,
    COVER_LP_BOUND,
    COVER_MODULAR,
    COVER_FEWEST_OPTIONS,
    COVER_BLOCKS,
    COVER_CONFLICT_WEIGHTS,
    COVER_RESTARTS,
    COVER_COST_BOUND,
    COVER_PRICES,
    COVER_DEEPENING,
    COVER_PROBING,
    COVER_ELIMINATION_ORDER,
    COVER_COMPONENTS,
    COVER_CACHE,
    COVER_BELIEFS,
    COVER_CONSISTENCY,
    COVER_SYMMETRY,
    COVER_RENUMBER,
    COVER_AVX2,
    COVER_RULE_COUNT,
} CoverRule;

#define NO_ITEM UINT32_MAX

/* One option's use of one item. */
typedef struct Use {
    uint32_t option;
    uint32_t colour;
} Use;

/* Numbers the ways in which options use items. Row i is item i without a colour, and a row for each
 * colour of each item follows those. */
typedef struct ColourIndex {
    uint32_t row_count;
    uint32_t *row_of_entry;
    uint32_t *item_of_row;
} ColourIndex;

/* What the search is asked to do, and what its matrix means to the caller. */
typedef struct CoverTask {
    const Matrix *matrix;
    Goal goal;      /* the search's; or GOAL_LIST, so that `decode` may leave solutions out */
    uint32_t twins; /* under GOAL_COUNT, each solution stands for so many more */

    const void *context;
    /* Reports to the search the solution that these options make. Most of a count bypass it. */
    bool (*decode)(const void *context, const Witness *cover, Search *search);
    /* Only when tracing: gives the moves and the words for taking an option. */
    void (*narrate)(const void *context, uint32_t option, const Search *search);
} CoverTask;

typedef struct Job {
    const CoverTask *task;
    const Matrix *matrix; /* the task's */
    Search *search;
    uint64_t work;      /* of all the strategies, on all the cubes so far; see Walk.work */
    bool has_solution;  /* some strategy has met one */
    uint32_t max_depth; /* no solution has more options */

    /* The options in the order in which to try them, and each item's uses in that order: those of
     * item i run from uses[first_use[i]] to just before uses[first_use[i + 1]]. */
    uint32_t *ranking;
    uint32_t *first_use;
    Use *uses;

    ColourIndex colours;            /* after job_index_colours() */
    struct CostBound *bound;        /* only when a cheapest solution is wanted; see linear/ */
    struct Relaxation *relaxation;  /* made when first asked for; see linear/relaxation.h */
    struct FrontierSpace *frontier; /* made when first asked for; see frontier/frontier.h */
    struct Split *merged;           /* the whole tree less its symmetric copies; see symmetry/ */
    bool frontier_tried, symmetry_tried;
} Job;

/* False if the search must stop. */
bool job_prepare(Job *job, const CoverTask *task, Search *search);

/* What is set up between these two may take half the memory that is left. If that is too little, it
 * is all undone, job_keep() is false, and the search goes on without it. */
typedef struct JobMark {
    Job job;
    Memory memory;
} JobMark;
JobMark job_mark(Job *job);
bool job_keep(Job *job, const JobMark *mark);

/* Rebuilds `uses` after a change to `ranking`. False if the search must stop. */
bool job_list_uses(Job *job);

/* Fills in `colours`, unless that has been done. False if the search must stop. */
bool job_index_colours(Job *job);

static inline uint32_t use_count(const Job *job, uint32_t item)
{
    return job->first_use[item + 1] - job->first_use[item];
}

/* First solutions may turn up anywhere in a tree, so its size says little about their cost. */
static inline bool wants_first_solutions(const Job *job)
{
    return job->task->goal == GOAL_BEST ? !job->bound : job->search->request.max_solutions > 0;
}

/* Whether it is slow to look at every primary item at every node. */
static inline bool has_many_items(const Job *job)
{
    enum { FEW_ITEMS = 512 };
    return job->matrix->primary_count > FEW_ITEMS;
}

/* Whether a primary item has few options, on average. */
static inline bool is_sparse(const Job *job)
{
    enum { FEW_OPTIONS_EACH = 32 };
    const uint32_t items = job->matrix->primary_count;
    return job->first_use[items] <= (uint64_t)FEW_OPTIONS_EACH * items;
}

/* A primary item's bounds, cut down to 32 bits without changing what they allow. */
static inline uint32_t least_uses(const Job *job, uint32_t item)
{
    const uint64_t low = job->matrix->items[item].low;
    return low <= use_count(job, item) ? (uint32_t)low : use_count(job, item) + 1;
}

static inline uint32_t most_uses(const Job *job, uint32_t item)
{
    const uint64_t high = job->matrix->items[item].high;
    return high <= use_count(job, item) ? (uint32_t)high : use_count(job, item) + 1;
}

/* Whether two different options cannot both use a secondary item in these colours. */
static inline bool colours_clash(uint32_t one, uint32_t other)
{
    return one == NO_COLOUR || one != other;
}

#endif
