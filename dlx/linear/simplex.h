/* The dual simplex method for bounded variables, in floating point, with a dense basis inverse.
 *
 * An item's row says that the weight which the options give it, and its slack, add up to 0. So the
 * slack of an item that needs from 1 to 3 runs from -3 to -1. Every variable has two bounds, and
 * one that is not in the basis sits at the bound that its reduced cost favours. Any basis is
 * therefore a valid start: bounds may change and columns come and go between two runs. */
#ifndef DLX_LINEAR_SIMPLEX_H
#define DLX_LINEAR_SIMPLEX_H

#include "dlx/progress.h"

#define NO_ROW UINT32_MAX

typedef struct Column {
    double value, lower, upper;
    double reduced_cost;
    double in_pivot_row;
    uint32_t option; /* NO_OPTION for a slack */
    uint32_t row;    /* in which it is basic, or NO_ROW */
} Column;

typedef struct Simplex {
    const Matrix *matrix;
    Progress *progress;
    size_t bytes; /* of the block that holds this and its arrays */
    uint32_t rows;
    uint32_t *item_of, *row_of; /* an item with colours has NO_ROW */
    double *scales;             /* per row: 1 over its largest weight */
    Column *columns;            /* the rows' slacks, and then some of the options */
    uint32_t column_count, column_capacity;
    uint32_t *basis; /* per row: a column */
    double *inverse; /* of the basis, column by column */
    double *norms;   /* per row of the inverse: its length, squared */
    double *moved;   /* per row: weight that has moved, which the basis has yet to make up for */
    double *prices;  /* per item, for a unit of its own weight */
    uint64_t pivots; /* since the basis was the slacks; rounding errors grow with it */

    /* Room for the work of one pivot. */
    double *pivot_row, *pivot_column, *overlaps;
    uint32_t *candidates;
} Simplex;

typedef enum SimplexResult {
    SIMPLEX_OPTIMAL,    /* `prices` are the duals */
    SIMPLEX_TOO_COSTLY, /* likewise, and they show that the cost is over the limit */
    SIMPLEX_INFEASIBLE, /* `prices` are a ray: the needs are worth more than the columns can give */
    SIMPLEX_UNFINISHED,
} SimplexResult;

/* One block for memory_free(). NULL if the matrix has too many items, or memory is short. */
Simplex *simplex_new(const Matrix *matrix, Progress *progress);

/* Makes the slacks the basis. */
void simplex_reset(Simplex *lp);

/* Sets `prices` to the duals of the basis. */
void simplex_set_duals(Simplex *lp);

/* What an option's weights are worth at `prices`. */
static inline double simplex_worth(const Simplex *lp, uint32_t option)
{
    const Entry *const entries = option_entries(lp->matrix, option);
    double worth = 0;
    for (uint32_t i = 0; i < lp->matrix->options[option].length; i++)
        worth += lp->prices[entries[i].item] * entries[i].weight;
    return worth;
}

/* Pivots until it has a result, or the search's work reaches `until`. */
SimplexResult simplex_run(Simplex *lp, double cost_limit, uint64_t until);

#endif
