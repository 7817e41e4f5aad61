/* The search, written once for every kind of grid, side and instruction set. A file of builds/
 * defines SUDOKU_SEARCH, the name of its copy, includes a kind of grid, and then includes this.
 *
 * A node picks an open cell and tries each of its candidates on a copy of the board, which is the
 * next in a stack of boards. Nothing is ever undone. */
#ifndef DFS_SUDOKU_TREE_H
#define DFS_SUDOKU_TREE_H

#include <assert.h>
#include <inttypes.h>

#include "core/random.h"
#include "core/share.h"
#include "dfs/sudoku/learning.h"
#include "dfs/sudoku/node.h"

/* Matching costs as much as tens of nodes. It is done where a cell's earlier candidates have taken
 * this many dead ends to refute, since the next is likely to take as many. */
enum { MATCH_CELLS_AFTER = 60, MATCH_LINES_AFTER = 400 };

/* Every worker repeats the split, so that matches only where a dead end would save many parts. */
enum { MATCH_FROM_PARTS = 16 };

enum { MEMO_AFTER = 256 }; /* solutions; for fewer, the table is not worth clearing */

/* A cell on the way to the open node: how many of its candidates are done with. */
typedef struct CellDecision {
    uint8_t done, branches;
} CellDecision;

typedef struct TreeSearch {
    Grid *grid;
    Search *search;
    uint64_t dead_ends;
    uint64_t restart_at; /* a number of dead ends */
    bool has_tried_memo;
    const Board *root;
    SudokuLearning *learning; /* NULL until its first turn */
    uint64_t weight;          /* how many solutions each one below stands for, by `equal-symbols` */
    uint32_t depth;
    CellDecision path[MOST_CELLS];
} TreeSearch;

/* How the search of a subtree ended. */
typedef enum TreeOutcome { EXHAUSTED, RESTARTING, STOPPED } TreeOutcome;

static TreeOutcome explore(TreeSearch *tree, Board *board);

static CellDecision *push_decision(TreeSearch *tree, uint32_t symbols)
{
    assert(tree->depth < MOST_CELLS); /* each decision fills a cell */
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

/* Always 1 for a kind of grid that lacks the rule, where the compiler then drops all about it. */
ALWAYS_INLINE uint64_t weight_of(const TreeSearch *tree)
{
    return MERGES_SYMBOLS ? tree->weight : 1;
}

static TreeOutcome reach_solution(TreeSearch *tree, const Board *board)
{
    Search *const search = tree->search;
    if (!report_solution(tree->grid, board, weight_of(tree)))
        return STOPPED;
    if (search->solutions >= MEMO_AFTER && !tree->has_tried_memo) {
        tree->has_tried_memo = true;
        if (search->request.goal == GOAL_COUNT && rule_on(search, MEMO))
            grid_memo_open(tree->grid);
    }
    return EXHAUSTED;
}

/* Takes the first of the symbols that are `left` to try, and in a count those that it can stand
 * for. The weight, which was `weight` above the cell, becomes that of their branch. */
ALWAYS_INLINE Symbols take_branch(TreeSearch *tree, const Board *board, Symbols *left,
                                  uint64_t weight, RuleSet rules_off)
{
    if (!MERGES_SYMBOLS)
        return take_first(left);
    const bool may_merge = tree->search->request.goal == GOAL_COUNT &&
                           is_on(EQUAL_SYMBOLS, rules_off) &&
                           weight <= UINT64_MAX / SUDOKU_MAX_SIDE;
    const Symbols equal = may_merge ? grid_equal_symbols(tree->grid, board, *left) : *left & -*left;
    *left &= ~equal;
    tree->weight = weight * (uint32_t)__builtin_popcount(equal);
    return equal;
}

ALWAYS_INLINE uint8_t count_of(Symbols equal)
{
    return MERGES_SYMBOLS ? (uint8_t)__builtin_popcount(equal) : 1;
}

/* Makes board[1] from board[0], in a node that has been entered, with the first of some equal
 * symbols. `sibling_dead_ends` were met below the candidates that were tried before. False at a
 * contradiction. */
ALWAYS_INLINE bool guess(TreeSearch *tree, Board *board, Place place, Symbols equal,
                         uint64_t sibling_dead_ends)
{
    Search *const search = tree->search;
    if (tracing(search))
        trace_guess(tree->grid, place, equal);
    if (count_of(equal) > 1 && prune(search, EQUAL_SYMBOLS))
        SAY(search, "it stands for %d symbols that have the same places", count_of(equal));
    grid_guess(tree->grid, &board[1], &board[0], place, equal & -equal);
    if (propagate(tree->grid, &board[1]) &&
        (sibling_dead_ends < MATCH_CELLS_AFTER ||
         match(tree->grid, &board[1], sibling_dead_ends >= MATCH_LINES_AFTER)))
        return true;
    tree->dead_ends++;
    if (prune(search, ACTIVITY))
        grid_bump_activity(tree->grid, &board[0], &board[1]);
    return false;
}

/* Tries every candidate of one open cell. */
ALWAYS_INLINE TreeOutcome branch(TreeSearch *tree, Board *board)
{
    Search *const search = tree->search;
    const Place place = grid_choose(tree->grid, board);
    const uint64_t dead_ends_before = tree->dead_ends, weight = weight_of(tree);
    Symbols left = candidates_at(board, place);
    TreeOutcome outcome = EXHAUSTED;
    for (CellDecision *const decision = push_decision(tree, left); left && outcome == EXHAUSTED;) {
        if (!search_enter(search, true))
            return STOPPED;
        const Symbols equal = take_branch(tree, board, &left, weight, search->request.rules_off);
        if (guess(tree, board, place, equal, tree->dead_ends - dead_ends_before))
            outcome = explore(tree, &board[1]);
        search_leave(search);
        decision->done = (uint8_t)(decision->done + count_of(equal));
    }
    tree->weight = weight;
    tree->depth--;
    return outcome;
}

/* Searches below a propagated board. */
static TreeOutcome explore(TreeSearch *tree, Board *board)
{
    Search *const search = tree->search;
    Grid *const grid = tree->grid;
    if (grid_is_full(grid, board))
        return reach_solution(tree, board);
    if (tree->dead_ends >= tree->restart_at && search->solutions == 0) {
        trace_undecided(search);
        return RESTARTING; /* any later, and it would meet a solution twice */
    }

    const uint64_t weight = weight_of(tree);
    MemoEntry *const entry = grid_memo_entry(grid, board);
    if (entry && grid_memo_matches(grid, entry, board) && entry->solutions <= UINT64_MAX / weight) {
        rule_fired(search, MEMO);
        SAY(search, "these open cells were met before, and had %" PRIu64 " solutions",
            entry->solutions);
        trace_counted(search, entry->solutions * weight);
        return search_found_many(search, entry->solutions * weight) ? EXHAUSTED : STOPPED;
    }
    const uint64_t solutions_before = search->solutions;
    const TreeOutcome outcome = branch(tree, board);
    /* Once the count has passed 2^64, `solutions` is only a part of it. */
    if (entry && outcome == EXHAUSTED && search->overflow.length == 0)
        grid_memo_write(grid, entry, board, (search->solutions - solutions_before) / weight);
    return outcome;
}

/* Clause learning needs far fewer dead ends on most stubborn grids, so it gets several times the
 * work of the run before it. The runs go on, since `matching` refutes what it cannot. Neither
 * search has found a solution yet, so the first to do so can report them all, each as one. It
 * knows nothing of sums. True if the board is done. */
static NOINLINE bool give_learning_a_turn(TreeSearch *tree, const Board *board, uint64_t dead_ends)
{
    const Grid *const grid = tree->grid;
    Symbols candidates[MOST_CELLS];
    if (weight_of(tree) > 1 || sudoku_has_cages(grid->sudoku))
        return false;
    if (!tree->learning) {
        grid_read(grid, tree->root, candidates);
        tree->learning = sudoku_learning_new(tree->search, grid->sudoku, candidates);
    }
    grid_read(grid, board, candidates);
    return tree->learning &&
           sudoku_learning_turn(tree->learning, candidates, dead_ends * grid_learning_work(grid));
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
        if (!match(tree->grid, board, true))
            return true;
        if (rule_on(search, LEARNING) && give_learning_a_turn(tree, board, dead_end_limit))
            return search_running(search);
    }
}

/* A part has no earlier siblings whose dead ends would call for matching, so it starts with it. */
static bool explore_part(TreeSearch *tree, Board *board)
{
    return !match(tree->grid, board, true) || explore_with_restarts(tree, board);
}

/* Splits the tree below a board into about `parts` parts, and searches those that fall to this
 * worker. The split must be the same for all, so it ignores the switches and what has been learnt.
 */
static bool split(TreeSearch *tree, Board *board, uint32_t parts, uint64_t identity)
{
    Grid *const grid = tree->grid;
    if (parts >= MATCH_FROM_PARTS && !match_by_all_rules(grid, board))
        return true;
    if (parts <= 1 || grid_is_full(grid, board))
        return !share_claim(tree->search, identity) || explore_part(tree, board);
    const Place place = grid_choose_for_split(grid, board);
    const uint64_t weight = weight_of(tree);
    uint32_t branches = 0;
    for (Symbols left = candidates_at(board, place); left; branches++)
        take_branch(tree, board, &left, weight, 0);
    Symbols left = candidates_at(board, place);
    for (CellDecision *const decision = push_decision(tree, left); left;) {
        if (!search_enter(tree->search, true))
            return false;
        const Symbols equal = take_branch(tree, board, &left, weight, 0);
        grid_guess(grid, &board[1], &board[0], place, equal & -equal);
        if (propagate_by_all_rules(grid, &board[1]) &&
            !split(
                tree, &board[1], (parts + branches - 1) / branches,
                hash_number(identity, cell_of(place) * grid->sudoku->side + first_symbol(equal))))
            return false;
        decision->done = (uint8_t)(decision->done + count_of(equal));
    }
    tree->depth--;
    return true;
}

void SUDOKU_SEARCH(const Sudoku *sudoku, Search *search)
{
    Grid grid;
    Board *const boards = grid_open(&grid, sudoku, search);
    if (!boards || !search_enter(search, false))
        return;
    TreeSearch tree = {.grid = &grid, .search = search, .root = boards, .weight = 1};
    search->estimate = part_done;
    search->estimate_state = &tree;
    if (search->share) {
        if (propagate_by_all_rules(&grid, boards))
            split(&tree, boards, share_parts_wanted(search), 0);
    } else if (propagate(&grid, boards)) {
        explore_with_restarts(&tree, boards);
    }
    search->estimate = NULL;
    search->estimate_state = NULL;
    search_leave(search);
}

#endif
