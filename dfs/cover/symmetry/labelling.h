/* Numbers the items and colours of a subproblem, which is what a cube leaves of the matrix, by
 * their place in its structure. Two subproblems that differ only in their names are likely to be
 * written out the same.
 *
 * It is colour refinement with individualisation, as in McKay's nauty, but it never backtracks. So
 * it may miss an isomorphism, and it never claims a false one. */
#ifndef DFS_COVER_SYMMETRY_LABELLING_H
#define DFS_COVER_SYMMETRY_LABELLING_H

#include "dfs/cover/array_state.h"

/* An option or a row, with a hash of its surroundings. */
typedef struct Hashed {
    uint64_t hash;
    uint32_t index;
} Hashed;

typedef struct Labelling {
    ArrayState *state; /* of the subproblem; its `work` counts the labelling's too */

    /* The live options, each as the rows (ColourIndex) of its items that have room. Number i runs
     * from entries[first_entry[i]] to just before entries[first_entry[i + 1]]. */
    uint32_t option_count;
    uint32_t *first_entry, *entries;

    uint64_t *hashes, *sums; /* by row; a hash of 0 for one that no live option uses */
    uint64_t *seen;          /* a hash table of those hashes */
    uint32_t *labels;        /* by row */
    Hashed *rows, *options;
    uint32_t row_count; /* of those in use */
} Labelling;

/* The job's colours must be indexed. False if memory ran out. */
bool labelling_init(Labelling *labelling, ArrayState *state);

/* Labels the subproblem as it now is, which must not be a dead end, and returns a hash of it. */
uint64_t labelling_find(Labelling *labelling);

/* The room that labelling_write() needs. */
size_t labelling_most_numbers(const Labelling *labelling);

/* Writes out the whole of the subproblem in its labels, and returns the length. Two that are
 * written the same have equally many solutions. */
size_t labelling_write(Labelling *labelling, uint32_t *numbers);

#endif
