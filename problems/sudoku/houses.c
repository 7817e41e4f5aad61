#include "problems/sudoku/houses.h"

#include <inttypes.h>
#include <stdio.h>

const HouseWords house_kinds[HOUSE_KINDS] = {
    [HOUSE_ROW] = {"row", NULL, 'r'},
    [HOUSE_COLUMN] = {"column", NULL, 'c'},
    [HOUSE_BOX] = {"box", NULL, 'b'},
    [HOUSE_DIAGONAL] = {"diagonal", "diagonals", 'd'},
    [HOUSE_WINDOW] = {"window", "windoku", 'w'},
    [HOUSE_GROUP] = {"group", "disjoint-groups", 'g'},
    [HOUSE_KNIGHTS] = {"knight's move", "anti-knight", 'n'},
    [HOUSE_KINGS] = {"square of four", "anti-king", 'q'},
    [HOUSE_EXTRA] = {"house", "extra-regions", 'h'},
    [HOUSE_CAGE] = {"cage", "killer", 'k'},
};

typedef struct Listing {
    const Sudoku *sudoku;
    Memory *memory;
    Houses *houses;
    uint32_t numbers[HOUSE_KINDS]; /* of the next house of each kind */
} Listing;

static void add(Listing *listing, House house)
{
    house.number = listing->numbers[house.kind]++;
    (void)PUSH(listing->memory, *listing->houses, house);
}

/* Some cells at even steps: `across` of them in each of `down` runs. */
typedef struct Lattice {
    uint32_t first, across, step_across, down, step_down;
} Lattice;

static void add_lattice(Listing *listing, HouseKind kind, Lattice lattice)
{
    House house = {.kind = kind};
    for (uint32_t i = 0; i < lattice.down; i++)
        for (uint32_t j = 0; j < lattice.across; j++)
            house.cells[house.size++] =
                (uint16_t)(lattice.first + i * lattice.step_down + j * lattice.step_across);
    add(listing, house);
}

static void add_line(Listing *listing, HouseKind kind, uint32_t first, uint32_t step)
{
    add_lattice(listing, kind, (Lattice){first, listing->sudoku->side, step, 1, 0});
}

/* The first square is `margin` cells from the top and the left, and the others follow at `pitch`.
 */
static void add_squares(Listing *listing, HouseKind kind, uint32_t width, uint32_t margin,
                        uint32_t pitch)
{
    const uint32_t side = listing->sudoku->side;
    for (uint32_t row = margin; row + width <= side; row += pitch)
        for (uint32_t column = margin; column + width <= side; column += pitch)
            add_lattice(listing, kind, (Lattice){row * side + column, width, 1, width, side});
}

static void add_boxes(Listing *listing)
{
    const uint32_t side = listing->sudoku->side;
    House boxes[SUDOKU_MAX_SIDE];
    for (uint32_t i = 0; i < side; i++)
        boxes[i] = (House){.kind = HOUSE_BOX};
    for (uint32_t cell = 0; cell < side * side; cell++) {
        House *const box = &boxes[sudoku_box_of(listing->sudoku, cell)];
        box->cells[box->size++] = (uint16_t)cell;
    }
    for (uint32_t i = 0; i < side; i++)
        add(listing, boxes[i]);
}

static void add_groups(Listing *listing)
{
    const uint32_t side = listing->sudoku->side, rows = listing->sudoku->box, columns = side / rows;
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            add_lattice(listing, HOUSE_GROUP,
                        (Lattice){row * side + column, rows, columns, columns, rows * side});
}

/* Two cells of one box differ anyway. */
static void add_knights_moves(Listing *listing)
{
    static const int32_t moves[][2] = {{1, -2}, {1, 2}, {2, -1}, {2, 1}};
    const Sudoku *const sudoku = listing->sudoku;
    const uint32_t side = sudoku->side;
    for (uint32_t cell = 0; cell < side * side; cell++) {
        for (size_t i = 0; i < COUNT_OF(moves); i++) {
            const uint32_t row = cell / side + (uint32_t)moves[i][0];
            const uint32_t column = cell % side + (uint32_t)moves[i][1];
            const uint32_t other = row * side + column;
            if (row < side && column < side &&
                sudoku_box_of(sudoku, cell) != sudoku_box_of(sudoku, other))
                add_lattice(listing, HOUSE_KNIGHTS, (Lattice){cell, 2, other - cell, 1, 0});
        }
    }
}

static void add_named_rules(Listing *listing)
{
    const Sudoku *const sudoku = listing->sudoku;
    const uint32_t side = sudoku->side, window = sudoku_window_side(side);
    if (sudoku_has_rule(sudoku, HOUSE_DIAGONAL)) {
        add_line(listing, HOUSE_DIAGONAL, 0, side + 1);
        add_line(listing, HOUSE_DIAGONAL, side - 1, side - 1);
    }
    if (sudoku_has_rule(sudoku, HOUSE_WINDOW))
        add_squares(listing, HOUSE_WINDOW, window, 1, window + 1);
    if (sudoku_has_rule(sudoku, HOUSE_GROUP))
        add_groups(listing);
    if (sudoku_has_rule(sudoku, HOUSE_KNIGHTS))
        add_knights_moves(listing);
    if (sudoku_has_rule(sudoku, HOUSE_KINGS))
        add_squares(listing, HOUSE_KINGS, 2, 0, 1);
}

static bool index_by_cell(Houses *houses, uint32_t cell_count, Memory *memory)
{
    size_t members = 0;
    uint32_t *room;
    if (!ALLOCATE(memory, houses->of_cell, cell_count))
        return false;
    for (const House *house = houses->at; house < houses->at + houses->count; house++)
        for (uint32_t i = 0; i < house->size; i++, members++)
            houses->of_cell[house->cells[i]].count++;
    if (!ALLOCATE(memory, room, members))
        return false;
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        const uint32_t count = houses->of_cell[cell].count;
        houses->of_cell[cell] = (CellHouses){0, room};
        room += count;
    }
    for (uint32_t house = 0; house < houses->count; house++) {
        for (uint32_t i = 0; i < houses->at[house].size; i++) {
            CellHouses *const of_cell = &houses->of_cell[houses->at[house].cells[i]];
            of_cell->at[of_cell->count++] = house;
        }
    }
    return true;
}

bool sudoku_list_houses(const Sudoku *sudoku, Memory *memory, Houses *houses)
{
    const uint32_t side = sudoku->side;
    Listing listing = {sudoku, memory, .houses = houses};
    *houses = (Houses){0};
    for (uint32_t row = 0; row < side; row++)
        add_line(&listing, HOUSE_ROW, row * side, 1);
    for (uint32_t column = 0; column < side; column++)
        add_line(&listing, HOUSE_COLUMN, column, side);
    add_boxes(&listing);
    add_named_rules(&listing);
    for (uint32_t i = 0; i < sudoku->listed_count; i++)
        add(&listing, sudoku->listed[i]);
    return !memory->exhausted && index_by_cell(houses, side * side, memory);
}

const House *sudoku_shared_house(const Houses *houses, uint32_t one, uint32_t other)
{
    const CellHouses first = houses->of_cell[one], second = houses->of_cell[other];
    for (uint32_t i = 0; i < first.count; i++)
        for (uint32_t j = 0; j < second.count; j++)
            if (first.at[i] == second.at[j])
                return &houses->at[first.at[i]];
    return NULL;
}

HouseName sudoku_house_name(const Sudoku *sudoku, const House *house)
{
    const char *const noun =
        house->kind == HOUSE_BOX && sudoku->regions ? "region" : house_kinds[house->kind].noun;
    HouseName name;
    if (house->kind < HOUSE_KNIGHTS)
        snprintf(name.text, sizeof name.text, "%s %" PRIu32, noun, house->number + 1);
    else
        snprintf(name.text, sizeof name.text, "the %s at %s", noun,
                 sudoku_cell_name(sudoku, house->cells[0]).text);
    return name;
}
