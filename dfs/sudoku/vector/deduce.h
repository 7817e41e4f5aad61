/* What follows from a board without guessing.
 *
 * Rows, columns and boxes all meet in the segments, so the reasoning is done there. A pass sums the
 * cells up into two sets for each segment, the symbols that are possible in it and those that are
 * locked in it, and sharpens both; the next pass carries that back to the cells. A pass treats
 * every box and every symbol at once, and has no branch that depends on the board.
 *
 * For example, if row 1 has room for a 5 only in the first box, the 5 is locked in that segment,
 * and leaves the box's other rows. If column 2 locks a 5 in the same box, it goes where the two
 * segments cross, at r1c2. */
#ifndef DFS_SUDOKU_VECTOR_DEDUCE_H
#define DFS_SUDOKU_VECTOR_DEDUCE_H

#include "dfs/sudoku/rules.h"
#include "dfs/sudoku/vector/board.h"

typedef struct Pass {
    RuleSet rules_off;
    Segments possible, locked;
    Lanes least;             /* each box's cells as numbers, at their least: 0 for an empty cell */
    Lanes broken;            /* symbols that are locked in a segment where they are not possible */
    Lanes changed;           /* not empty where the next pass may change a cell */
    Lanes found[PASS_RULES]; /* the symbols about which each rule has learnt something */
} Pass;

ALWAYS_INLINE bool uses(const Pass *pass, SudokuRule rule)
{
    return is_on(rule, pass->rules_off);
}

/* A box holds a symbol once. If it is locked in a segment across and in one down, it lies where
 * they cross, and that cell can hold nothing else. */
ALWAYS_INLINE Lanes apply_hidden_single(Lanes cell, Lanes locked_across, Lanes locked_down)
{
    const Lanes pinned = both(cell, both(locked_across, locked_down));
    return both(cell, either(pinned, where_empty(pinned)));
}

/* Brings each cell into line with its two segments, and sums the cells up again. */
ALWAYS_INLINE void pass_over_cells(Pass *pass, Board *board)
{
    const Segments possible = pass->possible, locked = pass->locked;
    fill_segments(&pass->possible, everywhere(0));
    EACH (row, BOX) {
        UNROLLED (column, BOX) {
            Lanes cell = both(board->candidates[row * BOX + column],
                              both(possible.in[ACROSS][row], possible.in[DOWN][column]));
            if (uses(pass, HIDDEN_SINGLE))
                cell = apply_hidden_single(cell, locked.in[ACROSS][row], locked.in[DOWN][column]);
            board->candidates[row * BOX + column] = cell;
            pass->least = lesser(pass->least, cell);
            add_to_segments(&pass->possible, row, column, cell);
            add_to_segments(&pass->locked, row, column, both(cell, where_filled(cell)));
        }
    }
}

/* Every line and every box needs every symbol. One that fits nowhere else in a segment's line, or
 * nowhere else in its box, lies in that segment. */
ALWAYS_INLINE void apply_locked_symbol(Pass *pass, Direction direction)
{
    const Lanes *const possible = pass->possible.in[direction];
    Lanes *const locked = pass->locked.in[direction];
    EACH (i, BOX) {
        const Lanes free_to_go =
            both(elsewhere_in_line(possible[i], direction), elsewhere_in_box(possible, i));
        add(&locked[i], without(all_symbols(), free_to_go));
    }
}

/* A segment holds BOX different symbols. If only so many are possible, it holds them all. */
ALWAYS_INLINE void apply_tight_segment(Pass *pass, Direction direction)
{
    const Lanes *const possible = pass->possible.in[direction];
    EACH (i, BOX)
        add(&pass->locked.in[direction][i], both(possible[i], where_at_most(possible[i], BOX)));
}

/* The symbols that other segments keep from this one. It is the puzzle's own rule that no line or
 * box has a symbol twice, so there is no switch. */
ALWAYS_INLINE Lanes taken_from(const Segments *locked, Direction direction, uint32_t segment)
{
    return either(elsewhere_in_line(locked->in[direction][segment], direction),
                  elsewhere_in_box(locked->in[direction], segment));
}

ALWAYS_INLINE void exclude_symbols(Pass *pass, Direction direction)
{
    Lanes *const possible = pass->possible.in[direction];
    const Lanes *const locked = pass->locked.in[direction];
    EACH (i, BOX) {
        Lanes left = without(possible[i], taken_from(&pass->locked, direction, i));
        if (uses(pass, FULL_SEGMENT)) {
            /* A segment in which BOX symbols are locked has no room for another. */
            const Lanes kept = either(locked[i], where_at_most(locked[i], BOX - 1));
            add(&pass->found[FULL_SEGMENT], without(left, kept));
            left = both(left, kept);
        }
        add(&pass->broken, without(locked[i], left));
        add(&pass->changed, without(possible[i], left));
        possible[i] = left;
    }
}

/* Sharpens the segments' sets. A rule is credited with the symbols that it is the first to lock. */
ALWAYS_INLINE void pass_over_segments(Pass *pass)
{
    Lanes pinned_before = all_symbols(), pinned = all_symbols();
    EACH (direction, DIRECTIONS) {
        const Lanes *const locked = pass->locked.in[direction];
        const Lanes by_cells = anywhere_in_box(locked);
        if (uses(pass, LOCKED_SYMBOL))
            apply_locked_symbol(pass, direction);
        const Lanes by_symbols = anywhere_in_box(locked);
        if (uses(pass, TIGHT_SEGMENT))
            apply_tight_segment(pass, direction);
        const Lanes by_all = anywhere_in_box(locked);
        exclude_symbols(pass, direction);

        add(&pass->found[LOCKED_SYMBOL], without(by_symbols, by_cells));
        add(&pass->found[TIGHT_SEGMENT], without(by_all, by_symbols));
        pinned_before = both(pinned_before, by_cells);
        pinned = both(pinned, by_all);
    }
    if (uses(pass, HIDDEN_SINGLE)) {
        add(&pass->found[HIDDEN_SINGLE], without(pinned, pinned_before));
        add(&pass->changed, without(pinned, pinned_before));
    }
}

ALWAYS_INLINE bool deduce_to_fixpoint(Board *board, uint64_t fired[PASS_RULES], RuleSet rules_off)
{
    Pass pass;
    pass.rules_off = rules_off;
    pass.locked = board->locked;
    pass.least = everywhere(ALL_SYMBOLS);
    pass.broken = everywhere(0);
    UNROLLED (rule, PASS_RULES)
        pass.found[rule] = everywhere(0);
    /* A guess is locked already, and starting from that saves most of a pass. */
    EACH (direction, DIRECTIONS)
        EACH (i, BOX)
            pass.possible.in[direction][i] =
                without(all_symbols(), taken_from(&board->locked, direction, i));
    bool consistent;
    do {
        pass.changed = everywhere(0);
        pass_over_cells(&pass, board);
        pass_over_segments(&pass);
        consistent = !any(either(pass.broken, both(where_empty(pass.least), all_symbols())));
    } while (consistent && any(pass.changed));
    board->locked = pass.locked;
    UNROLLED (rule, PASS_RULES)
        fired[rule] += any(pass.found[rule]);
    return consistent;
}

/* Deduces all that the passes can, and adds 1 to `fired` for each rule that helped. False at a
 * contradiction, which leaves the board as it was when that came to light. */
static NOINLINE bool deduce(Board *restrict board, RuleSet rules_off, uint64_t *restrict fired)
{
    return WITH_SWITCHES(deduce_to_fixpoint, rules_off, board, fired);
}

#endif
