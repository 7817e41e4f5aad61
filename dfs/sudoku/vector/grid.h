/* The vector board as node.h wants it, for a plain grid of the BOX that has been defined. */
#ifndef DFS_SUDOKU_VECTOR_GRID_H
#define DFS_SUDOKU_VECTOR_GRID_H

#include "dfs/sudoku/matching.h"
#include "dfs/sudoku/vector/choose.h"
#include "dfs/sudoku/vector/deduce.h"
#include "dfs/sudoku/vector/memo.h"

enum { MOST_CELLS = CELLS, FIRST_RESTART = 3000, MERGES_SYMBOLS = false };

typedef struct Grid {
    Activity activity;
    Search *search;
    const Sudoku *sudoku;
    MemoEntry *memo;
#if BOX <= 4 /* or else they are too large for a thread's stack */
    Board boards[CELLS + 1];
#endif
} Grid;

static Board *grid_open(Grid *grid, const Sudoku *sudoku, Search *search)
{
    grid->search = search;
    grid->sudoku = sudoku;
    grid->memo = NULL;
    reset_activity(&grid->activity);
#if BOX <= 4
    Board *const boards = grid->boards;
#else
    Board *const boards = memory_alloc_aligned(&search->memory, CELLS + 1, sizeof *boards);
    if (!boards)
        return NULL;
#endif
    load_board(boards, sudoku);
    return boards;
}

/* A vector board needs nothing of its grid, so these only pass their other arguments on. */
#define grid_cell_count(grid) ((void)(grid), CELLS)
#define grid_read(grid, ...) ((void)(grid), read_board(__VA_ARGS__))
#define grid_write(grid, ...) ((void)(grid), write_board(__VA_ARGS__))
#define grid_guess(grid, ...) ((void)(grid), copy_and_fill(__VA_ARGS__))
#define grid_deduce(grid, ...) ((void)(grid), deduce(__VA_ARGS__))
#define grid_is_full(grid, board) ((void)(grid), is_full(board))
#define grid_match_houses(grid, candidates) ((void)(grid), sudoku_match_cells(BOX, candidates))
#define grid_memo_matches(grid, ...) ((void)(grid), memo_entry_matches(__VA_ARGS__))
#define grid_memo_write(grid, ...) ((void)(grid), memo_entry_write(__VA_ARGS__))
#define grid_equal_symbols(grid, board, symbols)                                                   \
    ((void)(grid), (void)(board), (symbols) & -(symbols))
#define grid_learning_work(grid) ((void)(grid), CELLS * CELLS / 64 * 16)

ALWAYS_INLINE Place grid_choose(Grid *grid, const Board *board)
{
    (void)prune(grid->search, FEWEST_CANDIDATES); /* both act on every choice; this counts them */
    (void)prune(grid->search, NEAR_PAIRS);
    return choose_place(board, &grid->activity, grid->search->request.rules_off);
}

static NOINLINE Place grid_choose_for_split(const Grid *grid, const Board *board)
{
    Activity unlearnt;
    (void)grid;
    reset_activity(&unlearnt);
    return choose_place(board, &unlearnt, 0);
}

ALWAYS_INLINE void grid_bump_activity(Grid *grid, const Board *before, const Board *failed)
{
    bump_activity(&grid->activity, before, failed);
}

static void grid_trace_dead_end(const Grid *grid, const Board *board)
{
    uint32_t cell = 0;
    while (cell < CELLS && candidates_at(board, place_at(cell / SIDE, cell % SIDE)))
        cell++;
    if (cell < CELLS)
        trace_words(grid->search, "%s has no candidate", sudoku_cell_name(grid->sudoku, cell).text);
    else
        trace_words(grid->search,
                    "some row, column or box has a symbol twice, or no place for one");
}

static void grid_memo_open(Grid *grid)
{
    grid->memo = memory_try_alloc(&grid->search->memory, 1 << MEMO_BITS, sizeof *grid->memo);
}

ALWAYS_INLINE MemoEntry *grid_memo_entry(const Grid *grid, const Board *board)
{
    return grid->memo ? memo_entry_for(grid->memo, board) : NULL;
}

#endif
