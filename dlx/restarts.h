/* The rule `restarts`. One bad guess near the root can put every solution behind a subtree that
 * would take years, though most other guesses lead straight to one. So a run that has found nothing
 * may be given up for another, which tries the options in a random order. Runs get longer without
 * bound, so some run finishes; and none is given up once it has reported a solution. */
#ifndef DLX_RESTARTS_H
#define DLX_RESTARTS_H

#include "core/random.h"
#include "dlx/progress.h"

/* The first run gets more time than the rest, since the matrix's own order is often a good one. */
enum { FIRST_DEAD_ENDS_PER_ITEM = 16, LATER_DEAD_ENDS_PER_ITEM = 6, EAGER_DEAD_ENDS = 32 };
enum { MOST_DRAWS = 4, MOST_UNSEEN_LATER = 1 << 20 };

typedef struct Restarts {
    bool enabled;
    bool eager;              /* give up each run when it is due, whatever its tree looks like */
    uint64_t dead_end_limit; /* at which the whole job is given up, even if the rule is off */
    uint64_t check_at;       /* the count of dead ends at which check_run() is due; 0 for never */
    uint64_t shortest_run;   /* after a restart, in dead ends */
    Random random;
    uint32_t draws; /* how many options are drawn to pick the next; 0 to take them in order */
} Restarts;

static inline void schedule_check(Restarts *restarts, uint64_t dead_ends)
{
    const uint64_t limit = restarts->dead_end_limit;
    restarts->check_at = restarts->enabled && dead_ends < limit ? dead_ends : limit;
}

static inline Restarts restarts_new(const DlxJob *job, bool enabled)
{
    Restarts restarts = {.enabled = enabled,
                         .eager = job->matrix->hints & HINT_BIT(HINT_RESTARTS),
                         .dead_end_limit = job->dead_end_limit ? job->dead_end_limit : UINT64_MAX,
                         .random = {job->seed}};
    const uint64_t items = job->matrix->primary_count;
    restarts.shortest_run = restarts.eager ? EAGER_DEAD_ENDS : LATER_DEAD_ENDS_PER_ITEM * items;
    schedule_check(&restarts, FIRST_DEAD_ENDS_PER_ITEM * items);
    return restarts;
}

/* Gives the run up if the branches that are left along the path multiply to billions, or
 * after a restart to a million. Otherwise it may well finish, so it gets as long again. */
static inline void check_run(Restarts *restarts, Progress *progress)
{
    const Level *const levels = progress->levels;
    const uint64_t most = restarts->draws > 0 ? MOST_UNSEEN_LATER : UINT32_MAX;
    uint64_t unseen = 1;
    for (size_t i = 0; i < progress->depth && unseen <= most; i++)
        if (levels[i].tried < levels[i].choices)
            unseen *= levels[i].choices - levels[i].tried + 1;
    if (progress->dead_ends >= restarts->dead_end_limit || restarts->eager || unseen > most)
        progress->halted = true;
    else
        schedule_check(restarts, 2 * progress->dead_ends);
}

/* Prepares restart number `run`, from 1. Their lengths go as 1, 1, 2, 1, 1, 2, 4, 1, ..., which is
 * within a logarithmic factor of the best for any problem (Luby, Sinclair and Zuckerman). */
static inline void begin_restart(Restarts *restarts, const Progress *progress, uint64_t run)
{
    while (run & (run + 1))
        run -= (UINT64_C(1) << (63 - __builtin_clzll(run))) - 1;
    restarts->draws = random_between(&restarts->random, 1, MOST_DRAWS);
    schedule_check(restarts, progress->dead_ends + restarts->shortest_run * ((run + 1) / 2));
}

#endif
