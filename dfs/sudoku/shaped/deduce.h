/* What follows without a guess on a grid of any shape: constraint propagation over its network. */
#ifndef DFS_SUDOKU_SHAPED_DEDUCE_H
#define DFS_SUDOKU_SHAPED_DEDUCE_H

#include "dfs/sudoku/shaped/network.h"

/* The cells of the constraint at which a contradiction came to light. */
typedef struct Culprits {
    const uint16_t *cells;
    uint32_t count;
    const House *house; /* if the puzzle has one that they are */
} Culprits;

typedef struct Propagator {
    const Network *network;
    Symbols *candidates;
    RuleSet rules_off, fired;
    Culprits culprits;
    uint64_t *due;     /* a set of tasks */
    Symbols *required; /* of each unit: the symbols that its open cells must have among them */
    uint32_t single_count;
    uint16_t singles[SUDOKU_MAX_CELLS + 1]; /* the filled cells whose peers have not heard of it */
} Propagator;

/* Every task is due at first. False if memory ran out. */
bool propagator_open(Propagator *propagator, const Network *network, Memory *memory);

/* Changes a cell, and notes what the next run must look at. */
void propagator_set(Propagator *propagator, Symbols *candidates, uint32_t cell, Symbols symbols);

/* Deduces all that it can, and adds 1 to `fired` for each rule that helped. False at a
 * contradiction. */
bool propagator_run(Propagator *propagator, Symbols *candidates, RuleSet rules_off,
                    uint64_t *fired);

#endif
