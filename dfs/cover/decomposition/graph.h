/* A matrix as sparse bitsets of options, and as a graph in which two items are neighbours if an
 * option has both and one of them is primary. Neither changes during the search. */
#ifndef DFS_COVER_DECOMPOSITION_GRAPH_H
#define DFS_COVER_DECOMPOSITION_GRAPH_H

#include "dfs/cover/job.h"

/* One word of a bitset that is not 0. */
typedef struct SparseChunk {
    uint64_t bits;
    uint32_t word;
} SparseChunk;

/* A set of options, by rising word. */
typedef struct SparseRow {
    SparseChunk *begin, *end;
} SparseRow;

typedef struct Graph {
    const Job *job;
    uint32_t words; /* in a bitset of all the options */

    /* The options of one primary item get neighbouring bits, so that rows have few chunks. */
    uint32_t *option_of_bit, *bit_of_option;

    /* By row of the job's ColourIndex. */
    SparseRow *rows;       /* an item's has all of its options; a colour's, those that give it */
    uint32_t *next_colour; /* leads from an item through its colours, and then to 0 */

    /* Item i's run from neighbours[first_neighbour[i]] to just before those of item i + 1. */
    uint32_t *first_neighbour;
    uint32_t *neighbours;
} Graph;

/* False if the graph is too dense to fall apart, or if the search must stop. */
bool graph_init(Graph *graph, Job *job);

static inline uint32_t first_bit(uint32_t word, uint64_t bits)
{
    return word * 64 + (uint32_t)__builtin_ctzll(bits);
}

static inline uint64_t mask_of(uint32_t bit)
{
    return UINT64_C(1) << bit % 64;
}

#endif
