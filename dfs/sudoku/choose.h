/* Where to guess. Any open cell will do, so nothing here can change an answer.
 *
 * A cell's score is its merit, which is read off the board, times its heat, which is learnt from
 * dead ends. Scores have 16 bits and are found for all boxes at once. The low bits of each box's
 * best score count the spots that have gone by since it was found, and so say where that was. */
#ifndef DFS_SUDOKU_CHOOSE_H
#define DFS_SUDOKU_CHOOSE_H

#include "dfs/sudoku/board.h"
#include "dfs/sudoku/rules.h"

enum { AGE_MASK = 31 };

/* What adds to a cell's merit. */
enum { IF_OPEN = 6, IF_THREE_OR_FEWER = 4, IF_PAIR = 5, IF_NEAR_PAIR = 3 };

/* Heat moves a sixteenth of the way to HOT or to COLD at each dead end. */
enum { COLD = 64, WARM = 384, HOT = 3072, FADE_BITS = 4 };

_Static_assert((IF_OPEN + IF_THREE_OR_FEWER + IF_PAIR + 2 * IF_NEAR_PAIR) * HOT <= UINT16_MAX,
               "a score must fit in a word");
_Static_assert(IF_OPEN *COLD > AGE_MASK, "an open cell must score more than a filled one");

typedef struct Heat {
    Lanes of[SIDE]; /* by spot */
} Heat;

static NOINLINE void reset_heat(Heat *heat)
{
    for (uint32_t spot = 0; spot < SIDE; spot++)
        heat->of[spot] = everywhere(WARM);
}

/* The cells that a guess filled on its way to a contradiction are where the puzzle is tight, so a
 * guess at one of them is likely to fail soon too. They warm up, and the other open cells cool. */
static NOINLINE void learn_from_dead_end(Heat *heat, const Board *before, const Board *failed)
{
    EACH (spot, SIDE) {
        const Lanes target = plus(
            everywhere(COLD), both(where_filled(failed->candidates[spot]), everywhere(HOT - COLD)));
        const Lanes step =
            minus(shifted_down(target, FADE_BITS), shifted_down(heat->of[spot], FADE_BITS));
        heat->of[spot] =
            plus(heat->of[spot], without(step, where_filled(before->candidates[spot])));
    }
}

/* For each segment, the candidates of the pairs in the rest of its line. */
INLINE Segments find_near_pairs(const Board *board)
{
    Segments near;
    fill_segments(&near, everywhere(0));
    EACH (row, BOX) {
        UNROLLED (column, BOX) {
            const Lanes cell = board->candidates[row * BOX + column];
            add_to_segments(&near, row, column,
                            both(without(cell, where_filled(cell)), where_at_most(cell, 2)));
        }
    }
    EACH (direction, DIRECTIONS)
        EACH (i, BOX)
            near.in[direction][i] = elsewhere_in_line(near.in[direction][i], direction);
    return near;
}

/* Few candidates make few branches. A candidate that is shared with a pair in the same line fills
 * that pair too, so its branch goes further. */
INLINE Lanes merit_of(Lanes cell, Lanes near_across, Lanes near_down, RuleSet rules_off)
{
    Lanes merit = everywhere(IF_OPEN);
    if (is_on(FEWEST_CANDIDATES, rules_off)) {
        merit = plus(merit, both(everywhere(IF_THREE_OR_FEWER), where_at_most(cell, 3)));
        merit = plus(merit, both(everywhere(IF_PAIR), where_at_most(cell, 2)));
    }
    if (is_on(NEAR_PAIRS, rules_off)) {
        const Lanes bonus = everywhere(IF_NEAR_PAIR);
        merit = plus(merit, without(bonus, where_empty(both(cell, near_across))));
        merit = plus(merit, without(bonus, where_empty(both(cell, near_down))));
    }
    return without(merit, where_filled(cell));
}

INLINE Place best_place(const Board *board, const Heat *heat, RuleSet rules_off)
{
    const Segments near = find_near_pairs(board);
    Lanes best = everywhere(0);
    EACH (row, BOX) {
        UNROLLED (column, BOX) {
            const uint32_t spot = row * BOX + column;
            const Lanes merit = merit_of(board->candidates[spot], near.in[ACROSS][row],
                                         near.in[DOWN][column], rules_off);
            const Lanes score = without(times(merit, heat->of[spot]), everywhere(AGE_MASK));
            best = plus(greater(best, score), everywhere(1));
        }
    }
    const Peak peak = highest(best);
    return (Place){SIDE - (peak.value & AGE_MASK), peak.lane};
}

/* The board must have an open cell. */
static NOINLINE Place choose_place(const Board *board, const Heat *heat, RuleSet rules_off)
{
    return WITH_SWITCHES(best_place, rules_off, board, heat);
}

#endif
