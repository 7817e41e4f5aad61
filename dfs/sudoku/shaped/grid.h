/* The board for a grid of any shape and rules, and the operations that node.h and tree.h ask of
 * every kind of grid. A cell is filled when it has one candidate left, and open while it has more.
 */
#ifndef DFS_SUDOKU_SHAPED_GRID_H
#define DFS_SUDOKU_SHAPED_GRID_H

#include "dfs/sudoku/matching.h"
#include "dfs/sudoku/shaped/deduce.h"

enum { MOST_CELLS = SUDOKU_MAX_CELLS };
enum { FIRST_RESTART = 500 };   /* dead ends */
enum { MERGES_SYMBOLS = true }; /* it has the rule `equal-symbols` */

typedef struct Board {
    Symbols *candidates; /* of each cell */
} Board;

/* A cell, as the board addresses it. */
typedef uint32_t Place;

/* A count, and the candidates that it was for. */
typedef struct MemoEntry {
    uint64_t solutions;
    Symbols key[];
} MemoEntry;

/* What all the boards of one search have in common. */
typedef struct Grid {
    Search *search;
    const Sudoku *sudoku;
    uint32_t cell_count;
    Network network;
    Propagator propagator;
    uint64_t activity[SUDOKU_MAX_CELLS]; /* the part that each cell has had in contradictions */
    Place last_guess;
    char *memo;
    size_t memo_entries, memo_entry_bytes;
} Grid;

/* Gives a stack of as many boards as a search can need. The first has the puzzle, with nothing
 * deduced. NULL if the search must stop. */
Board *grid_open(Grid *grid, const Sudoku *sudoku, Search *search);

static inline uint32_t grid_cell_count(const Grid *grid)
{
    return grid->cell_count;
}

static inline uint32_t cell_of(Place place)
{
    return place;
}

static inline Symbols candidates_at(const Board *board, Place place)
{
    return board->candidates[place];
}

/* Each cell's candidates, row by row. */
static inline void grid_read(const Grid *grid, const Board *board, Symbols *candidates)
{
    memcpy(candidates, board->candidates, grid->cell_count * sizeof *candidates);
}

/* Narrows the board to these candidates. False if that changes nothing. */
bool grid_write(Grid *grid, Board *board, const Symbols *candidates);

/* Copies a board, and fills one cell of the copy. `symbol` is a set of one. */
void grid_guess(Grid *grid, Board *copy, const Board *board, Place place, Symbols symbol);

/* Must follow each of those changes. Adds 1 to `fired` for each rule that helped, and is false at a
 * contradiction. */
static inline bool grid_deduce(Grid *grid, Board *board, RuleSet rules_off, uint64_t *fired)
{
    return propagator_run(&grid->propagator, board->candidates, rules_off, fired);
}

static inline bool grid_match_houses(const Grid *grid, Symbols *candidates)
{
    return sudoku_match_houses(grid->sudoku->side, &grid->network.houses, candidates);
}

bool grid_is_full(const Grid *grid, const Board *board);

/* An open cell to guess at. That for a split depends on the board alone. */
Place grid_choose(Grid *grid, const Board *board);
Place grid_choose_for_split(const Grid *grid, const Board *board);

/* After a guess has led from one board to a contradiction on the other. */
void grid_bump_activity(Grid *grid, const Board *before, const Board *failed);
void grid_trace_dead_end(const Grid *grid, const Board *board);

/* The first of some symbols, and those of them that could take its place in every solution. */
Symbols grid_equal_symbols(const Grid *grid, const Board *board, Symbols symbols);

/* The work that clause learning gets for each dead end of the run before its turn. */
static inline uint64_t grid_learning_work(const Grid *grid)
{
    return 512 * (uint64_t)grid->cell_count;
}

/* A board has one entry in which it may be stored; NULL until the memo is open. */
void grid_memo_open(Grid *grid);
MemoEntry *grid_memo_entry(const Grid *grid, const Board *board);
bool grid_memo_matches(const Grid *grid, const MemoEntry *entry, const Board *board);
void grid_memo_write(const Grid *grid, MemoEntry *entry, const Board *board, uint64_t solutions);

#endif
