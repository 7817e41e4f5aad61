/* The search, written once for every side and instruction set. A file of builds/ defines BOX,
 * includes a vector_*.h, and then includes this.
 *
 * A node picks an open cell and tries each of its candidates on a copy of the board, which is the
 * next in a stack of boards. Nothing is ever undone. */
#ifndef DFS_SUDOKU_TREE_H
#define DFS_SUDOKU_TREE_H

#include <inttypes.h>

#include "core/share.h"
#include "dfs/sudoku/choose.h"
#include "dfs/sudoku/node.h"
#include "dfs/sudoku/recall.h"

enum {
    MATCH_AFTER = 200,    /* dead ends below a cell's earlier candidates */
    FIRST_RESTART = 3000, /* dead ends */
    MEMO_AFTER = 256,     /* solutions; for fewer, the table is not worth clearing */
};

typedef struct Walk {
    Heat heat;
    Search *search;
    const Sudoku *sudoku;
    uint64_t dead_ends;
    uint64_t restart_at; /* a number of dead ends */
    Note *notes;         /* NULL while the memo is not in use */
} Walk;

/* How the search of a subtree ended. */
typedef enum Ending { EXHAUSTED, RESTARTING, STOPPED } Ending;

static Ending explore(Walk *walk, Board *board);

static Ending reach_solution(Walk *walk, const Board *board)
{
    Search *const search = walk->search;
    walk->restart_at = UINT64_MAX; /* a restart would meet this solution again */
    if (!report_solution(search, board))
        return STOPPED;
    if (search->solutions == MEMO_AFTER && search->request.goal == GOAL_COUNT &&
        rule_on(search, MEMO))
        walk->notes = memory_try_alloc(&search->memory, 1 << MEMO_BITS, sizeof *walk->notes);
    return EXHAUSTED;
}

/* Makes board[1] from board[0], in a node that has been entered. False at a contradiction. */
INLINE bool guess(Walk *walk, Board *board, Place place, uint32_t symbol, bool stalled)
{
    Search *const search = walk->search;
    if (tracing(search))
        trace_guess(search, walk->sudoku, place, symbol);
    board[1] = board[0];
    fill_cell(&board[1], place, symbol);
    if (settle(search, &board[1]) && (!stalled || match(search, &board[1])))
        return true;
    walk->dead_ends++;
    if (prune(search, HEAT))
        learn_from_dead_end(&walk->heat, &board[0], &board[1]);
    return false;
}

/* Tries every candidate of one open cell. */
INLINE Ending branch(Walk *walk, Board *board)
{
    Search *const search = walk->search;
    const Place place = choose_place(board, &walk->heat, search->request.rules_off);
    prune(search, FEWEST_CANDIDATES);
    prune(search, NEAR_PAIRS);
    const uint64_t stalled_at = walk->dead_ends + MATCH_AFTER;
    Ending ending = EXHAUSTED;
    for (uint32_t left = candidates_at(board, place); left && ending == EXHAUSTED;
         left &= left - 1) {
        if (!search_enter(search, true))
            return STOPPED;
        if (guess(walk, board, place, left & -left, walk->dead_ends >= stalled_at))
            ending = explore(walk, &board[1]);
        search_leave(search);
    }
    return ending;
}

/* Searches below a settled board. */
static Ending explore(Walk *walk, Board *board)
{
    Search *const search = walk->search;
    if (is_full(board))
        return reach_solution(walk, board);
    if (walk->dead_ends >= walk->restart_at)
        return RESTARTING;

    Note *const note = walk->notes ? note_for(walk->notes, board) : NULL;
    if (note && note_matches(note, board)) {
        rule_fired(search, MEMO);
        SAY(search, "these open cells were met before, and had %" PRIu64 " solutions",
            note->solutions);
        return search_found_many(search, note->solutions) ? EXHAUSTED : STOPPED;
    }
    const uint64_t solutions_before = search->solutions;
    const Ending ending = branch(walk, board);
    if (note && search->overflow.length == 0) /* past 2^64, the difference would be too small */
        write_note(note, board, search->solutions - solutions_before);
    return ending;
}

/* An early guess that was wrong can cost more than all the rest, and the heat soon knows better.
 * Each run is longer than the last, so one of them ends. False if the whole search is to end. */
static bool explore_with_restarts(Walk *walk, Board *board)
{
    Search *const search = walk->search;
    for (uint64_t allowance = FIRST_RESTART;; allowance += allowance / 2) {
        walk->restart_at = rule_on(search, RESTART) ? walk->dead_ends + allowance : UINT64_MAX;
        const Ending ending = explore(walk, board);
        if (ending != RESTARTING)
            return ending == EXHAUSTED;
        rule_fired(search, RESTART);
        SAY(search, "start again");
        if (!match(search, board))
            return true;
    }
}

/* Cuts the tree below a board into about `parts` parts, and searches those that fall to this
 * worker. The cut must be the same for all, so it ignores the switches and what has been learnt. */
static bool divide(Walk *walk, Board *board, uint32_t parts, uint64_t identity)
{
    if (parts <= 1 || is_full(board))
        return !share_claim(walk->search, identity) || explore_with_restarts(walk, board);
    reset_heat(&walk->heat);
    const Place place = choose_place(board, &walk->heat, 0);
    const uint32_t symbols = candidates_at(board, place);
    const uint32_t branches = (uint32_t)__builtin_popcount(symbols);
    for (uint32_t left = symbols; left; left &= left - 1) {
        uint64_t uncounted[SWEEP_RULES] = {0};
        if (!search_enter(walk->search, true))
            return false;
        board[1] = board[0];
        fill_cell(&board[1], place, left & -left);
        if (deduce(&board[1], 0, uncounted) &&
            !divide(walk, &board[1], (parts + branches - 1) / branches,
                    hash_number(identity, cell_of(place) * SIDE + first_symbol(left))))
            return false;
    }
    return true;
}

/* Each board of the stack has a filled cell more than the one before. */
enum { MOST_BOARDS = CELLS + 1 };

INLINE void search_grid(const Sudoku *sudoku, Search *search)
{
#if BOX <= 4
    Board boards[MOST_BOARDS];
#else /* too large for a thread's stack */
    Board *const boards = memory_alloc_aligned(&search->memory, MOST_BOARDS, sizeof *boards);
    if (!boards)
        return;
#endif
    if (!search_enter(search, false))
        return;
    Walk walk;
    walk.search = search;
    walk.sudoku = sudoku;
    walk.dead_ends = 0;
    walk.notes = NULL;
    reset_heat(&walk.heat);
    load_board(boards, sudoku);
    uint64_t uncounted[SWEEP_RULES] = {0};
    if (search->share) {
        if (deduce(boards, 0, uncounted))
            divide(&walk, boards, share_parts_wanted(search), 0);
    } else if (!settle(search, boards) || explore_with_restarts(&walk, boards)) {
        search_leave(search);
    }
}

#endif
