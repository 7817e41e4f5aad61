#include "dfs/cover/prices.h"

#include <string.h>

Prices *prices_new(const Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    Prices *prices;
    if (!ALLOCATE(memory, prices, 1) || !ALLOCATE(memory, prices->excess, matrix->option_count))
        return NULL;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        prices->excess[option] = (int64_t)matrix->options[option].cost;
    prices->best_cost = UINT64_MAX;
    prices->allowance = INT64_MAX;
    return prices;
}

/* A radix sort, which is stable, so that equal options keep their order on every machine. */
bool prices_rank(const Prices *prices, const Job *job, uint32_t *ranking)
{
    enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };
    const uint32_t count = job->matrix->option_count;
    uint32_t *sorted;
    if (!ALLOCATE(&job->search->memory, sorted, count))
        return false;
    int64_t bits_used = 0;
    for (uint32_t option = 0; option < count; option++)
        bits_used |= prices->excess[option];
    for (uint32_t shift = 0; shift < 64 && bits_used >> shift; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t option = 0; option < count; option++)
            starts[(prices->excess[option] >> shift) % DIGITS + 1]++;
        for (uint32_t digit = 0; digit < DIGITS; digit++)
            starts[digit + 1] += starts[digit];
        for (uint32_t i = 0; i < count; i++)
            sorted[starts[(prices->excess[ranking[i]] >> shift) % DIGITS]++] = ranking[i];
        memcpy(ranking, sorted, count * sizeof *sorted);
        if (!search_work(job->search, 8 * (uint64_t)count))
            return false;
    }
    memory_free(&job->search->memory, sorted);
    return true;
}

void prices_beat(Prices *prices, uint64_t cost)
{
    prices->best_cost = cost;
    prices->allowance = (int64_t)cost - 1 - prices->floor;
}
