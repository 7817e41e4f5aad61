/* Where to guess. Any open cell will do, so nothing here can change an answer.
 *
 * A cell's score is a static score, which is read off the board, times its activity, which is
 * learnt from dead ends as in a SAT solver's VSIDS. Scores have 16 bits and are found for all boxes
 * at once. The low bits of each box's best score count the spots that have gone by since it was
 * found, and so say where that was. */
#ifndef DFS_SUDOKU_VECTOR_CHOOSE_H
#define DFS_SUDOKU_VECTOR_CHOOSE_H

#include "dfs/sudoku/rules.h"
#include "dfs/sudoku/vector/board.h"

enum { AGE_MASK = 31 };

/* What adds to a cell's static score. */
enum { IF_OPEN = 6, IF_THREE_OR_FEWER = 4, IF_PAIR = 5, IF_NEAR_PAIR = 3 };

/* At each dead end, an activity moves a sixteenth of the way to the most or to the least. */
enum { LEAST_ACTIVITY = 64, FIRST_ACTIVITY = 384, MOST_ACTIVITY = 3072, DECAY_BITS = 4 };

_Static_assert((IF_OPEN + IF_THREE_OR_FEWER + IF_PAIR + 2 * IF_NEAR_PAIR) * MOST_ACTIVITY <=
                   UINT16_MAX,
               "a score must fit in a word");
_Static_assert(IF_OPEN *LEAST_ACTIVITY > AGE_MASK,
               "an open cell must score more than a filled one");

typedef struct Activity {
    Lanes of[SIDE]; /* by spot */
} Activity;

static NOINLINE void reset_activity(Activity *activity)
{
    for (uint32_t spot = 0; spot < SIDE; spot++)
        activity->of[spot] = everywhere(FIRST_ACTIVITY);
}

/* The cells that a guess filled on its way to a contradiction are where the puzzle is tight, so a
 * guess at one of them is likely to fail soon too. Their activity rises, and that of the other open
 * cells decays. */
static NOINLINE void bump_activity(Activity *activity, const Board *before, const Board *failed)
{
    EACH (spot, SIDE) {
        const Lanes target =
            plus(everywhere(LEAST_ACTIVITY), both(where_filled(failed->candidates[spot]),
                                                  everywhere(MOST_ACTIVITY - LEAST_ACTIVITY)));
        const Lanes step =
            minus(shifted_down(target, DECAY_BITS), shifted_down(activity->of[spot], DECAY_BITS));
        activity->of[spot] =
            plus(activity->of[spot], without(step, where_filled(before->candidates[spot])));
    }
}

/* For each segment, the candidates of the pairs in the rest of its line. */
ALWAYS_INLINE Segments find_near_pairs(const Board *board)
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
ALWAYS_INLINE Lanes static_score_of(Lanes cell, Lanes near_across, Lanes near_down,
                                    RuleSet rules_off)
{
    Lanes static_score = everywhere(IF_OPEN);
    if (is_on(FEWEST_CANDIDATES, rules_off)) {
        static_score =
            plus(static_score, both(everywhere(IF_THREE_OR_FEWER), where_at_most(cell, 3)));
        static_score = plus(static_score, both(everywhere(IF_PAIR), where_at_most(cell, 2)));
    }
    if (is_on(NEAR_PAIRS, rules_off)) {
        const Lanes bonus = everywhere(IF_NEAR_PAIR);
        static_score = plus(static_score, without(bonus, where_empty(both(cell, near_across))));
        static_score = plus(static_score, without(bonus, where_empty(both(cell, near_down))));
    }
    return without(static_score, where_filled(cell));
}

ALWAYS_INLINE Place best_place(const Board *board, const Activity *activity, RuleSet rules_off)
{
    const Segments near = find_near_pairs(board);
    Lanes best = everywhere(0);
    EACH (row, BOX) {
        UNROLLED (column, BOX) {
            const uint32_t spot = row * BOX + column;
            const Lanes static_score = static_score_of(
                board->candidates[spot], near.in[ACROSS][row], near.in[DOWN][column], rules_off);
            const Lanes score =
                without(times(static_score, activity->of[spot]), everywhere(AGE_MASK));
            best = plus(greater(best, score), everywhere(1));
        }
    }
    const Maximum maximum = highest(best);
    const Place place = {SIDE - (maximum.value & AGE_MASK), maximum.lane};
    assert(place.spot < SIDE && several(candidates_at(board, place)));
    return place;
}

/* The board must have an open cell. */
static NOINLINE Place choose_place(const Board *board, const Activity *activity, RuleSet rules_off)
{
    return WITH_SWITCHES(best_place, rules_off, board, activity);
}

#endif
