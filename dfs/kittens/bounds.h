/* Lower bounds on the number of cars.
 *
 * Both rest on one idea. Give the kittens new weights, such that any who could share a car still
 * can. The new total over the capacity is then a lower bound too, and often a higher one than the
 * true total gives. Such weights are known as dual feasible functions. */
#ifndef DFS_KITTENS_BOUNDS_H
#define DFS_KITTENS_BOUNDS_H

#include <stdbool.h>
#include <stdint.h>

/* Kittens that have no seat yet, heaviest first. There is at least one. */
typedef struct Crowd {
    const uint32_t *weights;
    uint32_t count;
    uint32_t capacity;
} Crowd;

/* Each is true only if the crowd needs more than `cars`. */
bool too_many_by_gaps(Crowd crowd, uint32_t cars);
bool too_many_by_seats(Crowd crowd, uint32_t cars);

#endif
