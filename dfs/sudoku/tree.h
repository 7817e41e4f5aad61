/* The search, written once for every side and instruction set. A file of builds/ defines BOX,
 * includes a vector_*.h, and then includes this.
 *
 * A node picks an open cell and tries each of its candidates on a copy of the board, which is the
 * next in a stack of boards. Nothing is ever undone. */
#ifndef DFS_SUDOKU_TREE_H
#define DFS_SUDOKU_TREE_H

#include <inttypes.h>

#include "core/share.h"
#include "dfs/sudoku/node.h"
#include "dfs/sudoku/recall.h"

/* Matching costs as much as tens of nodes. It is done where a cell's earlier candidates have taken
 * this many dead ends to refute, since the next is likely to take as many. */
enum { MATCH_CELLS_AFTER = 60, MATCH_LINES_AFTER = 400 };

enum { FIRST_RESTART = 3000 }; /* dead ends */
enum { MEMO_AFTER = 256 };     /* solutions; for fewer, the table is not worth clearing */

/* A cell on the way to the open node: how many of its candidates are done with. */
typedef struct Fork {
    uint8_t done, branches;
} Fork;

typedef struct Walk {
    Heat heat;
    Search *search;
    const Sudoku *sudoku;
    uint64_t dead_ends;
    uint64_t restart_at; /* a number of dead ends */
    Note *notes;         /* NULL while the memo is not in use */
    uint32_t depth;
    Fork path[CELLS];
} Walk;

/* How the search of a subtree ended. */
typedef enum Ending { EXHAUSTED, RESTARTING, STOPPED } Ending;

static Ending explore(Walk *walk, Board *board);

static Fork *open_fork(Walk *walk, uint32_t symbols)
{
    Fork *const fork = &walk->path[walk->depth++];
    *fork = (Fork){.branches = (uint8_t)__builtin_popcount(symbols)};
    return fork;
}

/* As if the branches of each fork were all the same size. */
static double part_done(const void *state)
{
    const Walk *const walk = state;
    double done = 0;
    for (uint32_t depth = walk->depth; depth-- > 0;)
        done = (walk->path[depth].done + done) / walk->path[depth].branches;
    return done;
}

static Ending reach_solution(Walk *walk, const Board *board)
{
    Search *const search = walk->search;
    if (!report_solution(search, board))
        return STOPPED;
    if (search->solutions == MEMO_AFTER && search->request.goal == GOAL_COUNT &&
        rule_on(search, MEMO))
        walk->notes = memory_try_alloc(&search->memory, 1 << MEMO_BITS, sizeof *walk->notes);
    return EXHAUSTED;
}

/* Makes board[1] from board[0], in a node that has been entered. `toil` is the number of dead ends
 * below its elder siblings. False at a contradiction. */
INLINE bool guess(Walk *walk, Board *board, Place place, uint32_t symbol, uint64_t toil)
{
    Search *const search = walk->search;
    if (tracing(search))
        trace_guess(search, walk->sudoku, place, symbol);
    copy_and_fill(&board[1], &board[0], place, symbol);
    if (settle(search, walk->sudoku, &board[1]) &&
        (toil < MATCH_CELLS_AFTER ||
         match(search, walk->sudoku, &board[1], toil >= MATCH_LINES_AFTER)))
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
    const Place place = choose(search, board, &walk->heat);
    const uint64_t dead_ends_before = walk->dead_ends;
    uint32_t left = candidates_at(board, place);
    Ending ending = EXHAUSTED;
    for (Fork *fork = open_fork(walk, left); left && ending == EXHAUSTED; fork->done++) {
        if (!search_enter(search, true))
            return STOPPED;
        if (guess(walk, board, place, take_first(&left), walk->dead_ends - dead_ends_before))
            ending = explore(walk, &board[1]);
        search_leave(search);
    }
    walk->depth--;
    return ending;
}

/* Searches below a settled board. */
static Ending explore(Walk *walk, Board *board)
{
    Search *const search = walk->search;
    if (is_full(board))
        return reach_solution(walk, board);
    if (walk->dead_ends >= walk->restart_at && search->solutions == 0)
        return RESTARTING; /* any later, and it would meet a solution twice */

    Note *const note = walk->notes ? note_for(walk->notes, board) : NULL;
    if (note && note_matches(note, board)) {
        rule_fired(search, MEMO);
        SAY(search, "these open cells were met before, and had %" PRIu64 " solutions",
            note->solutions);
        return search_found_many(search, note->solutions) ? EXHAUSTED : STOPPED;
    }
    const uint64_t solutions_before = search->solutions;
    const Ending ending = branch(walk, board);
    /* Once the count has passed 2^64, `solutions` is only a part of it. */
    if (note && ending == EXHAUSTED && search->overflow.length == 0)
        write_note(note, board, search->solutions - solutions_before);
    return ending;
}

/* A wrong early guess can cost more than all the rest, and the heat soon knows better. Each run may
 * be twice as long as the last, so one of them ends. False once the whole search is to stop. */
static bool explore_with_restarts(Walk *walk, Board *board)
{
    Search *const search = walk->search;
    for (uint64_t allowance = FIRST_RESTART;; allowance *= 2) {
        walk->restart_at = rule_on(search, RESTART) ? walk->dead_ends + allowance : UINT64_MAX;
        const Ending ending = explore(walk, board);
        if (ending != RESTARTING)
            return ending == EXHAUSTED;
        rule_fired(search, RESTART);
        SAY(search, "start again");
        if (!match(search, walk->sudoku, board, true))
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
    uint32_t left = candidates_at(board, place);
    for (Fork *fork = open_fork(walk, left); left; fork->done++) {
        if (!search_enter(walk->search, true))
            return false;
        const uint32_t symbol = take_first(&left);
        copy_and_fill(&board[1], &board[0], place, symbol);
        if (settle_by_all_rules(&board[1]) &&
            !divide(walk, &board[1], (parts + fork->branches - 1) / fork->branches,
                    hash_number(identity, cell_of(place) * SIDE + first_symbol(symbol))))
            return false;
    }
    walk->depth--;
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
    Walk walk = {.search = search, .sudoku = sudoku};
    reset_heat(&walk.heat);
    load_board(boards, sudoku);
    search->estimate = part_done;
    search->estimate_state = &walk;
    if (search->share) {
        if (settle_by_all_rules(boards))
            divide(&walk, boards, share_parts_wanted(search), 0);
    } else if (settle(search, sudoku, boards)) {
        explore_with_restarts(&walk, boards);
    }
    search->estimate = NULL;
    search->estimate_state = NULL;
    search_leave(search);
}

#endif
