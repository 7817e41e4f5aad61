/* Chooses a generated grid's shape, and fills the grid. */
#include "problems/sudoku/generate.h"

#include <inttypes.h>
#include <string.h>

#include "problems/sudoku/shape.h"

enum { PLAIN_SIDE = 16, SHAPED_SIDE = 9 }; /* where nothing gives one */
enum { MOST_SEARCHED_SIDE = 16 };          /* of a grid that takes a search to fill */
enum { MOST_VARIANT_SIDE = 9 };            /* the same, with more houses than the diagonals */
enum { TRADES_PER_CELL = 32 };

static bool shape_of(const Recipe *recipe, Variety variety, Shape *shape, HouseStore *store,
                     Error *error)
{
    const char *blamed;
    if (!shape_from_arguments(shape, recipe->arguments, store, &blamed, error))
        return false;
    shape->rules |= variety == VARIETY_DIAGONAL ? HOUSE_BIT(HOUSE_DIAGONAL) : 0;
    return true;
}

static bool has_more_houses(const Shape *shape)
{
    return shape->rules || shape->listed.count > 0;
}

/* 0 if nothing that the user has said gives one. */
static uint32_t asked_side(const Recipe *recipe, const Shape *shape)
{
    return shape->side              ? shape->side
           : shape->listed.map_side ? shape->listed.map_side
                                    : recipe->size;
}

/* A size between those that have boxes stands for the next smaller one. */
static uint32_t choose_side(Recipe *recipe, Variety variety, const Shape *shape)
{
    uint32_t side = asked_side(recipe, shape);
    if (side == 0 && variety == VARIETY_RECTANGULAR)
        return 2 * random_between(&recipe->random, 3, 6);
    if (side == 0)
        return variety == VARIETY_ASKED && !has_more_houses(shape) ? PLAIN_SIDE : SHAPED_SIDE;
    while (!shape->side && variety != VARIETY_JIGSAW && !sudoku_usual_box(side))
        side--;
    return side;
}

/* Gives each cell in turn a random symbol that leaves a solution, until just one is left. Only the
 * oracle's answers count, so any solver leads to the same grid. */
static bool fill_by_search(Recipe *recipe, Sudoku *sudoku)
{
    const Oracle oracle = recipe->oracle;
    const uint32_t side = sudoku->side;
    uint32_t solution[SUDOKU_MAX_CELLS];
    uint32_t symbols[SUDOKU_MAX_SIDE];
    for (uint32_t i = 0; i < side; i++)
        symbols[i] = i + 1;
    uint64_t count = 2;
    for (uint32_t cell = 0; count > 1; cell++) {
        random_shuffle(&recipe->random, symbols, side);
        count = 0;
        for (uint32_t i = 0; count == 0 && i < side; i++) {
            sudoku->cells[cell] = (uint8_t)symbols[i];
            if (!oracle.count(oracle.context, sudoku, 2, &count, solution))
                return false;
        }
    }
    for (uint32_t cell = 0; count == 1 && cell < side * side; cell++)
        sudoku->cells[cell] = (uint8_t)solution[cell];
    return count == 1;
}

/* Whether the region of this cell is in one piece. */
static bool is_connected(const uint8_t *regions, uint32_t side, uint32_t start)
{
    bool seen[SUDOKU_MAX_CELLS] = {false};
    uint32_t reached[SUDOKU_MAX_SIDE] = {start};
    uint32_t count = 1;
    seen[start] = true;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t direction = 0; direction < 4; direction++) {
            const uint32_t next = sudoku_neighbour(side, reached[i], direction);
            if (seen[next] || regions[next] != regions[start])
                continue;
            seen[next] = true;
            reached[count++] = next;
        }
    }
    return count == side;
}

/* Two regions may trade cells that have the same symbol: the grid stays a solution. The trade
 * stands if both regions stay in one piece. */
static void trade_cells(const Sudoku *sudoku, uint8_t *regions, Random *random)
{
    const uint32_t side = sudoku->side;
    const uint32_t one = random_below(random, side * side);
    const uint8_t mine = regions[one], theirs = (uint8_t)random_below(random, side);
    uint32_t other = 0;
    while (regions[other] != theirs || sudoku->cells[other] != sudoku->cells[one])
        other++;
    regions[one] = theirs;
    regions[other] = mine;
    if (is_connected(regions, side, one) && is_connected(regions, side, other))
        return;
    regions[one] = mine;
    regions[other] = theirs;
}

/* Deforms the boxes of a full grid into regions. */
static bool make_jigsaw(Recipe *recipe, Sudoku *sudoku)
{
    const uint32_t side = sudoku->side;
    uint8_t *regions;
    if (!ALLOCATE(recipe->memory, regions, side * side))
        return false;
    for (uint32_t cell = 0; cell < side * side; cell++)
        regions[cell] = (uint8_t)sudoku_box_of(sudoku, cell);
    for (uint32_t i = 0; i < TRADES_PER_CELL * side * side; i++)
        trade_cells(sudoku, regions, &recipe->random);
    sudoku_number_regions(regions, side);
    sudoku->box = 0;
    sudoku->regions = regions;
    return true;
}

/* The rows of the squarest box. For a prime side that is 1. */
static uint32_t squarest_box(uint32_t side)
{
    uint32_t box = 1;
    for (uint32_t rows = 2; rows * rows <= side; rows++)
        box = side % rows == 0 ? rows : box;
    return box;
}

/* A prime side has no boxes to deform. Its jigsaws start from compact regions, which are cut from a
 * path that winds through bands of a few rows. */
static void wind_regions(Shape *shape, uint32_t side)
{
    const uint32_t height = side < SHAPED_SIDE ? 2 : 3;
    uint32_t count = 0;
    for (uint32_t top = 0; top < side; top += height) {
        for (uint32_t i = 0; i < side; i++) {
            const uint32_t column = top / height % 2 ? side - 1 - i : i;
            for (uint32_t row = top; row < top + height && row < side; row++)
                shape->regions[row * side + column] = (uint8_t)(count++ / side);
        }
    }
    shape->side = side;
    shape->has_regions = true;
}

/* The empty grid that is to be filled. A jigsaw's may still have boxes. */
static bool make_empty(Shape *shape, uint32_t side, bool turned, Variety variety, Memory *memory,
                       Sudoku *sudoku, Error *error)
{
    const uint32_t box = turned ? side / squarest_box(side) : squarest_box(side);
    if (variety == VARIETY_JIGSAW && box == 1)
        wind_regions(shape, side);
    *sudoku = (Sudoku){.side = side};
    memcpy(sudoku->alphabet, side <= 9 ? "123456789" : "ABCDEFGHIJKLMNOPQRSTUVWXY", side);
    return shape_apply(shape, box, sudoku, memory, error);
}

bool sudoku_make_full(Recipe *recipe, Variety variety, Sudoku *sudoku)
{
    HouseStore store = {.memory = recipe->memory};
    Shape shape;
    Error error;
    if (!shape_of(recipe, variety, &shape, &store, &error))
        return false;
    const uint32_t side = use_size(recipe, choose_side(recipe, variety, &shape));
    const bool turned = variety == VARIETY_RECTANGULAR && random_below(&recipe->random, 2);
    const bool made = make_empty(&shape, side, turned, variety, recipe->memory, sudoku, &error);
    memory_free(recipe->memory, store.at);
    if (!made)
        return false;
    if (!sudoku->regions && !has_more_houses(&shape))
        sudoku_fill_at_random(sudoku, &recipe->random);
    else if (!fill_by_search(recipe, sudoku))
        return false;
    return variety != VARIETY_JIGSAW || make_jigsaw(recipe, sudoku);
}

/* Symbols can be renamed, so if any grid has the shape, one has its first row in order. */
static bool check_filling(const Recipe *recipe, Sudoku *empty, Error *error)
{
    uint64_t count;
    for (uint32_t cell = 0; cell < empty->side; cell++)
        empty->cells[cell] = (uint8_t)(cell + 1);
    if (!recipe->oracle.count(recipe->oracle.context, empty, 1, &count, NULL))
        return FAIL_MEMORY(error);
    return count > 0 || FAIL(error, "no grid has this shape, so there is none to generate");
}

static bool check_shape(const Recipe *recipe, Variety variety, Shape *shape, Error *error)
{
    const uint32_t only_diagonals = HOUSE_BIT(HOUSE_DIAGONAL);
    const bool has_others = shape->rules & ~only_diagonals || shape->listed.count > 0;
    uint32_t side = asked_side(recipe, shape);
    if (recipe->size && side != recipe->size)
        return FAIL(error, "the size is %" PRIu32 ", but the shape is for side %" PRIu32,
                    recipe->size, side);
    if (variety == VARIETY_JIGSAW && shape->side)
        return FAIL(error, "the family jigsaw makes its own regions; any other takes yours");
    if (variety == VARIETY_JIGSAW && shape->rules & HOUSE_BIT(HOUSE_GROUP))
        return FAIL(error, "disjoint groups are places in boxes, which a jigsaw lacks");
    if (variety == VARIETY_RECTANGULAR && has_others && !shape->side)
        return FAIL(error, "with these rules, say which way the boxes lie with --box");
    if (shape->listed.kinds & HOUSE_BIT(HOUSE_CAGE))
        return FAIL(
            error,
            "the houses of a generated grid have no sums; the family killer makes its own cages");
    if (side && !shape->side && variety != VARIETY_JIGSAW && !sudoku_usual_box(side))
        return FAIL(error,
                    "a sudoku's size is 4, 6, 8, 9, 10, 12, 16 or 25, not %" PRIu32
                    ", unless it has --box, --regions or the family jigsaw",
                    side);
    if ((shape->rules || shape->has_regions) && side > MOST_SEARCHED_SIDE)
        return FAIL(error, "grids with diagonals or regions are generated up to side %d",
                    MOST_SEARCHED_SIDE);
    if (has_others && side > MOST_VARIANT_SIDE)
        return FAIL(error, "grids with these rules are generated up to side %d", MOST_VARIANT_SIDE);
    Sudoku empty;
    if (!has_others && !shape->has_regions &&
        !(variety == VARIETY_JIGSAW && side && squarest_box(side) == 1))
        return true;
    return make_empty(shape, side ? side : SHAPED_SIDE, false, variety, shape->listed.store->memory,
                      &empty, error) &&
           check_filling(recipe, &empty, error);
}

bool sudoku_check_recipe(const Recipe *recipe, Variety variety, Error *error)
{
    Memory memory = {0};
    HouseStore store = {.memory = &memory};
    Shape shape;
    const bool is_sound = shape_of(recipe, variety, &shape, &store, error) &&
                          check_shape(recipe, variety, &shape, error);
    memory_release(&memory);
    return is_sound;
}
