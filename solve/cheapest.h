/* The K cheapest solutions of a matrix, gathered from a search that may meet one several times. */
#ifndef SOLVE_CHEAPEST_H
#define SOLVE_CHEAPEST_H

#include "core/search.h"

typedef struct Cheapest {
    uint64_t wanted;
    uint64_t
        cutoff; /* for Request.cutoff: the cost of the last wanted one, once there are enough */
    Memory *memory;
    Witness *solutions;
    size_t count, capacity;
    size_t sorted; /* how many there were after the last sort */
} Cheapest;

Cheapest cheapest_new(uint64_t wanted, Memory *memory);

/* Copies the solution. False if memory ran out. */
bool cheapest_add(Cheapest *cheapest, const Witness *solution);

/* Leaves at most the wanted number, all different, the cheapest first. */
void cheapest_sort(Cheapest *cheapest);

#endif
