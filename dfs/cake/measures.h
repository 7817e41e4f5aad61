/* The arithmetic of a cake. Volumes and areas are all divided by pi. */
#ifndef DFS_CAKE_MEASURES_H
#define DFS_CAKE_MEASURES_H

#include <math.h>
#include <stdint.h>

/* The area of the best cake so far, while there is none. Every real area is far less. */
#define NO_CAKE UINT64_C(0xffffffff)

static inline uint32_t lesser(uint32_t one, uint32_t other)
{
    return one < other ? one : other;
}

/* Rounded down. Exact, since a double has more than twice the digits that the root needs. */
static inline uint32_t square_root(uint32_t number)
{
    return (uint32_t)sqrt(number);
}

/* 1^2 + 2^2 + ... + last^2 */
static inline uint64_t sum_of_squares(uint64_t last)
{
    return last * (last + 1) * (2 * last + 1) / 6;
}

/* Radii and heights grow by at least 1 downwards, so the i-th layer from the top is at least i
 * wide and i high. The top layers therefore have at least the volume 1^3 + 2^3 + ... */
static inline uint64_t least_volume(uint64_t layers)
{
    const uint64_t triangle = layers * (layers + 1) / 2;
    return triangle * triangle;
}

/* ... and at least the side area 2 * 1^2 + 2 * 2^2 + ... */
static inline uint64_t least_side_area(uint64_t layers)
{
    return 2 * sum_of_squares(layers);
}

#endif
