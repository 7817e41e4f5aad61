#include "dfs/cover/bounds/lagrangian_bound.h"

#include <string.h>

#include "dfs/cover/tournament.h"

/* ---- Good prices, in floating point ---- */

/* Subgradient ascent. Imagine taking every option of negative reduced cost: an item that these use
 * too often gets cheaper, and one that they use too seldom dearer. At best the bound is that of the
 * linear relaxation. */
enum { MOST_ROUNDS = 600, MOST_WORK = 200000000, STALL_ROUNDS = 12, MOST_HALVINGS = 16 };

typedef struct Multipliers {
    const Job *job;
    double *prices;
    double *gradient;  /* by item: the uses that it lacks at these prices; below 0, too many */
    double *direction; /* a running mean of the subgradient, which zigzags less */
} Multipliers;

/* How often a solution may use an item, as far as prices can tell. Many options may share a colour,
 * so entries with one are left out. */
static uint32_t priced_uses(const Job *job, uint32_t item, bool most)
{
    if (item >= job->matrix->primary_count)
        return most;
    return most ? most_uses(job, item) : least_uses(job, item);
}

/* Returns the bound at the present prices, and sets its subgradient. */
static double evaluate(Multipliers *multipliers)
{
    const Job *const job = multipliers->job;
    const Matrix *const matrix = job->matrix;
    double lower_bound = 0;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        multipliers->gradient[item] = priced_uses(job, item, multipliers->prices[item] < 0);
        lower_bound += multipliers->prices[item] * multipliers->gradient[item];
    }
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        const uint32_t length = matrix->options[option].length;
        double reduced_cost = (double)matrix->options[option].cost;
        for (size_t i = 0; i < length; i++)
            if (entries[i].colour == NO_COLOUR)
                reduced_cost -= multipliers->prices[entries[i].item];
        if (reduced_cost >= 0)
            continue;
        lower_bound += reduced_cost;
        for (size_t i = 0; i < length; i++)
            multipliers->gradient[entries[i].item] -= entries[i].colour == NO_COLOUR;
    }
    return lower_bound;
}

/* Moves the prices so far that the bound would rise by `rise`, if it were linear. An item whose
 * bounds differ has a kink at price 0, where it stays while its uses lie between them. */
static bool adjust(Multipliers *multipliers, double rise)
{
    const Job *const job = multipliers->job;
    double norm = 0;
    for (uint32_t item = 0; item < job->matrix->item_count; item++) {
        const double leeway = priced_uses(job, item, true) - priced_uses(job, item, false);
        double gradient = multipliers->gradient[item];
        if (multipliers->prices[item] == 0 && gradient < 0)
            gradient = gradient + leeway < 0 ? gradient + leeway : 0;
        multipliers->direction[item] += (gradient - multipliers->direction[item]) / 3;
        norm += multipliers->direction[item] * multipliers->direction[item];
    }
    if (norm < 1e-9)
        return false;
    for (uint32_t item = 0; item < job->matrix->item_count; item++) {
        const double price = multipliers->prices[item] + rise / norm * multipliers->direction[item];
        const bool kinked = priced_uses(job, item, true) != priced_uses(job, item, false);
        multipliers->prices[item] = kinked && price * multipliers->prices[item] < 0 ? 0 : price;
    }
    return true;
}

/* Each primary item starts at the least that an option costs for each of its primary items. Returns
 * the sum of the means, as a guess at how far the bound can rise. */
static double start_prices(Multipliers *multipliers)
{
    const Job *const job = multipliers->job;
    const Matrix *const matrix = job->matrix;
    double mean_sum = 0;
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        multipliers->prices[item] = use_count(job, item) ? (double)MATRIX_MAX_TOTAL_COST : 0;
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
            if (share < multipliers->prices[item])
                multipliers->prices[item] = share;
        }
    }
    return mean_sum;
}

/* The step is halved whenever STALL_ROUNDS rounds bring no better bound. NULL if the search must
 * stop. */
static double *find_prices(const Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    const uint32_t items = matrix->item_count;
    Multipliers multipliers = {.job = job};
    double *best_prices;
    if (!ALLOCATE(memory, best_prices, items) || !ALLOCATE(memory, multipliers.prices, items) ||
        !ALLOCATE(memory, multipliers.gradient, items) ||
        !ALLOCATE(memory, multipliers.direction, items))
        return NULL;
    const uint64_t round_work = 2 * ((uint64_t)matrix->entry_count + 4 * items) + 1;
    double rise = start_prices(&multipliers) / 64;
    double best = 0;
    uint32_t idle = 0;
    uint32_t halvings = 0;
    for (uint32_t round = 0; round < MOST_ROUNDS && round <= MOST_WORK / round_work; round++) {
        const double lower_bound = evaluate(&multipliers);
        if (lower_bound > best) {
            best = lower_bound;
            idle = 0;
            memcpy(best_prices, multipliers.prices, items * sizeof *best_prices);
        } else if (++idle % STALL_ROUNDS == 0) {
            rise /= 2;
            halvings++;
        }
        if (halvings == MOST_HALVINGS || !adjust(&multipliers, rise) ||
            !search_work(job->search, round_work))
            break;
    }
    return search_running(job->search) ? best_prices : NULL;
}

/* ---- The bound, in integers ---- */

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

static int64_t in_units(const CostBound *bound, double price)
{
    const double units = price * (1 << bound->shift);
    return units > -0x1p62 && units < 0x1p62 ? (int64_t)units : 0;
}

/* Works out the bound for these prices. False if a sum overflows, or the bound is of no use. */
static bool apply_prices(CostBound *bound, const Job *job, const double *prices)
{
    const Matrix *const matrix = job->matrix;
    bool overflow = false;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        int64_t least = in_units(bound, prices[item]);
        overflow |= __builtin_mul_overflow(least, priced_uses(job, item, least < 0), &least);
        overflow |= __builtin_add_overflow(bound->lower_bound, least, &bound->lower_bound);
    }
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        int64_t reduced_cost = (int64_t)(matrix->options[option].cost << bound->shift);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            if (entries[i].colour == NO_COLOUR)
                overflow |= __builtin_sub_overflow(
                    reduced_cost, in_units(bound, prices[entries[i].item]), &reduced_cost);
        /* An option is taken at most once, so a negative reduced cost can go into the bound. */
        if (reduced_cost < 0)
            overflow |=
                __builtin_add_overflow(bound->lower_bound, reduced_cost, &bound->lower_bound);
        bound->reduced_cost[option] = reduced_cost < 0 ? 0 : reduced_cost;
    }
    return !overflow && bound->lower_bound > 0;
}

bool cover_bound_costs(Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    CostBound *bound;
    uint64_t *keys;
    if (!ALLOCATE(memory, bound, 1) || !ALLOCATE(memory, keys, matrix->option_count) ||
        !ALLOCATE(memory, bound->reduced_cost, matrix->option_count))
        return false;
    bound->shift = shift_for(job);
    bound->cutoff = UINT64_MAX;
    bound->gap = INT64_MAX;
    const double *const prices = prune(job->search, COVER_PRICES) ? find_prices(job) : NULL;
    const bool priced = prices && apply_prices(bound, job, prices);
    if (!priced)
        bound->lower_bound = 0;
    /* To understate a reduced cost only weakens the bound, and then no path's sum can overflow. */
    const int64_t most = INT64_MAX / (job->max_depth + 1);
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const int64_t cost = (int64_t)(matrix->options[option].cost << bound->shift);
        const int64_t reduced = priced ? bound->reduced_cost[option] : cost;
        bound->reduced_cost[option] = reduced < most ? reduced : most;
        keys[option] = (uint64_t)bound->reduced_cost[option];
    }
    job->bound = bound;
    const bool sorted = tournament_sort(job->search, keys, matrix->option_count, job->ranking);
    memory_free(memory, keys);
    return sorted && job_list_uses(job);
}
