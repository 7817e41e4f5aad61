#include "dfs/kittens/queue.h"

#include <stdlib.h>

Kitten *queue_kittens(const Kittens *kittens, Search *search)
{
    Kitten *queue;
    if (!ALLOCATE(&search->memory, queue, kittens->count))
        return NULL;
    for (uint32_t number = 0; number < kittens->count; number++) {
        queue[number] = (Kitten){kittens->weights[number], number};
        if (queue[number].weight > kittens->capacity) {
            SAY(search, "no car can carry %u", queue[number].weight);
            return NULL;
        }
    }
    return queue;
}

/* Ties keep the input's order, so that every qsort() gives the same queue. */
static int compare_kittens(const void *first, const void *second)
{
    const Kitten *const one = first;
    const Kitten *const other = second;
    if (one->weight != other->weight)
        return one->weight > other->weight ? -1 : 1;
    return (one->number > other->number) - (one->number < other->number);
}

void queue_sort_heaviest_first(Kitten *queue, uint32_t count)
{
    qsort(queue, count, sizeof *queue, compare_kittens);
}
