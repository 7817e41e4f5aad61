#include "dfs/cover/linear/relaxation.h"

#include <math.h>

#include "core/random.h"

/* A pivot may take time for each pair of items. */
enum { MOST_ITEMS = 4096 };

/* Many options may share a colour, so only uses without one count. */
static uint32_t bound_on_uses(const Job *job, uint32_t item, bool most)
{
    if (item >= job->matrix->primary_count)
        return most;
    return most ? most_uses(job, item) : least_uses(job, item);
}

/* Takes from the options of each item with an exact need the least that any of them costs. */
static void take_offset(Relaxation *relaxation)
{
    const Job *const job = relaxation->job;
    const Matrix *const matrix = job->matrix;
    int64_t *const costs = relaxation->costs;
    for (uint32_t option = 0; job->bound && option < matrix->option_count; option++)
        costs[option] = (int64_t)matrix->options[option].cost;
    for (uint32_t item = 0; job->bound && item < matrix->primary_count; item++) {
        const Use *const uses = job->uses + job->first_use[item];
        const uint32_t count = use_count(job, item), need = least_uses(job, item);
        int64_t least = INT64_MAX, offset;
        for (uint32_t i = 0; i < count; i++)
            least = costs[uses[i].option] < least ? costs[uses[i].option] : least;
        if (need != most_uses(job, item) || need > count ||
            __builtin_mul_overflow(least, need, &offset) ||
            offset > (int64_t)MATRIX_MAX_TOTAL_COST - relaxation->offset)
            continue;
        relaxation->offset += offset;
        for (uint32_t i = 0; i < count; i++)
            costs[uses[i].option] -= least;
    }
}

static void choose_scales(Relaxation *relaxation)
{
    enum { FINEST_UNIT = 1 << 24, DEAREST_IN_LP = 1 << 20 };
    const Job *const job = relaxation->job;
    double dearest = 1;
    for (uint32_t option = 0; option < job->matrix->option_count; option++)
        dearest = fmax(dearest, (double)relaxation->costs[option]);
    relaxation->scale = fmax(dearest / DEAREST_IN_LP, 1);
    relaxation->cost_unit = FINEST_UNIT;
    while (relaxation->cost_unit > 1 &&
           dearest * (job->max_depth + 1) * (double)relaxation->cost_unit > 0x1p56)
        relaxation->cost_unit /= 2;
}

/* Where costs tie, pivots can go round in circles. So each gets a little noise. */
static bool add_options(Relaxation *relaxation)
{
    const Job *const job = relaxation->job;
    const Matrix *const matrix = job->matrix;
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            if (entries[i].colour == NO_COLOUR)
                simplex_add_entry(&relaxation->lp, entries[i].item);
        const double noise = 1e-5 * (1 + (double)(scramble(option) >> 11) / 0x1p53);
        const double cost = (double)relaxation->costs[option];
        if (!simplex_add_column(&relaxation->lp, cost / relaxation->scale + noise, 1) ||
            !search_work(job->search, 16 * (uint64_t)matrix->options[option].length))
            return false;
    }
    return search_running(job->search);
}

Relaxation *relaxation_of(Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    Relaxation *relaxation;
    if (job->relaxation || matrix->item_count > MOST_ITEMS)
        return job->relaxation;
    if (!ALLOCATE(memory, relaxation, 1) ||
        !ALLOCATE(memory, relaxation->prices.of_item, matrix->item_count) ||
        !ALLOCATE(memory, relaxation->reduced_cost, matrix->option_count) ||
        !ALLOCATE(memory, relaxation->costs, matrix->option_count) ||
        !simplex_open(&relaxation->lp, matrix->item_count, memory) ||
        !MAKE_ROOM(memory, relaxation->lp.entries, matrix->entry_count) ||
        !MAKE_ROOM(memory, relaxation->lp.variables, matrix->option_count))
        return NULL;
    relaxation->job = job;
    take_offset(relaxation);
    choose_scales(relaxation);
    for (uint32_t item = 0; item < matrix->item_count; item++)
        simplex_bound_row(&relaxation->lp, item, bound_on_uses(job, item, false),
                          bound_on_uses(job, item, true));
    if (add_options(relaxation) && simplex_start(&relaxation->lp))
        job->relaxation = relaxation;
    return job->relaxation;
}

uint64_t relaxation_solve(Relaxation *relaxation, double cutoff, uint64_t most_work)
{
    Simplex *const lp = &relaxation->lp;
    uint64_t work = 0;
    do {
        if (relaxation->status == LP_UNFINISHED && lp->bound * relaxation->scale <= cutoff)
            relaxation->status = simplex_pivot(lp);
        else
            most_work = 0;
        work += lp->work;
        if (!search_work(relaxation->job->search, lp->work))
            most_work = 0;
        lp->work = 0;
    } while (work < most_work);
    return work;
}

/* ---- In integers ---- */

void relaxation_round(Relaxation *relaxation, double largest)
{
    const Simplex *const lp = &relaxation->lp;
    Prices *const prices = &relaxation->prices;
    prices->unit = relaxation->status == LP_INFEASIBLE ? 0 : relaxation->cost_unit;
    double factor = relaxation->scale * (double)prices->unit;
    if (prices->unit == 0) {
        double most = 0;
        for (uint32_t item = 0; item < lp->rows; item++)
            most = fmax(most, fabs(lp->prices[item]));
        factor = largest / most;
    }
    for (uint32_t item = 0; item < lp->rows; item++) {
        const double price = rint(lp->prices[item] * factor);
        prices->of_item[item] = fabs(price) < 0x1p61 ? (int64_t)price : 0;
    }
}

/* False if it overflows. */
static bool reduce_cost(Relaxation *relaxation, uint32_t option)
{
    const LpVariable *const column = simplex_column(&relaxation->lp, option);
    int64_t cost = relaxation->costs[option] * relaxation->prices.unit;
    bool overflow = false;
    for (uint32_t i = column->first; i < column->end; i++)
        overflow |= __builtin_sub_overflow(
            cost, relaxation->prices.of_item[relaxation->lp.entries.at[i]], &cost);
    relaxation->reduced_cost[option] = cost;
    return !overflow;
}

int64_t relaxation_bound(Relaxation *relaxation)
{
    const Job *const job = relaxation->job;
    int64_t bound = 0;
    bool overflow = false;
    for (uint32_t item = 0; item < job->matrix->item_count; item++) {
        int64_t least = relaxation->prices.of_item[item];
        overflow |= __builtin_mul_overflow(least, bound_on_uses(job, item, least < 0), &least);
        overflow |= __builtin_add_overflow(bound, least, &bound);
    }
    for (uint32_t option = 0; option < job->matrix->option_count; option++) {
        const LpVariable *const column = simplex_column(&relaxation->lp, option);
        if (column->high == 0)
            continue;
        overflow |= !reduce_cost(relaxation, option);
        if (column->low > 0 || relaxation->reduced_cost[option] < 0)
            overflow |= __builtin_add_overflow(bound, relaxation->reduced_cost[option], &bound);
    }
    relaxation->lp.work += 2 * (job->matrix->option_count +
                                (uint64_t)relaxation->lp.first_in_row[relaxation->lp.rows]);
    return overflow ? NO_BOUND : bound;
}

/* An item that takes one option at most is paid for once at most. So the bound loses no more by a
 * cut in its price than it gains from the option whose reduced cost that lifts to 0. */
void relaxation_absorb(Relaxation *relaxation)
{
    const Job *const job = relaxation->job;
    for (uint32_t option = 0; option < job->matrix->option_count; option++) {
        const LpVariable *const column = simplex_column(&relaxation->lp, option);
        if (!reduce_cost(relaxation, option) || relaxation->reduced_cost[option] >= 0)
            continue;
        for (uint32_t i = column->first; i < column->end; i++) {
            const uint32_t item = relaxation->lp.entries.at[i];
            int64_t *const price = &relaxation->prices.of_item[item];
            if (bound_on_uses(job, item, true) == 1) {
                /* Should it wrap round, it is still a price, and any price is sound. */
                __builtin_add_overflow(*price, relaxation->reduced_cost[option], price);
                break;
            }
        }
    }
}
