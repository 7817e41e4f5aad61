/* An algorithm portfolio: the strategies take turns, and the first to finish has the answer.
 *
 * Which is quickest on a matrix is hard to tell from its shape, and they differ a hundredfold. So
 * each gets a short turn, and then forecasts the work that it has left. The one with the best
 * forecast, the leader, gets most of the later turns, and the others a few, in case the forecasts
 * were wrong. Turns are measured in counted work, so they fall the same way on every machine. */
#ifndef DFS_COVER_PORTFOLIO_H
#define DFS_COVER_PORTFOLIO_H

#include "dfs/cover/strategy.h"

enum { MAX_STRATEGIES = 8 };

typedef struct StrategyRun {
    const Strategy *strategy;
    bool unsuited;   /* to the shape of the matrix: it starts late, and must earn its turns */
    Walk *walk;      /* NULL until its first turn */
    bool started;    /* on the current cubes */
    double forecast; /* of the work that it has left there */
} StrategyRun;

typedef struct Portfolio {
    Job *job;
    const Strategy *fallback; /* runs if none that the rules allow can answer */
    Reporter reporter;
    StrategyRun runs[MAX_STRATEGIES];
    uint32_t count;
    uint64_t work; /* of all the runs, on all the cubes so far */
    bool symmetry_tried;
    Split merged;    /* by symmetry; stands for the whole tree if it has decisions */
    double progress; /* through the current cubes, from 0 to 1 */
} Portfolio;

/* Takes from `strategies`, which ends with NULL, those that the rules allow. They get their first
 * turns in that order. The last takes any matrix: it is the fallback, and on a large matrix it
 * changes places with the first. There, one that says it suits the matrix goes before both. */
Portfolio portfolio_new(Job *job, const Strategy *const *strategies);

/* Searches some cubes to their end, unless the search must stop first. */
void portfolio_run(Portfolio *portfolio, CubeBatch batch);

#endif
