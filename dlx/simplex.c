/* The rule `linear`. If the needs cannot be met even with fractions of options, they cannot be met.
 *
 * This is the first phase of the revised simplex method. There is a row for each open item that
 * needs an exact weight, and a column for each live option. Each row starts out met by a stand-in,
 * and options are pivoted in to drive the stand-ins to zero. Floating point only guides: a failure
 * counts only once its prices have been checked in integers. */
#include <math.h>
#include <string.h>

#include "dlx/aids.h"

enum { MOST_ROWS = 256, SAMPLE_SIZE = 256, PIVOTS_PER_ROW = 50, NO_ROW = MOST_ROWS };

/* With these, no sum in proves_infeasible() passes 2^60. */
enum { MOST_TOTAL_NEED = 1 << 24, PRICE_SCALE = 1 << 24, MOST_PRICE = 1 << 12 };

static const double TOLERANCE = 1e-7;

typedef struct Simplex {
    uint32_t rows, columns; /* the columns are the engine's `live` options */
    uint32_t next_sample;
    uint32_t *row_of; /* per item; NO_ROW if it has none */
    double *inverse;  /* of the basis, row by row */
    int64_t needs[MOST_ROWS], total_need;
    uint32_t basis[MOST_ROWS]; /* an option, or NO_OPTION for the row's stand-in */
    double amounts[MOST_ROWS];
    double prices[MOST_ROWS + 1]; /* that of NO_ROW is 0 */
} Simplex;

bool simplex_build(Engine *engine)
{
    const Matrix *const matrix = engine->links.matrix;
    Memory *const memory = &engine->search->memory;
    const size_t rows = matrix->primary_count < MOST_ROWS ? matrix->primary_count : MOST_ROWS;
    if (!ALLOCATE(memory, engine->simplex, 1) ||
        !ALLOCATE(memory, engine->simplex->row_of, matrix->item_count) ||
        !ALLOCATE(memory, engine->simplex->inverse, rows * rows))
        return false;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        engine->simplex->row_of[item] = NO_ROW;
    return true;
}

void simplex_free(Engine *engine)
{
    if (!engine->simplex)
        return;
    memory_free(&engine->search->memory, engine->simplex->row_of);
    memory_free(&engine->search->memory, engine->simplex->inverse);
    memory_free(&engine->search->memory, engine->simplex);
}

/* Leaving an item out only relaxes the problem further. A closed item's row is stale, but no live
 * option has that item. */
static void set_up(Engine *engine, Simplex *lp)
{
    lp->rows = 0;
    lp->total_need = 0;
    FOR_EACH_OPEN (item, &engine->links) {
        const int64_t need = (int64_t)need_of(engine, item);
        lp->row_of[item] = NO_ROW;
        if (need != (int64_t)engine->room[item] || lp->rows == MOST_ROWS ||
            lp->total_need + need > MOST_TOTAL_NEED)
            continue;
        const uint32_t row = lp->row_of[item] = lp->rows++;
        lp->needs[row] = need;
        lp->total_need += need;
        lp->basis[row] = NO_OPTION;
        lp->amounts[row] = (double)need;
        lp->prices[row] = 1;
    }
    memset(lp->inverse, 0, (size_t)lp->rows * lp->rows * sizeof *lp->inverse);
    for (uint32_t row = 0; row < lp->rows; row++)
        lp->inverse[row * lp->rows + row] = 1;
    lp->columns = list_live_options(engine);
    lp->next_sample = 0;
}

/* By how much one use of the option would reduce the stand-ins. */
static double worth_of(const Matrix *matrix, const Simplex *lp, uint32_t option)
{
    const Entry *const entries = option_entries(matrix, option);
    double worth = 0;
    for (uint32_t i = 0; i < matrix->options[option].length; i++)
        worth += lp->prices[lp->row_of[entries[i].item]] * entries[i].weight;
    return worth;
}

/* The best of the first evenly spread sample that has an option worth anything, or NO_OPTION. */
static uint32_t entering_option(Engine *engine, Simplex *lp)
{
    const uint32_t stride = lp->columns / SAMPLE_SIZE + 1;
    uint32_t best = NO_OPTION;
    double best_worth = TOLERANCE;
    for (uint32_t sample = 0; sample < stride && best == NO_OPTION; sample++) {
        for (uint32_t i = lp->next_sample++ % stride; i < lp->columns; i += stride) {
            const double worth = worth_of(engine->links.matrix, lp, engine->live[i]);
            if (worth > best_worth) {
                best_worth = worth;
                best = engine->live[i];
            }
        }
        spend(engine, 32 * (uint64_t)SAMPLE_SIZE);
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

/* The row that first falls to zero as the option grows; among equals, the steadiest pivot. */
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

static void subtract_multiple(double *restrict from, const double *restrict row, double factor,
                              uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        from[i] -= factor * row[i];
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
    return true;
}

/* At any prices, the needs are worth just what the options of a solution are worth together. Each
 * option that is worth anything meets some need, so there are at most total_need of those. If that
 * many of the best cannot reach the needs' worth, there is no solution. */
static bool proves_infeasible(const Engine *engine, const Simplex *lp)
{
    const Matrix *const matrix = engine->links.matrix;
    int64_t prices[MOST_ROWS + 1] = {0};
    int64_t needs_worth = 0;
    for (uint32_t row = 0; row < lp->rows; row++) {
        if (!(fabs(lp->prices[row]) <= MOST_PRICE))
            return false;
        prices[row] = (int64_t)(lp->prices[row] * PRICE_SCALE);
        needs_worth += prices[row] * lp->needs[row];
    }
    if (needs_worth <= 0)
        return false;
    const int64_t most_worth = (needs_worth - 1) / lp->total_need;
    for (uint32_t column = 0; column < lp->columns; column++) {
        const Entry *const entries = option_entries(matrix, engine->live[column]);
        int64_t worth = 0;
        for (uint32_t i = 0; i < matrix->options[engine->live[column]].length; i++)
            worth += prices[lp->row_of[entries[i].item]] * entries[i].weight;
        if (worth > most_worth)
            return false;
    }
    return true;
}

static double shortfall(const Simplex *lp)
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

bool fractions_allow(Engine *engine, uint32_t *favourite)
{
    Simplex *const lp = engine->simplex;
    set_up(engine, lp);
    for (uint32_t pivots = 0; pivots <= PIVOTS_PER_ROW * lp->rows && !engine->halted; pivots++) {
        if (shortfall(lp) < TOLERANCE) {
            *favourite = most_used_option(lp);
            return true;
        }
        const uint32_t option = entering_option(engine, lp);
        if (option == NO_OPTION)
            return !(proves_infeasible(engine, lp) && prune(engine->search, DLX_LINEAR));
        if (!pivot(engine->links.matrix, lp, option))
            break;
        spend(engine, (uint64_t)lp->rows * lp->rows);
    }
    return true;
}
