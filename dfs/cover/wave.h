/* Moves a wave of frontiers past one station of a route.
 *
 * A search that follows one path spends most of its time on mispredicted jumps: how many options
 * will fit, and will any? Here a few hundred siblings and cousins move together, through loops that
 * write every candidate and only advance their index if it counts. Nothing jumps on the data. */
#ifndef DFS_COVER_WAVE_H
#define DFS_COVER_WAVE_H

#include "dfs/cover/filters.h"
#include "dfs/cover/route.h"

enum { LARGEST_WAVE = 512, WAVE_ROOM = LARGEST_WAVE + FILTER_SPILL };

#define PASSED UINT32_MAX

/* How a frontier came about. */
typedef struct Origin {
    uint32_t parent; /* its index in the wave before */
    uint32_t place;  /* of the option that it took, or PASSED */
} Origin;

typedef struct Crossing {
    uint32_t count;   /* of the frontiers that came out */
    uint32_t nodes;   /* those that took an option */
    uint32_t guesses; /* those of the nodes that had a sibling */
    uint64_t work;
} Crossing;

typedef struct Waves Waves;

/* The job's one, made when first asked for. NULL if the matrix has no route, if making it would
 * take more than about `bytes`, or if the search must stop. */
Waves *waves_of(Job *job, size_t bytes);

/* The most frontiers that should cross a station at once, up to `largest`. */
uint32_t wave_size(const Station *station, uint32_t largest);

/* The room that their children need. */
static inline size_t wave_room(const Station *station, uint32_t largest)
{
    return (size_t)wave_size(station, largest) * (station->count + 1) + FILTER_SPILL;
}

/* The most room that a wave needs at any station. */
size_t wave_most_room(const Route *route, uint32_t largest);

/* Writes the frontiers that `count` others lead to, and their origins unless that is NULL. There
 * must be FILTER_SPILL words more to read after `frontiers`. */
Crossing wave_cross(Waves *waves, uint32_t station, const uint64_t *frontiers, uint32_t count,
                    uint64_t *children, Origin *origins);

#endif
