/* One node of the tree: a cell is filled, the consequences are drawn, and a trace is told. */
#ifndef DFS_SUDOKU_NODE_H
#define DFS_SUDOKU_NODE_H

#include "dfs/sudoku/deduce.h"
#include "dfs/sudoku/matching.h"
#include "dfs/sudoku/words.h"

/* Traces each cell that is filled in `after` and was not in `before`. */
static void trace_new_symbols(const Search *search, const Board *before, const Board *after)
{
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const Place place = place_at(cell / SIDE, cell % SIDE);
        const uint32_t symbols = candidates_at(after, place);
        if (!several(symbols) && several(candidates_at(before, place)))
            trace_move(search, (Move){.place = cell, .value = first_symbol(symbols)});
    }
}

static NOINLINE bool deduce_aloud(Search *search, Board *board)
{
    const Board before = *board;
    uint64_t fired[SWEEP_RULES] = {0};
    const bool consistent = deduce(board, search->request.rules_off, fired);
    for (uint32_t rule = 0; rule < SWEEP_RULES; rule++)
        if (fired[rule])
            rule_fired(search, rule);
    if (consistent)
        trace_new_symbols(search, &before, board);
    else
        trace_words(search, "that leaves a cell with no symbol, or a symbol with no place");
    return consistent;
}

/* Deduces by the rules that are on. False at a contradiction. */
INLINE bool settle(Search *search, Board *board)
{
    return tracing(search) ? deduce_aloud(search, board)
                           : deduce(board, search->request.rules_off, search->counters.fired);
}

static NOINLINE void trace_guess(const Search *search, const Sudoku *sudoku, Place place,
                                 uint32_t symbol)
{
    const Move move = {.place = cell_of(place), .value = first_symbol(symbol)};
    trace_words(search, "%s: try %s", sudoku_cell_name(sudoku, move.place).text,
                sudoku_symbol_name(sudoku, move.value).text);
    trace_move(search, move);
}

/* Applies the rule `matching` once. False at a contradiction. */
static NOINLINE bool match(Search *search, Board *board)
{
    if (!rule_on(search, MATCHING))
        return true;
    uint32_t candidates[CELLS];
    read_board(board, candidates);
    search_work(search, (uint64_t)CELLS * SIDE * BOX);
    if (!sudoku_keep_matchable(BOX, candidates)) {
        rule_fired(search, MATCHING);
        SAY(search, "some symbols have fewer places among them than they need");
        return false;
    }
    const Board before = *board;
    bool changed = false;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const Place place = place_at(cell / SIDE, cell % SIDE);
        changed |= candidates_at(board, place) != candidates[cell];
        set_word(&board->candidates[place.spot], place.lane, candidates[cell]);
    }
    if (!changed)
        return true;
    rule_fired(search, MATCHING);
    if (tracing(search))
        trace_new_symbols(search, &before, board);
    return settle(search, board);
}

/* Reports a full board. False if the search is to end. */
static bool report_solution(Search *search, const Board *board)
{
    if (search->request.goal == GOAL_COUNT && search->kept_count == KEPT_WITNESSES &&
        !tracing(search))
        return search_found_many(search, 1);
    uint32_t symbols[CELLS];
    read_board(board, symbols);
    for (uint32_t cell = 0; cell < CELLS; cell++)
        symbols[cell] = first_symbol(symbols[cell]);
    return search_found(search, &(Witness){.numbers = symbols, .length = CELLS}) &&
           search->request.goal != GOAL_BEST;
}

#endif
