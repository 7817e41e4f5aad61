/* Kittens, fast: bin completion.
 *
 * Where book.c picks a car for each kitten, this search fills one car at a time, starting with the
 * heaviest kitten left. A closed car never changes, so a state is just the set of kittens that
 * wait, which a memo can hold. After each seating it starts again with one car fewer.
 *
 * With the number of cars fixed, so is the room that they may waste in all. Most rules here work by
 * lowering what the car in hand may waste.
 *
 * For example, two cars of 10 can waste nothing if they are to carry 6, 6, 6 and 2. The first
 * starts with a 6, takes the 2, and would waste 2. So two cars are too few, and the second is never
 * opened.
 *
 * That settles a few dozen kittens at once. With more, an early car can spoil the seating in a way
 * that shows only at the last, so a long search hands over to branch and price (dfs/packing/). */
#include <assert.h>

#include "core/memo.h"
#include "dfs/kittens/bounds.h"
#include "dfs/packing/branch_and_price.h"
#include "dfs/solvers.h"
#include "problems/bins.h"
#include "problems/kittens/kittens.h"

enum {
    WASTE,
    GAPS,
    SEATS,
    FULLER_CAR,
    HEAVIER_RIDER,
    MEMO,
    QUICK_LOOK,
    PATTERN_LP,
    EXACT_FIT,
    ROUNDING,
    INHERIT_BANS,
    LAST_FAILURE,
    RESTARTS,
    RULE_COUNT
};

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
    [QUICK_LOOK] = {"quick-look", RULE_ORDER, "search briefly before paying for an LP"},
    [PATTERN_LP] = {"pattern-lp", RULE_FEASIBILITY,
                    "branch and price: turn back when even fractions of cars fail"},
    [EXACT_FIT] = {"exact-fit", RULE_EQUIVALENCE, "seat together two kittens that fill a car"},
    [ROUNDING] = {"rounding", RULE_ORDER, "first try the cars that the LP uses most"},
    [INHERIT_BANS] = {"inherit-bans", RULE_FEASIBILITY,
                      "keep kittens that ride together away from whoever one of them must avoid"},
    [LAST_FAILURE] = {"last-failure", RULE_ORDER, "first decide the pairs that have failed lately"},
    [RESTARTS] = {"restarts", RULE_ORDER, "restart a long branch and price from those pairs"},
};

enum { QUICK_NODES = 30000 };
enum { MOST_CELLS = 2048 }; /* in a row of the pricing's tables, whatever the capacity */
enum { SET_WORDS = (KITTENS_MAX_COUNT + WORD_BITS - 1) / WORD_BITS };

typedef struct BinCompletion {
    Search *search;
    uint32_t kitten_count, capacity;
    const Piece *list;
    uint32_t cars_needed;        /* fewer are known to be too few */
    uint32_t cars_allowed;       /* one fewer than the best seating so far */
    uint64_t give_up_at;         /* a node count */
    uint64_t waiting[SET_WORDS]; /* by place in the list */
    int64_t waiting_weight;
    uint32_t *car_of;  /* by place in the input */
    uint32_t *weights; /* room to list the weights that wait */
    Memo too_few;      /* from a waiting set to a number of cars that cannot take it */
} BinCompletion;

/* The car in hand. */
typedef struct Car {
    uint32_t number;
    uint32_t next;        /* later riders come from this place in the list on */
    int64_t weight_ahead; /* of the kittens that wait there */
    int64_t room;
    int64_t most_waste; /* the room that it may close with */
} Car;

/* Here and below, true means that this round is over: all are seated, it has given up, or the
 * budget has run out. */
static bool fill_car(BinCompletion *state, Car car);
static bool open_car(BinCompletion *state, uint32_t number);

static void toggle_waiting(BinCompletion *state, uint32_t place)
{
    state->waiting[place / WORD_BITS] ^= UINT64_C(1) << place % WORD_BITS;
}

/* The first kitten that waits at `place` or later, or else kitten_count. */
static uint32_t next_waiting(const BinCompletion *state, uint32_t place)
{
    for (; place < state->kitten_count; place += WORD_BITS - place % WORD_BITS) {
        const uint64_t bits = state->waiting[place / WORD_BITS] >> place % WORD_BITS;
        if (bits)
            return place + (uint32_t)__builtin_ctzll(bits);
    }
    return state->kitten_count;
}

static bool try_rider(BinCompletion *state, Car car, uint32_t place, bool guess)
{
    Search *const search = state->search;
    const Piece kitten = state->list[place];
    if (search->counters.nodes >= state->give_up_at || !search_enter(search, guess)) {
        trace_undecided(search);
        return true;
    }
    trace_move(search, (Move){.place = car.number, .value = kitten.size});
    SAY(search, "car %u: seat %s", car.number + 1, SIZE_TEXT(search, kitten.size));
    assert(place >= car.next && kitten.size <= car.room);
    car.next = place + 1;
    car.room -= kitten.size;
    car.weight_ahead -= kitten.size;

    state->car_of[kitten.number] = car.number;
    state->waiting_weight -= kitten.size;
    toggle_waiting(state, place);
    const bool over = fill_car(state, car);
    toggle_waiting(state, place);
    state->waiting_weight += kitten.size;

    search_leave(search);
    return over;
}

/* Tries each next rider, heaviest first, and then closing the car as it is. */
static bool fill_car(BinCompletion *state, Car car)
{
    Search *const search = state->search;
    int64_t failed_weight = 0;
    for (uint32_t place = next_waiting(state, car.next); place < state->kitten_count;
         place = next_waiting(state, place + 1)) {
        const int64_t weight = state->list[place].size;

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
            if (branch.most_waste >= 0 && try_rider(state, branch, place, true))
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
    return car.room <= car.most_waste && open_car(state, car.number + 1);
}

static bool needs_more_cars(BinCompletion *state, uint32_t cars)
{
    Search *const search = state->search;
    if (cars == 0)
        return true;
    if (state->waiting_weight > (int64_t)cars * state->capacity && prune(search, WASTE))
        return true;

    /* Which cars the others took makes no difference to those who wait. */
    const uint64_t *const too_few = memo_find(&state->too_few, state->waiting);
    if (too_few && cars <= *too_few && prune(search, MEMO))
        return true;

    Unseated unseated = {.weights = state->weights, .capacity = state->capacity};
    for (uint32_t place = next_waiting(state, 0); place < state->kitten_count;
         place = next_waiting(state, place + 1))
        state->weights[unseated.count++] = state->list[place].size;
    return (too_many_by_gaps(unseated, cars) && prune(search, GAPS)) ||
           (too_many_by_seats(unseated, cars) && prune(search, SEATS));
}

static bool report_seating(BinCompletion *state, uint32_t cars)
{
    state->cars_allowed = cars - 1;
    SAY(state->search, "all are seated, and %u is the fewest cars so far", cars);
    search_found(state->search, &(Witness){cars, state->car_of, state->kitten_count});
    return true;
}

static bool open_car(BinCompletion *state, uint32_t number)
{
    Search *const search = state->search;
    const uint32_t cars = state->cars_allowed - number;
    if (state->waiting_weight == 0)
        return report_seating(state, number);
    if (!search_work(search, 16 * state->kitten_count))
        return true;
    if (needs_more_cars(state, cars))
        return false;

    /* The heaviest kitten rides in some car, and empty cars are interchangeable. */
    const uint32_t heaviest = next_waiting(state, 0);
    const int64_t spare_room = (int64_t)cars * state->capacity - state->waiting_weight;
    const int64_t most_waste =
        rule_on(search, WASTE) && spare_room < state->capacity ? spare_room : state->capacity;
    const Car car = {.number = number,
                     .weight_ahead = state->waiting_weight,
                     .room = state->capacity,
                     .most_waste = most_waste};
    if (try_rider(state, car, heaviest, false))
        return true;

    if (rule_on(search, MEMO))
        memo_store(&state->too_few, state->waiting, &(uint64_t){cars});
    return false;
}

/* Looks for ever better seatings. False if it gave up before it knew the best. */
static bool complete_cars(BinCompletion *state, uint64_t give_up_at)
{
    Search *const search = state->search;
    state->give_up_at = give_up_at;
    for (bool seated = true; seated && state->cars_allowed >= state->cars_needed;) {
        if (search->counters.nodes >= give_up_at)
            return false;
        if (!search_enter(search, false))
            break;
        SAY(search, "try with the cars limited to %u", state->cars_allowed);
        seated = open_car(state, 0);
        search_leave(search);
    }
    return true;
}

/* Tries ever more cars, so the first seating is the best. Too few cars mostly fail at their first
 * LP, whereas each seating on the way down would take many. False if it gave up. */
static bool price_cars(BinCompletion *state, const Kittens *kittens)
{
    Search *const search = state->search;
    Multiset multiset;
    if (!multiset_init(kittens->weights, kittens->count, &search->memory, &multiset))
        return true;
    PackingJob job = {
        &multiset, state->capacity, .grain = state->capacity / MOST_CELLS + 1, .bin_noun = "car",
        .rules = {EXACT_FIT, PATTERN_LP, ROUNDING, INHERIT_BANS, LAST_FAILURE, RESTARTS}};
    if (!branch_and_price_is_affordable(&job))
        return false;
    state->cars_needed = (uint32_t)((multiset.pieces.total - 1) / state->capacity + 1);
    for (; state->cars_needed <= state->cars_allowed; state->cars_needed++) {
        if (needs_more_cars(state, state->cars_needed))
            continue;
        if (!search_enter(search, false))
            break;
        job.answer = job.bin_count = state->cars_needed;
        SAY(search, "try with the cars limited to %u", job.bin_count);
        const PackingOutcome outcome = branch_and_price(&job, search);
        search_leave(search);
        if (outcome != FAILED)
            return outcome == OVER;
    }
    return true;
}

static void solve(const void *instance, Search *search)
{
    const Kittens *const kittens = instance;
    search->decimals = kittens->decimals;
    const uint32_t count = kittens->count;
    assert(count <= KITTENS_MAX_COUNT); /* `waiting` has a bit for each */
    Pieces pieces;
    if (!pieces_list(kittens->weights, count, &search->memory, &pieces) ||
        one_is_too_heavy(&pieces, kittens->capacity, search))
        return;
    BinCompletion state = {.search = search,
                           .kitten_count = count,
                           .capacity = kittens->capacity,
                           .list = pieces.list,
                           .waiting_weight = (int64_t)pieces.total,
                           .cars_allowed = count,
                           .too_few = memo_new(&search->memory, (count - 1) / WORD_BITS + 1, 1)};
    if (!ALLOCATE(&search->memory, state.car_of, count) ||
        !ALLOCATE(&search->memory, state.weights, count))
        return;
    pieces_sort_largest_first(&pieces);
    for (uint32_t place = 0; place < count; place++)
        toggle_waiting(&state, place);

    if (rule_on(search, PATTERN_LP) &&
        ((prune(search, QUICK_LOOK) && complete_cars(&state, QUICK_NODES)) ||
         price_cars(&state, kittens)))
        return;
    complete_cars(&state, UINT64_MAX);
}

const Solver dfs_kittens = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
