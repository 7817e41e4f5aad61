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
    Lanes broken;             /* not empty in a box that shows a contradiction */
    Lanes excluded;           /* the symbols that locks have just ruled out of some segment */
    Lanes found[SWEEP_RULES]; /* the symbols about which each rule has just learnt something */
} Sweep;

INLINE bool uses(const Sweep *sweep, SudokuRule rule)
{
    return !(sweep->rules_off & RULE_BIT(rule));
}

INLINE void note_broken(Sweep *sweep, Lanes symbols)
{
    sweep->broken = either(sweep->broken, symbols);
}

/* Brings each cell into line with its two segments, and sums the cells up again. */
INLINE void sweep_cells(Sweep *sweep, Board *board)
{
    const Segments possible = sweep->possible, locked = sweep->locked;
    fill_segments(&sweep->possible, everywhere(0));
    EACH (row, BOX) {
        EACH (column, BOX) {
            Lanes cell = both(board->candidates[row * BOX + column],
                              both(possible.in[ACROSS][row], possible.in[DOWN][column]));
            if (uses(sweep, HIDDEN_SINGLE)) {
                /* A box holds a symbol once. If it is locked in a segment across and in one down,
                 * it lies where they cross, and that cell can hold nothing else. */
                const Lanes pinned =
                    both(cell, both(locked.in[ACROSS][row], locked.in[DOWN][column]));
                const Lanes kept = either(pinned, where_empty(pinned));
                sweep->found[HIDDEN_SINGLE] =
                    either(sweep->found[HIDDEN_SINGLE], without(cell, kept));
                cell = both(cell, kept);
                note_broken(sweep, both(pinned, without_first(cell)));
            }
            board->candidates[row * BOX + column] = cell;
            note_broken(sweep, where_empty(cell));
            add_to_segments(&sweep->possible, row, column, cell);
            add_to_segments(&sweep->locked, row, column, both(cell, where_at_most(cell, 1)));
        }
    }
}

INLINE void lock(Sweep *sweep, Lanes *locked, Lanes symbols, SudokuRule rule)
{
    sweep->found[rule] = either(sweep->found[rule], without(symbols, *locked));
    *locked = either(*locked, symbols);
}

INLINE void lock_symbols(Sweep *sweep, Direction direction)
{
    const Lanes *const possible = sweep->possible.in[direction];
    Lanes *const locked = sweep->locked.in[direction];
    EACH (i, BOX) {
        if (uses(sweep, LOCKED_SYMBOL)) {
            /* Every line and every box needs every symbol. One that fits nowhere else in the line,
             * or nowhere else in the box, lies in this segment; so it had better fit here. */
            const Lanes needed =
                without(everywhere(ALL_SYMBOLS), both(elsewhere_in_line(possible[i], direction),
                                                      elsewhere_in_box(possible, i)));
            note_broken(sweep, without(needed, possible[i]));
            lock(sweep, &locked[i], both(needed, possible[i]), LOCKED_SYMBOL);
        }
        /* A segment holds BOX different symbols. If only so many are possible, it holds them all.
         */
        if (uses(sweep, TIGHT_SEGMENT))
            lock(sweep, &locked[i], both(possible[i], where_at_most(possible[i], BOX)),
                 TIGHT_SEGMENT);
    }
}

INLINE void exclude_symbols(Sweep *sweep, Direction direction)
{
    Lanes *const possible = sweep->possible.in[direction];
    const Lanes *const locked = sweep->locked.in[direction];
    EACH (i, BOX) {
        /* This is the puzzle's own rule, so it has no switch: no line or box has a symbol twice. */
        const Lanes taken =
            either(elsewhere_in_line(locked[i], direction), elsewhere_in_box(locked, i));
        note_broken(sweep, both(taken, locked[i]));
        sweep->excluded = either(sweep->excluded, both(possible[i], taken));
        possible[i] = without(possible[i], taken);
        if (uses(sweep, FULL_SEGMENT)) {
            /* A segment in which BOX symbols are locked has no room for another. */
            const Lanes kept = either(locked[i], where_at_most(locked[i], BOX - 1));
            sweep->found[FULL_SEGMENT] =
                either(sweep->found[FULL_SEGMENT], without(possible[i], kept));
            possible[i] = both(possible[i], kept);
        }
    }
}

INLINE bool sweep_until_still(Board *board, RuleSet rules_off, uint64_t fired[SWEEP_RULES])
{
    Sweep sweep;
    sweep.rules_off = rules_off;
    sweep.locked = board->locked;
    fill_segments(&sweep.possible, everywhere(ALL_SYMBOLS));
    for (;;) {
        sweep.broken = sweep.excluded = everywhere(0);
        UNROLLED (rule, SWEEP_RULES)
            sweep.found[rule] = everywhere(0);
        sweep_cells(&sweep, board);
        EACH (direction, DIRECTIONS) {
            lock_symbols(&sweep, direction);
            exclude_symbols(&sweep, direction);
        }
        UNROLLED (rule, SWEEP_RULES)
            fired[rule] += any(sweep.found[rule]);
        if (any(both(sweep.broken, all_symbols())))
            return false;
        if (!any(either(either(sweep.excluded, sweep.found[FULL_SEGMENT]),
                        either(sweep.found[LOCKED_SYMBOL], sweep.found[TIGHT_SEGMENT]))))
            break;
    }
    board->locked = sweep.locked;
    return true;
}

/* Deduces all that the sweeps can, and counts for each rule the sweeps in which it acted. False at
 * a contradiction, after which the board means nothing. */
static NOINLINE bool deduce(Board *restrict board, RuleSet rules_off, uint64_t *restrict fired)
{
#if VECTOR_BYTES == 32 && BOX <= 4
    if (!(rules_off & (RULE_BIT(SWEEP_RULES) - 1)))
        return sweep_until_still(board, 0, fired); /* a copy with no switch in it */
#endif
    return sweep_until_still(board, rules_off, fired);
}

#endif
