/* Kittens, as the text solves it.
 *
 * Seat the kittens one at a time. A state is the load of each car hired so far, and the next kitten
 * branches: into each of those cars that has room for it, or into a new one. */
#include "dfs/kittens/bounds.h"
#include "dfs/solvers.h"
#include "problems/bins.h"
#include "problems/kittens/kittens.h"

enum { HEAVIEST_FIRST, BEST_SO_FAR, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {
    [HEAVIEST_FIRST] = {"heaviest-first", RULE_ORDER, "seat heavy kittens before light ones"},
    [BEST_SO_FAR] = {"best-so-far", RULE_OPTIMALITY,
                     "turn back on hiring as many cars as the best seating so far"},
};

typedef struct KittensSearch {
    Search *search;
    uint32_t kitten_count, capacity;
    const Piece *list;
    uint32_t *loads;  /* by car */
    uint32_t *car_of; /* by place in the input */
    uint32_t fewest_cars;
} KittensSearch;

/* Here and below, false means that the budget has run out. */
static bool seat_the_rest(KittensSearch *state, uint32_t seated, uint32_t cars);

/* One branch: put the next kitten in a car, search on, and take it out again. */
static bool try_car(KittensSearch *state, uint32_t seated, uint32_t cars, uint32_t car, bool guess)
{
    Search *const search = state->search;
    const Piece kitten = state->list[seated];
    const bool is_new = car == cars;
    if (!search_enter(search, guess))
        return false;
    trace_move(search, (Move){.place = car, .value = kitten.size});
    SAY(search, "%scar %u: seat %s", is_new ? "new " : "", car + 1, SIZE_TEXT(search, kitten.size));

    state->loads[car] += kitten.size;
    state->car_of[kitten.number] = car;
    const bool running = seat_the_rest(state, seated + 1, cars + is_new);
    state->loads[car] -= kitten.size;

    search_leave(search);
    return running;
}

static bool keep_if_best(KittensSearch *state, uint32_t cars)
{
    if (cars >= state->fewest_cars)
        return true;
    state->fewest_cars = cars;
    SAY(state->search, "all are seated, and %u is the fewest cars so far", cars);
    return search_found(state->search, &(Witness){cars, state->car_of, state->kitten_count});
}

static bool seat_the_rest(KittensSearch *state, uint32_t seated, uint32_t cars)
{
    /* A car once hired stays hired, so no seating below this state can beat the best. */
    if (cars >= state->fewest_cars && prune(state->search, BEST_SO_FAR))
        return true;
    if (seated == state->kitten_count)
        return keep_if_best(state, cars);

    bool has_choice = false;
    for (uint32_t car = 0; car < cars; car++) {
        if (state->loads[car] + state->list[seated].size > state->capacity)
            continue;
        has_choice = true;
        if (!try_car(state, seated, cars, car, true))
            return false;
    }
    return try_car(state, seated, cars, cars, has_choice);
}

static void solve(const void *instance, Search *search)
{
    const Kittens *const kittens = instance;
    search->decimals = kittens->decimals;
    Pieces pieces;
    if (!pieces_list(kittens->weights, kittens->count, &search->memory, &pieces) ||
        one_is_too_heavy(&pieces, kittens->capacity, search))
        return;
    KittensSearch state = {.search = search,
                           .kitten_count = kittens->count,
                           .capacity = kittens->capacity,
                           .list = pieces.list,
                           .fewest_cars = UINT32_MAX};
    if (!ALLOCATE(&search->memory, state.loads, kittens->count) ||
        !ALLOCATE(&search->memory, state.car_of, kittens->count))
        return;

    /* A heavy kitten fits in few cars. Seated first, it keeps the tree narrow near the root. */
    if (prune(search, HEAVIEST_FIRST))
        pieces_sort_largest_first(&pieces);

    if (!search_enter(search, false))
        return;
    SAY(search, "each car carries %s", SIZE_TEXT(search, kittens->capacity));
    seat_the_rest(&state, 0, 0);
    search_leave(search);
}

const Solver book_kittens = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
