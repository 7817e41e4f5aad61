/* Regin's filtering for the all-different constraint: find one perfect matching of variables to
 * values, and then keep just the edges that lie in its strongly connected components. */
#include "dfs/sudoku/matching.h"

#include <assert.h>

/* As many variables as values. A variable is known by the address of its domain, which is the set
 * of values that it may take. */
typedef struct Matching {
    uint32_t *domains[SUDOKU_MAX_SIDE];
    uint32_t variable_count;
    uint32_t *owner[SUDOKU_MAX_SIDE]; /* of each value that is taken */
    uint32_t taken, visited;          /* sets of values */
} Matching;

/* The owner of the first of some values. */
static uint32_t **owner_of(Matching *matching, uint32_t values)
{
    return &matching->owner[__builtin_ctz(values)];
}

/* An augmenting path. Finds a value for a variable: a spare one, or one whose owner can find
 * another. */
static bool augment(Matching *matching, uint32_t *domain)
{
    const uint32_t spare = *domain & ~matching->taken;
    if (spare) {
        *owner_of(matching, spare) = domain;
        matching->taken |= spare & -spare;
        return true;
    }
    for (uint32_t values; (values = *domain & ~matching->visited) != 0;) {
        matching->visited |= values & -values;
        if (augment(matching, *owner_of(matching, values))) {
            *owner_of(matching, values) = domain;
            return true;
        }
    }
    return false;
}

/* With no value to spare, a variable can change only if the owner of its new value changes in turn,
 * and so on until one takes the value that was given up. So changes stay among values that all lead
 * to each other: a strongly connected component. This finds that of the first value of `among`. */
static uint32_t first_component(Matching *matching, uint32_t among)
{
    uint32_t reachable = among & -among, component = reachable;
    for (uint32_t followed = 0, next; (next = reachable & ~followed) != 0; followed |= next & -next)
        reachable |= **owner_of(matching, next) & among;
    for (uint32_t before = 0; component != before;) {
        before = component;
        for (uint32_t rest = reachable & ~component; rest; rest &= rest - 1)
            component |= **owner_of(matching, rest) & component ? rest & -rest : 0;
    }
    return component;
}

/* Leaves each variable the values that it has in some matching. False if there is none. */
static bool keep_matchable(Matching *matching)
{
    matching->taken = 0;
    for (uint32_t i = 0; i < matching->variable_count; i++) {
        matching->visited = 0;
        if (!augment(matching, matching->domains[i]))
            return false;
    }
    assert((uint32_t)__builtin_popcount(matching->taken) == matching->variable_count);
    for (uint32_t among = matching->taken; among;) {
        const uint32_t component = first_component(matching, among);
        for (uint32_t rest = component; rest; rest &= rest - 1)
            **owner_of(matching, rest) &= component;
        among &= ~component;
    }
    return true;
}

/* A unit is `box` runs of `box` cells. */
static bool match_unit(uint32_t *first, uint32_t box, uint32_t run_step, uint32_t cell_step)
{
    Matching matching;
    matching.variable_count = 0;
    for (uint32_t run = 0; run < box; run++)
        for (uint32_t i = 0; i < box; i++)
            matching.domains[matching.variable_count++] = &first[run * run_step + i * cell_step];
    return keep_matchable(&matching);
}

bool sudoku_match_cells(uint32_t box, uint32_t *candidates)
{
    const uint32_t side = box * box;
    for (uint32_t band = 0; band < box; band++) {
        for (uint32_t i = 0; i < box; i++) {
            uint32_t *const row = &candidates[(band * box + i) * side];
            uint32_t *const column = &candidates[band * box + i];
            uint32_t *const corner = &candidates[(band * side + i) * box];
            if (!match_unit(row, box, box, 1) || !match_unit(column, box, box * side, side) ||
                !match_unit(corner, box, side, 1))
                return false;
        }
    }
    return true;
}

bool sudoku_match_houses(uint32_t side, const Houses *houses, uint32_t *candidates)
{
    Matching matching;
    matching.variable_count = side;
    for (const House *house = houses->at; house < houses->at + houses->count; house++) {
        if (house->size < side)
            continue;
        for (uint32_t place = 0; place < side; place++)
            matching.domains[place] = &candidates[house->cells[place]];
        if (!keep_matchable(&matching))
            return false;
    }
    return true;
}

static bool match_symbol(uint32_t side, uint32_t *candidates, uint32_t symbol)
{
    uint32_t columns[SUDOKU_MAX_SIDE] = {0}; /* in which each row may have the symbol */
    Matching matching;
    matching.variable_count = 0;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++)
            columns[row] |= (candidates[row * side + column] >> symbol & 1) << column;
        matching.domains[matching.variable_count++] = &columns[row];
    }
    if (!keep_matchable(&matching))
        return false;
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            candidates[row * side + column] &= ~((~columns[row] >> column & 1) << symbol);
    return true;
}

bool sudoku_match_lines(uint32_t side, uint32_t *candidates)
{
    for (uint32_t symbol = 0; symbol < side; symbol++)
        if (!match_symbol(side, candidates, symbol))
            return false;
    return true;
}
