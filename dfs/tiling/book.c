/* Tilings, by a search of the board itself in the manner of the text.
 *
 * Some piece has to cover the first empty cell, and since every cell before it is filled, that cell
 * is the piece's first too. So a state is the empty cells and the pieces left, and it branches on
 * the orientations that fit there. A board can be deeper than the stack, so the path is an array.
 */
#include <stdlib.h>
#include <string.h>

#include "dfs/solvers.h"
#include "dfs/tiling/symmetry.h"

static const Rule rules[TILING_RULE_COUNT] = {
    [TILING_SHORT_SIDE] = {"short-side", RULE_ORDER, "fill the board along its short side"},
    [TILING_EQUAL_PIECES] = {"equal-pieces", RULE_EQUIVALENCE,
                             "try only one of several equal pieces"},
    [TILING_REGIONS] = {"regions", RULE_FEASIBILITY,
                        "turn back at a closed-off region whose size no pieces add up to"},
    [TILING_PARITY] = {"parity", RULE_FEASIBILITY,
                       "turn back when the pieces cannot balance a checkerboard's colours"},
};

/* One state on the path from the root. */
typedef struct Level {
    uint32_t position;    /* of its first empty cell */
    uint32_t orientation; /* the next to try there */
    uint32_t equals_left; /* copies of the piece at hand that are still to be tried in its place */
    bool has_choice;
    bool is_repeat; /* it was reached before, with equal pieces swapped */
} Level;

typedef struct TilingSearch {
    Search *search;
    const Figure *board;
    Geometry geometry;
    Symmetries symmetries; /* none unless only distinct tilings are wanted */
    bool pieces_connected;

    uint32_t *filled; /* by cell: 1 or 0 */
    uint32_t *laid;   /* by kind: copies on the board */
    int64_t spare;    /* the empty cells that the pieces still owed will not cover */
    int64_t excess;   /* the empty cells of one colour, less those of the other */

    uint32_t depth; /* pieces laid */
    Level *levels;  /* by depth */
    Place *places;  /* by depth */
    uint32_t *region_of, *region_sizes;
} TilingSearch;

/* The copies of a kind that must still be laid. */
static uint32_t owed(const TilingSearch *state, uint32_t kind)
{
    const uint32_t least = state->geometry.kinds[kind].least;
    return state->laid[kind] < least ? least - state->laid[kind] : 0;
}

/* The copies that may still be laid, those that are owed included. */
static uint32_t available(const TilingSearch *state, uint32_t kind)
{
    const Kind *const of = &state->geometry.kinds[kind];
    const uint32_t room = owed(state, kind) + (uint32_t)state->spare / of->size;
    return room < of->most - state->laid[kind] ? room : of->most - state->laid[kind];
}

/* ---- Regions ---- */

/* Subset sums, with bit n set if n is one. From 64 on, only a common divisor is looked for. */
static bool can_fill(const TilingSearch *state, uint32_t area)
{
    uint64_t sums = 1;
    uint32_t divisor = 0;
    for (uint32_t kind = 0; kind < state->geometry.kind_count; kind++) {
        const uint32_t size = state->geometry.kinds[kind].size, copies = available(state, kind);
        divisor = common_divisor(divisor, copies > 0 ? size : 0);
        for (uint32_t used = 1; used <= copies && used * size < 64; used++)
            sums |= sums << size;
    }
    return area < 64 ? sums >> area & 1 : is_multiple(area, divisor);
}

/* A connected piece lies within one region of empty cells. Finding the regions takes a pass over
 * the board, so on a large one it is done only at the start. */
static bool has_unfillable_region(const TilingSearch *state)
{
    enum { LARGE_BOARD = 1024 };
    const uint32_t cells = state->board->count;
    if (!state->pieces_connected || (cells > LARGE_BOARD && state->depth > 0))
        return false;
    search_work(state->search, 64 * (uint64_t)cells);
    figure_find_regions(state->board, state->filled, state->region_of);
    memset(state->region_sizes, 0, cells * sizeof *state->region_sizes);
    for (uint32_t cell = 0; cell < cells; cell++)
        state->region_sizes[state->region_of[cell]] += !state->filled[cell];
    for (const uint32_t *size = state->region_sizes; size < state->region_sizes + cells; size++) {
        if (*size > 0 && !can_fill(state, *size)) {
            SAY(state->search, "no pieces add up to a closed-off region of size %u", *size);
            return true;
        }
    }
    return false;
}

/* ---- Parity ---- */

/* As on a checkerboard. */
static int32_t colour_of(Point point)
{
    return (point.at[AXIS_LAYER] + point.at[AXIS_ROW] + point.at[AXIS_COLUMN]) % 2 ? -1 : 1;
}

/* How many more cells a piece covers of one colour than of the other, wherever it lies. */
static uint32_t imbalance_of(const TilingSearch *state, const Kind *kind)
{
    const Figure *const shape = &state->geometry.tiling->pieces[kind->piece].shape;
    int32_t sum = 0;
    for (uint32_t cell = 0; cell < shape->count; cell++)
        sum += colour_of(shape->cells[cell]);
    return (uint32_t)abs(sum);
}

/* Each piece adds its imbalance to the excess or takes it away, and in the end the excess is 0. So
 * the pieces must reach that far, and in the right steps: moving an owed piece to the other colour
 * makes a difference of twice its imbalance. This is why the hexominoes fill no rectangle: eleven
 * have an imbalance of 2 and the rest none, and 22 is no multiple of 4. */
static bool can_balance_colours(const TilingSearch *state)
{
    int64_t by_owed = 0, by_others = 0;
    uint32_t step = 0;
    for (uint32_t number = 0; number < state->geometry.kind_count; number++) {
        const Kind *const kind = &state->geometry.kinds[number];
        const uint32_t imbalance = imbalance_of(state, kind);
        by_owed += (int64_t)owed(state, number) * imbalance;
        if (available(state, number) > owed(state, number)) {
            const int64_t reach = state->spare * imbalance / kind->size;
            by_others = reach > by_others ? reach : by_others;
            step = common_divisor(step, imbalance);
        } else if (owed(state, number) > 0) {
            step = common_divisor(step, 2 * imbalance);
        }
    }
    return llabs(state->excess) <= by_owed + by_others &&
           is_multiple(state->excess - by_owed, step);
}

/* ---- Moves ---- */

/* Whether there is a piece for an orientation, and room for it with its first cell at a position.
 */
static bool fits(const TilingSearch *state, uint32_t orientation, uint32_t position, Place *place)
{
    const Geometry *const geometry = &state->geometry;
    const uint32_t offset = geometry->orientations[orientation].offsets[0];
    *place = (Place){orientation, position - offset};
    if (offset > position || available(state, kind_of(geometry, *place)) == 0 ||
        !is_on_board(geometry, *place))
        return false;
    for (uint32_t i = 0; i < size_of(geometry, *place); i++)
        if (state->filled[cell_of(geometry, *place, i)])
            return false;
    return true;
}

/* Fills a place's cells if they are empty, and empties them if they are filled. */
static void toggle_cells(TilingSearch *state, Place place)
{
    for (uint32_t i = 0; i < size_of(&state->geometry, place); i++) {
        const uint32_t cell = cell_of(&state->geometry, place, i);
        const int32_t colour = colour_of(state->board->cells[cell]);
        state->excess += state->filled[cell] ? colour : -colour;
        state->filled[cell] ^= 1;
    }
}

static void lay_piece(TilingSearch *state)
{
    const Geometry *const geometry = &state->geometry;
    const Place place = state->places[state->depth++];
    if (tracing(state->search)) {
        const char *const name = trace_place(geometry, place, state->search);
        SAY(state->search, "%s is the first empty cell: lay %s",
            tiling_cell_name(geometry->tiling, cell_of(geometry, place, 0)).text, name);
    }
    toggle_cells(state, place);
    if (owed(state, kind_of(geometry, place)) == 0)
        state->spare -= size_of(geometry, place);
    state->laid[kind_of(geometry, place)]++;
}

static void lift_piece(TilingSearch *state)
{
    const Geometry *const geometry = &state->geometry;
    const Place place = state->places[--state->depth];
    state->laid[kind_of(geometry, place)]--;
    if (owed(state, kind_of(geometry, place)) == 0)
        state->spare += size_of(geometry, place);
    toggle_cells(state, place);
}

/* ---- The search ---- */

static void report_tiling(TilingSearch *state, const Level *level)
{
    Search *const search = state->search;
    if (level->is_repeat) {
        SAY(search, "this tiling was found before, with equal pieces swapped");
        trace_undecided(search);
    } else if (state->symmetries.count <= 1 ||
               is_first_of_its_class(&state->symmetries, state->places, state->depth, search)) {
        const Witness witness = tiling_witness(&state->geometry, state->places, state->depth);
        if (search_found(search, &witness) && search->request.goal == GOAL_BEST)
            search_stop(search, STOP_ENOUGH);
    }
}

/* Looks at a new state. False if it has no branches to try. */
static bool open_level(TilingSearch *state, Level *level)
{
    Search *const search = state->search;
    const Geometry *const geometry = &state->geometry;
    const uint32_t *const cell_at = geometry->cell_at;
    while (level->position < geometry->length &&
           (cell_at[level->position] == NO_CELL || state->filled[cell_at[level->position]]))
        level->position++;
    if (level->position == geometry->length) {
        report_tiling(state, level);
        return false;
    }
    uint32_t choices = 0;
    for (uint32_t i = 0; i < geometry->orientation_count; i++) {
        choices += fits(state, i, level->position, &(Place){0});
        search_work(search, 8 * (uint64_t)geometry->orientations[i].size);
    }
    level->has_choice = choices > 1;
    if (choices == 0) {
        SAY(search, "nothing fits at %s",
            tiling_cell_name(geometry->tiling, cell_at[level->position]).text);
        return false;
    }
    if (!can_balance_colours(state) && prune(search, TILING_PARITY))
        return false;
    return !(rule_on(search, TILING_REGIONS) && has_unfillable_region(state) &&
             prune(search, TILING_REGIONS));
}

/* Chooses the level's next piece, and starts the level below. False if there is none left. */
static bool next_branch(TilingSearch *state, Level *level)
{
    Place *const place = &state->places[state->depth];
    level[1] = (Level){level->position, .is_repeat = level->is_repeat || level->equals_left > 0};
    if (level->equals_left > 0) {
        level->equals_left--;
        return true;
    }
    while (level->orientation < state->geometry.orientation_count) {
        if (!fits(state, level->orientation++, level->position, place))
            continue;
        /* Another copy in this place would lead to the same tilings again. */
        const uint32_t copies = owed(state, kind_of(&state->geometry, *place));
        if (copies > 1 && !prune(state->search, TILING_EQUAL_PIECES))
            level->equals_left = copies - 1;
        return true;
    }
    return false;
}

static void search_tree(TilingSearch *state)
{
    Search *const search = state->search;
    bool is_open = open_level(state, state->levels);
    while (search_running(search)) {
        Level *const level = &state->levels[state->depth];
        if (is_open && next_branch(state, level)) {
            if (!search_enter(search, level->has_choice))
                return;
            lay_piece(state);
            is_open = open_level(state, level + 1);
        } else if (state->depth > 0) {
            lift_piece(state);
            search_leave(search);
            is_open = true;
        } else {
            return;
        }
    }
}

static bool prepare(TilingSearch *state, const Tiling *tiling)
{
    Search *const search = state->search;
    Memory *const memory = &search->memory;
    const uint32_t cells = tiling->board.count;
    /* A short edge of the filled part leaves a badly laid piece less time to go unnoticed. */
    if (!geometry_build(&state->geometry, tiling, prune(search, TILING_SHORT_SIDE), search) ||
        (tiling->distinct && search->request.goal != GOAL_BEST &&
         !symmetries_find(&state->symmetries, &state->geometry, search)))
        return false;
    state->pieces_connected = tiling_pieces_are_connected(tiling, memory);
    state->spare = state->geometry.spare;
    for (uint32_t cell = 0; cell < cells; cell++)
        state->excess += colour_of(tiling->board.cells[cell]);
    return ALLOCATE(memory, state->filled, cells) &&
           ALLOCATE(memory, state->laid, state->geometry.kind_count) &&
           ALLOCATE(memory, state->levels, cells + 1) && ALLOCATE(memory, state->places, cells) &&
           ALLOCATE(memory, state->region_of, cells) &&
           ALLOCATE(memory, state->region_sizes, cells) && search_running(search);
}

static void solve(const void *instance, Search *search)
{
    const Tiling *const tiling = instance;
    TilingSearch state = {.search = search, .board = &tiling->board};
    if (!prepare(&state, tiling) || !search_enter(search, false))
        return;
    if (pieces_add_up(&state.geometry, search))
        search_tree(&state);
    if (state.depth == 0)
        search_leave(search);
}

const Solver book_tiling = {.rules = rules, .rule_count = TILING_RULE_COUNT, .solve = solve};
