/* What follows from a board without guessing.
 *
 * Rows, columns and boxes all meet in the segments, so the reasoning is done there. A sweep sums
 * the cells up into two sets for each segment, the symbols that are possible in it and those that
 * are locked in it, and sharpens both; the next sweep carries that back to the cells. A sweep
 * treats every box and every symbol at once, and has no branch that depends on the board. */
#ifndef DFS_SUDOKU_DEDUCE_H
#define DFS_SUDOKU_DEDUCE_H

#include "dfs/sudoku/board.h"
#include "dfs/sudoku/rules.h"

typedef struct Sweep {
    RuleSet rules_off;
    Segments possible, locked;
    Lanes least;              /* each box's cells as numbers, at their least: 0 for an empty cell */
    Lanes broken;             /* symbols that are locked in a segment where they are not possible */
    Lanes changed;            /* not empty where the next sweep may change a cell */
    Lanes found[SWEEP_RULES]; /* the symbols about which each rule has learnt something */
} Sweep;

ALWAYS_INLINE bool uses(const Sweep *sweep, SudokuRule rule)
{
    return is_on(rule, sweep->rules_off);
}

/* A box holds a symbol once. If it is locked in a segment across and in one down, it lies where
 * they cross, and that cell can hold nothing else. */
ALWAYS_INLINE Lanes apply_hidden_single(Lanes cell, Lanes locked_across, Lanes locked_down)
{
    const Lanes pinned = both(cell, both(locked_across, locked_down));
    return both(cell, either(pinned, where_empty(pinned)));
}

/* Brings each cell into line with its two segments, and sums the cells up again. */
ALWAYS_INLINE void sweep_cells(Sweep *sweep, Board *board)
{
    const Segments possible = sweep->possible, locked = sweep->locked;
    fill_segments(&sweep->possible, everywhere(0));
    EACH (row, BOX) {
        UNROLLED (column, BOX) {
            Lanes cell = both(board->candidates[row * BOX + column],
                              both(possible.in[ACROSS][row], possible.in[DOWN][column]));
            if (uses(sweep, HIDDEN_SINGLE))
                cell = apply_hidden_single(cell, locked.in[ACROSS][row], locked.in[DOWN][column]);
            board->candidates[row * BOX + column] = cell;
            sweep->least = lesser(sweep->least, cell);
            add_to_segments(&sweep->possible, row, column, cell);
            add_to_segments(&sweep->locked, row, column, both(cell, where_filled(cell)));
        }
    }
}

/* Every line and every box needs every symbol. One that fits nowhere else in a segment's line, or
 * nowhere else in its box, lies in that segment. */
ALWAYS_INLINE void apply_locked_symbol(Sweep *sweep, Direction direction)
{
    const Lanes *const possible = sweep->possible.in[direction];
    Lanes *const locked = sweep->locked.in[direction];
    EACH (i, BOX) {
        const Lanes free_to_go =
            both(elsewhere_in_line(possible[i], direction), elsewhere_in_box(possible, i));
        add(&locked[i], without(all_symbols(), free_to_go));
    }
}

/* A segment holds BOX different symbols. If only so many are possible, it holds them all. */
ALWAYS_INLINE void apply_tight_segment(Sweep *sweep, Direction direction)
{
    const Lanes *const possible = sweep->possible.in[direction];
    EACH (i, BOX)
        add(&sweep->locked.in[direction][i], both(possible[i], where_at_most(possible[i], BOX)));
}

/* The symbols that other segments keep from this one. It is the puzzle's own rule that no line or
 * box has a symbol twice, so there is no switch. */
ALWAYS_INLINE Lanes taken_from(const Segments *locked, Direction direction, uint32_t segment)
{
    return either(elsewhere_in_line(locked->in[direction][segment], direction),
                  elsewhere_in_box(locked->in[direction], segment));
}

ALWAYS_INLINE void exclude_symbols(Sweep *sweep, Direction direction)
{
    Lanes *const possible = sweep->possible.in[direction];
    const Lanes *const locked = sweep->locked.in[direction];
    EACH (i, BOX) {
        Lanes left = without(possible[i], taken_from(&sweep->locked, direction, i));
        if (uses(sweep, FULL_SEGMENT)) {
            /* A segment in which BOX symbols are locked has no room for another. */
            const Lanes kept = either(locked[i], where_at_most(locked[i], BOX - 1));
            add(&sweep->found[FULL_SEGMENT], without(left, kept));
            left = both(left, kept);
        }
        add(&sweep->broken, without(locked[i], left));
        add(&sweep->changed, without(possible[i], left));
        possible[i] = left;
    }
}

/* Sharpens the segments' sets. A rule is credited with the symbols that it is the first to lock. */
ALWAYS_INLINE void sweep_segments(Sweep *sweep)
{
    Lanes pinned_before = all_symbols(), pinned = all_symbols();
    EACH (direction, DIRECTIONS) {
        const Lanes *const locked = sweep->locked.in[direction];
        const Lanes by_cells = anywhere_in_box(locked);
        if (uses(sweep, LOCKED_SYMBOL))
            apply_locked_symbol(sweep, direction);
        const Lanes by_symbols = anywhere_in_box(locked);
        if (uses(sweep, TIGHT_SEGMENT))
            apply_tight_segment(sweep, direction);
        const Lanes by_all = anywhere_in_box(locked);
        exclude_symbols(sweep, direction);

        add(&sweep->found[LOCKED_SYMBOL], without(by_symbols, by_cells));
        add(&sweep->found[TIGHT_SEGMENT], without(by_all, by_symbols));
        pinned_before = both(pinned_before, by_cells);
        pinned = both(pinned, by_all);
    }
    if (uses(sweep, HIDDEN_SINGLE)) {
        add(&sweep->found[HIDDEN_SINGLE], without(pinned, pinned_before));
        add(&sweep->changed, without(pinned, pinned_before));
    }
}

ALWAYS_INLINE bool sweep_to_fixpoint(Board *board, uint64_t fired[SWEEP_RULES], RuleSet rules_off)
{
    Sweep sweep;
    sweep.rules_off = rules_off;
    sweep.locked = board->locked;
    sweep.least = everywhere(ALL_SYMBOLS);
    sweep.broken = everywhere(0);
    UNROLLED (rule, SWEEP_RULES)
        sweep.found[rule] = everywhere(0);
    /* A guess is locked already, and starting from that saves most of a sweep. */
    EACH (direction, DIRECTIONS)
        EACH (i, BOX)
            sweep.possible.in[direction][i] =
                without(all_symbols(), taken_from(&board->locked, direction, i));
    bool consistent;
    do {
        sweep.changed = everywhere(0);
        sweep_cells(&sweep, board);
        sweep_segments(&sweep);
        consistent = !any(either(sweep.broken, both(where_empty(sweep.least), all_symbols())));
    } while (consistent && any(sweep.changed));
    board->locked = sweep.locked;
    UNROLLED (rule, SWEEP_RULES)
        fired[rule] += any(sweep.found[rule]);
    return consistent;
}

/* Deduces all that the sweeps can, and adds 1 to `fired` for each rule that helped. False at a
 * contradiction, which leaves the board as it was when that came to light. */
static NOINLINE bool deduce(Board *restrict board, RuleSet rules_off, uint64_t *restrict fired)
{
    return WITH_SWITCHES(sweep_to_fixpoint, rules_off, board, fired);
}

#endif
