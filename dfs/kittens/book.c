/* Kittens, as the text solves it.
 *
 * Seat the kittens one at a time. A state is the load of each car hired so far, and the next kitten
 * branches: into each of those cars that has room for it, or into a new one. */
#include "dfs/kittens/queue.h"
#include "dfs/solvers.h"

enum { HEAVIEST_FIRST, BEST_SO_FAR, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {
    [HEAVIEST_FIRST] = {"heaviest-first", RULE_ORDER, "seat heavy kittens before light ones"},
    [BEST_SO_FAR] = {"best-so-far", RULE_OPTIMALITY,
                     "turn back on hiring as many cars as the best seating so far"},
};

typedef struct Station {
    Search *search;
    uint32_t kitten_count, capacity;
    Kitten *queue;
    uint32_t *loads;  /* by car */
    uint32_t *car_of; /* by place in the input */
    uint32_t fewest_cars;
} Station;

/* Here and below, false means that the budget has run out. */
static bool seat_the_rest(Station *station, uint32_t seated, uint32_t cars);

/* One branch: put the next kitten in a car, search on, and take it out again. */
static bool try_car(Station *station, uint32_t seated, uint32_t cars, uint32_t car, bool guess)
{
    Search *const search = station->search;
    const Kitten kitten = station->queue[seated];
    const bool is_new = car == cars;
    if (!search_enter(search, guess))
        return false;
    trace_move(search, (Move){.place = car, .value = kitten.weight});
    SAY(search, "%scar %u: seat %u", is_new ? "new " : "", car + 1, kitten.weight);

    station->loads[car] += kitten.weight;
    station->car_of[kitten.number] = car;
    const bool running = seat_the_rest(station, seated + 1, cars + is_new);
    station->loads[car] -= kitten.weight;

    search_leave(search);
    return running;
}

static bool keep_if_best(Station *station, uint32_t cars)
{
    if (cars >= station->fewest_cars)
        return true;
    station->fewest_cars = cars;
    SAY(station->search, "all are seated, and %u is the fewest cars so far", cars);
    return search_found(station->search, &(Witness){cars, station->car_of, station->kitten_count});
}

static bool seat_the_rest(Station *station, uint32_t seated, uint32_t cars)
{
    /* A car once hired stays hired, so no seating below this state can beat the best. */
    if (cars >= station->fewest_cars && prune(station->search, BEST_SO_FAR))
        return true;
    if (seated == station->kitten_count)
        return keep_if_best(station, cars);

    bool has_choice = false;
    for (uint32_t car = 0; car < cars; car++) {
        if (station->loads[car] + station->queue[seated].weight > station->capacity)
            continue;
        has_choice = true;
        if (!try_car(station, seated, cars, car, true))
            return false;
    }
    return try_car(station, seated, cars, cars, has_choice);
}

static void solve(const void *instance, Search *search)
{
    const Kittens *const kittens = instance;
    Station station = {.search = search,
                       .kitten_count = kittens->count,
                       .capacity = kittens->capacity,
                       .queue = queue_kittens(kittens, search),
                       .fewest_cars = UINT32_MAX};
    if (!station.queue || !ALLOCATE(&search->memory, station.loads, kittens->count) ||
        !ALLOCATE(&search->memory, station.car_of, kittens->count))
        return;

    /* A heavy kitten fits in few cars. Seated first, it keeps the tree narrow near the root. */
    if (prune(search, HEAVIEST_FIRST))
        queue_sort_heaviest_first(station.queue, kittens->count);

    if (!search_enter(search, false))
        return;
    SAY(search, "each car carries %u", kittens->capacity);
    seat_the_rest(&station, 0, 0);
    search_leave(search);
}

const Solver book_kittens = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
