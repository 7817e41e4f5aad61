/* The cake, as the text solves it.
 *
 * Stack the layers from the bottom up; a branch is the next layer's radius and height. Seen from
 * above, the tops of all the layers make one disc as wide as the bottom layer, so that layer pays
 * for the disc and each later one only for its side.
 *
 * Each rule that cuts compares what has been spent, plus the least that the layers to come must
 * spend, with what there is to spend: the volume asked for, or the area of the best cake so far. */
#include "dfs/cake/measures.h"
#include "dfs/solvers.h"
#include "problems/cake/cake.h"

enum { BOUNDS, LARGEST_FIRST, MIN_VOLUME, MIN_AREA, AREA_BY_VOLUME, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {
    [BOUNDS] = {"bounds", RULE_FEASIBILITY,
                "try only sizes that fit the volume left and leave room for the layers above"},
    [LARGEST_FIRST] = {"largest-first", RULE_ORDER, "try wide and tall layers first"},
    [MIN_VOLUME] = {"min-volume", RULE_FEASIBILITY,
                    "turn back when even the smallest layers above need too much volume"},
    [MIN_AREA] = {"min-area", RULE_OPTIMALITY,
                  "turn back when even the smallest layers above add too much area"},
    [AREA_BY_VOLUME] = {"area-by-volume", RULE_OPTIMALITY,
                        "turn back when the volume left must add too much area"},
};

typedef struct CakeSearch {
    Search *search;
    const Cake *cake;
    uint32_t *sizes; /* the radius and height of each layer so far */
    uint64_t best_area;
} CakeSearch;

/* A cake in the making. */
typedef struct PartialCake {
    uint32_t layers_left, volume_left;
    uint32_t radius, height; /* of its highest layer */
    uint64_t area;
} PartialCake;

/* From `least` to `most`; empty if they cross. */
typedef struct Range {
    uint32_t least, most;
} Range;

/* Here and below, false means that the budget has run out. */
static bool stack_next_layer(CakeSearch *state, PartialCake stack);

static uint32_t range_size(Range range)
{
    return range.most >= range.least ? range.most - range.least + 1 : 0;
}

/* The rule `bounds`. Each layer above is narrower by at least 1, so the next layer's radius is at
 * least the number of layers left. And r^2 h must fit in the volume left, where h is at least 1. */
static Range radii(const Search *search, PartialCake stack)
{
    if (!rule_on(search, BOUNDS))
        return (Range){1, stack.radius - 1};
    return (Range){stack.layers_left, lesser(stack.radius - 1, square_root(stack.volume_left))};
}

/* Likewise for the height, once the radius is known. */
static Range heights(const Search *search, PartialCake stack, uint32_t radius)
{
    if (!rule_on(search, BOUNDS))
        return (Range){1, stack.height - 1};
    const uint32_t tallest = stack.volume_left / radius / radius;
    return (Range){stack.layers_left, lesser(stack.height - 1, tallest)};
}

/* The rule `largest-first`. A large layer leaves little volume, and so few branches. It also holds
 * that volume in little area, so a good cake turns up early and sharpens the two area rules. */
static uint32_t nth_to_try(const Search *search, Range range, uint32_t nth)
{
    return rule_on(search, LARGEST_FIRST) ? range.most - nth : range.least + nth;
}

/* Can the next layer have two sizes? A wider layer has no more heights than a narrower one, so the
 * two narrowest radii tell. */
static bool offers_choice(const Search *search, PartialCake stack)
{
    const Range range = radii(search, stack);
    uint32_t sizes = 0;
    for (uint32_t nth = 0; nth < lesser(2, range_size(range)); nth++)
        sizes += range_size(heights(search, stack, range.least + nth));
    return sizes > 1;
}

static bool is_hopeless(const CakeSearch *state, PartialCake stack)
{
    Search *const search = state->search;

    /* The layers to come are at least 1 by 1, 2 by 2, and so on down from the top. */
    if (least_volume(stack.layers_left) > stack.volume_left && prune(search, MIN_VOLUME))
        return true;

    /* Those same smallest layers have the smallest sides too. */
    if (stack.area + least_side_area(stack.layers_left) > state->best_area &&
        prune(search, MIN_AREA))
        return true;

    /* A layer's side, 2rh, is 2/r times its volume, r^2 h. The layers to come are narrower than
     * this one, so their sides add at least 2/radius times the volume left. */
    return stack.area + 2 * stack.volume_left / stack.radius > state->best_area &&
           prune(search, AREA_BY_VOLUME);
}

static bool keep_if_best(CakeSearch *state, PartialCake stack)
{
    if (stack.volume_left > 0 || stack.area >= state->best_area)
        return true;
    state->best_area = stack.area;
    SAY(state->search, "a cake of area %u, the best so far", (uint32_t)stack.area);
    const Witness witness = {stack.area, state->sizes, 2 * (size_t)state->cake->layers};
    return search_found(state->search, &witness);
}

/* One branch. The stack is a copy, so there is nothing to take back. */
static bool try_layer(CakeSearch *state, PartialCake stack, uint32_t radius, uint32_t height)
{
    Search *const search = state->search;
    const uint32_t layer = state->cake->layers - stack.layers_left;
    trace_move(search, (Move){layer, radius, height});
    SAY(search, "layer %u: radius %u, height %u", layer + 1, radius, height);
    if (height > stack.volume_left / radius / radius) {
        SAY(search, "that is more than the volume left, %u", stack.volume_left);
        return true;
    }

    state->sizes[2 * layer] = radius;
    state->sizes[2 * layer + 1] = height;
    const uint32_t disc = layer == 0 ? radius * radius : 0;
    stack = (PartialCake){.layers_left = stack.layers_left - 1,
                          .volume_left = stack.volume_left - radius * radius * height,
                          .radius = radius,
                          .height = height,
                          .area = stack.area + disc + 2 * radius * height};

    if (stack.layers_left == 0)
        return keep_if_best(state, stack);
    return is_hopeless(state, stack) || stack_next_layer(state, stack);
}

static bool stack_next_layer(CakeSearch *state, PartialCake stack)
{
    Search *const search = state->search;
    const bool guess = offers_choice(search, stack);
    if (rule_on(search, BOUNDS))
        rule_fired(search, BOUNDS);
    if (guess && rule_on(search, LARGEST_FIRST))
        rule_fired(search, LARGEST_FIRST);

    const Range radius_range = radii(search, stack);
    for (uint32_t i = 0; i < range_size(radius_range); i++) {
        const uint32_t radius = nth_to_try(search, radius_range, i);
        const Range height_range = heights(search, stack, radius);
        for (uint32_t j = 0; j < range_size(height_range); j++) {
            const uint32_t height = nth_to_try(search, height_range, j);
            if (!search_enter(search, guess) || !try_layer(state, stack, radius, height))
                return false;
            search_leave(search);
        }
        if (!search_work(search, 1))
            return false;
    }
    return true;
}

static void solve(const void *instance, Search *search)
{
    const Cake *const cake = instance;
    CakeSearch state = {.search = search, .cake = cake, .best_area = NO_CAKE};
    if (!ALLOCATE(&search->memory, state.sizes, 2 * cake->layers) || !search_enter(search, false))
        return;
    SAY(search, "a cake of volume %u, layers: %u", cake->volume, cake->layers);

    /* The cake stands on a plate that is wider and taller than any layer can be. */
    const PartialCake plate = {.layers_left = cake->layers,
                               .volume_left = cake->volume,
                               .radius = cake->volume + 1,
                               .height = cake->volume + 1};
    if (stack_next_layer(&state, plate))
        search_leave(search);
}

const Solver book_cake = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
