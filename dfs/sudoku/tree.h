/* The search, written once for every side and instruction set. A file of builds/ defines BOX and
 * SUDOKU_SEARCH, the name of its copy, includes a vector_*.h, and then includes this.
 *
 * A node picks an open cell and tries each of its candidates on a copy of the board, which is the
 * next in a stack of boards. Nothing is ever undone. */
#ifndef DFS_SUDOKU_TREE_H
#define DFS_SUDOKU_TREE_H

#include <inttypes.h>

#include "core/share.h"
#include "dfs/sudoku/learning.h"
#include "dfs/sudoku/memo.h"
#include "dfs/sudoku/node.h"

/* Matching costs as much as tens of nodes. It is done where a cell's earlier candidates have taken
 * this many dead ends to refute, since the next is likely to take as many. */
enum { MATCH_CELLS_AFTER = 60, MATCH_LINES_AFTER = 400 };

/* Every worker repeats the split, so that matches only where a dead end would save many parts. */
enum { MATCH_FROM_PARTS = 16 };

enum { FIRST_RESTART = 3000 }; /* dead ends */
enum { MEMO_AFTER = 256 };     /* solutions; for fewer, the table is not worth clearing */

/* A cell on the way to the open node: how many of its candidates are done with. */
typedef struct CellDecision {
    uint8_t done, branches;
} CellDecision;

typedef struct TreeSearch {
    Activity activity;
    Search *search;
    const Sudoku *sudoku;
    uint64_t dead_ends;
    uint64_t restart_at; /* a number of dead ends */
    MemoEntry *memo;     /* NULL while the memo is not in use */
    const Board *root;
    SudokuLearning *learning; /* NULL until its first turn */
    uint32_t depth;
    CellDecision path[CELLS];
} TreeSearch;

/* How the search of a subtree ended. */
typedef enum TreeOutcome { EXHAUSTED, RESTARTING, STOPPED } TreeOutcome;

static TreeOutcome explore(TreeSearch *tree, Board *board);

static CellDecision *push_decision(TreeSearch *tree, uint32_t symbols)
{
    assert(tree->depth < CELLS); /* each decision fills a cell */
    CellDecision *const decision = &tree->path[tree->depth++];
    *decision = (CellDecision){.branches = (uint8_t)__builtin_popcount(symbols)};
    return decision;
}

/* As if the branches of each decision were all the same size. */
static double part_done(const void *state)
{
    const TreeSearch *const tree = state;
    double done = 0;
    for (uint32_t depth = tree->depth; depth-- > 0;)
        done = (tree->path[depth].done + done) / tree->path[depth].branches;
    return done;
}

static TreeOutcome reach_solution(TreeSearch *tree, const Board *board)
{
    Search *const search = tree->search;
    if (!report_solution(search, board))
        return STOPPED;
    if (search->solutions == MEMO_AFTER && search->request.goal == GOAL_COUNT &&
        rule_on(search, MEMO))
        tree->memo = memory_try_alloc(&search->memory, 1 << MEMO_BITS, sizeof *tree->memo);
    return EXHAUSTED;
}

/* Makes board[1] from board[0], in a node that has been entered. `sibling_dead_ends` were met
 * below the candidates that were tried before this one. False at a contradiction. */
ALWAYS_INLINE bool guess(TreeSearch *tree, Board *board, Place place, uint32_t symbol,
                         uint64_t sibling_dead_ends)
{
    Search *const search = tree->search;
    if (tracing(search))
        trace_guess(search, tree->sudoku, place, symbol);
    copy_and_fill(&board[1], &board[0], place, symbol);
    if (propagate(search, tree->sudoku, &board[1]) &&
        (sibling_dead_ends < MATCH_CELLS_AFTER ||
         match(search, tree->sudoku, &board[1], sibling_dead_ends >= MATCH_LINES_AFTER)))
        return true;
    tree->dead_ends++;
    if (prune(search, ACTIVITY))
        bump_activity(&tree->activity, &board[0], &board[1]);
    return false;
}

/* Tries every candidate of one open cell. */
ALWAYS_INLINE TreeOutcome branch(TreeSearch *tree, Board *board)
{
    Search *const search = tree->search;
    const Place place = choose(search, board, &tree->activity);
    const uint64_t dead_ends_before = tree->dead_ends;
    uint32_t left = candidates_at(board, place);
    TreeOutcome outcome = EXHAUSTED;
    for (CellDecision *decision = push_decision(tree, left); left && outcome == EXHAUSTED;
         decision->done++) {
        if (!search_enter(search, true))
            return STOPPED;
        if (guess(tree, board, place, take_first(&left), tree->dead_ends - dead_ends_before))
            outcome = explore(tree, &board[1]);
        search_leave(search);
    }
    tree->depth--;
    return outcome;
}

/* Searches below a propagated board. */
static TreeOutcome explore(TreeSearch *tree, Board *board)
{
    Search *const search = tree->search;
    if (is_full(board))
        return reach_solution(tree, board);
    if (tree->dead_ends >= tree->restart_at && search->solutions == 0) {
        trace_undecided(search);
        return RESTARTING; /* any later, and it would meet a solution twice */
    }

    MemoEntry *const entry = tree->memo ? memo_entry_for(tree->memo, board) : NULL;
    if (entry && memo_entry_matches(entry, board)) {
        rule_fired(search, MEMO);
        SAY(search, "these open cells were met before, and had %" PRIu64 " solutions",
            entry->solutions);
        trace_counted(search, entry->solutions);
        return search_found_many(search, entry->solutions) ? EXHAUSTED : STOPPED;
    }
    const uint64_t solutions_before = search->solutions;
    const TreeOutcome outcome = branch(tree, board);
    /* Once the count has passed 2^64, `solutions` is only a part of it. */
    if (entry && outcome == EXHAUSTED && search->overflow.length == 0)
        memo_entry_write(entry, board, search->solutions - solutions_before);
    return outcome;
}

/* Clause learning needs far fewer dead ends on most stubborn grids, so it gets several times the
 * work of the run before it. The runs go on, since `matching` refutes what it cannot. Neither
 * search has found a solution yet, so the first to do so can report them all. True if the board is
 * done. */
static NOINLINE bool give_learning_a_turn(TreeSearch *tree, const Board *board, uint64_t dead_ends)
{
    enum { WORK_PER_DEAD_END = CELLS * CELLS / 64, SHARE = 16 };
    uint32_t candidates[CELLS];
    if (!tree->learning) {
        read_board(tree->root, candidates);
        tree->learning = sudoku_learning_new(tree->search, tree->sudoku, candidates);
    }
    read_board(board, candidates);
    return tree->learning &&
           sudoku_learning_turn(tree->learning, candidates, dead_ends * WORK_PER_DEAD_END * SHARE);
}

/* A wrong early guess can cost more than all the rest, and the activities soon know better.
 * Each run may be twice as long as the last, so one ends. False once the whole search is to stop.
 */
static bool explore_with_restarts(TreeSearch *tree, Board *board)
{
    Search *const search = tree->search;
    for (uint64_t dead_end_limit = FIRST_RESTART;; dead_end_limit *= 2) {
        tree->restart_at =
            rule_on(search, RESTARTS) ? tree->dead_ends + dead_end_limit : UINT64_MAX;
        const TreeOutcome outcome = explore(tree, board);
        if (outcome != RESTARTING)
            return outcome == EXHAUSTED;
        rule_fired(search, RESTARTS);
        SAY(search, "restart");
        if (!match(search, tree->sudoku, board, true))
            return true;
        if (rule_on(search, LEARNING) && give_learning_a_turn(tree, board, dead_end_limit))
            return search_running(search);
    }
}

/* A part has no earlier siblings whose dead ends would call for matching, so it starts with it. */
static bool explore_part(TreeSearch *tree, Board *board)
{
    return !match(tree->search, tree->sudoku, board, true) || explore_with_restarts(tree, board);
}

static NOINLINE Place choose_split_place(const Board *board)
{
    Activity unlearnt;
    reset_activity(&unlearnt);
    return choose_place(board, &unlearnt, 0);
}

/* Splits the tree below a board into about `parts` parts, and searches those that fall to this
 * worker. The split must be the same for all, so it ignores the switches and what has been learnt.
 */
static bool split(TreeSearch *tree, Board *board, uint32_t parts, uint64_t identity)
{
    if (parts >= MATCH_FROM_PARTS && !match_by_all_rules(board))
        return true;
    if (parts <= 1 || is_full(board))
        return !share_claim(tree->search, identity) || explore_part(tree, board);
    const Place place = choose_split_place(board);
    uint32_t left = candidates_at(board, place);
    for (CellDecision *decision = push_decision(tree, left); left; decision->done++) {
        if (!search_enter(tree->search, true))
            return false;
        const uint32_t symbol = take_first(&left);
        copy_and_fill(&board[1], &board[0], place, symbol);
        if (propagate_by_all_rules(&board[1]) &&
            !split(tree, &board[1], (parts + decision->branches - 1) / decision->branches,
                   hash_number(identity, cell_of(place) * SIDE + first_symbol(symbol))))
            return false;
    }
    tree->depth--;
    return true;
}

/* Each board of the stack has a filled cell more than the one before. */
enum { MOST_BOARDS = CELLS + 1 };

void SUDOKU_SEARCH(const Sudoku *sudoku, Search *search)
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
    TreeSearch tree = {.search = search, .sudoku = sudoku, .root = boards};
    reset_activity(&tree.activity);
    load_board(boards, sudoku);
    search->estimate = part_done;
    search->estimate_state = &tree;
    if (search->share) {
        if (propagate_by_all_rules(boards))
            split(&tree, boards, share_parts_wanted(search), 0);
    } else if (propagate(search, sudoku, boards)) {
        explore_with_restarts(&tree, boards);
    }
    search->estimate = NULL;
    search->estimate_state = NULL;
    search_leave(search);
}

#endif
