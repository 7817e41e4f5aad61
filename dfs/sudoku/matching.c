/* A solution pairs the open cells of a unit with its missing symbols, one to one. So a candidate is
 * of use only if some perfect matching has it. This covers what puzzlers call naked and hidden
 * subsets, of every size. The method is Régin's: find one matching, then see what it can be turned
 * into. */
#include "dfs/sudoku/matching.h"

/* The open cells of a row, column or box. A cell is a pointer to its candidates. */
typedef struct Unit {
    uint32_t *cells[SUDOKU_MAX_SIDE];
    uint32_t cell_count;
    uint32_t *owner[SUDOKU_MAX_SIDE]; /* the cell that each symbol is matched to */
    uint32_t matched, visited;        /* sets of symbols */
} Unit;

/* The owner of the first of some symbols. */
static uint32_t **owner_of(Unit *unit, uint32_t symbols)
{
    return &unit->owner[__builtin_ctz(symbols)];
}

/* Finds a symbol for a cell: a spare one, or one whose owner can find another. */
static bool find_symbol(Unit *unit, uint32_t *cell)
{
    const uint32_t spare = *cell & ~unit->matched;
    if (spare) {
        *owner_of(unit, spare) = cell;
        unit->matched |= spare & -spare;
        return true;
    }
    for (uint32_t choices; (choices = *cell & ~unit->visited) != 0;) {
        unit->visited |= choices & -choices;
        if (find_symbol(unit, *owner_of(unit, choices))) {
            *owner_of(unit, choices) = cell;
            return true;
        }
    }
    return false;
}

/* A cell can move to another symbol only if that one's owner moves on in turn, and so on until
 * someone takes the symbol that was given up. So moves stay within a circle of symbols that all
 * lead to each other. This finds the circle of the first symbol of `among`. */
static uint32_t first_circle(Unit *unit, uint32_t among)
{
    uint32_t ahead = among & -among, circle = ahead;
    for (uint32_t followed = 0, next; (next = ahead & ~followed) != 0; followed |= next & -next)
        ahead |= **owner_of(unit, next) & among;
    for (uint32_t before = 0; circle != before;) {
        before = circle;
        for (uint32_t rest = ahead & ~circle; rest; rest &= rest - 1)
            circle |= **owner_of(unit, rest) & circle ? rest & -rest : 0;
    }
    return circle;
}

static bool keep_matchable(Unit *unit)
{
    uint32_t wanted = 0;
    unit->matched = 0;
    for (uint32_t i = 0; i < unit->cell_count; i++) {
        wanted |= *unit->cells[i];
        unit->visited = 0;
        if (!find_symbol(unit, unit->cells[i]))
            return false;
    }
    if (wanted != unit->matched)
        return true; /* a filled cell's symbol is still a candidate; the sweeps will see to it */
    for (uint32_t among = unit->matched; among;) {
        const uint32_t circle = first_circle(unit, among);
        for (uint32_t rest = circle; rest; rest &= rest - 1)
            **owner_of(unit, rest) &= circle;
        among &= ~circle;
    }
    return true;
}

/* A unit is `box` runs of `box` cells. */
static bool match_unit(uint32_t *first, uint32_t box, uint32_t run_step, uint32_t cell_step)
{
    Unit unit;
    unit.cell_count = 0;
    for (uint32_t run = 0; run < box; run++) {
        for (uint32_t i = 0; i < box; i++) {
            uint32_t *const cell = &first[run * run_step + i * cell_step];
            unit.cells[unit.cell_count] = cell;
            unit.cell_count += (*cell & (*cell - 1)) != 0;
        }
    }
    return keep_matchable(&unit);
}

bool sudoku_keep_matchable(uint32_t box, uint32_t *candidates)
{
    const uint32_t side = box * box;
    for (uint32_t i = 0; i < side; i++) {
        uint32_t *const row = &candidates[i * side], *const column = &candidates[i];
        uint32_t *const corner = &candidates[(i / box * side + i % box) * box];
        if (!match_unit(row, box, box, 1) || !match_unit(column, box, box * side, side) ||
            !match_unit(corner, box, side, 1))
            return false;
    }
    return true;
}
