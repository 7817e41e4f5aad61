/* A matrix laid out for a sweep: a row of stations, and a frontier packed in one word.
 *
 * The primary items are put in an order, and each option belongs to the earliest of its items. An
 * item holds some bits of the word from the first station that reaches it to the last, and then
 * leaves them to another. So the word says all that the options so far mean for those to come.
 *
 * An item that takes exactly one option is one station: a frontier passes if the item is covered,
 * and otherwise must take one of the station's options. Any other item is counted. It has a station
 * for each of its options, which a frontier may take or, unless it cannot spare it, pass. */
#ifndef DFS_COVER_ROUTE_H
#define DFS_COVER_ROUTE_H

#include "dfs/cover/job.h"

typedef struct Station {
    uint64_t fresh;   /* set on arrival: the starting values of the counters that open here */
    uint64_t field;   /* the bits of its item */
    uint64_t least;   /* a frontier may pass if its `field` is at least this */
    uint64_t staying; /* the bits that later stations need */
    uint32_t item;
    uint32_t first, count; /* its options are at these places */
    bool counted;
} Station;

typedef struct Route {
    uint32_t length;
    Station *stations; /* a frontier that gets past the last is a solution */
    uint32_t *option_at;
    uint64_t *clashes; /* by place: the bits that must be clear for the option to fit */
    uint64_t *marks;   /* by place: the bits that it sets */
    uint64_t *steps;   /* by place: what it adds to the counters */
} Route;

/* NULL if the frontier is too wide, or if the search must stop. It depends on the matrix alone. */
const Route *route_of(Job *job);

/* Roughly what it takes to make one. */
size_t route_bytes(const Job *job);

#endif
