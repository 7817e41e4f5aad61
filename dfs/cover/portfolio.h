/* An algorithm portfolio: the strategies take turns, and the first to finish has the answer.
 *
 * Which is quickest on a matrix is hard to tell from its shape, and they differ a hundredfold. So
 * each gets a short turn, and then forecasts the work that it has left. The one with the best
 * forecast, the leader, gets most of the later turns, and the others a few, in case the forecasts
 * were wrong. Turns are measured in counted work, so they fall the same way on every machine.
 *
 * For example, if the leader expects 100 units of work in all and another strategy 400, that one is
 * 4 times behind, and gets 1/12 of 1/4 of what the leader spends. Should its forecast fall below
 * the leader's, the two change places. */
#ifndef DFS_COVER_PORTFOLIO_H
#define DFS_COVER_PORTFOLIO_H

#include "dfs/cover/strategy.h"

enum { MAX_STRATEGIES = 12 };

typedef struct StrategyRun {
    const Strategy *strategy;
    Terms terms;
    Walk *walk;        /* NULL until its first turn */
    bool started;      /* on the current cubes */
    Forecast forecast; /* after its latest turn */
} StrategyRun;

typedef struct Portfolio {
    Job *job;
    const Strategy *fallback; /* runs if none that the rules allow can answer */
    Reporter reporter;
    StrategyRun runs[MAX_STRATEGIES];
    uint32_t count;
    double progress;   /* through the current cubes, from 0 to 1 */
    bool is_short_try; /* too short to be shared */
} Portfolio;

/* Takes from `strategies`, which ends with NULL, those that the rules allow. The fallback must take
 * any matrix. */
Portfolio portfolio_new(Job *job, const Strategy *const *strategies, const Strategy *fallback);

/* Searches some cubes to their end. False if the job's work reaches `until` first, or the search
 * must stop. */
bool portfolio_run(Portfolio *portfolio, CubeBatch batch, uint64_t until);

#endif
