/* The kittens in the order in which a search seats them. */
#ifndef DFS_KITTENS_QUEUE_H
#define DFS_KITTENS_QUEUE_H

#include "problems/kittens/kittens.h"

typedef struct Kitten {
    uint32_t weight;
    uint32_t number; /* its place in the input */
} Kitten;

/* Lines them up in the input's order. NULL if memory ran out, or if one of them is too heavy for
 * any car: either way there is nothing to search. */
Kitten *queue_kittens(const Kittens *kittens, Search *search);

void queue_sort_heaviest_first(Kitten *queue, uint32_t count);

#endif
