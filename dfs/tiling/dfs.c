/* Tilings, by a search of the board itself.
 *
 * Some piece has to cover the first empty cell, and since every cell before it is filled, that cell
 * is the piece's first too. So a state is the empty cells and the pieces left, and it branches on
 * the orientations that fit there. Four of the text's five kinds of pruning apply; there is nothing
 * to optimise. A board can be deeper than the stack, so the path is kept in an array. */
#include "core/random.h"
#include "core/share.h"
#include "dfs/solvers.h"
#include "dfs/tiling/regions.h"
#include "dfs/tiling/state.h"

enum { SHORT_SIDE, EQUAL_PIECES, SYMMETRY, REGIONS, PARITY, MEMO, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {
    [SHORT_SIDE] = {"short-side", RULE_ORDER, "fill the board along its short side"},
    [EQUAL_PIECES] = {"equal-pieces", RULE_EQUIVALENCE, "try only one of several equal pieces"},
    [SYMMETRY] = {"symmetry", RULE_EQUIVALENCE,
                  "try one piece in only one of the places that the board's symmetry makes alike"},
    [REGIONS] = {"regions", RULE_FEASIBILITY,
                 "turn back at a closed-off region whose size no pieces add up to"},
    [PARITY] = {"parity", RULE_FEASIBILITY,
                "turn back when the pieces cannot balance a checkerboard's colours"},
    [MEMO] = {"memo", RULE_MEMO, "remember each frontier, and how many tilings complete it"},
};

/* A smaller subtree is searched again sooner than it is stored and found. */
enum { LEAST_NODES_REMEMBERED = 16 };

/* ---- Pruning ---- */

static bool is_hopeless(State *state, uint32_t position)
{
    Search *const search = state->search;
    if (!stock_can_reach(&state->stock, state->excess) && prune(search, PARITY))
        return true;
    if (!rule_on(search, REGIONS) || !state->board.pieces_connected)
        return false;
    const uint32_t size = unfillable_pocket(&state->board, position, &state->stock);
    if (size > 0)
        SAY(search, "no pieces add up to a closed-off region of size %u", size);
    return size > 0 && prune(search, REGIONS);
}

/* What is plain before any piece is laid. */
static bool is_hopeless_at_start(State *state)
{
    Search *const search = state->search;
    if (state->pieces.one_fits_nowhere || !stock_can_add_up(&state->stock)) {
        SAY(search, "the pieces that fit do not add up to the board");
        return true;
    }
    return (!stock_has_parity_of(&state->stock, state->excess) && prune(search, PARITY)) ||
           (state->board.pieces_connected &&
            unfillable_island(&state->tiling->board, &state->stock, &search->memory) > 0 &&
            prune(search, REGIONS));
}

static void trace_count(const State *state, const uint64_t *words)
{
    if (!tracing(state->search))
        return;
    uint64_t count = words[0];
    for (size_t i = 1; i < state->totals.words; i++)
        count = words[i] ? UINT64_MAX : count;
    trace_counted(state->search, count);
}

/* The pieces laid so far reach no further than the window. So two states with the same window, the
 * frontier, and with the same pieces left, can be completed in the same ways. */
static bool is_remembered(State *state, const Level *level)
{
    const uint64_t *const count = memo_find(&state->totals.memo, state_key(state, level));
    if (!count || !prune(state->search, MEMO))
        return false;
    totals_add(&state->totals, count, state->totals.words);
    trace_count(state, count);
    state->done = !search_found_words(state->search, count, state->totals.words);
    return true;
}

/* For how many tilings each one below this branch stands; 0 if the branch is to be left out. */
static uint32_t weigh_branch(State *state, Place place)
{
    if (state->pieces.orientations[place.orientation].kind != state->pivot)
        return 1;
    const uint32_t alike = places_alike(&state->symmetries, place);
    if (alike == 0)
        rule_fired(state->search, SYMMETRY);
    return state->counts_in_bulk ? alike : alike > 0;
}

static bool pivot_is_overdue(State *state, uint32_t position)
{
    if (state->pivot == NO_PIVOT || state->stock.owed[state->pivot] == 0 ||
        position <= state->symmetries.last_place)
        return false;
    rule_fired(state->search, SYMMETRY);
    return true;
}

/* ---- The search ---- */

static void report_tiling(State *state, uint64_t weight)
{
    Search *const search = state->search;
    totals_add(&state->totals, &weight, 1);
    if (weight == 0) {
        SAY(search, "this tiling was found before, with equal pieces swapped");
        trace_undecided(search);
    } else if (state->distinct &&
               !(search_work(search, (uint64_t)64 * state->depth) &&
                 is_first_of_its_class(&state->symmetries, state->places, state->depth))) {
        SAY(search, "an image of this tiling is counted in its place");
        trace_undecided(search);
    } else if (search->request.goal == GOAL_COUNT && search->kept_count == KEPT_WITNESSES &&
               !tracing(search)) {
        state->done = !search_found_many(search, weight);
    } else {
        const Witness witness = state_witness(state);
        state->done = !search_found(search, &witness) || search->request.goal == GOAL_BEST ||
                      !search_found_many(search, weight - 1);
    }
}

/* With other workers, a state is a part of the count once the choices above it multiply to
 * `part_breadth`. Above the parts no rule may act that another worker might have off. */
static bool is_for_another_worker(const State *state, Level *level)
{
    if (!level->above_parts ||
        (level->breadth < state->part_breadth && state->board.empty_count > 0))
        return false;
    level->above_parts = false;
    uint64_t identity = level->weight;
    for (uint32_t i = 0; i < state->depth; i++)
        identity = hash_number(identity, state->places[i].orientation);
    return !share_claim(state->search, identity);
}

/* Looks at a new state. False if it has no branches to try. */
static bool open_level(State *state, Level *level)
{
    Search *const search = state->search;
    if (is_for_another_worker(state, level))
        return false;
    if (state->board.empty_count == 0) {
        report_tiling(state, level->weight);
        return false;
    }
    const uint32_t position = state_find_branches(state, level);
    if (level->choices == 0) {
        SAY(search, "nothing fits at %s", state_cell_name(state, position).text);
        return false;
    }
    if (pivot_is_overdue(state, position))
        return false;
    level->remembers = !level->above_parts && rule_on(search, MEMO);
    if ((!level->above_parts && is_hopeless(state, position)) ||
        (level->remembers && is_remembered(state, level)))
        return false;
    level->nodes_at_entry = search->counters.nodes;
    totals_enter(&state->totals, state->depth);
    return true;
}

static void close_level(State *state, const Level *level)
{
    if (level->remembers &&
        state->search->counters.nodes - level->nodes_at_entry >= LEAST_NODES_REMEMBERED) {
        state_read_window(state);
        totals_remember(&state->totals, state->depth, state_key(state, level));
    }
}

/* Chooses the level's next piece, and starts the level below. False if there is none left. */
static bool next_branch(State *state, Level *level)
{
    Place *const place = &state->places[state->depth];
    Level *const below = level + 1;
    below->above_parts = level->above_parts;
    below->breadth = level->breadth * level->choices;
    if (level->equals_left > 0) {
        level->equals_left--;
        below->weight = 0;
        return true;
    }
    while (state_next_orientation(state, level)) {
        const uint32_t kind = state->pieces.orientations[place->orientation].kind;
        const uint32_t owed = state->stock.owed[kind];
        if (owed == 0 && state->pieces.kinds[kind].size > state->stock.spare)
            continue;
        const uint32_t weight = weigh_branch(state, *place);
        if (weight == 0)
            continue;
        /* Another copy in this place would lead to the same tilings again. */
        if (owed > 1 && !level->above_parts && !prune(state->search, EQUAL_PIECES))
            level->equals_left = owed - 1;
        below->weight = level->weight * weight;
        return true;
    }
    return false;
}

static void search_tree(State *state)
{
    Search *const search = state->search;
    if (is_hopeless_at_start(state) || !open_level(state, state->levels))
        return;
    while (!state->done && search_work(search, state->steps_per_node)) {
        Level *const level = &state->levels[state->depth];
        if (next_branch(state, level)) {
            if (!search_enter(search, level->choices > 1))
                return;
            state_lay_piece(state);
            if (open_level(state, level + 1))
                continue;
        } else if (state->depth > 0) {
            close_level(state, level);
        } else {
            return;
        }
        state_lift_piece(state);
        search_leave(search);
    }
}

/* A short frontier leaves a badly laid piece less time to go unnoticed, and the memo fewer states.
 * Workers must agree on their tree, so with several this rule and `symmetry` are always on. */
static void solve(const void *instance, Search *search)
{
    State state;
    search_begin_build(search);
    const bool built =
        state_build(&state, instance, prune(search, SHORT_SIDE) || search->share, search);
    search_end_build(search);
    if (!built || !search_enter(search, false))
        return;
    /* A list of all tilings needs those that the pivot's other places would give. */
    if ((rule_on(search, SYMMETRY) || search->share) &&
        (search->request.goal != GOAL_LIST || state.distinct))
        state.pivot = state.symmetries.pivot;
    search->estimate = state_part_done;
    search->estimate_state = &state;
    search_tree(&state);
    search->estimate = NULL;
    if (state.depth == 0)
        search_leave(search);
}

const Solver dfs_tiling = {rules, RULE_COUNT, solve, .splits = true};
