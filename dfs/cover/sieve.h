/* Finds which of a station's options fit each of many frontiers.
 *
 * The options are tested SIEVE_GROUP at a time, as the bits of a word. A table has, for each byte
 * of a frontier and each of its values, the options that it rules out, so a frontier costs at most
 * eight look-ups. A station gets tables once testing its options singly has cost about as much. */
#ifndef DFS_COVER_SIEVE_H
#define DFS_COVER_SIEVE_H

#include "dfs/cover/route.h"

enum { SIEVE_GROUP = 64 };

typedef struct Sieve {
    const Route *route;
    Memory *memory;
    struct Mesh *meshes; /* by station */
    size_t table_bytes;
} Sieve;

/* False if memory ran out. */
bool sieve_init(Sieve *sieve, const Route *route, Memory *memory);

/* Sets bit k of fitting[i] if frontiers[i] leaves room for the station's option `first` + k. */
void sieve_sift(Sieve *sieve, uint32_t station, uint32_t first, const uint64_t *frontiers,
                size_t count, uint64_t *fitting);

#endif
