#include "dfs/cover/prices.h"

#include "dfs/cover/haggle.h"
#include "dfs/cover/sort.h"

/* Fractions of a unit of cost make the bound tighter, where the costs leave room for them. */
static uint32_t shift_for(const Job *job)
{
    enum { MOST_SHIFT = 10, SAFE_BITS = 52 };
    uint64_t dearest = 0;
    for (uint32_t option = 0; option < job->matrix->option_count; option++)
        if (job->matrix->options[option].cost > dearest)
            dearest = job->matrix->options[option].cost;
    uint32_t shift = MOST_SHIFT;
    while (shift > 0 && dearest > (UINT64_C(1) << (SAFE_BITS - shift)) / (job->max_depth + 1))
        shift--;
    return shift;
}

static int64_t in_units(const Prices *prices, double price)
{
    const double units = price * (1 << prices->shift);
    return units > -0x1p62 && units < 0x1p62 ? (int64_t)units : 0;
}

/* False if a sum overflows, or the floor is of no use. */
static bool charge(Prices *prices, const Job *job, const double *by_item)
{
    const Matrix *const matrix = job->matrix;
    bool overflow = false;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        int64_t least = in_units(prices, by_item[item]);
        overflow |= __builtin_mul_overflow(least, priced_uses(job, item, least < 0), &least);
        overflow |= __builtin_add_overflow(prices->floor, least, &prices->floor);
    }
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        int64_t excess = (int64_t)(matrix->options[option].cost << prices->shift);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            if (entries[i].colour == NO_COLOUR)
                overflow |= __builtin_sub_overflow(
                    excess, in_units(prices, by_item[entries[i].item]), &excess);
        /* An option is taken at most once, so the floor can bear what it saves. */
        if (excess < 0)
            overflow |= __builtin_add_overflow(prices->floor, excess, &prices->floor);
        prices->excess[option] = excess < 0 ? 0 : excess;
    }
    return !overflow && prices->floor > 0;
}

static void charge_nothing(Prices *prices, const Matrix *matrix)
{
    prices->floor = 0;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        prices->excess[option] = (int64_t)(matrix->options[option].cost << prices->shift);
}

Prices *prices_new(const Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    Prices *prices;
    if (!ALLOCATE(memory, prices, 1) || !ALLOCATE(memory, prices->excess, matrix->option_count))
        return NULL;
    prices->shift = shift_for(job);
    prices->best_cost = UINT64_MAX;
    prices->allowance = INT64_MAX;
    const double *const by_item = prune(job->search, COVER_PRICES) ? haggle(job) : NULL;
    if (!by_item || !charge(prices, job, by_item))
        charge_nothing(prices, matrix);
    /* To understate an excess only weakens the bound, and then no path's sum can overflow. */
    const int64_t most = INT64_MAX / (job->max_depth + 1);
    for (uint32_t option = 0; option < matrix->option_count; option++)
        if (prices->excess[option] > most)
            prices->excess[option] = most;
    return search_running(job->search) ? prices : NULL;
}

bool prices_rank(const Prices *prices, const Job *job, uint32_t *ranking)
{
    return sort_by_key(job->search, (const uint64_t *)prices->excess, job->matrix->option_count,
                       ranking);
}

void prices_beat(Prices *prices, uint64_t cost)
{
    prices->best_cost = cost;
    prices->allowance = ((int64_t)cost - 1) * (1 << prices->shift) - prices->floor;
}
