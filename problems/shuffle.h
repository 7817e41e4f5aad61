/* An instance in a random order: the same problem, which any solver will search differently. */
#ifndef PROBLEMS_SHUFFLE_H
#define PROBLEMS_SHUFFLE_H

#include "core/random.h"
#include "core/search.h"

typedef struct Shuffled {
    const void *instance;
    /* Where its witness has the number n at place i, the original's has numbers[n] at places[i].
     * NULL leaves them as they are. */
    const uint32_t *places, *numbers;
} Shuffled;

/* The copy comes from `memory`, and may point into the original. False if memory ran out. */
typedef bool Shuffler(const void *instance, Random *random, Memory *memory, Shuffled *shuffled);

/* Fills an array with `count` numbers from `first` up, in a random order. */
void random_order(Random *random, uint32_t first, uint32_t count, uint32_t *numbers);

/* A new such array, from 0. NULL if memory ran out. */
uint32_t *random_permutation(Random *random, uint32_t count, Memory *memory);

/* A solution of the copy as one of the original. Its numbers go in `room`. */
Witness unshuffle(const Shuffled *shuffled, const Witness *witness, uint32_t *room);

#endif
