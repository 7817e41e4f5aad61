/* What the strategies have in common while they work on one matrix. */
#ifndef DFS_COVER_JOB_H
#define DFS_COVER_JOB_H

#include "core/matrix.h"
#include "core/search.h"

/* The rows of the rule table in solver.c. */
typedef enum CoverRule {
    COVER_BITSETS,
    COVER_ARRAYS,
    COVER_SWEEP,
    COVER_MEMO,
    COVER_FEWEST_OPTIONS,
    COVER_CONFLICT_WEIGHTS,
    COVER_RESTARTS,
    COVER_COST_BOUND,
    COVER_PRICES,
    COVER_RENUMBER,
    COVER_AVX2,
    COVER_AVX512,
    COVER_RULE_COUNT,
} CoverRule;

#define NO_ITEM UINT32_MAX
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* One option's use of one item. */
typedef struct Use {
    uint32_t option;
    uint32_t colour;
} Use;

typedef struct Job {
    const Matrix *matrix;
    Search *search;
    uint32_t max_depth; /* no solution has more options */

    /* The options in the order in which to try them, and each item's uses in that order: those of
     * item i run from uses[first_use[i]] to just before uses[first_use[i + 1]]. */
    uint32_t *ranking;
    uint32_t *first_use;
    Use *uses;

    /* Only when a cheapest solution is wanted; see prices.h. */
    struct Prices *prices;

    /* Made when first asked for; see route.h, wave.h and survey.h. */
    const struct Route *route;
    bool route_sought;
    struct Waves *waves;
    const struct Prospect *survey;

    bool rehearsing;   /* solutions that are to be listed are only counted for now */
    bool settled;      /* the answer is known, though the tree may not be exhausted */
    bool shown;        /* a solution has been reported with its witness */
    uint64_t reported; /* how many solutions of the current portion, up to UINT64_MAX */
} Job;

/* False if the search must stop. */
bool job_prepare(Job *job, const Matrix *matrix, Search *search);

static inline bool job_running(const Job *job)
{
    return !job->settled && search_running(job->search);
}

static inline uint32_t use_count(const Job *job, uint32_t item)
{
    return job->first_use[item + 1] - job->first_use[item];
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

/* Whether two different options can not both use a secondary item in these colours. */
static inline bool colours_clash(uint32_t one, uint32_t other)
{
    return one == NO_COLOUR || one != other;
}

#endif
