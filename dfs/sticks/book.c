/* Sticks, as the text solves it.
 *
 * Try each possible length, shortest first. For one length, build the sticks one after another: a
 * state is the set of pieces used and the stick in hand, and a branch adds one piece to that stick.
 * One rule orders the branches. The other four each notice that two branches are the same search
 * in disguise, and keep one. */
#include "dfs/packing/pieces.h"
#include "dfs/solvers.h"
#include "problems/sticks/sticks.h"

enum { LONGEST_FIRST, DESCENDING, SKIP_EQUAL, FIRST_PIECE, EXACT_FIT, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {
    [LONGEST_FIRST] = {"longest-first", RULE_ORDER, "try long pieces before short ones"},
    [DESCENDING] = {"descending", RULE_EQUIVALENCE, "within a stick, take pieces in list order"},
    [SKIP_EQUAL] = {"skip-equal", RULE_EQUIVALENCE,
                    "skip a piece as long as the one that has just failed"},
    [FIRST_PIECE] = {"first-piece", RULE_EQUIVALENCE,
                     "turn back when a piece fails to start an empty stick"},
    [EXACT_FIT] = {"exact-fit", RULE_EQUIVALENCE,
                   "turn back when a piece that completes its stick fails"},
};

typedef struct SticksSearch {
    Search *search;
    Pieces pieces;
    uint32_t stick_length, stick_count;
    bool *used;         /* by place in the list */
    uint32_t *stick_of; /* by place in the input */
} SticksSearch;

/* The stick in hand. */
typedef struct Stick {
    uint32_t number;
    uint32_t room;       /* the length that it still lacks */
    uint32_t after_last; /* the place in the list after its latest piece */
} Stick;

/* Here and below, true means that the search is over: solved, or out of budget. */
static bool extend(SticksSearch *state, Stick stick);

static bool fits(const SticksSearch *state, Stick stick, uint32_t place)
{
    return !state->used[place] && state->pieces.list[place].size <= stick.room;
}

/* Would extend() go on to another piece if this one failed? Only the count of guesses asks. */
static bool has_rival(const SticksSearch *state, Stick stick, uint32_t place)
{
    const Search *const search = state->search;
    const Piece *const list = state->pieces.list;
    if ((stick.room == state->stick_length && rule_on(search, FIRST_PIECE)) ||
        (stick.room == list[place].size && rule_on(search, EXACT_FIT)))
        return false;
    for (uint32_t rival = place + 1; rival < state->pieces.count; rival++)
        if (fits(state, stick, rival) &&
            (list[rival].size != list[place].size || !rule_on(search, SKIP_EQUAL)))
            return true;
    return false;
}

/* One branch: add a piece, search on, and take it back. */
static bool try_piece(SticksSearch *state, Stick stick, uint32_t place, bool guess)
{
    Search *const search = state->search;
    const Piece piece = state->pieces.list[place];
    if (!search_enter(search, guess))
        return true;
    trace_move(search, (Move){.place = stick.number, .value = piece.size});
    SAY(search, "stick %u: place %u", stick.number + 1, piece.size);

    state->used[place] = true;
    state->stick_of[piece.number] = stick.number;
    const bool over = extend(state, (Stick){stick.number, stick.room - piece.size, place + 1});
    state->used[place] = false;

    search_leave(search);
    return over;
}

static bool extend(SticksSearch *state, Stick stick)
{
    Search *const search = state->search;
    const Pieces *const pieces = &state->pieces;
    if (stick.room == 0)
        stick = (Stick){.number = stick.number + 1, .room = state->stick_length};
    if (stick.number == state->stick_count) {
        search_found(search, &(Witness){state->stick_length, state->stick_of, pieces->count});
        return true;
    }
    if (!search_work(search, pieces->count))
        return true;

    /* 5 + 2 and 2 + 5 are the same stick, so one order is enough. It is the list's order, sorted or
     * not: then the first unused piece can start any stick that holds it, as first-piece needs. */
    const bool empty = stick.room == state->stick_length;
    const uint32_t start = !empty && prune(search, DESCENDING) ? stick.after_last : 0;

    uint32_t failed_length = 0;
    for (uint32_t place = start; place < pieces->count; place++) {
        const uint32_t length = pieces->list[place].size;
        if (!fits(state, stick, place))
            continue;

        /* Pieces of one length are interchangeable, so this one would fail as its twin did. */
        if (length == failed_length && prune(search, SKIP_EQUAL))
            continue;

        const bool guess = failed_length != 0 || has_rival(state, stick, place);
        if (try_piece(state, stick, place, guess))
            return true;
        failed_length = length;

        /* The piece has to go somewhere, and the empty sticks are interchangeable: if it cannot
         * start this one, it has no place in any. */
        if (empty && prune(search, FIRST_PIECE))
            return false;

        /* Suppose that other pieces could fill this room. They are together as long as this piece,
         * so they could trade places with it, and it would not have failed. */
        if (length == stick.room && prune(search, EXACT_FIT))
            return false;
    }
    return false;
}

static bool try_stick_count(SticksSearch *state, uint32_t stick_count)
{
    Search *const search = state->search;
    if (!search_enter(search, false))
        return true;
    state->stick_count = stick_count;
    state->stick_length = (uint32_t)(state->pieces.total / stick_count);
    trace_aim(search, state->stick_length);
    SAY(search, "try length %u: the total is %u x %u", state->stick_length, stick_count,
        state->stick_length);
    const bool over = extend(state, (Stick){.room = state->stick_length});
    search_leave(search);
    return over;
}

static void solve(const void *instance, Search *search)
{
    const Sticks *const sticks = instance;
    SticksSearch state = {.search = search};
    Pieces *const pieces = &state.pieces;
    if (sticks->count == 0 ||
        !pieces_list(sticks->pieces, sticks->count, &search->memory, pieces) ||
        !ALLOCATE(&search->memory, state.used, pieces->count) ||
        !ALLOCATE(&search->memory, state.stick_of, pieces->count))
        return;

    /* A long piece leaves little room, and so few branches. Taken first, it keeps the tree narrow
     * near the root, and saves the short pieces for the gaps. */
    if (prune(search, LONGEST_FIRST))
        pieces_sort_largest_first(pieces);

    /* A stick holds the longest piece, and its length divides the total. The more sticks, the
     * shorter they are, so the first number that works gives the answer. */
    for (uint32_t count = (uint32_t)(pieces->total / pieces->largest); count > 0; count--)
        if (pieces->total % count == 0 && try_stick_count(&state, count))
            return;
}

const Solver book_sticks = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
