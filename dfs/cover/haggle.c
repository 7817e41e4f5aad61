#include "dfs/cover/haggle.h"

#include <string.h>

enum { MOST_ROUNDS = 600, MOST_WORK = 200000000, PATIENCE = 12, MOST_SETBACKS = 16 };

typedef struct Market {
    const Job *job;
    double *prices;
    double *shortfall; /* by item: the uses that it lacks at these prices; below 0, too many */
    double *heading;   /* a running mean of the shortfall, which zigzags less */
} Market;

static double excess_of(const Market *market, uint32_t option)
{
    const Matrix *const matrix = market->job->matrix;
    const Entry *const entries = option_entries(matrix, option);
    double excess = (double)matrix->options[option].cost;
    for (uint32_t i = 0; i < matrix->options[option].length; i++)
        if (entries[i].colour == NO_COLOUR)
            excess -= market->prices[entries[i].item];
    return excess;
}

/* Returns the floor at the present prices, and sets the shortfalls. */
static double trade(Market *market)
{
    const Job *const job = market->job;
    const Matrix *const matrix = job->matrix;
    double floor = 0;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        market->shortfall[item] = priced_uses(job, item, market->prices[item] < 0);
        floor += market->prices[item] * market->shortfall[item];
    }
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const double excess = excess_of(market, option);
        if (excess >= 0)
            continue;
        floor += excess;
        const Entry *const entries = option_entries(matrix, option);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            market->shortfall[entries[i].item] -= entries[i].colour == NO_COLOUR;
    }
    return floor;
}

/* Moves the prices so far that the floor would rise by `rise`, if it were linear. An item whose
 * bounds differ has a kink at price 0, where it stays while its uses lie between them. */
static bool adjust(Market *market, double rise)
{
    const Job *const job = market->job;
    double norm = 0;
    for (uint32_t item = 0; item < job->matrix->item_count; item++) {
        const double leeway = priced_uses(job, item, true) - priced_uses(job, item, false);
        double shortfall = market->shortfall[item];
        if (market->prices[item] == 0 && shortfall < 0)
            shortfall = shortfall + leeway < 0 ? shortfall + leeway : 0;
        market->heading[item] += (shortfall - market->heading[item]) / 3;
        norm += market->heading[item] * market->heading[item];
    }
    if (norm < 1e-9)
        return false;
    for (uint32_t item = 0; item < job->matrix->item_count; item++) {
        const double price = market->prices[item] + rise / norm * market->heading[item];
        const bool kinked = priced_uses(job, item, true) != priced_uses(job, item, false);
        market->prices[item] = kinked && price * market->prices[item] < 0 ? 0 : price;
    }
    return true;
}

/* Each primary item opens at the least that an option costs for each of its primary items. Returns
 * the sum of the means, as a guess at how far the floor can rise. */
static double open_market(Market *market)
{
    const Job *const job = market->job;
    const Matrix *const matrix = job->matrix;
    double mean_sum = 0;
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        market->prices[item] = use_count(job, item) ? (double)MATRIX_MAX_TOTAL_COST : 0;
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        const Option whole = matrix->options[option];
        uint32_t primaries = 0;
        for (uint32_t i = 0; i < whole.length; i++)
            primaries += entries[i].item < matrix->primary_count;
        const double share = (double)whole.cost / primaries;
        for (uint32_t i = 0; i < whole.length; i++) {
            const uint32_t item = entries[i].item;
            if (item >= matrix->primary_count)
                continue;
            mean_sum += share * least_uses(job, item) / use_count(job, item);
            if (share < market->prices[item])
                market->prices[item] = share;
        }
    }
    return mean_sum;
}

double *haggle(const Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    const uint32_t items = matrix->item_count;
    Market market = {.job = job};
    double *best_prices;
    if (!ALLOCATE(memory, best_prices, items) || !ALLOCATE(memory, market.prices, items) ||
        !ALLOCATE(memory, market.shortfall, items) || !ALLOCATE(memory, market.heading, items))
        return NULL;
    const uint64_t round_work = 2 * ((uint64_t)matrix->entry_count + 4 * items) + 1;
    double rise = open_market(&market) / 64;
    double best = 0;
    uint32_t idle = 0;
    uint32_t setbacks = 0;
    for (uint32_t round = 0; round < MOST_ROUNDS && round <= MOST_WORK / round_work; round++) {
        const double floor = trade(&market);
        if (floor > best) {
            best = floor;
            idle = 0;
            memcpy(best_prices, market.prices, items * sizeof *best_prices);
        } else if (++idle % PATIENCE == 0) {
            rise /= 2;
            setbacks++;
        }
        if (setbacks == MOST_SETBACKS || !adjust(&market, rise) ||
            !search_work(job->search, round_work))
            break;
    }
    return search_running(job->search) ? best_prices : NULL;
}
