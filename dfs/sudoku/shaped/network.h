/* A grid of any shape as a network of constraints, which is built once for a search.
 *
 * When a cell loses a candidate, only the constraints that watch it are looked at again. Each such
 * look is a task, and the tasks are numbered so that those that pay best come first. */
#ifndef DFS_SUDOKU_SHAPED_NETWORK_H
#define DFS_SUDOKU_SHAPED_NETWORK_H

#include "dfs/sudoku/rules.h"
#include "dfs/sudoku/shaped/sums.h"

/* Some cells of a unit that are all in one other house, as a row's are in a box. */
typedef struct Crossing {
    uint32_t places; /* a bit for each of those cells, by its place in the unit */
    uint32_t other_count;
    uint16_t others[SUDOKU_MAX_SIDE]; /* the other house's other cells */
} Crossing;

/* A house of which we know what it may hold: one of a few sets of symbols. For a row that is the
 * set of them all, and for a cage each set that makes its sum. */
typedef struct Unit {
    House house;
    RuleSet rules; /* that must be on for it to be used */
    LIST_OF(Symbols) sets;
    LIST_OF(Crossing) crossings;
} Unit;

typedef struct Peers {
    uint32_t count;
    uint16_t *at;
} Peers;

/* The tasks are: one for each unit's sets, one for each equation, and one for each unit's
 * crossings. */
typedef struct Network {
    Houses houses;
    LIST_OF(Unit) units;
    Equations equations;
    Peers *peers;      /* of each cell: those that share a house with it */
    size_t task_words; /* in a set of tasks */
    uint64_t *watches; /* for each cell, the set of tasks that it gives work to */
    bool is_caged[SUDOKU_MAX_CELLS];
} Network;

/* False if the search must stop. */
bool network_build(Network *network, const Sudoku *sudoku, Search *search);

#endif
