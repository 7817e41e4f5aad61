/* The rule `memo`: counts that are remembered.
 *
 * Once a board is propagated, no open cell has a candidate that a filled one forbids. So the number
 * of ways to finish depends only on the open cells' candidates, and two boards that differ in how
 * some corner was filled have the same number. Such boards come close together in the search, so a
 * small table that stays in the processor's cache serves better than a large one. */
#ifndef DFS_SUDOKU_VECTOR_MEMO_H
#define DFS_SUDOKU_VECTOR_MEMO_H

#include "core/random.h"
#include "dfs/sudoku/vector/board.h"

enum { MEMO_BITS = 10 };

/* Zeroed, it matches only a full board, which is never looked up. */
typedef struct MemoEntry {
    Lanes open[SIDE];
    uint64_t solutions;
} MemoEntry;

ALWAYS_INLINE Lanes open_cells(const Board *board, uint32_t spot)
{
    return without(board->candidates[spot], where_filled(board->candidates[spot]));
}

/* The one place in the table where this board may be stored. */
static NOINLINE MemoEntry *memo_entry_for(MemoEntry memo[1 << MEMO_BITS], const Board *board)
{
    assert(!is_full(board));
    Lanes mixed = everywhere(0);
    EACH (spot, SIDE) {
        const Lanes factor = everywhere((uint32_t)scramble(spot) | 1);
        mixed = plus(mixed, times(open_cells(board, spot), factor));
    }
    uint64_t hash = 0;
    UNROLLED (lane, LANES)
        hash += word_at(&mixed, lane) * scramble(lane + 1);
    return &memo[hash >> (64 - MEMO_BITS)];
}

static NOINLINE bool memo_entry_matches(const MemoEntry *entry, const Board *board)
{
    Lanes different = everywhere(0);
    EACH (spot, SIDE)
        add(&different, differences(entry->open[spot], open_cells(board, spot)));
    return !any(different);
}

static NOINLINE void memo_entry_write(MemoEntry *entry, const Board *board, uint64_t solutions)
{
    EACH (spot, SIDE)
        entry->open[spot] = open_cells(board, spot);
    entry->solutions = solutions;
}

#endif
