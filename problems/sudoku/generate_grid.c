/* Random full grids, made without any search. */
#include "problems/sudoku/generate.h"

enum { SWAPS_PER_CELL = 8 };

static void swap(uint8_t *one, uint8_t *other)
{
    const uint8_t kept = *one;
    *one = *other;
    *other = kept;
}

/* Its cells are first[0], first[stride], ... */
typedef struct RowOrColumn {
    uint8_t *first;
    uint32_t stride;
} RowOrColumn;

static uint8_t *cell_of(RowOrColumn line, uint32_t place)
{
    return &line.first[place * line.stride];
}

/* Two lines through the same boxes may trade their symbols at one place: the crossing line and the
 * box keep theirs. That doubles a symbol in the first line, so its twin is traded too, and so on
 * until the symbol that was given away comes back. */
static void swap_along_cycle(RowOrColumn one, RowOrColumn other, uint32_t place)
{
    const uint8_t given_away = *cell_of(one, place);
    while (*cell_of(other, place) != given_away) {
        uint32_t twin = 0;
        while (*cell_of(one, twin) != *cell_of(other, place))
            twin++;
        swap(cell_of(one, place), cell_of(other, place));
        place = twin;
    }
    swap(cell_of(one, place), cell_of(other, place));
}

/* Unlike shuffling rows or symbols, this leads to grids that are not the old one in disguise. */
static void swap_random_cycle(Sudoku *sudoku, Random *random)
{
    const bool rows = random_below(random, 2);
    const uint32_t box = rows ? sudoku->box : sudoku->side / sudoku->box; /* lines through it */
    const uint32_t along = rows ? 1 : sudoku->side;
    const uint32_t across = rows ? sudoku->side : 1;
    const uint32_t one = random_below(random, sudoku->side);
    const uint32_t other = one - one % box + (one + random_between(random, 1, box - 1)) % box;
    const uint32_t place = random_below(random, sudoku->side);
    swap_along_cycle((RowOrColumn){sudoku->cells + one * across, along},
                     (RowOrColumn){sudoku->cells + other * across, along}, place);
}

void sudoku_fill_at_random(Sudoku *sudoku, Random *random)
{
    const uint32_t box = sudoku->box;
    const uint32_t side = sudoku->side;
    uint32_t symbols[SUDOKU_MAX_SIDE];
    random_order(random, 1, side, symbols);

    /* Each row is the one above, moved along by a box; each band, by one cell. */
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            sudoku->cells[row * side + column] =
                (uint8_t)symbols[(row % box * (side / box) + row / box + column) % side];

    for (uint32_t i = 0; i < SWAPS_PER_CELL * side * side; i++)
        swap_random_cycle(sudoku, random);
}
