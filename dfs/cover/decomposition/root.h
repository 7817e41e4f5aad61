/* What is done once, at the root: options are dropped, and then the items are ordered. */
#ifndef DFS_COVER_DECOMPOSITION_ROOT_H
#define DFS_COVER_DECOMPOSITION_ROOT_H

#include "dfs/cover/decomposition/residual.h"
#include "dfs/payoff.h"

enum { PROBES_PER_SUCCESS = 1024 };

/* Failed-literal probing. If to take an option and follow the forced moves leads to a
 * dead end, then no solution has that option, and it is dropped. That may force moves and make
 * other options fail, so probing goes round until it has stopped paying. */
typedef struct RootProbing {
    uint64_t *dropped; /* a bitset of options */
    uint32_t next_bit;
    uint32_t passed; /* options, since one was dropped */
    Payoff payoff;   /* in probes */
} RootProbing;

static inline bool probing_pays(const RootProbing *probing, const Job *job)
{
    return rule_on(job->search, COVER_PROBING) && probing->passed < job->matrix->option_count &&
           payoff_allows(&probing->payoff, PROBES_PER_SUCCESS);
}

/* Probes one option. False if the matrix turns out to have no solution. */
static inline bool probe_next(RootProbing *probing, SparseResidual *residual)
{
    Search *const search = residual->graph->job->search;
    const uint32_t bit = probing->next_bit;
    probing->next_bit = (bit + 1) % residual->graph->job->matrix->option_count;
    probing->passed++;
    if (!is_live(residual, bit) || !search_enter(search, false))
        return true;
    payoff_spend(&probing->payoff, 1);
    const ResidualMark mark = residual->now;
    residual_take(residual, bit);
    const bool viable = residual_propagate(residual);
    residual_undo(residual, mark);
    SAY(search, "probe an option");
    if (viable)
        trace_undecided(search);
    search_leave(search);
    if (viable)
        return true;
    rule_fired(search, COVER_PROBING);
    probing->dropped[bit / 64] |= mask_of(bit);
    probing->passed = 0;
    payoff_repay(&probing->payoff, PROBES_PER_SUCCESS);
    residual_exclude(residual, bit);
    return residual_propagate(residual);
}

/* order.c: gives each open item that can be branched on a priority above 0, and highest to the
 * first. Those are the primary items, and the secondary ones to which every solution gives a
 * colour. The others are left at 0. False if the search must stop. */
bool prioritise_items(SparseResidual *residual, uint32_t *priority);

#endif
