/* Families of sudokus. Each starts from a full grid and blanks cells in a random order, which is
 * known as digging holes. */
#include <string.h>

#include "problems/sudoku/generate.h"
#include "problems/sudoku/houses.h"

typedef enum Grade { EASY, MEDIUM, MINIMAL, GRADE_COUNT } Grade;

typedef struct Dig Dig;

typedef struct Style {
    bool (*dig)(Dig *dig); /* makes a puzzle of the full grid */
    Grade grade;
    Variety variety;
} Style;

/* Digging stops at this many givens. Proving a 25x25 minimal takes far too long, so that stops at
 * about a tenth more givens than a minimal one has. */
static uint32_t givens_for(const Sudoku *sudoku, Grade grade)
{
    static const uint32_t by_box[][GRADE_COUNT] = {
        [2] = {8, 6, 0},
        [3] = {40, 30, 0},
        [4] = {130, 105, 0},
        [5] = {375, 315, 300},
    };
    if (sudoku_is_plain(sudoku))
        return by_box[sudoku->box][grade];
    /* The search for other shapes is slower, so their large grids stop early too. */
    static const uint32_t percent[][GRADE_COUNT] = {{50, 38, 0}, {52, 44, 42}, {60, 54, 52}};
    const uint32_t side = sudoku->side;
    return side * side * percent[(side > 12) + (side > 16)][grade] / 100;
}

static Variety variety_of(const Recipe *recipe)
{
    return recipe->style ? ((const Style *)recipe->style)->variety : VARIETY_ASKED;
}

struct Dig {
    Recipe *recipe;
    Sudoku *sudoku;
    uint32_t cell_count, givens;
    uint8_t solution[SUDOKU_MAX_CELLS];
    uint32_t order[SUDOKU_MAX_CELLS]; /* the cells, shuffled */
};

/* Here and below, false means that memory ran out. */
static bool start_dig(Dig *dig, Recipe *recipe, Sudoku *sudoku)
{
    if (!sudoku_make_full(recipe, variety_of(recipe), sudoku))
        return false;
    const uint32_t cell_count = sudoku->side * sudoku->side;
    *dig =
        (Dig){.recipe = recipe, .sudoku = sudoku, .cell_count = cell_count, .givens = cell_count};
    memcpy(dig->solution, sudoku->cells, sizeof dig->solution);
    random_order(&recipe->random, 0, cell_count, dig->order);
    return true;
}

static bool ask_if_unique(const Dig *dig, bool *unique)
{
    const Oracle oracle = dig->recipe->oracle;
    uint64_t count = 0;
    const bool answered = oracle.count(oracle.context, dig->sudoku, 2, &count, NULL);
    *unique = count == 1;
    return answered;
}

/* Keeps the solution unique. One pass is enough: a given that is needed now is needed all the more
 * when others have gone. */
static bool dig_down_to(Dig *dig, uint32_t givens)
{
    for (uint32_t i = 0; i < dig->cell_count && dig->givens > givens; i++) {
        const uint32_t cell = dig->order[i];
        bool unique;
        dig->sudoku->cells[cell] = BLANK;
        if (!ask_if_unique(dig, &unique))
            return false;
        if (unique)
            dig->givens--;
        else
            dig->sudoku->cells[cell] = dig->solution[cell];
    }
    return true;
}

static bool dig_to_grade(Dig *dig)
{
    return dig_down_to(dig, givens_for(dig->sudoku, ((const Style *)dig->recipe->style)->grade));
}

static bool dig_uniform(Dig *dig)
{
    const uint32_t fewest = givens_for(dig->sudoku, MEDIUM);
    return dig_down_to(dig, random_between(&dig->recipe->random, fewest, dig->cell_count - 1));
}

static bool dig_small(Dig *dig)
{
    const uint32_t blanks = random_between(&dig->recipe->random, 1, dig->sudoku->side);
    return dig_down_to(dig, dig->cell_count - blanks);
}

/* The solution is unique, since the givens in its row and column leave each blank one symbol. */
static bool dig_edge(Dig *dig)
{
    enum { NOTHING, FIRST_CELL, LAST_CELL, ROW, COLUMN, BOX, SYMBOL, SHAPES };
    Sudoku *const sudoku = dig->sudoku;
    const uint32_t shape = random_below(&dig->recipe->random, SHAPES);
    const uint32_t which = random_below(&dig->recipe->random, sudoku->side);
    for (uint32_t cell = 0; cell < dig->cell_count; cell++) {
        const bool blank[SHAPES] = {[FIRST_CELL] = cell == 0,
                                    [LAST_CELL] = cell == dig->cell_count - 1,
                                    [ROW] = cell / sudoku->side == which,
                                    [COLUMN] = cell % sudoku->side == which,
                                    [BOX] = sudoku_box_of(sudoku, cell) == which,
                                    [SYMBOL] = dig->solution[cell] == which + 1};
        if (blank[shape])
            sudoku->cells[cell] = BLANK;
    }
    return true;
}

static bool clashes(const Dig *dig, const Houses *houses, uint32_t cell, uint32_t symbol)
{
    for (uint32_t i = 0; i < houses->of_cell[cell].count; i++) {
        const House *const house = &houses->at[houses->of_cell[cell].at[i]];
        for (uint32_t place = 0; place < house->size; place++)
            if (dig->sudoku->cells[house->cells[place]] == symbol)
                return true;
    }
    return false;
}

/* Lists the symbols that could stand in a blank cell without a clash, but for the right one. */
static uint32_t list_wrong_symbols(const Dig *dig, const Houses *houses, uint32_t cell,
                                   uint32_t *symbols)
{
    uint32_t count = 0;
    for (uint32_t symbol = 1; symbol <= dig->sudoku->side; symbol++)
        if (symbol != dig->solution[cell] && !clashes(dig, houses, cell, symbol))
            symbols[count++] = symbol;
    return count;
}

/* It goes where the givens say least, so that it is not found out at once. False if every wrong
 * symbol would clash. */
static bool add_wrong_given(Dig *dig, const Houses *houses)
{
    uint32_t symbols[SUDOKU_MAX_SIDE];
    uint32_t chosen = 0;
    uint32_t most = 0;
    for (uint32_t i = 0; i < dig->cell_count; i++) {
        const uint32_t cell = dig->order[i];
        const uint32_t count =
            dig->sudoku->cells[cell] == BLANK ? list_wrong_symbols(dig, houses, cell, symbols) : 0;
        if (count > most) {
            most = count;
            chosen = cell;
        }
    }
    if (most == 0)
        return false;
    const uint32_t count = list_wrong_symbols(dig, houses, chosen, symbols);
    dig->sudoku->cells[chosen] = (uint8_t)symbols[random_below(&dig->recipe->random, count)];
    return true;
}

/* A given that contradicts the only solution leaves none. */
static bool dig_unsolvable(Dig *dig)
{
    while (dig_to_grade(dig)) {
        Memory memory = {0};
        Houses houses;
        const bool is_listed = sudoku_list_houses(dig->sudoku, &memory, &houses);
        const bool is_added = is_listed && add_wrong_given(dig, &houses);
        memory_release(&memory);
        if (is_added || !is_listed)
            return is_added;
        if (!start_dig(dig, dig->recipe, dig->sudoku))
            return false;
    }
    return false;
}

/* The empty grid has many solutions, so the digging ends. */
static bool dig_multiple(Dig *dig)
{
    if (!dig_to_grade(dig))
        return false;
    bool unique = true;
    for (uint32_t i = 0; unique; i++) {
        uint8_t *const cell = &dig->sudoku->cells[dig->order[i]];
        if (*cell == BLANK)
            continue;
        *cell = BLANK;
        if (!ask_if_unique(dig, &unique))
            return false;
    }
    return true;
}

static bool dig_sparse(Dig *dig)
{
    const uint32_t givens = random_between(&dig->recipe->random, 0, dig->cell_count / 3);
    for (uint32_t i = givens; i < dig->cell_count; i++)
        dig->sudoku->cells[dig->order[i]] = BLANK;
    return true;
}

/* Grows a cage from a cell, by random neighbours that are in none yet and bring a new symbol. */
static House grow_cage(const Dig *dig, uint32_t cell, uint32_t size, bool *is_caged)
{
    const uint32_t side = dig->sudoku->side;
    House cage = {.kind = HOUSE_CAGE};
    for (uint32_t symbols = 0, count = 1; count > 0 && cage.size < size;) {
        uint32_t choices[4 * SUDOKU_MAX_SIDE];
        cage.cells[cage.size++] = (uint16_t)cell;
        cage.sum += dig->solution[cell];
        symbols |= UINT32_C(1) << dig->solution[cell];
        is_caged[cell] = true;
        count = 0;
        for (uint32_t i = 0; i < 4 * cage.size; i++) {
            const uint32_t next = sudoku_neighbour(side, cage.cells[i / 4], i % 4);
            if (!is_caged[next] && !(symbols >> dig->solution[next] & 1))
                choices[count++] = next;
        }
        cell = count > 0 ? choices[random_below(&dig->recipe->random, count)] : cell;
    }
    return cage;
}

/* The cages fill the grid, and mostly leave it no given or a few. */
static bool dig_killer(Dig *dig)
{
    enum { LEAST_CAGE = 2, MOST_CAGE = 5 };
    Sudoku *const sudoku = dig->sudoku;
    bool is_caged[SUDOKU_MAX_CELLS] = {false};
    House *listed;
    if (!ALLOCATE(dig->recipe->memory, listed, sudoku->listed_count + dig->cell_count))
        return false;
    for (uint32_t i = 0; i < sudoku->listed_count; i++)
        listed[i] = sudoku->listed[i];
    sudoku->listed = listed;
    for (uint32_t cell = 0; cell < dig->cell_count; cell++)
        if (!is_caged[cell])
            listed[sudoku->listed_count++] = grow_cage(
                dig, cell, random_between(&dig->recipe->random, LEAST_CAGE, MOST_CAGE), is_caged);
    if (sudoku->side > 9) /* numbers, which add up more plainly than letters */
        memset(sudoku->alphabet, 0, sizeof sudoku->alphabet);
    return dig_to_grade(dig);
}

static bool make(Recipe *recipe, void *sudoku)
{
    Dig dig;
    return start_dig(&dig, recipe, sudoku) && ((const Style *)recipe->style)->dig(&dig);
}

static bool check_recipe(const Recipe *recipe, Error *error)
{
    return sudoku_check_recipe(recipe, variety_of(recipe), error);
}

#define DIG(...) make, (&(const Style){__VA_ARGS__})
enum { LEAST = SUDOKU_MIN_SIDE, MOST = SUDOKU_MAX_SIDE, MOST_SHAPED = 16 };

static const Family list[] = {
    {"medium", "one solution; about two fifths of the cells given", LEAST, MOST, true,
     DIG(dig_to_grade, .grade = MEDIUM)},
    {"small", "one solution; at most a row's worth of blanks", LEAST, MOST, true,
     DIG(.dig = dig_small)},
    {"edge", "a full grid, less a cell, line, box or symbol", LEAST, MOST, true,
     DIG(.dig = dig_edge)},
    {"easy", "one solution; about half of the cells given", LEAST, MOST, true,
     DIG(dig_to_grade, .grade = EASY)},
    {"uniform", "one solution; from one blank to a medium grid", LEAST, MOST, true,
     DIG(.dig = dig_uniform)},
    {"minimal", "one solution, and no given to spare", LEAST, MOST, true,
     DIG(dig_to_grade, .grade = MINIMAL)},
    {"unsolvable", "no solution, though no givens clash", LEAST, MOST, false,
     DIG(dig_unsolvable, .grade = MINIMAL)},
    {"multiple", "one given short of a unique solution", LEAST, MOST, false,
     DIG(dig_multiple, .grade = MEDIUM)},
    {"sparse", "at most a third of a full grid", LEAST, MOST, false, DIG(.dig = dig_sparse)},
    {"rectangular", "as minimal, with oblong boxes that lie either way", LEAST, MOST_SHAPED, false,
     DIG(dig_to_grade, .grade = MINIMAL, .variety = VARIETY_RECTANGULAR)},
    {"diagonal", "as minimal, with every symbol in both diagonals", LEAST, MOST_SHAPED, false,
     DIG(dig_to_grade, .grade = MINIMAL, .variety = VARIETY_DIAGONAL)},
    {"jigsaw", "as minimal, with random regions for boxes", LEAST, MOST_SHAPED, false,
     DIG(dig_to_grade, .grade = MINIMAL, .variety = VARIETY_JIGSAW)},
    {"killer", "as minimal, with cages of up to five cells", LEAST, MOST_SHAPED, false,
     DIG(dig_killer, .grade = MINIMAL, .variety = VARIETY_KILLER)},
};

const Families sudoku_families = {list, COUNT_OF(list), "the side", check_recipe};
