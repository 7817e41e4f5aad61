#include "dfs/sudoku/shaped/grid.h"

#include "dfs/sudoku/matching.h"

/* The work of one node. */
typedef struct Deduction {
    ShapedGrid *grid;
    Symbols *candidates;
    uint32_t single_count;
    uint16_t singles[SUDOKU_MAX_CELLS]; /* the open cells that have one candidate */
    RuleSet fired;
} Deduction;

static void start(Deduction *deduction, ShapedGrid *grid, Symbols *board)
{
    deduction->grid = grid;
    deduction->candidates = board;
    deduction->single_count = 0;
    deduction->fired = 0;
}

static bool fail_in(const Deduction *deduction, uint32_t house)
{
    deduction->grid->conflict = house;
    return false;
}

/* Takes symbols from a cell's candidates. False if that leaves it none. */
static inline bool rule_out(Deduction *deduction, uint32_t cell, Symbols symbols)
{
    if (!(deduction->candidates[cell] & symbols))
        return true;
    const Symbols left = deduction->candidates[cell] & ~symbols;
    if (!left)
        return false;
    deduction->candidates[cell] = left;
    if (!several(left))
        deduction->singles[deduction->single_count++] = (uint16_t)cell;
    return true;
}

/* A cell with one candidate takes it, and then no other cell of its houses can. */
static bool fill_singles(Deduction *deduction)
{
    ShapedGrid *const grid = deduction->grid;
    const uint32_t side = grid->houses.side;
    while (deduction->single_count > 0) {
        const uint32_t cell = deduction->singles[--deduction->single_count];
        const Symbols symbol = deduction->candidates[cell];
        const CellHouses houses = grid->houses.of_cell[cell];
        deduction->candidates[cell] = 0;
        grid->symbols[cell] = (uint32_t)__builtin_ctz(symbol) + 1;
        if (tracing(grid->search) && grid->sudoku->cells[cell] == BLANK)
            trace_move(grid->search, (Move){.place = cell, .value = grid->symbols[cell]});
        for (uint32_t i = 0; i < houses.count; i++)
            for (uint32_t place = 0; place < side; place++)
                if (!rule_out(deduction, grid->houses.cells[houses.at[i]][place], symbol))
                    return fail_in(deduction, houses.at[i]);
    }
    return true;
}

/* A house lacks as many symbols as it has open cells, and needs a place for each. A symbol with
 * just one place must go there. */
static bool find_hidden_singles(Deduction *deduction, uint32_t house)
{
    const uint16_t *const cells = deduction->grid->houses.cells[house];
    const uint32_t side = deduction->grid->houses.side;
    Symbols once = 0, twice = 0;
    int open = 0;
    for (uint32_t place = 0; place < side; place++) {
        const Symbols symbols = deduction->candidates[cells[place]];
        twice |= once & symbols;
        once |= symbols;
        open += symbols != 0;
    }
    if (__builtin_popcount(once) < open)
        return fail_in(deduction, house);
    if (once == twice)
        return true;
    deduction->fired |= RULE_BIT(HIDDEN_SINGLE);
    for (uint32_t place = 0; place < side; place++) {
        const Symbols only_here = deduction->candidates[cells[place]] & ~twice;
        if (several(only_here))
            return fail_in(deduction, house);
        if (only_here)
            rule_out(deduction, cells[place], ~only_here);
    }
    return fill_singles(deduction);
}

static Symbols candidates_in(const Deduction *deduction, uint32_t house, uint32_t places)
{
    const uint16_t *const cells = deduction->grid->houses.cells[house];
    Symbols symbols = 0;
    for (; places; places &= places - 1)
        symbols |= deduction->candidates[cells[__builtin_ctz(places)]];
    return symbols;
}

/* A symbol that one house can have only in the cells that it shares with another lies there. So
 * neither house has it anywhere else. */
static bool find_locked_symbols(Deduction *deduction, const Crossing *crossing)
{
    const Houses *const houses = &deduction->grid->houses;
    const uint32_t every_place = (UINT32_C(1) << houses->side) - 1;
    const Symbols inside = candidates_in(deduction, crossing->houses[0], crossing->places[0]);
    if (!inside)
        return true;
    const uint32_t rest[] = {every_place ^ crossing->places[0], every_place ^ crossing->places[1]};
    const Symbols locked = inside & (candidates_in(deduction, crossing->houses[0], rest[0]) ^
                                     candidates_in(deduction, crossing->houses[1], rest[1]));
    if (!locked)
        return true;
    deduction->fired |= RULE_BIT(LOCKED_SYMBOL);
    for (uint32_t i = 0; i < 2; i++) {
        const uint16_t *const cells = houses->cells[crossing->houses[i]];
        for (uint32_t places = rest[i]; places; places &= places - 1)
            if (!rule_out(deduction, cells[__builtin_ctz(places)], locked))
                return fail_in(deduction, crossing->houses[i]);
    }
    return fill_singles(deduction);
}

/* Applies a rule everywhere once, or the next rule if that finds nothing, as it costs more. */
static bool make_pass(Deduction *deduction)
{
    const ShapedGrid *const grid = deduction->grid;
    if (is_on(HIDDEN_SINGLE, grid->rules_off))
        for (uint32_t house = 0; house < grid->houses.count; house++)
            if (!find_hidden_singles(deduction, house))
                return false;
    if (!deduction->fired && is_on(LOCKED_SYMBOL, grid->rules_off))
        for (size_t i = 0; i < grid->crossing_count; i++)
            if (!find_locked_symbols(deduction, &grid->crossings[i]))
                return false;
    return true;
}

static bool deduce(Deduction *deduction, bool consistent)
{
    ShapedGrid *const grid = deduction->grid;
    RuleSet fired = 0;
    consistent = consistent && fill_singles(deduction);
    do {
        deduction->fired = 0;
        consistent = consistent && make_pass(deduction);
        fired |= deduction->fired;
    } while (consistent && deduction->fired);
    for (fired &= ~grid->search->request.rules_off; fired; fired &= fired - 1)
        rule_fired(grid->search, (uint32_t)__builtin_ctz(fired));
    if (!consistent)
        SAY(grid->search, "%s cannot be completed",
            sudoku_house_name(grid->sudoku, grid->conflict).text);
    return consistent;
}

/* Leaves each open cell only these candidates. */
static bool narrow_to(Deduction *deduction, const uint32_t *candidates)
{
    for (uint32_t cell = 0; cell < deduction->grid->cell_count; cell++)
        if (!rule_out(deduction, cell, ~candidates[cell]))
            return fail_in(deduction, deduction->grid->houses.of_cell[cell].at[HOUSE_ROW]);
    return true;
}

bool shaped_load(ShapedGrid *grid, Symbols *board)
{
    uint32_t allowed[SUDOKU_MAX_CELLS];
    Deduction deduction;
    start(&deduction, grid, board);
    for (uint32_t cell = 0; cell < grid->cell_count; cell++) {
        board[cell] = (UINT32_C(1) << grid->houses.side) - 1;
        allowed[cell] = sudoku_candidates(grid->sudoku, cell);
    }
    return deduce(&deduction, narrow_to(&deduction, allowed));
}

bool shaped_fill(ShapedGrid *grid, Symbols *board, uint32_t cell, Symbols symbol)
{
    Deduction deduction;
    start(&deduction, grid, board);
    return deduce(&deduction, rule_out(&deduction, cell, ~symbol));
}

bool shaped_match(ShapedGrid *grid, Symbols *board)
{
    if (!is_on(MATCHING, grid->rules_off))
        return true;
    uint32_t candidates[SUDOKU_MAX_CELLS];
    shaped_read(grid, board, candidates);
    const bool matched = sudoku_match_houses(&grid->houses, candidates) &&
                         sudoku_match_lines(grid->houses.side, candidates);
    Symbols dropped = 0;
    for (uint32_t cell = 0; cell < grid->cell_count; cell++)
        dropped |= board[cell] & ~candidates[cell];
    if (matched && !dropped)
        return true;
    (void)prune(grid->search, MATCHING);
    if (!matched) {
        SAY(grid->search, "some symbols have fewer places among them than they need");
        return false;
    }
    Deduction deduction;
    start(&deduction, grid, board);
    return deduce(&deduction, narrow_to(&deduction, candidates));
}

void shaped_read(const ShapedGrid *grid, const Symbols *board, uint32_t *candidates)
{
    for (uint32_t cell = 0; cell < grid->cell_count; cell++)
        candidates[cell] = board[cell] ? board[cell] : UINT32_C(1) << (grid->symbols[cell] - 1);
}

/* The places in one house whose cells are in another too. */
static uint32_t places_shared(const Houses *houses, uint32_t house, uint32_t other)
{
    uint32_t places = 0;
    for (uint32_t place = 0; place < houses->side; place++) {
        const CellHouses *const of_cell = &houses->of_cell[houses->cells[house][place]];
        for (uint32_t i = 0; i < of_cell->count; i++)
            places |= (uint32_t)(of_cell->at[i] == other) << place;
    }
    return places;
}

/* Lists the crossings of a house with those before it. */
static bool add_crossings(ShapedGrid *grid, uint32_t house)
{
    const Houses *const houses = &grid->houses;
    uint32_t shared[MOST_HOUSES] = {0};
    for (uint32_t place = 0; place < houses->side; place++) {
        const CellHouses *const of_cell = &houses->of_cell[houses->cells[house][place]];
        for (uint32_t i = 0; i < of_cell->count; i++)
            shared[of_cell->at[i]] |= UINT32_C(1) << place;
    }
    for (uint32_t other = 0; other < house; other++) {
        if (!several(shared[other]))
            continue;
        if (!RESERVE(&grid->search->memory, grid->crossings, grid->crossing_capacity,
                     grid->crossing_count + 1))
            return false;
        grid->crossings[grid->crossing_count++] = (Crossing){
            {(uint8_t)house, (uint8_t)other}, {shared[other], places_shared(houses, other, house)}};
    }
    return true;
}

bool shaped_grid_init(ShapedGrid *grid, const Sudoku *sudoku, Search *search)
{
    *grid = (ShapedGrid){.search = search,
                         .sudoku = sudoku,
                         .cell_count = sudoku->side * sudoku->side,
                         .rules_off = search->request.rules_off};
    sudoku_list_houses(sudoku, &grid->houses);
    for (uint32_t house = HOUSE_BOX * sudoku->side; house < grid->houses.count; house++)
        if (!add_crossings(grid, house))
            return false;
    return true;
}
