/* A solution pairs the cells of a unit with the symbols, one to one, and the cells that hold any
 * one symbol pair the rows with the columns. So a candidate is of use only as an edge of a perfect
 * matching. This covers, at every size, what puzzlers call naked and hidden subsets, and fish. */
#include "dfs/sudoku/matching.h"

#include "dfs/sudoku/words.h"

/* A graph with `size` vertices on each side. Sets of right vertices are bits. */
typedef struct Graph {
    uint32_t size;
    uint32_t edges[SUDOKU_MAX_SIDE]; /* of each left vertex */
    uint32_t owner[SUDOKU_MAX_SIDE]; /* the left vertex that each right one is matched to */
    uint32_t unmatched, unvisited;
} Graph;

static uint32_t first(uint32_t set)
{
    return (uint32_t)__builtin_ctz(set);
}

/* Finds a partner for a left vertex: a free one, or one whose owner can find another. */
static bool augment(Graph *graph, uint32_t left)
{
    const uint32_t free = graph->edges[left] & graph->unmatched;
    if (free) {
        graph->owner[first(free)] = left;
        graph->unmatched ^= free & -free;
        return true;
    }
    for (uint32_t choices; (choices = graph->edges[left] & graph->unvisited) != 0;) {
        graph->unvisited ^= choices & -choices;
        if (augment(graph, graph->owner[first(choices)])) {
            graph->owner[first(choices)] = left;
            return true;
        }
    }
    return false;
}

/* Removes the edges that are in no perfect matching. False if there is none. */
static bool keep_matchable_edges(Graph *graph)
{
    const uint32_t size = graph->size, all = (UINT32_C(1) << size) - 1;
    graph->unmatched = all;
    for (uint32_t left = 0; left < size; left++) {
        graph->unvisited = all;
        if (!augment(graph, left))
            return false;
    }

    /* An owner can take another vertex only if that one's owner moves on in turn, and so on until
     * someone takes the vertex that was given up. `reach` says where such a chain can end. */
    uint32_t reach[SUDOKU_MAX_SIDE];
    for (uint32_t right = 0; right < size; right++)
        reach[right] = graph->edges[graph->owner[right]];
    for (uint32_t via = 0; via < size; via++) {
        const uint32_t onward = reach[via];
        for (uint32_t right = 0; right < size; right++)
            reach[right] |= onward & -(reach[right] >> via & 1);
    }
    for (uint32_t right = 0; right < size; right++) {
        uint32_t *const edges = &graph->edges[graph->owner[right]];
        for (uint32_t others = *edges; others; others &= others - 1)
            if (!(reach[first(others)] >> right & 1))
                *edges ^= others & -others;
    }
    return true;
}

static uint32_t member(uint32_t box, UnitKind kind, uint32_t unit, uint32_t index)
{
    const uint32_t side = box * box;
    if (kind == UNIT_BOX)
        return (unit / box * box + index / box) * side + unit % box * box + index % box;
    return kind == UNIT_ROW ? unit * side + index : index * side + unit;
}

static bool match_unit(uint32_t box, uint32_t *candidates, UnitKind kind, uint32_t unit)
{
    Graph graph = {.size = box * box};
    for (uint32_t i = 0; i < graph.size; i++)
        graph.edges[i] = candidates[member(box, kind, unit, i)];
    if (!keep_matchable_edges(&graph))
        return false;
    for (uint32_t i = 0; i < graph.size; i++)
        candidates[member(box, kind, unit, i)] = graph.edges[i];
    return true;
}

static bool match_symbol(uint32_t side, uint32_t *candidates, uint32_t symbol)
{
    Graph graph = {.size = side};
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            graph.edges[row] |= (candidates[row * side + column] >> symbol & 1) << column;
    if (!keep_matchable_edges(&graph))
        return false;
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            candidates[row * side + column] &= ~((~graph.edges[row] >> column & 1) << symbol);
    return true;
}

bool sudoku_keep_matchable(uint32_t box, uint32_t *candidates)
{
    const uint32_t side = box * box;
    for (UnitKind kind = UNIT_ROW; kind < UNIT_KINDS; kind++)
        for (uint32_t unit = 0; unit < side; unit++)
            if (!match_unit(box, candidates, kind, unit))
                return false;
    for (uint32_t symbol = 0; symbol < side; symbol++)
        if (!match_symbol(side, candidates, symbol))
            return false;
    return true;
}
