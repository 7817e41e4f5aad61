/* The search, written once for every side and instruction set. A file of builds/ defines BOX,
 * includes a vector_*.h, and then includes this.
 *
 * The tree is binary: a cell holds a symbol, or it does not. The first branch works on a copy of
 * the board, which is the next in a stack of boards, and the second on the board itself. */
#ifndef DFS_SUDOKU_TREE_H
#define DFS_SUDOKU_TREE_H

#include "core/random.h"
#include "core/share.h"
#include "dfs/sudoku/choose.h"
#include "dfs/sudoku/node.h"

/* In dead ends. */
enum { MATCH_AFTER = 200, FIRST_RESTART = 1000 };

typedef struct Walk {
    Search *search;
    const Sudoku *sudoku;
    Weights weights;
    uint64_t dead_ends;
    uint64_t restart_at; /* a number of dead ends */
} Walk;

/* How the search of a subtree ended. */
typedef enum Ending { EXHAUSTED, ABANDONED, FINISHED } Ending;

/* Follows one branch, in a node that has been entered. False at a contradiction. */
INLINE bool follow(Walk *walk, Board *board, Claim claim, bool holds)
{
    Search *const search = walk->search;
    if (tracing(search))
        trace_claim(search, walk->sudoku, board, claim, holds);
    assume(board, claim, holds);
    const bool consistent = settle(search, board);
    walk->dead_ends += !consistent;
    if (rule_on(search, WEIGHTS) && (holds || !consistent))
        reweigh(&walk->weights, claim.place, !consistent);
    return consistent;
}

INLINE Claim choose_claim(Walk *walk, const Board *board)
{
    const Place place = choose_place(board, &walk->weights, prune(walk->search, FEWEST_CANDIDATES));
    const uint32_t symbols = candidates_at(board, place);
    return (Claim){place, symbols & -symbols};
}

/* Searches below a settled board. */
static Ending explore(Walk *walk, Board *board)
{
    Search *const search = walk->search;
    Ending ending = EXHAUSTED;
    uint32_t open_nodes = 0;
    for (;;) {
        if (is_full(board)) {
            walk->restart_at = UINT64_MAX; /* a restart would meet this solution again */
            if (!report_solution(search, board))
                return FINISHED;
            break;
        }
        if (walk->dead_ends >= walk->restart_at) {
            ending = ABANDONED;
            break;
        }
        const Claim claim = choose_claim(walk, board);
        const uint64_t dead_ends_before = walk->dead_ends;
        if (!search_enter(search, true))
            return FINISHED;
        board[1] = *board;
        if (follow(walk, &board[1], claim, true))
            ending = explore(walk, &board[1]);
        if (ending == FINISHED)
            return FINISHED;
        search_leave(search);
        if (ending == ABANDONED)
            break;

        if (!search_enter(search, true))
            return FINISHED;
        open_nodes++;
        if (!follow(walk, board, claim, false) ||
            (walk->dead_ends - dead_ends_before > MATCH_AFTER && !match(search, board)))
            break;
    }
    for (; tracing(search) && open_nodes > 0; open_nodes--)
        search_leave(search);
    return ending;
}

/* An early guess that was wrong can cost more than all the rest, and the weights soon know better.
 * Each run is longer than the last, so one of them ends. False if the whole search is to end. */
static bool explore_with_restarts(Walk *walk, Board *board)
{
    Search *const search = walk->search;
    for (uint64_t allowance = FIRST_RESTART;; allowance += allowance / 2) {
        walk->restart_at = rule_on(search, RESTART) ? walk->dead_ends + allowance : UINT64_MAX;
        board[1] = *board;
        const Ending ending = explore(walk, &board[1]);
        if (ending != ABANDONED)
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
    reset_weights(&walk->weights);
    const Place place = choose_place(board, &walk->weights, true);
    const uint32_t symbols = candidates_at(board, place);
    const uint32_t branches = (uint32_t)__builtin_popcount(symbols);
    for (uint32_t left = symbols; left; left &= left - 1) {
        uint64_t uncounted[SWEEP_RULES] = {0};
        if (!search_enter(walk->search, true))
            return false;
        board[1] = *board;
        assume(&board[1], (Claim){place, left & -left}, true);
        if (deduce(&board[1], 0, uncounted) &&
            !divide(walk, &board[1], (parts + branches - 1) / branches,
                    hash_number(identity, cell_of(place) * SIDE + first_symbol(left))))
            return false;
    }
    return true;
}

/* Each board of the stack but the copy for restarts has a filled cell more than the one before. */
enum { MOST_BOARDS = CELLS + 2 };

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
    reset_weights(&walk.weights);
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
