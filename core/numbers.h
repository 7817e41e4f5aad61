/* Small facts about whole numbers that several solvers need. */
#ifndef CORE_NUMBERS_H
#define CORE_NUMBERS_H

#include <stdint.h>

/* The greatest common divisor. With 0 it is the other number, so 0 starts a running one. */
static inline uint32_t common_divisor(uint32_t one, uint32_t other)
{
    while (other != 0) {
        const uint32_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

/* For qsort and bsearch. */
static inline int compare_uint32(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

#endif
