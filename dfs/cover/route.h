/* A matrix laid out for a sweep: the primary items in order, and the frontier packed in one word.
 *
 * Each option belongs to the station of its earliest primary item. An item holds some bits of the
 * word from the first station that reaches it to the last, and then leaves them to another. */
#ifndef DFS_COVER_ROUTE_H
#define DFS_COVER_ROUTE_H

#include "dfs/cover/job.h"

/* The arrays by place are padded so that a vector can start at any place. */
enum { VECTOR_PLACES = 16 };

typedef struct Station {
    uint64_t covered; /* the bit of its item */
    uint64_t staying; /* the bits of the items that later stations need */
    uint32_t item;
    uint32_t first; /* the place of its first option; the next station's `first` ends them */
} Station;

typedef struct Route {
    Station *stations; /* one for each primary item, then a terminus that is never covered */
    uint32_t *option_at;
    uint32_t *place_of;
    uint64_t *marks;    /* by place: the bits that the option sets */
    uint64_t *clashes;  /* by place: the bits that must be clear for it to fit */
    uint64_t width_sum; /* of the frontier, over the stations */
} Route;

/* NULL if the matrix has multiplicities or its frontier is too wide, or if the search must stop. */
const Route *route_of(Job *job);

/* Roughly what it takes to make one. */
size_t route_bytes(const Matrix *matrix);

/* Where a sweep stands: at the first item not yet covered, with what is known of the frontier. */
typedef struct Spot {
    uint64_t station;
    uint64_t frontier;
} Spot;

/* Takes the option at a place, and moves on past the items that are now covered. */
static inline Spot route_take(const Route *route, Spot from, uint32_t place)
{
    Spot to = {from.station, from.frontier | route->marks[place]};
    do
        to.frontier &= route->stations[to.station++].staying;
    while (to.frontier & route->stations[to.station].covered);
    return to;
}

#endif
