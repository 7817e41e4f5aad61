/* A reason why a matrix has no solution, which one pass over it can check: a weight for each item.
 * An option weighs the sum of its items, leaving out those to which it gives a colour. A solution
 * would weigh just as much counted by its options as counted by its items, and here it cannot.
 *
 * Modular: only items with an exact need have a weight. Every option weighs 0 modulo the modulus,
 *          and the needs together do not.
 * Linear:  the items weigh more, at the least that their bounds allow, than all the options of
 *          positive weight together. None of those is repeatable, or has an item whose
 *          `high` is 1.
 *
 * For example, no set of (a b), (b c) and (a c) covers each item once. With all weights 1 modulo 2,
 * each option weighs 0 and the items weigh 1. */
#ifndef CORE_WEIGHTING_H
#define CORE_WEIGHTING_H

#include <stdint.h>

typedef struct Weighting {
    uint32_t modulus; /* 0 for a linear one */
    int64_t *weights; /* by item */
} Weighting;

#endif
