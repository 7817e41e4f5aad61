/* Where to guess. Any open cell will do, so nothing here can change an answer.
 *
 * Every cell gets a score of 16 bits, all boxes at once. The low bits name the cell's spot, so the
 * highest score also says where it came from. */
#ifndef DFS_SUDOKU_CHOOSE_H
#define DFS_SUDOKU_CHOOSE_H

#include "dfs/sudoku/board.h"

enum { SPOT_MASK = 31, LEAST_WEIGHT = 200, FIRST_WEIGHT = 700, MOST_WEIGHT = 3200 };

/* For each cell, a running average of how often a guess there has failed at once. */
typedef struct Weights {
    Lanes of[SIDE];
} Weights;

static void reset_weights(Weights *weights)
{
    for (uint32_t spot = 0; spot < SIDE; spot++)
        weights->of[spot] = everywhere(FIRST_WEIGHT);
}

INLINE void reweigh(Weights *weights, Place place, bool failed)
{
    const uint32_t old = word_at(&weights->of[place.spot], place.lane);
    set_word(&weights->of[place.spot], place.lane,
             (3 * old + (failed ? MOST_WEIGHT : LEAST_WEIGHT)) / 4);
}

INLINE Lanes signed_by(uint32_t spot, Lanes scores)
{
    return either(without(scores, everywhere(SPOT_MASK)), everywhere(SPOT_MASK - spot));
}

INLINE Place place_of(Peak peak)
{
    return (Place){SPOT_MASK - (peak.value & SPOT_MASK), peak.lane};
}

/* Scores the cells with two candidates. */
INLINE Lanes score_pairs(const Board *board, const Weights *weights)
{
    Segments near;
    fill_segments(&near, everywhere(0));
    EACH (spot, SIDE) {
        const Lanes cell = board->candidates[spot];
        add_to_segments(&near, spot / BOX, spot % BOX,
                        both(without(cell, where_at_most(cell, 1)), where_at_most(cell, 3)));
    }
    EACH (direction, DIRECTIONS)
        EACH (i, BOX)
            near.in[direction][i] = elsewhere_in_line(near.in[direction][i], direction);
    Lanes best = everywhere(0);
    EACH (spot, SIDE) {
        const Lanes cell = board->candidates[spot];
        const Lanes pair = without(where_at_most(cell, 2), where_at_most(cell, 1));
        const Lanes links = plus(sizes(both(cell, near.in[ACROSS][spot / BOX])),
                                 sizes(both(cell, near.in[DOWN][spot % BOX])));
        const Lanes score = times(plus(links, everywhere(1)), weights->of[spot]);
        best = greater(best, both(pair, signed_by(spot, score)));
    }
    return best;
}

/* Scores every open cell: the fewer its candidates the better, and then the more weight. */
static Lanes score_open_cells(const Board *board, const Weights *weights, bool by_size)
{
    Lanes best = everywhere(0);
    for (uint32_t spot = 0; spot < SIDE; spot++) {
        const Lanes cell = board->candidates[spot];
        const Lanes fewness = by_size ? without(everywhere(31), sizes(cell)) : everywhere(1);
        const Lanes score = plus(times(fewness, everywhere(2048)), halved(weights->of[spot]));
        best = greater(best, without(signed_by(spot, score), where_at_most(cell, 1)));
    }
    return best;
}

/* The board must have an open cell. */
static Place choose_place(const Board *board, const Weights *weights, bool by_size)
{
    if (by_size) {
        const Peak pair = highest(score_pairs(board, weights));
        if (pair.value)
            return place_of(pair);
    }
    return place_of(highest(score_open_cells(board, weights, by_size)));
}

#endif
