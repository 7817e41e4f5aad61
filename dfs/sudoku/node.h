/* The work of one node, which is to propagate a guess, with the rules' counters and the trace. */
#ifndef DFS_SUDOKU_NODE_H
#define DFS_SUDOKU_NODE_H

#include "dfs/sudoku/cell_name.h"
#include "dfs/sudoku/choose.h"
#include "dfs/sudoku/deduce.h"
#include "dfs/sudoku/matching.h"

ALWAYS_INLINE uint32_t candidates_of(const Board *board, uint32_t cell)
{
    return candidates_at(board, place_at(cell / SIDE, cell % SIDE));
}

/* Traces each cell that is filled in `after` and was not in `before`. */
static void trace_new_symbols(const Search *search, const Board *before, const Board *after)
{
    uint32_t filled = 0;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const uint32_t symbols = candidates_of(after, cell);
        if (!several(symbols) && several(candidates_of(before, cell))) {
            trace_move(search, (Move){.place = cell, .value = first_symbol(symbols)});
            filled++;
        }
    }
    if (filled > 0)
        trace_words(search, "%u %s forced", filled, filled == 1 ? "cell is" : "cells are");
}

static void trace_dead_end(const Search *search, const Sudoku *sudoku, const Board *board)
{
    uint32_t cell = 0;
    while (cell < CELLS && candidates_of(board, cell))
        cell++;
    if (cell < CELLS)
        trace_words(search, "%s has no candidate", sudoku_cell_name(sudoku, cell).text);
    else
        trace_words(search, "some row, column or box has a symbol twice, or no place for one");
}

static NOINLINE bool deduce_with_trace(Search *search, const Sudoku *sudoku, Board *board)
{
    const Board before = *board;
    uint64_t fired[PASS_RULES] = {0};
    const bool consistent = deduce(board, search->request.rules_off, fired);
    for (uint32_t rule = 0; rule < PASS_RULES; rule++)
        if (fired[rule])
            rule_fired(search, rule);
    if (consistent)
        trace_new_symbols(search, &before, board);
    else
        trace_dead_end(search, sudoku, board);
    return consistent;
}

/* Deduces by the rules that are on. False at a contradiction. */
ALWAYS_INLINE bool propagate(Search *search, const Sudoku *sudoku, Board *board)
{
    return tracing(search) ? deduce_with_trace(search, sudoku, board)
                           : deduce(board, search->request.rules_off, search->counters.fired);
}

static bool propagate_by_all_rules(Board *board)
{
    uint64_t uncounted[PASS_RULES] = {0};
    return deduce(board, 0, uncounted);
}

/* Matches and deduces once, whatever the switches. False at a contradiction. */
static bool match_by_all_rules(Board *board)
{
    uint32_t candidates[CELLS];
    read_board(board, candidates);
    return sudoku_match_cells(BOX, candidates) && sudoku_match_lines(SIDE, candidates) &&
           (!write_board(board, candidates) || propagate_by_all_rules(board));
}

ALWAYS_INLINE Place choose(Search *search, const Board *board, const Activity *activity)
{
    (void)prune(search, FEWEST_CANDIDATES); /* both act on every choice, so this only counts them */
    (void)prune(search, NEAR_PAIRS);
    return choose_place(board, activity, search->request.rules_off);
}

static NOINLINE void trace_guess(const Search *search, const Sudoku *sudoku, Place place,
                                 uint32_t symbol)
{
    const Move move = {.place = cell_of(place), .value = first_symbol(symbol)};
    trace_move(search, move);
    trace_words(search, "%s: try %s", sudoku_cell_name(sudoku, move.place).text,
                sudoku_symbol_name(sudoku, move.value).text);
}

/* Applies the rule `matching` once. False at a contradiction. */
static NOINLINE bool match(Search *search, const Sudoku *sudoku, Board *board, bool lines_too)
{
    if (!rule_on(search, MATCHING))
        return true;
    uint32_t candidates[CELLS];
    read_board(board, candidates);
    if (!sudoku_match_cells(BOX, candidates) ||
        (lines_too && !sudoku_match_lines(SIDE, candidates))) {
        rule_fired(search, MATCHING);
        SAY(search, "some symbols have fewer places among them than they need");
        return false;
    }
    const Board before = *board;
    if (!write_board(board, candidates))
        return true;
    rule_fired(search, MATCHING);
    if (tracing(search))
        trace_new_symbols(search, &before, board);
    return propagate(search, sudoku, board);
}

/* Reports a full board. False if the search is to end. */
static NOINLINE bool report_solution(Search *search, const Board *board)
{
    if (search->request.goal == GOAL_COUNT && search->kept_count == KEPT_WITNESSES &&
        !tracing(search))
        return search_found_many(search, 1);
    uint32_t symbols[CELLS];
    EACH (row, SIDE)
        EACH (column, SIDE)
            symbols[row * SIDE + column] =
                first_symbol(candidates_at(board, place_at(row, column)));
    return search_found(search, &(Witness){.numbers = symbols, .length = CELLS}) &&
           search->request.goal != GOAL_BEST;
}

#endif
