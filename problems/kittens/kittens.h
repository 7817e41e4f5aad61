/* Kittens ride down a hill in cars of one capacity. How few cars will do?
 *
 * Witness: `value` is the number of cars, and numbers[i] the car (from 0) that kitten i rides in.
 * No car is empty.
 * Move: `place` is a car (from 0), and `value` the weight of a kitten added to it. */
#ifndef PROBLEMS_KITTENS_H
#define PROBLEMS_KITTENS_H

#include "problems/picture.h"

/* The statement's ranges, and what is accepted. Two weights add up within 32 bits. */
enum { KITTENS_LEGAL_COUNT = 18, KITTENS_LEGAL_WEIGHT = 100000000 };
enum { KITTENS_MAX_COUNT = 1000, KITTENS_MAX_WEIGHT = 2000000000 };

typedef struct Kittens {
    uint32_t count;    /* at least 1 */
    uint32_t capacity; /* at least 1 */
    uint32_t *weights; /* each at least 1; one over the capacity leaves no solution */
    uint32_t decimals; /* the input's numbers were multiplied by ten so many times */
} Kittens;

extern const struct Problem kittens_problem;
extern const struct Judges kittens_judges;
extern const struct Families kittens_families;

bool kittens_check(const void *instance, const Witness *witness, Error *error);

Drawer kittens_draw;
MoveLister kittens_list_moves;

#endif
