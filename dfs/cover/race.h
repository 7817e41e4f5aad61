/* Chooses among the strategies by letting them race.
 *
 * Which is quickest on a matrix is hard to tell from its shape, and they differ a hundredfold. So
 * each gets a short turn, and then forecasts the work that it has left. The one with the best
 * forecast gets most of the later turns, and the others a trickle, in case the forecasts were
 * wrong. The first to finish has the answer. Turns are measured in counted work, so the race goes
 * the same way on every machine. */
#ifndef DFS_COVER_RACE_H
#define DFS_COVER_RACE_H

#include "dfs/cover/walk.h"

enum { MAX_RACERS = 4 };

typedef struct Racer {
    const Strategy *strategy;
    Walk *walk;      /* NULL until its first turn */
    bool started;    /* on the current portion */
    double forecast; /* of the work that it has left there */
} Racer;

typedef struct Race {
    Job *job;
    Racer racers[MAX_RACERS];
    uint32_t count;
    double progress; /* through the current portion, from 0 to 1 */
} Race;

/* Enters the strategies that the rules allow. */
Race race_new(Job *job, bool may_sweep);

/* Searches a portion to its end, unless the job stops first. */
void race_run(Race *race, Portion portion);

#endif
