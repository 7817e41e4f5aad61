/* Linear programming by the dual simplex method, for exact covers and for bin packing.
 *
 * Choose an amount of each column, between its bounds, so that the sum on each row is between that
 * row's bounds and the cost is least. The method keeps a price for each row. A column that is
 * cheaper than the prices of its rows stands at its upper bound, and a dearer one at its lower. The
 * rest, the basis, cost just their prices, and take whatever amounts the rows then call for. Each
 * pivot mends one such amount that is out of bounds, and the bound that the prices give only rises.
 *
 * For example, let the rows a and b each need 1, from (a) at a cost of 3, (b) at 4 and (a b) at 6.
 * Row a lacks its 1, so its price rises until (a) enters the basis, at 3. Then that of b rises
 * until (a b) enters, at 3 too. Now 1 of (a b) and none of (a) satisfy both, for 3 + 3.
 *
 * After bounds change or columns are added, the old prices are still a valid start, and a few
 * pivots mend the amounts. That is why a search uses this method and not the primal one.
 *
 * It works in floating point, so it only proposes. Its callers check the prices in integers. */
#ifndef DFS_LINEAR_SIMPLEX_H
#define DFS_LINEAR_SIMPLEX_H

#include "core/list.h"
#include "dfs/linear/inverse.h"

#define NOT_BASIC UINT32_MAX

/* The first variables are the rows' own: each is minus the sum on its row. The columns follow. */
typedef struct LpVariable {
    double cost, low, high;
    uint32_t first, end; /* of its rows, in Simplex.entries */
    uint32_t slot;       /* in the basis, or NOT_BASIC */
    bool is_high;        /* outside the basis: which bound it stands at */
} LpVariable;

/* A variable whose bounds differ, as the pivots see it. */
typedef struct Mover {
    double reduced_cost; /* its cost less the prices of its rows */
    float direction;     /* in which it can leave its bound: 1 or -1; or 0 in the basis */
    uint32_t variable;
} Mover;

typedef struct Simplex {
    Memory *memory;
    uint32_t rows;
    LIST_OF(LpVariable) variables;
    LIST_OF(uint32_t) entries;

    Inverse inverse;
    uint32_t *basis; /* by slot: a variable */
    double *amounts; /* by slot */
    double *prices;  /* by row. After LP_INFEASIBLE, a direction in which they rise for ever */
    double bound;    /* on the cost, by those prices */
    uint64_t work;   /* in units of about a nanosecond; for the caller to collect */
    uint32_t age;    /* pivots since the inverse was worked out afresh */

    /* Made by simplex_start(). Row i has the movers in_row[first_in_row[i]] and on. */
    LIST_OF(Mover) movers;
    LIST_OF(uint32_t) in_row, candidates;
    LIST_OF(double) rates; /* by mover: its entry in the pivot row */
    uint32_t *first_in_row;
    uint32_t *mover_in; /* by slot; NOT_BASIC if that variable is fixed */
    double *vector, *product;
} Simplex;

typedef enum LpStatus { LP_UNFINISHED, LP_OPTIMAL, LP_INFEASIBLE } LpStatus;

/* Here and below, false means that memory ran out. It is freed only with all of `memory`. */
bool simplex_open(Simplex *lp, uint32_t rows, Memory *memory);

/* A column is added as its rows, each as often as it counts there, and then its cost and bound. */
bool simplex_add_entry(Simplex *lp, uint32_t row);
bool simplex_add_column(Simplex *lp, double cost, double high);

static inline void simplex_bound_row(Simplex *lp, uint32_t row, double low, double high)
{
    lp->variables.at[row].low = -high;
    lp->variables.at[row].high = -low;
}

static inline LpVariable *simplex_column(const Simplex *lp, uint32_t column)
{
    return &lp->variables.at[lp->rows + column];
}

static inline double simplex_amount(const Simplex *lp, uint32_t column)
{
    const LpVariable *const variable = simplex_column(lp, column);
    return variable->slot != NOT_BASIC ? lp->amounts[variable->slot]
           : variable->is_high         ? variable->high
                                       : variable->low;
}

/* Goes back to a copy of `basis` that was made earlier, as nearly as rounding errors allow. */
void simplex_restore(Simplex *lp, const uint32_t *basis);

/* Due after any change, and before the next pivot. */
bool simplex_start(Simplex *lp);

LpStatus simplex_pivot(Simplex *lp);

/* For column generation, once no amount is out of bounds: a pivot of the primal method, which
 * brings in the column that was added last, and so lowers the cost. False if rounding leaves it no
 * slot. */
bool simplex_bring_in(Simplex *lp);

#endif
