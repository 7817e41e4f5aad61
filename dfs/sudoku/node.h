/* The work of one node, which is to propagate a guess, with the rules' counters and the trace.
 *
 * This and tree.h are written over a kind of grid, whose header comes first: vector/grid.h for
 * plain grids, or shaped/grid.h for any. Each has the types Grid, Board, Place and MemoEntry, and
 * the same grid_ operations. shaped/grid.h says what those do. */
#ifndef DFS_SUDOKU_NODE_H
#define DFS_SUDOKU_NODE_H

#include "dfs/sudoku/matching.h"
#include "dfs/sudoku/rules.h"

/* Traces each cell that is filled on the board, and was open `before`. */
static void trace_new_symbols(const Grid *grid, const Symbols *before, const Board *board)
{
    Symbols after[MOST_CELLS];
    uint32_t filled = 0;
    grid_read(grid, board, after);
    for (uint32_t cell = 0; cell < grid_cell_count(grid); cell++) {
        if (!several(after[cell]) && several(before[cell])) {
            trace_move(grid->search, (Move){.place = cell, .value = first_symbol(after[cell])});
            filled++;
        }
    }
    if (filled > 0)
        trace_words(grid->search, "%u %s forced", filled, filled == 1 ? "cell is" : "cells are");
}

static NOINLINE bool deduce_with_trace(Grid *grid, Board *board)
{
    Symbols before[MOST_CELLS];
    uint64_t fired[DEDUCING_RULES] = {0};
    grid_read(grid, board, before);
    const bool consistent = grid_deduce(grid, board, grid->search->request.rules_off, fired);
    for (uint32_t rule = 0; rule < DEDUCING_RULES; rule++)
        if (fired[rule])
            rule_fired(grid->search, rule);
    if (consistent)
        trace_new_symbols(grid, before, board);
    else
        grid_trace_dead_end(grid, board);
    return consistent;
}

/* Deduces by the rules that are on. False at a contradiction. */
ALWAYS_INLINE bool propagate(Grid *grid, Board *board)
{
    Search *const search = grid->search;
    return tracing(search)
               ? deduce_with_trace(grid, board)
               : grid_deduce(grid, board, search->request.rules_off, search->counters.fired);
}

static bool propagate_by_all_rules(Grid *grid, Board *board)
{
    uint64_t uncounted[DEDUCING_RULES] = {0};
    return grid_deduce(grid, board, 0, uncounted);
}

/* Matches and deduces once, whatever the switches. False at a contradiction. */
static bool match_by_all_rules(Grid *grid, Board *board)
{
    Symbols candidates[MOST_CELLS];
    grid_read(grid, board, candidates);
    return grid_match_houses(grid, candidates) &&
           sudoku_match_lines(grid->sudoku->side, candidates) &&
           (!grid_write(grid, board, candidates) || propagate_by_all_rules(grid, board));
}

static NOINLINE void trace_guess(const Grid *grid, Place place, Symbols symbol)
{
    const Move move = {.place = cell_of(place), .value = first_symbol(symbol)};
    trace_move(grid->search, move);
    trace_words(grid->search, "%s: try %s", sudoku_cell_name(grid->sudoku, move.place).text,
                sudoku_symbol_name(grid->sudoku, move.value).text);
}

/* Applies the rule `matching` once. False at a contradiction. */
static NOINLINE bool match(Grid *grid, Board *board, bool lines_too)
{
    Search *const search = grid->search;
    if (!rule_on(search, MATCHING))
        return true;
    Symbols before[MOST_CELLS], candidates[MOST_CELLS];
    grid_read(grid, board, before);
    memcpy(candidates, before, grid_cell_count(grid) * sizeof *before);
    if (!grid_match_houses(grid, candidates) ||
        (lines_too && !sudoku_match_lines(grid->sudoku->side, candidates))) {
        rule_fired(search, MATCHING);
        SAY(search, "some symbols have fewer places among them than they need");
        return false;
    }
    if (!grid_write(grid, board, candidates))
        return true;
    rule_fired(search, MATCHING);
    if (tracing(search))
        trace_new_symbols(grid, before, board);
    return propagate(grid, board);
}

/* Reports a full board, which stands for `weight` solutions. False if the search is to end. */
static NOINLINE bool report_solution(const Grid *grid, const Board *board, uint64_t weight)
{
    Search *const search = grid->search;
    if (search->request.goal == GOAL_COUNT && search->kept_count == KEPT_WITNESSES &&
        !tracing(search))
        return search_found_many(search, weight);
    uint32_t symbols[MOST_CELLS];
    grid_read(grid, board, symbols);
#pragma GCC unroll 9
    for (uint32_t cell = 0; cell < grid_cell_count(grid); cell++)
        symbols[cell] = first_symbol(symbols[cell]);
    return search_found(search, &(Witness){.numbers = symbols, .length = grid_cell_count(grid)}) &&
           search->request.goal != GOAL_BEST &&
           (weight == 1 || search_found_many(search, weight - 1));
}

#endif
