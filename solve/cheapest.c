#include "solve/cheapest.h"
#include "core/numbers.h"

#include <stdlib.h>

Cheapest cheapest_new(uint64_t wanted, Memory *memory)
{
    return (Cheapest){.wanted = wanted, .cutoff = UINT64_MAX, .memory = memory};
}

static int compare(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* By cost and then by options, so that equal solutions are neighbours. */
static int compare_solutions(const void *left, const void *right)
{
    const Witness *const a = left, *const b = right;
    int order = compare(a->value, b->value);
    for (size_t i = 0; order == 0 && i < a->length && i < b->length; i++)
        order = compare(a->numbers[i], b->numbers[i]);
    return order ? order : compare(a->length, b->length);
}

void cheapest_sort(Cheapest *cheapest)
{
    Witness *const solutions = cheapest->solutions;
    if (cheapest->count == 0)
        return;
    qsort(solutions, cheapest->count, sizeof *solutions, compare_solutions);
    size_t kept = 1;
    for (size_t i = 1; i < cheapest->count; i++) {
        if (kept < cheapest->wanted && compare_solutions(&solutions[kept - 1], &solutions[i]) != 0)
            solutions[kept++] = solutions[i];
        else
            memory_free(cheapest->memory, (void *)solutions[i].numbers);
    }
    cheapest->count = cheapest->sorted = kept;
    if (kept == cheapest->wanted)
        cheapest->cutoff = solutions[kept - 1].value;
}

/* Sorting waits until the list has grown by a fraction. The cutoff lags a little for that, which
 * costs some pruning, but no solution. */
bool cheapest_add(Cheapest *cheapest, const Witness *solution)
{
    enum { GROWTH_SHARE = 8 };
    uint32_t *options;
    if (!RESERVE(cheapest->memory, cheapest->solutions, cheapest->capacity, cheapest->count + 1) ||
        !ALLOCATE(cheapest->memory, options, solution->length))
        return false;
    for (size_t i = 0; i < solution->length; i++)
        options[i] = solution->numbers[i];
    qsort(options, solution->length, sizeof *options, compare_uint32);
    cheapest->solutions[cheapest->count++] = (Witness){solution->value, options, solution->length};
    if (cheapest->count >= cheapest->wanted &&
        cheapest->count - cheapest->sorted > cheapest->wanted / GROWTH_SHARE)
        cheapest_sort(cheapest);
    return true;
}
