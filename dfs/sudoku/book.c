/* The text's sudoku search, for any side and shape. A house is a row, a column, a box or any other
 * set of cells that hold different symbols. A cage is a house with a sum.
 *
 * Each cell keeps the symbols it may still take as a set of bits. A node fills one cell: a forced
 * one if a rule finds any, and otherwise the one with the fewest candidates, trying each in turn.
 * The sets are copied before a cell is filled, and copied back to undo it. */
#include "dfs/solvers.h"

#include <string.h>

#include "problems/sudoku/houses.h"

enum {
    CELL_SINGLE,
    ROW_SINGLE,
    COLUMN_SINGLE,
    BOX_SINGLE,
    FEWEST_CANDIDATES,
    CAGE_RANGE,
    RULE_COUNT
};

static const Rule rules[RULE_COUNT] = {
    [CELL_SINGLE] = {"cell-single", RULE_FEASIBILITY,
                     "turn back at a cell with no candidate; fill a cell that has one"},
    [ROW_SINGLE] = {"row-single", RULE_FEASIBILITY,
                    "turn back if a row has no place for a symbol; if it has one, put it there"},
    [COLUMN_SINGLE] = {"column-single", RULE_FEASIBILITY, "the same for each column"},
    [BOX_SINGLE] = {"box-single", RULE_FEASIBILITY,
                    "the same for each box, and other house as large"},
    [FEWEST_CANDIDATES] = {"fewest-candidates", RULE_ORDER,
                           "guess at the cell with the fewest candidates, not at the first blank"},
    [CAGE_RANGE] = {"cage-range", RULE_FEASIBILITY,
                    "drop a candidate that leaves the rest of a cage too much or too little"},
};

typedef uint32_t Symbols; /* bit k stands for symbol k + 1 */

typedef struct Grid {
    Search *search;
    const Sudoku *sudoku;
    uint32_t side, cell_count;
    Houses houses;
    uint32_t filled[SUDOKU_MAX_CELLS];    /* a symbol, or BLANK */
    Symbols candidates[SUDOKU_MAX_CELLS]; /* none for a filled cell */
    Symbols *saved;                       /* a copy of `candidates` for each level */
} Grid;

/* What a node does: it tries each of `symbols` in `cell`. With no symbols, it is a dead end. */
typedef struct Plan {
    uint32_t cell;
    Symbols symbols;
} Plan;

#define CELL_WORD(grid, cell) sudoku_cell_name((grid)->sudoku, cell).text
#define HOUSE_WORD(grid, house) sudoku_house_name((grid)->sudoku, house).text
#define SYMBOL_WORD(grid, symbols) sudoku_symbol_name((grid)->sudoku, first_symbol(symbols)).text

static uint32_t first_symbol(Symbols symbols)
{
    return (uint32_t)__builtin_ctz(symbols) + 1;
}

static Symbols symbol_set(uint32_t symbol)
{
    return (UINT32_C(1) << symbol) >> 1; /* empty for BLANK */
}

static bool several(Symbols symbols)
{
    return (symbols & (symbols - 1)) != 0;
}

/* What the blanks of a cage must still make, and from which symbols. */
typedef struct Remainder {
    int64_t sum;
    uint32_t blanks;
    Symbols symbols;
} Remainder;

static Remainder remainder_of(const Grid *grid, const House *cage)
{
    Remainder rest = {.sum = cage->sum};
    for (uint32_t i = 0; i < cage->size; i++) {
        rest.sum -= grid->filled[cage->cells[i]];
        rest.blanks += grid->filled[cage->cells[i]] == BLANK;
        rest.symbols |= grid->candidates[cage->cells[i]];
    }
    return rest;
}

/* The blanks make no less than the smallest symbols do, and no more than the largest. */
static bool is_in_range(Remainder rest)
{
    int64_t least = 0, most = 0;
    Symbols from_below = rest.symbols, from_above = rest.symbols;
    for (uint32_t i = 0; i < rest.blanks; i++) {
        if (!from_below)
            return false;
        const uint32_t largest = 32 - (uint32_t)__builtin_clz(from_above);
        least += first_symbol(from_below);
        most += largest;
        from_below &= from_below - 1;
        from_above &= ~symbol_set(largest);
    }
    return least <= rest.sum && rest.sum <= most;
}

/* That the last blank makes the sum right is the puzzle's own rule, and has no switch. */
static void narrow_cage(Grid *grid, const House *cage)
{
    const Remainder rest = remainder_of(grid, cage);
    Symbols ruled_out = 0;
    for (Symbols left = rest.symbols; left; left &= left - 1)
        if (!is_in_range((Remainder){rest.sum - first_symbol(left), rest.blanks - 1,
                                     rest.symbols & ~(left & -left)}))
            ruled_out |= left & -left;
    if (!ruled_out || (rest.blanks > 1 && !prune(grid->search, CAGE_RANGE)))
        return;
    for (uint32_t i = 0; i < cage->size; i++)
        grid->candidates[cage->cells[i]] &= ~ruled_out;
}

static void fill(Grid *grid, uint32_t cell, uint32_t symbol)
{
    const CellHouses houses = grid->houses.of_cell[cell];
    grid->candidates[cell] = 0;
    grid->filled[cell] = symbol;
    for (uint32_t i = 0; i < houses.count; i++) {
        const House *const house = &grid->houses.at[houses.at[i]];
        for (uint32_t place = 0; place < house->size; place++)
            grid->candidates[house->cells[place]] &= ~symbol_set(symbol);
        if (house->kind == HOUSE_CAGE)
            narrow_cage(grid, house);
    }
}

/* Every cell needs a symbol. So a blank with no candidate is a dead end, and a blank with one must
 * take it. */
static bool find_cell_single(Grid *grid, Plan *plan)
{
    if (!rule_on(grid->search, CELL_SINGLE))
        return false;
    for (uint32_t cell = 0; cell < grid->cell_count; cell++) {
        const Symbols symbols = grid->candidates[cell];
        if (several(symbols) | (grid->filled[cell] != BLANK))
            continue;
        rule_fired(grid->search, CELL_SINGLE);
        SAY(grid->search, "%s has %s candidate", CELL_WORD(grid, cell), symbols ? "one" : "no");
        *plan = (Plan){cell, symbols};
        return true;
    }
    return false;
}

/* A house as large as a row needs every symbol. So a missing symbol with no place in it is a dead
 * end, and one with a single place must go there. */
static bool find_single_in_house(Grid *grid, const House *house, uint32_t rule, Plan *plan)
{
    const uint16_t *const members = house->cells;
    Symbols present = 0, once = 0, twice = 0;
    for (uint32_t i = 0; i < grid->side; i++) {
        present |= symbol_set(grid->filled[members[i]]);
        twice |= once & grid->candidates[members[i]];
        once |= grid->candidates[members[i]];
    }
    const Symbols homeless = ((UINT32_C(1) << grid->side) - 1) & ~(present | once);
    const Symbols single = once & ~twice;
    if (!homeless && !single)
        return false;

    rule_fired(grid->search, rule);
    if (homeless) {
        SAY(grid->search, "%s needs %s: no place", HOUSE_WORD(grid, house),
            SYMBOL_WORD(grid, homeless));
        *plan = (Plan){0};
        return true;
    }
    const Symbols symbol = single & -single;
    uint32_t place = 0;
    while (!(grid->candidates[members[place]] & symbol))
        place++;
    *plan = (Plan){members[place], symbol};
    SAY(grid->search, "%s needs %s: one place, %s", HOUSE_WORD(grid, house),
        SYMBOL_WORD(grid, symbol), CELL_WORD(grid, plan->cell));
    return true;
}

static bool find_house_single(Grid *grid, Plan *plan)
{
    for (size_t i = 0; i < grid->houses.count; i++) {
        const House *const house = &grid->houses.at[i];
        const uint32_t rule = house->kind == HOUSE_ROW      ? ROW_SINGLE
                              : house->kind == HOUSE_COLUMN ? COLUMN_SINGLE
                                                            : BOX_SINGLE;
        if (house->size == grid->side && rule_on(grid->search, rule) &&
            find_single_in_house(grid, house, rule, plan))
            return true;
    }
    return false;
}

/* Any blank will do, since it must take one of its candidates. The fewer it has, the narrower the
 * tree. */
static Plan choose_blank(Grid *grid)
{
    uint32_t best = 0;
    while (grid->filled[best] != BLANK)
        best++;
    if (prune(grid->search, FEWEST_CANDIDATES)) {
        int fewest = __builtin_popcount(grid->candidates[best]);
        for (uint32_t cell = best + 1; cell < grid->cell_count; cell++) {
            if (grid->filled[cell] == BLANK &&
                __builtin_popcount(grid->candidates[cell]) < fewest) {
                fewest = __builtin_popcount(grid->candidates[cell]);
                best = cell;
            }
        }
    }
    return (Plan){best, grid->candidates[best]};
}

static Plan make_plan(Grid *grid)
{
    Plan plan;
    if (find_cell_single(grid, &plan) || find_house_single(grid, &plan))
        return plan;
    return choose_blank(grid);
}

/* Searches below the open node. False once the whole search is to stop. */
static bool fill_blanks(Grid *grid, uint32_t blanks)
{
    Search *const search = grid->search;
    if (blanks == 0) {
        const Witness solution = {.numbers = grid->filled, .length = grid->cell_count};
        return search_found(search, &solution) && search->request.goal != GOAL_BEST;
    }
    if (!search_work(search, grid->cell_count))
        return false;

    const Plan plan = make_plan(grid);
    const bool guess = several(plan.symbols);
    const size_t bytes = grid->cell_count * sizeof(Symbols);
    Symbols *const saved = grid->saved + (size_t)(blanks - 1) * grid->cell_count;
    if (guess) /* after a forced move, it is the last guess that restores the sets */
        memcpy(saved, grid->candidates, bytes);
    for (Symbols left = plan.symbols; left; left &= left - 1) {
        if (!search_enter(search, guess))
            return false;
        trace_move(search, (Move){.place = plan.cell, .value = first_symbol(left)});
        SAY(search, "%s: %s %s", CELL_WORD(grid, plan.cell), guess ? "try" : "write",
            SYMBOL_WORD(grid, left));
        fill(grid, plan.cell, first_symbol(left));
        if (!fill_blanks(grid, blanks - 1))
            return false;
        grid->filled[plan.cell] = BLANK;
        if (guess)
            memcpy(grid->candidates, saved, bytes);
        search_leave(search);
    }
    return true;
}

/* Fills in the givens and counts the blanks. False if one has no place. */
static bool fill_givens(Grid *grid, uint32_t *blanks)
{
    for (uint32_t cell = 0; cell < grid->cell_count; cell++) {
        const uint32_t given = grid->sudoku->cells[cell];
        if (given == BLANK) {
            ++*blanks;
        } else if (grid->candidates[cell] & symbol_set(given)) {
            fill(grid, cell, given);
        } else {
            SAY(grid->search, "%s clashes with another given, or with a sum",
                CELL_WORD(grid, cell));
            return false;
        }
    }
    return true;
}

static void solve(const void *instance, Search *search)
{
    const Sudoku *const sudoku = instance;
    Grid grid = {.search = search,
                 .sudoku = sudoku,
                 .side = sudoku->side,
                 .cell_count = sudoku->side * sudoku->side};
    uint32_t blanks = 0;
    for (uint32_t cell = 0; cell < grid.cell_count; cell++)
        grid.candidates[cell] = sudoku_candidates(sudoku, cell);
    if (!sudoku_list_houses(sudoku, &search->memory, &grid.houses) || !search_enter(search, false))
        return;
    for (uint32_t i = 0; i < sudoku->listed_count; i++)
        if (sudoku->listed[i].kind == HOUSE_CAGE)
            narrow_cage(&grid, &sudoku->listed[i]);
    if (fill_givens(&grid, &blanks) &&
        ALLOCATE(&search->memory, grid.saved, (size_t)blanks * grid.cell_count))
        fill_blanks(&grid, blanks);
    search_leave(search);
}

const Solver book_sudoku = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
