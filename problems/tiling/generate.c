/* Families of tilings. */
#include "problems/family.h"
#include "problems/tiling/format.h"

enum { LARGEST_PART = 6, SMALL_CELLS = 8 };

static uint32_t choose_size(Recipe *recipe, uint32_t least, uint32_t most)
{
    return use_size(recipe,
                    recipe->size ? recipe->size : random_between(&recipe->random, least, most));
}

/* A board of `cells` cells: a box that is nearly square, less the few cells that it has too many.
 * Those are the last ones, or any. */
static bool make_board(Recipe *recipe, uint32_t cells, uint32_t layers, bool holes, Figure *board)
{
    const uint32_t room = cells + (holes ? random_below(&recipe->random, cells / 8 + 2) : 0);
    uint32_t rows = 1;
    while ((rows + 1) * (rows + 1) * layers <= room)
        rows++;
    rows -= rows > 2 ? random_below(&recipe->random, 2) : 0;
    const uint32_t columns = (room + rows * layers - 1) / (rows * layers);
    const Point extent = {{(int32_t)layers, (int32_t)rows, (int32_t)columns}};
    if (!figure_start(board, extent, recipe->memory))
        return false;
    for (uint32_t index = 0, left = box_volume(extent); board->count < cells; index++, left--)
        if (!holes || random_below(&recipe->random, left) < cells - board->count)
            figure_add(board, index);
    return true;
}

/* Grows a connected part from a cell, over cells that are in no part. */
static void grow_part(Random *random, const Figure *board, uint32_t *parts, uint32_t first,
                      uint32_t size)
{
    uint32_t cells[LARGEST_PART] = {first}, count = 1;
    parts[first] = first;
    for (uint32_t tries = 0; count < size && tries < 20 * size; tries++) {
        const uint32_t from = cells[random_below(random, count)];
        const uint32_t cell = figure_neighbour(board, from, random_below(random, SIDES));
        if (cell != NO_CELL && parts[cell] == NO_CELL)
            parts[cells[count++] = cell] = first;
    }
}

/* Makes the pieces by cutting up the board, so that they tile it under any moves. */
static bool cut_board(Recipe *recipe, Tiling *tiling, uint32_t least, uint32_t most)
{
    const Figure *const board = &tiling->board;
    uint32_t *parts;
    if (!ALLOCATE(recipe->memory, parts, board->count) ||
        !ALLOCATE(recipe->memory, tiling->pieces, board->count))
        return false;
    memset(parts, 0xff, board->count * sizeof *parts);
    for (uint32_t cell = 0; cell < board->count; cell++) {
        if (parts[cell] != NO_CELL)
            continue;
        grow_part(&recipe->random, board, parts, cell,
                  random_between(&recipe->random, least, most));
        TilingPiece *const piece = &tiling->pieces[tiling->piece_count];
        piece->name[0] = TILING_LETTERS[tiling->piece_count++ % (sizeof TILING_LETTERS - 1)];
        piece->least = piece->most = 1;
        if (!figure_select(&piece->shape, board, parts, cell, recipe->memory))
            return false;
    }
    memory_free(recipe->memory, parts);
    return true;
}

static bool make_cut(Recipe *recipe, Tiling *tiling)
{
    return make_board(recipe, choose_size(recipe, 12, 30), 1, false, &tiling->board) &&
           cut_board(recipe, tiling, 4, LARGEST_PART);
}

static bool make_solid(Recipe *recipe, Tiling *tiling)
{
    const uint32_t cells = choose_size(recipe, 8, 20);
    return make_board(recipe, cells, cells < 27 ? 2 : 3, false, &tiling->board) &&
           cut_board(recipe, tiling, 4, LARGEST_PART);
}

/* Some pieces of a cut board are lost, and others become free to use, or are doubled. */
static bool mix(Recipe *recipe, uint32_t cells, Tiling *tiling)
{
    Random *const random = &recipe->random;
    const uint32_t layers = random_below(random, 4) == 0 ? 2 : 1;
    if (!make_board(recipe, cells, layers, random_below(random, 2), &tiling->board) ||
        !cut_board(recipe, tiling, 2, 4))
        return false;
    tiling->moves = (Moves)random_below(random, MOVES_KINDS);
    tiling->distinct = random_below(random, 2);
    for (uint32_t i = tiling->piece_count; i-- > 0;) {
        const uint32_t fate = random_below(random, 12);
        tiling->pieces[i].least = fate < 4 ? 0 : fate == 4 ? 2 : 1;
        tiling->pieces[i].most = fate < 4 ? ANY_COPIES : tiling->pieces[i].least;
        if (fate == 5 && tiling->piece_count > 1)
            tiling->pieces[i] = tiling->pieces[--tiling->piece_count];
    }
    return true;
}

static bool make_uniform(Recipe *recipe, Tiling *tiling)
{
    return mix(recipe, choose_size(recipe, 6, 16), tiling);
}

static bool make_small(Recipe *recipe, Tiling *tiling)
{
    return mix(recipe, choose_size(recipe, 1, SMALL_CELLS), tiling);
}

/* A strip along any axis, cut into single cells, into long pieces or not at all. */
static bool make_edge(Recipe *recipe, Tiling *tiling)
{
    const uint32_t cells = choose_size(recipe, 1, 12);
    const uint32_t length = random_between(&recipe->random, 1, LARGEST_PART);
    Point extent = {{1, 1, 1}};
    extent.at[random_below(&recipe->random, AXES)] = (int32_t)cells;
    if (!figure_start(&tiling->board, extent, recipe->memory))
        return false;
    for (uint32_t index = 0; index < cells; index++)
        figure_add(&tiling->board, index);
    tiling->moves = (Moves)random_below(&recipe->random, MOVES_KINDS);
    return cut_board(recipe, tiling, length, length);
}

/* Cells that are left over from the pentominoes go to monominoes. */
static bool make_pentominoes(Recipe *recipe, Tiling *tiling)
{
    Error ignored;
    const PieceSet *const set = piece_set_find(span_of("pentominoes"), &ignored);
    const uint32_t cells = choose_size(recipe, 20, 40);
    uint32_t order[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    random_shuffle(&recipe->random, order, COUNT_OF(order));
    if (!make_board(recipe, cells, 1, false, &tiling->board) ||
        !ALLOCATE(recipe->memory, tiling->pieces, COUNT_OF(order) + 1))
        return false;
    for (uint32_t i = 0; i < cells / 5; i++)
        if (!piece_set_get(set, order[i], recipe->memory, &tiling->pieces[tiling->piece_count++]))
            return false;
    const PieceSet monomino = {"monomino", "o", "#"};
    if (cells % 5 > 0 &&
        !piece_set_get(&monomino, 0, recipe->memory, &tiling->pieces[tiling->piece_count++]))
        return false;
    if (cells % 5 > 0)
        tiling->pieces[cells / 5].least = tiling->pieces[cells / 5].most = cells % 5;
    return true;
}

static bool make_dominoes(Recipe *recipe, Tiling *tiling)
{
    const uint32_t cells =
        use_size(recipe, recipe->size ? recipe->size : 2 * random_between(&recipe->random, 4, 20));
    if (!make_board(recipe, cells, 1, true, &tiling->board) ||
        !ALLOCATE(recipe->memory, tiling->pieces, 1) ||
        !piece_set_get(&(PieceSet){"domino", "D", "##"}, 0, recipe->memory, tiling->pieces))
        return false;
    tiling->piece_count = 1;
    tiling->pieces->least = 0;
    tiling->pieces->most = ANY_COPIES;
    return true;
}

/* Some pieces of a cut board become optional, and some are lost, whose cells are then spare. */
static bool make_packing(Recipe *recipe, Tiling *tiling)
{
    Random *const random = &recipe->random;
    const uint32_t cells = choose_size(recipe, 6, 14);
    if (!make_board(recipe, cells, 1, random_below(random, 2), &tiling->board) ||
        !cut_board(recipe, tiling, 3, 4))
        return false;
    tiling->distinct = random_below(random, 2);
    tiling->piece_count -= tiling->piece_count > 1;
    for (uint32_t i = 0; i < tiling->piece_count; i++) {
        tiling->pieces[i].least = random_below(random, 4) > 0;
        tiling->pieces[i].most += random_below(random, 4) == 0;
    }
    return true;
}

typedef struct Style {
    bool (*make)(Recipe *recipe, Tiling *tiling);
    bool spare;
} Style;

/* The moves that were asked for, `distinct` and `spare` win over the family's own choice. */
static bool make(Recipe *recipe, void *instance)
{
    const Style *const style = recipe->style;
    return style->make(recipe, instance) &&
           tiling_apply_arguments(instance, style->spare, recipe->arguments, recipe->memory);
}

static const Family list[] = {
    {"cut", "a flat board, and the pieces that it was cut into", 1, TILING_MAX_PIECES, true, make,
     &(const Style){.make = make_cut}},
    {"small", "as uniform, with a few cells", 1, SMALL_CELLS, true, make,
     &(const Style){.make = make_small}},
    {"edge", "a board one cell wide, cut into equal pieces", 1, TILING_MAX_PIECES, true, make,
     &(const Style){.make = make_edge}},
    {"uniform", "flat and solid boards with holes, with any copies and moves, and perhaps distinct",
     1, TILING_MAX_PIECES, true, make, &(const Style){.make = make_uniform}},
    {"solid", "a solid board, and the pieces that it was cut into", 1, TILING_MAX_PIECES, true,
     make, &(const Style){.make = make_solid}},
    {"pentominoes", "some of the pentominoes, which often cannot tile the board", 1, 64, true, make,
     &(const Style){.make = make_pentominoes}},
    {"dominoes", "dominoes on a board with holes", 1, 10000, true, make,
     &(const Style){.make = make_dominoes}},
    {"packing", "optional pieces that leave cells spare", 1, TILING_MAX_PIECES, true, make,
     &(const Style){make_packing, .spare = true}},
};

const Families tiling_families = {list, COUNT_OF(list), "the number of cells", NULL};
