/* Kittens, fast: bin completion.
 *
 * Where book.c picks a car for each kitten, this search fills one car at a time, starting with the
 * heaviest kitten left. A closed car never changes, so a state is just the set of kittens that
 * wait, which a memo can hold. After each seating it starts again with one car fewer.
 *
 * With the number of cars fixed, so is the room that they may waste in all. Most rules here work by
 * lowering what the car in hand may waste. */
#include "core/memo.h"
#include "dfs/kittens/bounds.h"
#include "dfs/kittens/queue.h"
#include "dfs/solvers.h"

enum { WASTE, GAPS, SEATS, FULLER_CAR, HEAVIER_RIDER, MEMO, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {
    [WASTE] = {"waste", RULE_FEASIBILITY, "turn back when a car must waste more room than it may"},
    [GAPS] = {"gaps", RULE_FEASIBILITY,
              "count the room beside heavy kittens that only light ones can use"},
    [SEATS] = {"seats", RULE_FEASIBILITY,
               "count kittens over a half, a third, ... of a car, of which few ride together"},
    [FULLER_CAR] = {"fuller-car", RULE_EQUIVALENCE,
                    "whoever takes the place of a kitten that failed must together outweigh it"},
    [HEAVIER_RIDER] = {"heavier-rider", RULE_EQUIVALENCE,
                       "never close a car where a heavier kitten could replace a lighter one"},
    [MEMO] = {"memo", RULE_MEMO, "remember sets of kittens that needed too many cars"},
};

enum { WORD_BITS = 64, SET_WORDS = (KITTENS_MAX_COUNT + WORD_BITS - 1) / WORD_BITS };

typedef struct Station {
    Search *search;
    uint32_t kitten_count, capacity;
    const Kitten *queue;
    uint32_t cars_allowed;
    uint64_t waiting[SET_WORDS]; /* by place in the queue */
    int64_t waiting_weight;
    uint32_t *car_of; /* by place in the input */
    uint32_t *crowd;  /* room to list the weights that wait */
    Memo too_few;     /* from a waiting set to a number of cars that cannot take it */
} Station;

/* The car in hand. */
typedef struct Car {
    uint32_t number;
    uint32_t next;        /* later riders come from this place in the queue on */
    int64_t weight_ahead; /* of the kittens that wait there */
    int64_t room;
    int64_t most_waste; /* the room that it may close with */
} Car;

/* Here and below, true means that this round is over: all are seated, or the budget has run out. */
static bool fill_car(Station *station, Car car);
static bool open_car(Station *station, uint32_t number);

static int64_t lesser(int64_t one, int64_t other)
{
    return one < other ? one : other;
}

static void toggle_waiting(Station *station, uint32_t place)
{
    station->waiting[place / WORD_BITS] ^= UINT64_C(1) << place % WORD_BITS;
}

/* The first kitten that waits at `place` or later, or else kitten_count. */
static uint32_t next_waiting(const Station *station, uint32_t place)
{
    for (; place < station->kitten_count; place += WORD_BITS - place % WORD_BITS) {
        const uint64_t bits = station->waiting[place / WORD_BITS] >> place % WORD_BITS;
        if (bits)
            return place + (uint32_t)__builtin_ctzll(bits);
    }
    return station->kitten_count;
}

static bool try_rider(Station *station, Car car, uint32_t place, bool guess)
{
    Search *const search = station->search;
    const Kitten kitten = station->queue[place];
    if (!search_enter(search, guess))
        return true;
    trace_move(search, (Move){.place = car.number, .value = kitten.weight});
    SAY(search, "car %u: seat %u", car.number + 1, kitten.weight);
    car.next = place + 1;
    car.room -= kitten.weight;
    car.weight_ahead -= kitten.weight;

    station->car_of[kitten.number] = car.number;
    station->waiting_weight -= kitten.weight;
    toggle_waiting(station, place);
    const bool over = fill_car(station, car);
    toggle_waiting(station, place);
    station->waiting_weight += kitten.weight;

    search_leave(search);
    return over;
}

/* Tries each next rider, heaviest first, and then closing the car as it is. */
static bool fill_car(Station *station, Car car)
{
    Search *const search = station->search;
    int64_t failed_weight = 0;
    for (uint32_t place = next_waiting(station, car.next); place < station->kitten_count;
         place = next_waiting(station, place + 1)) {
        const int64_t weight = station->queue[place].weight;

        /* Even with everyone who is still to come, the car would be too empty. */
        if (car.room - car.weight_ahead > car.most_waste && prune(search, WASTE))
            return false;

        if (weight <= car.room) {
            /* If the car closed with room to trade this kitten for the heavier one that has just
             * failed, that trade would give a seating in the branch that failed. */
            Car branch = car;
            if (failed_weight > 0 && failed_weight - weight <= car.most_waste &&
                prune(search, HEAVIER_RIDER))
                branch.most_waste = failed_weight - weight - 1;
            if (branch.most_waste >= 0 && try_rider(station, branch, place, true))
                return true;
            failed_weight = weight;

            /* Likewise, it could trade places with all the later riders at once, unless they
             * weigh more than it does. */
            if (car.room - weight <= car.most_waste && prune(search, FULLER_CAR))
                car.most_waste = car.room - weight - 1;
            if (car.most_waste < 0)
                return false;
        }
        car.weight_ahead -= weight;
    }
    return car.room <= car.most_waste && open_car(station, car.number + 1);
}

static bool is_hopeless(Station *station, uint32_t cars)
{
    Search *const search = station->search;
    if (cars == 0)
        return true;
    if (station->waiting_weight > (int64_t)cars * station->capacity && prune(search, WASTE))
        return true;

    /* Which cars the others took makes no difference to those who wait. */
    const uint64_t *const too_few = memo_find(&station->too_few, station->waiting);
    if (too_few && cars <= *too_few && prune(search, MEMO))
        return true;

    Crowd crowd = {.weights = station->crowd, .capacity = station->capacity};
    for (uint32_t place = next_waiting(station, 0); place < station->kitten_count;
         place = next_waiting(station, place + 1))
        station->crowd[crowd.count++] = station->queue[place].weight;
    return (too_many_by_gaps(crowd, cars) && prune(search, GAPS)) ||
           (too_many_by_seats(crowd, cars) && prune(search, SEATS));
}

static bool report_seating(Station *station, uint32_t cars)
{
    station->cars_allowed = cars - 1;
    SAY(station->search, "all are seated, and %u is the fewest cars so far", cars);
    search_found(station->search, &(Witness){cars, station->car_of, station->kitten_count});
    return true;
}

static bool open_car(Station *station, uint32_t number)
{
    Search *const search = station->search;
    const uint32_t cars = station->cars_allowed - number;
    if (station->waiting_weight == 0)
        return report_seating(station, number);
    if (!search_work(search, 16 * station->kitten_count))
        return true;
    if (is_hopeless(station, cars))
        return false;

    /* The heaviest kitten rides in some car, and empty cars are interchangeable. */
    const uint32_t heaviest = next_waiting(station, 0);
    const int64_t spare_room = (int64_t)cars * station->capacity - station->waiting_weight;
    const int64_t most_waste =
        rule_on(search, WASTE) ? lesser(spare_room, station->capacity) : station->capacity;
    const Car car = {.number = number,
                     .weight_ahead = station->waiting_weight,
                     .room = station->capacity,
                     .most_waste = most_waste};
    if (try_rider(station, car, heaviest, false))
        return true;

    if (rule_on(search, MEMO))
        memo_store(&station->too_few, station->waiting, &(uint64_t){cars});
    return false;
}

static void solve(const void *instance, Search *search)
{
    const Kittens *const kittens = instance;
    const uint32_t count = kittens->count;
    Kitten *const queue = queue_kittens(kittens, search);
    Station station = {.search = search,
                       .kitten_count = count,
                       .capacity = kittens->capacity,
                       .queue = queue,
                       .cars_allowed = count,
                       .too_few = memo_new(&search->memory, (count - 1) / WORD_BITS + 1, 1)};
    if (!queue || !ALLOCATE(&search->memory, station.car_of, count) ||
        !ALLOCATE(&search->memory, station.crowd, count))
        return;
    queue_sort_heaviest_first(queue, count);
    for (uint32_t place = 0; place < count; place++) {
        toggle_waiting(&station, place);
        station.waiting_weight += queue[place].weight;
    }

    for (bool seated = true; seated && search_enter(search, false);) {
        SAY(search, "try with the cars limited to %u", station.cars_allowed);
        seated = open_car(&station, 0);
        search_leave(search);
    }
}

const Solver dfs_kittens = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
