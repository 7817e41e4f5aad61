/* `dfs` for sudoku: its rules, and the choice among the builds of its search (tree.h). */
#include "dfs/solvers.h"

#include "core/cpu.h"
#include "dfs/sudoku/rules.h"

static const Rule rules[SUDOKU_RULE_COUNT] = {
    [LOCKED_SYMBOL] = {"locked-symbol", RULE_FEASIBILITY,
                       "a symbol with one segment left in a row, column or box is locked there"},
    [HIDDEN_SINGLE] = {"hidden-single", RULE_FEASIBILITY,
                       "a symbol locked in two segments that cross fills the cell they share"},
    [TIGHT_SEGMENT] = {"tight-segment", RULE_FEASIBILITY,
                       "a segment with only as many candidates as cells holds them all"},
    [FULL_SEGMENT] = {"full-segment", RULE_FEASIBILITY,
                      "a segment with as many locked symbols as cells holds no other"},
    [CAGE_SETS] = {"cage-sets", RULE_FEASIBILITY,
                   "a cage keeps only the symbols of the sets that can still make its sum"},
    [INNIES_OUTIES] = {"innies-outies", RULE_FEASIBILITY,
                       "whole houses have a known sum, and so has what their cages leave over"},
    [MATCHING] = {"matching", RULE_FEASIBILITY,
                  "when stalled, drop candidates that no one-to-one pairing uses"},
    [FEWEST_CANDIDATES] = {"fewest-candidates", RULE_ORDER,
                           "prefer to guess at a cell with two or three candidates"},
    [NEAR_PAIRS] = {"near-pairs", RULE_ORDER,
                    "prefer a cell where a guess can force another in its row or column"},
    [ACTIVITY] = {"activity", RULE_ORDER,
                  "prefer a cell that was filled on the way to recent dead ends"},
    [RESTARTS] = {"restarts", RULE_ORDER,
                  "while there is no solution, restart now and then, keeping the activities"},
    [EQUAL_SYMBOLS] = {"equal-symbols", RULE_EQUIVALENCE,
                       "counting a shaped grid, try one of the symbols with the same places"},
    [MEMO] = {"memo", RULE_MEMO, "when counting, remember how many ways some open cells had"},
    [LEARNING] = {"learning", RULE_MEMO,
                  "at each restart, give a turn to a search that learns clauses from dead ends"},
    [AVX2] = {"avx2", RULE_MACHINERY, "make the same search in AVX2, if the processor has it"},
};

static void solve(const void *instance, Search *search)
{
    const Sudoku *const sudoku = instance;
    SudokuSearch *const by_box[] = {
        [2] = sudoku_search_4,
        [3] = AVX2_OR_PORTABLE(rule_on(search, AVX2), sudoku_search_9_avx2, sudoku_search_9),
        [4] = AVX2_OR_PORTABLE(rule_on(search, AVX2), sudoku_search_16_avx2, sudoku_search_16),
        [5] = AVX2_OR_PORTABLE(rule_on(search, AVX2), sudoku_search_25_avx2, sudoku_search_25)};
    if (sudoku_is_plain(sudoku))
        by_box[sudoku->box](sudoku, search);
    else
        sudoku_search_shaped(sudoku, search);
}

const Solver dfs_sudoku = {
    .rules = rules, .rule_count = SUDOKU_RULE_COUNT, .solve = solve, .splits = true};
