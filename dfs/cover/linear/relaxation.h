/* The linear relaxation of a matrix: options may be taken in fractions, and colours are ignored.
 * Item i is row i, and option j is column j.
 *
 * Give each item any price, and let an option's reduced cost be its cost less the prices of its
 * items. A solution's cost is then its options' reduced costs plus each item's price times its
 * uses, and the items' bounds say how little that can be. The simplex method finds the best prices
 * in floating point. Whatever they are, the bound is worked out here in exact integers.
 *
 * If all costs are taken as 0, a bound above 0 says that there is no solution. Such prices are a
 * Farkas certificate. For example, price three pigeons at 1 and their two holes at -1. Each option
 * has a pigeon and a hole, and so a reduced cost of 0, but the items come to at least 3 - 2. */
#ifndef DFS_COVER_LINEAR_RELAXATION_H
#define DFS_COVER_LINEAR_RELAXATION_H

#include "dfs/cover/job.h"
#include "dfs/linear/simplex.h"

/* Prices in whole numbers, on a scale at which a cost of 1 is `unit`. */
typedef struct Prices {
    int64_t *of_item;
    int64_t unit; /* 0 if costs are left out */
} Prices;

typedef struct Relaxation {
    const Job *job;
    Simplex lp;
    LpStatus status;

    /* Every solution pays `offset`, so the LP has only what each option costs beyond its part of
     * that. Costs that are large and nearly equal would otherwise be lost in rounding. */
    int64_t offset, *costs;
    double scale;      /* a cost of 1 in the LP is so much in the matrix */
    int64_t cost_unit; /* the finest at which no solution's cost overflows */
    Prices prices;
    int64_t *reduced_cost; /* by option; see relaxation_bound() */
} Relaxation;

#define NO_BOUND INT64_MIN

/* The job's one, made when first asked for, with every option live. NULL if the matrix has too many
 * items, or memory ran out. */
Relaxation *relaxation_of(Job *job);

/* Pivots until the LP is solved, its bound passes `cutoff`, or it has done so much work. Returns
 * the work. */
uint64_t relaxation_solve(Relaxation *relaxation, double cutoff, uint64_t most_work);

/* Rounds the LP's prices. If it is infeasible, the largest of them becomes `largest`. */
void relaxation_round(Relaxation *relaxation, double largest);

/* The bound, less the offset, that the whole prices give on the solutions within the LP's bounds on
 * the options, or NO_BOUND if a sum overflows. Sets the reduced costs of the options that those
 * allow. */
int64_t relaxation_bound(Relaxation *relaxation);

/* Lowers prices so that fewer reduced costs are negative, which leaves the bound no worse. */
void relaxation_absorb(Relaxation *relaxation);

#endif
