/* The state of the search, which is small enough to be copied instead of undone.
 *
 * A spot is a place within a box, counted row by row. A segment is the BOX cells that a box shares
 * with a row (ACROSS) or with a column (DOWN); a line is a row or a column. A cell is filled when
 * it has one candidate left, and open while it has more; a pair is a cell with two. */
#ifndef DFS_SUDOKU_VECTOR_BOARD_H
#define DFS_SUDOKU_VECTOR_BOARD_H

#include <assert.h>

#include "dfs/sudoku/rules.h"
#include "dfs/sudoku/vector/lanes.h"

typedef enum Direction { ACROSS, DOWN, DIRECTIONS } Direction;

/* A set of symbols for each segment of each box. */
typedef struct Segments {
    Lanes in[DIRECTIONS][BOX];
} Segments;

typedef struct Board {
    Lanes candidates[SIDE]; /* by spot */
    Segments locked;        /* the symbols that are known to lie in each segment */
} Board;

/* A cell, as the board addresses it. */
typedef struct Place {
    uint32_t spot, lane;
} Place;

ALWAYS_INLINE Place place_at(uint32_t row, uint32_t column)
{
    return (Place){row % BOX * BOX + column % BOX, row / BOX * BAND_LANES + column / BOX};
}

ALWAYS_INLINE uint32_t cell_of(Place place)
{
    const uint32_t row = place.lane / BAND_LANES * BOX + place.spot / BOX;
    return row * SIDE + place.lane % BAND_LANES * BOX + place.spot % BOX;
}

ALWAYS_INLINE uint32_t candidates_at(const Board *board, Place place)
{
    return word_at(&board->candidates[place.spot], place.lane);
}

ALWAYS_INLINE Lanes where_filled(Lanes cells)
{
    return where_at_most(cells, 1);
}

/* For each segment, the union of the sets of the other segments of its line. */
ALWAYS_INLINE Lanes elsewhere_in_line(Lanes sets, Direction direction)
{
    return direction == ACROSS ? elsewhere_in_band(sets) : elsewhere_in_stack(sets);
}

/* For one segment, the union of the sets of those that run beside it in its box. */
ALWAYS_INLINE Lanes elsewhere_in_box(const Lanes sets[BOX], uint32_t segment)
{
    Lanes others = everywhere(0);
    UNROLLED (i, BOX - 1)
        add(&others, sets[(segment + 1 + i) % BOX]);
    return others;
}

ALWAYS_INLINE Lanes anywhere_in_box(const Lanes sets[BOX])
{
    return either(sets[0], elsewhere_in_box(sets, 0));
}

/* Adds the sets of one spot to both of the segments that cross there. */
ALWAYS_INLINE void add_to_segments(Segments *segments, uint32_t row, uint32_t column, Lanes sets)
{
    add(&segments->in[ACROSS][row], sets);
    add(&segments->in[DOWN][column], sets);
}

ALWAYS_INLINE void fill_segments(Segments *segments, Lanes sets)
{
    EACH (i, BOX)
        segments->in[ACROSS][i] = segments->in[DOWN][i] = sets;
}

/* Fills in the givens and pencil marks, and deduces nothing. */
static void load_board(Board *board, const Sudoku *sudoku)
{
    for (uint32_t spot = 0; spot < SIDE; spot++)
        board->candidates[spot] = everywhere(0);
    fill_segments(&board->locked, everywhere(0));
    Word symbols[CELLS]; /* in a loop of its own, which the compiler can vectorise */
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const uint32_t given = sudoku->cells[cell];
        symbols[cell] = (Word)((UINT32_C(1) << given) >> 1 | (given == BLANK ? ALL_SYMBOLS : 0));
    }
    for (uint32_t cell = 0; sudoku->pencil_marks && cell < CELLS; cell++)
        symbols[cell] = (Word)sudoku_candidates(sudoku, cell);
    EACH (row, SIDE) {
        EACH (column, SIDE) {
            const Place place = place_at(row, column);
            set_word(&board->candidates[place.spot], place.lane, symbols[row * SIDE + column]);
        }
    }
}

/* Each cell's candidates, row by row. */
static NOINLINE void read_board(const Board *board, uint32_t candidates[CELLS])
{
    EACH (row, SIDE)
        EACH (column, SIDE)
            candidates[row * SIDE + column] = candidates_at(board, place_at(row, column));
}

/* The reverse. False if that changes nothing. */
ALWAYS_INLINE bool write_board(Board *board, const uint32_t candidates[CELLS])
{
    bool changed = false;
    for (uint32_t row = 0; row < SIDE; row++) {
        EACH (column, SIDE) {
            const Place place = place_at(row, column);
            changed |= candidates_at(board, place) != candidates[row * SIDE + column];
            set_word(&board->candidates[place.spot], place.lane, candidates[row * SIDE + column]);
        }
    }
    return changed;
}

/* Copies a board, and fills one cell of the copy. `symbol` is a set of one. For a plain assignment
 * of the board, gcc would pick a string instruction that is slow to start. */
static NOINLINE void copy_and_fill(Board *copy, const Board *board, Place place, uint32_t symbol)
{
    assert(!several(symbol) && (candidates_at(board, place) & symbol));
    EACH (spot, SIDE)
        copy->candidates[spot] = board->candidates[spot];
    EACH (direction, DIRECTIONS)
        EACH (i, BOX)
            copy->locked.in[direction][i] = board->locked.in[direction][i];
    copy->candidates[place.spot] =
        without(board->candidates[place.spot], only_in(place.lane, ~symbol));
    add_to_segments(&copy->locked, place.spot / BOX, place.spot % BOX, only_in(place.lane, symbol));
}

static NOINLINE bool is_full(const Board *board)
{
    Lanes spare = everywhere(0);
    EACH (spot, SIDE)
        add(&spare, without_first(board->candidates[spot]));
    return !any(spare);
}

#endif
