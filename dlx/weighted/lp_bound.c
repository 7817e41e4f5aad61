/* The rule `lp-bound`. If not even fractions of options can meet the needs, whole ones cannot.
 *
 * This is phase one of the revised simplex method. There is a row for each primary item that needs
 * an exact weight, and a column for each live option. The basis starts as artificial variables, and
 * options are pivoted in to drive those to zero. Floating point only guides: a failure counts only
 * once its dual prices have been checked in integers, as a Farkas certificate. */
#include <math.h>
#include <string.h>

#include "dlx/weighted/rules.h"

enum { MOST_ROWS = 512, NO_ROW = MOST_ROWS, SAMPLE_SIZE = 256, PIVOTS_PER_ROW = 50 };

/* With these, no sum in proves_infeasible() passes 2^60. */
enum { MOST_TOTAL_NEED = 1 << 24 };
static const double MOST_PRICE = 0x1p36;

static const double TOLERANCE = 1e-7;

struct Simplex {
    uint32_t rows;
    uint32_t next_sample;
    uint32_t pivots;  /* since the basis was all artificial; rounding errors grow with it */
    uint32_t *row_of; /* per item; NO_ROW if it has none */
    double *inverse;  /* of the basis, row by row */
    uint32_t items[MOST_ROWS];
    uint32_t basis[MOST_ROWS]; /* an option, or NO_OPTION for an artificial variable */
    double amounts[MOST_ROWS];
    double prices[MOST_ROWS + 1]; /* that of NO_ROW is 0 */
};

static void cold_start(Simplex *lp)
{
    memset(lp->inverse, 0, (size_t)lp->rows * lp->rows * sizeof *lp->inverse);
    for (uint32_t row = 0; row < lp->rows; row++) {
        lp->inverse[row * lp->rows + row] = 1;
        lp->basis[row] = NO_OPTION;
    }
    lp->pivots = 0;
}

/* Leaving an item out only relaxes the problem further. */
bool lp_bound_build(Simplex **simplex, const Matrix *matrix, Owner *owner)
{
    if (!ALLOCATE_OWNED(owner, *simplex, 1) ||
        !ALLOCATE_OWNED(owner, (*simplex)->row_of, matrix->item_count))
        return false;
    Simplex *const lp = *simplex;
    uint64_t total_need = 0;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        const Item bounds = matrix->items[item];
        lp->row_of[item] = NO_ROW;
        if (bounds.low != bounds.high || lp->rows == MOST_ROWS ||
            total_need + bounds.low > MOST_TOTAL_NEED)
            continue;
        total_need += bounds.low;
        lp->items[lp->rows] = item;
        lp->row_of[item] = lp->rows++;
    }
    if (!ALLOCATE_OWNED(owner, lp->inverse, (size_t)lp->rows * lp->rows))
        return false;
    cold_start(lp);
    return true;
}

static void subtract_multiple(double *restrict from, const double *restrict row, double factor,
                              uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        from[i] -= factor * row[i];
}

/* A warm start. The last basis is nearly right for a neighbouring state, and any column may serve
 * as an artificial variable. So an option that has gone becomes one; and a column of which a
 * negative amount is now wanted gives way to its own negative. */
static void warm_start(const Residual *residual, Simplex *lp)
{
    const Links *const links = residual->links;
    const uint32_t rows = lp->rows;
    double needs[MOST_ROWS];
    for (uint32_t row = 0; row < rows; row++)
        needs[row] = (double)residual->room[lp->items[row]];
    memset(lp->prices, 0, rows * sizeof *lp->prices);
    for (uint32_t row = 0; row < rows; row++) {
        double *const inverse = lp->inverse + row * rows;
        double amount = 0;
        for (uint32_t i = 0; i < rows; i++)
            amount += inverse[i] * needs[i];
        const bool negative = amount < -TOLERANCE;
        for (uint32_t i = 0; negative && i < rows; i++)
            inverse[i] = -inverse[i];
        lp->amounts[row] = fabs(amount);
        if (negative || lp->basis[row] == NO_OPTION ||
            !is_linked(links, first_node(links, lp->basis[row]))) {
            lp->basis[row] = NO_OPTION;
            subtract_multiple(lp->prices, inverse, -1, rows);
        }
    }
    add_work(residual->progress, 2 * (uint64_t)rows * rows);
}

/* By how much one use of the option would reduce the artificial variables: its reduced cost,
 * negated. */
static double worth_of(const Matrix *matrix, const Simplex *lp, uint32_t option)
{
    const Entry *const entries = option_entries(matrix, option);
    double worth = 0;
    for (uint32_t i = 0; i < matrix->options[option].length; i++)
        worth += lp->prices[lp->row_of[entries[i].item]] * entries[i].weight;
    return worth;
}

/* Partial pricing: the best option of the first evenly spread sample that has one worth anything.
 */
static uint32_t entering_option(const Residual *residual, Simplex *lp)
{
    const uint32_t stride = residual->live_count / SAMPLE_SIZE + 1;
    uint32_t best = NO_OPTION;
    double best_worth = TOLERANCE;
    for (uint32_t sample = 0; sample < stride && best == NO_OPTION; sample++) {
        for (uint32_t i = lp->next_sample++ % stride; i < residual->live_count; i += stride) {
            const double worth = worth_of(residual->links->matrix, lp, residual->live[i]);
            if (worth > best_worth) {
                best_worth = worth;
                best = residual->live[i];
            }
        }
        add_work(residual->progress, 32 * (uint64_t)SAMPLE_SIZE);
    }
    return best;
}

/* How much of each basic variable one use of the option stands for. */
static void express_in_basis(const Matrix *matrix, const Simplex *lp, uint32_t option,
                             double *column)
{
    const Entry *const entries = option_entries(matrix, option);
    memset(column, 0, lp->rows * sizeof *column);
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        const uint32_t from = lp->row_of[entries[i].item];
        for (uint32_t row = 0; from != NO_ROW && row < lp->rows; row++)
            column[row] += lp->inverse[row * lp->rows + from] * entries[i].weight;
    }
}

/* The ratio test: the row that first falls to zero as the option grows; of equals, the largest. */
static uint32_t leaving_row(const Simplex *lp, const double *column)
{
    uint32_t leaving = NO_ROW;
    double least = INFINITY;
    for (uint32_t row = 0; row < lp->rows; row++) {
        if (column[row] <= TOLERANCE)
            continue;
        const double ratio = (lp->amounts[row] + TOLERANCE * TOLERANCE) / column[row];
        if (ratio < least) {
            least = ratio;
            leaving = row;
        }
    }
    return leaving;
}

/* False if rounding has left no row to pivot on. */
static bool pivot(const Matrix *matrix, Simplex *lp, uint32_t option)
{
    double column[MOST_ROWS];
    express_in_basis(matrix, lp, option, column);
    const uint32_t leaving = leaving_row(lp, column), rows = lp->rows;
    if (leaving == NO_ROW)
        return false;
    double *const pivot_row = lp->inverse + leaving * rows;
    for (uint32_t i = 0; i < rows; i++)
        pivot_row[i] /= column[leaving];
    lp->amounts[leaving] /= column[leaving];
    for (uint32_t row = 0; row < rows; row++) {
        if (row == leaving || column[row] == 0)
            continue;
        subtract_multiple(lp->inverse + row * rows, pivot_row, column[row], rows);
        const double amount = lp->amounts[row] - column[row] * lp->amounts[leaving];
        lp->amounts[row] = amount > 0 ? amount : 0;
    }
    subtract_multiple(lp->prices, pivot_row, worth_of(matrix, lp, option), rows);
    lp->basis[leaving] = option;
    lp->pivots++;
    return true;
}

/* At any prices, the needs are worth just what the options of a solution are worth together. Each
 * option that is worth anything meets some need, so there are at most total_need of those. If that
 * many of the best cannot reach the needs' worth, there is no solution. */
static bool proves_infeasible(const Residual *residual, const Simplex *lp)
{
    const Matrix *const matrix = residual->links->matrix;
    double largest = 1;
    for (uint32_t row = 0; row < lp->rows; row++)
        largest = fabs(lp->prices[row]) > largest ? fabs(lp->prices[row]) : largest;
    int64_t prices[MOST_ROWS + 1] = {0};
    int64_t needs_worth = 0, total_need = 0;
    for (uint32_t row = 0; row < lp->rows; row++) {
        const double share = lp->prices[row] / largest;
        const int64_t need = (int64_t)residual->room[lp->items[row]];
        prices[row] = isnan(share) ? 0 : (int64_t)(share * MOST_PRICE);
        needs_worth += prices[row] * need;
        total_need += need;
    }
    if (needs_worth <= 0)
        return false;
    assert(0 < total_need && total_need <= MOST_TOTAL_NEED);
    const int64_t most_worth = (needs_worth - 1) / total_need;
    for (uint32_t column = 0; column < residual->live_count; column++) {
        const Entry *const entries = option_entries(matrix, residual->live[column]);
        int64_t worth = 0;
        for (uint32_t i = 0; i < matrix->options[residual->live[column]].length; i++)
            worth += prices[lp->row_of[entries[i].item]] * entries[i].weight;
        if (worth > most_worth)
            return false;
    }
    return true;
}

/* The sum of the artificial variables, which phase one minimises. */
static double infeasibility(const Simplex *lp)
{
    double sum = 0;
    for (uint32_t row = 0; row < lp->rows; row++)
        sum += lp->basis[row] == NO_OPTION ? lp->amounts[row] : 0;
    return sum;
}

static uint32_t most_used_option(const Simplex *lp)
{
    uint32_t option = NO_OPTION;
    double most = 0;
    for (uint32_t row = 0; row < lp->rows; row++) {
        if (lp->basis[row] != NO_OPTION && lp->amounts[row] > most) {
            most = lp->amounts[row];
            option = lp->basis[row];
        }
    }
    return option;
}

bool lp_bound_allows(Simplex *lp, Residual *residual, uint32_t *favourite)
{
    const uint32_t most_pivots = PIVOTS_PER_ROW * lp->rows;
    if (lp->pivots > most_pivots)
        cold_start(lp);
    warm_start(residual, lp);
    list_live_options(residual);
    for (uint32_t pivots = 0; pivots <= most_pivots && !residual->progress->halted; pivots++) {
        if (infeasibility(lp) < TOLERANCE) {
            *favourite = most_used_option(lp);
            return true;
        }
        const uint32_t option = entering_option(residual, lp);
        if (option == NO_OPTION && proves_infeasible(residual, lp)) {
            rule_fired(residual->progress->search, DLX_LP_BOUND);
            return false;
        }
        if (option == NO_OPTION || !pivot(residual->links->matrix, lp, option))
            break;
        add_work(residual->progress, (uint64_t)lp->rows * lp->rows);
    }
    cold_start(lp); /* rounding errors have spoilt this basis */
    return true;
}
