/* Finds one perfect matching, and then sees what others it can be turned into. */
#include "dfs/sudoku/matching.h"

/* As many pigeons as holes, to be paired. A pigeon is a pointer to the set of holes that it may
 * take. */
typedef struct Loft {
    uint32_t *pigeons[SUDOKU_MAX_SIDE];
    uint32_t pigeon_count;
    uint32_t *owner[SUDOKU_MAX_SIDE]; /* of each hole that is taken */
    uint32_t taken, visited;          /* sets of holes */
} Loft;

/* The owner of the first of some holes. */
static uint32_t **owner_of(Loft *loft, uint32_t holes)
{
    return &loft->owner[__builtin_ctz(holes)];
}

/* Finds a hole for a pigeon: a spare one, or one whose owner can find another. */
static bool find_hole(Loft *loft, uint32_t *pigeon)
{
    const uint32_t spare = *pigeon & ~loft->taken;
    if (spare) {
        *owner_of(loft, spare) = pigeon;
        loft->taken |= spare & -spare;
        return true;
    }
    for (uint32_t holes; (holes = *pigeon & ~loft->visited) != 0;) {
        loft->visited |= holes & -holes;
        if (find_hole(loft, *owner_of(loft, holes))) {
            *owner_of(loft, holes) = pigeon;
            return true;
        }
    }
    return false;
}

/* With no hole to spare, a pigeon can move only if the owner of its new hole moves on in turn, and
 * so on until one takes the hole that was given up. So moves stay within a circle of holes that all
 * lead to each other. This finds the circle of the first hole of `among`. */
static uint32_t first_circle(Loft *loft, uint32_t among)
{
    uint32_t ahead = among & -among, circle = ahead;
    for (uint32_t followed = 0, next; (next = ahead & ~followed) != 0; followed |= next & -next)
        ahead |= **owner_of(loft, next) & among;
    for (uint32_t before = 0; circle != before;) {
        before = circle;
        for (uint32_t rest = ahead & ~circle; rest; rest &= rest - 1)
            circle |= **owner_of(loft, rest) & circle ? rest & -rest : 0;
    }
    return circle;
}

/* Leaves each pigeon the holes that it has in some matching. False if there is none. */
static bool keep_matchable(Loft *loft)
{
    loft->taken = 0;
    for (uint32_t i = 0; i < loft->pigeon_count; i++) {
        loft->visited = 0;
        if (!find_hole(loft, loft->pigeons[i]))
            return false;
    }
    for (uint32_t among = loft->taken; among;) {
        const uint32_t circle = first_circle(loft, among);
        for (uint32_t rest = circle; rest; rest &= rest - 1)
            **owner_of(loft, rest) &= circle;
        among &= ~circle;
    }
    return true;
}

/* A unit is `box` runs of `box` cells. */
static bool match_unit(uint32_t *first, uint32_t box, uint32_t run_step, uint32_t cell_step)
{
    Loft loft;
    loft.pigeon_count = 0;
    for (uint32_t run = 0; run < box; run++)
        for (uint32_t i = 0; i < box; i++)
            loft.pigeons[loft.pigeon_count++] = &first[run * run_step + i * cell_step];
    return keep_matchable(&loft);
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

static bool match_symbol(uint32_t side, uint32_t *candidates, uint32_t symbol)
{
    uint32_t columns[SUDOKU_MAX_SIDE] = {0}; /* in which each row may have the symbol */
    Loft loft;
    loft.pigeon_count = 0;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++)
            columns[row] |= (candidates[row * side + column] >> symbol & 1) << column;
        loft.pigeons[loft.pigeon_count++] = &columns[row];
    }
    if (!keep_matchable(&loft))
        return false;
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            candidates[row * side + column] &= ~((~columns[row] >> column & 1) << symbol);
    return true;
}

bool sudoku_match_lines(uint32_t box, uint32_t *candidates)
{
    for (uint32_t symbol = 0; symbol < box * box; symbol++)
        if (!match_symbol(box * box, candidates, symbol))
            return false;
    return true;
}
