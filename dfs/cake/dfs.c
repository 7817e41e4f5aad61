/* The cake, fast.
 *
 * The same tree as in book.c, but a branch is judged before it is entered. Radii and heights are
 * tried from large to small, and most of the tests can only get worse along the way, so one failure
 * ends a whole loop.
 *
 * For example, with volume 100 in two layers, radii 4 and 2 with heights 6 and 1 give the area 68.
 * A side is 2/r times its volume, so a bottom of radius 3 means an area of at least 9 + 200/3. No
 * height is tried for it. */
#include <assert.h>

#include "dfs/cake/measures.h"
#include "dfs/solvers.h"
#include "problems/cake/cake.h"

enum { MIN_VOLUME, MAX_VOLUME, AREA_BY_VOLUME, NARROWING, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {
    [MIN_VOLUME] = {"min-volume", RULE_FEASIBILITY,
                    "leave enough volume for the smallest layers above"},
    [MAX_VOLUME] = {"max-volume", RULE_FEASIBILITY,
                    "turn back when even the largest layers above cannot hold the volume left"},
    [AREA_BY_VOLUME] = {"area-by-volume", RULE_OPTIMALITY,
                        "turn back when the volume left must add too much area"},
    [NARROWING] = {"narrowing", RULE_OPTIMALITY,
                   "add the area that higher layers cost for being narrower still"},
};

typedef struct Stacking {
    Search *search;
    const Cake *cake;
    uint32_t *sizes; /* the radius and height of each layer so far */
    uint64_t best_area;
} Stacking;

/* A cake in the making. */
typedef struct LayerStack {
    uint32_t layers_left, volume_left;
    uint32_t widest, tallest; /* that the next layer may be */
    uint64_t area;
} LayerStack;

/* Here and below, false means that the budget has run out. */
static bool stack_next_layer(Stacking *state, LayerStack stack);

/* The volume when each layer is just 1 narrower and lower than the last: the sum, for i below
 * `layers`, of (radius - i)^2 (height - i), multiplied out. */
static uint64_t most_volume(uint64_t layers, uint64_t radius, uint64_t height)
{
    const uint64_t sum = layers * (layers - 1) / 2;
    return layers * radius * radius * height + sum_of_squares(layers - 1) * (2 * radius + height) -
           sum * radius * (radius + 2 * height) - sum * sum;
}

/* A layer's side is 2/r times its volume, so a layer narrower than `widest` costs more than its
 * volume would at that width: 2hr(widest - r) / widest more. The i-th from the top is at least i
 * high, and its radius lies between i and widest - (layers - i). The product is least at an end of
 * that range, where it is e(widest - e), with e the lesser of i and layers - i. This is the sum of
 * 2ie(widest - e), multiplied out: e runs up to half the layers and down again. */
static uint64_t cost_of_narrowing(uint64_t layers, uint64_t widest)
{
    const uint64_t up = layers / 2;
    const uint64_t down = layers > 0 ? (layers - 1) / 2 : 0;
    return layers * (widest * (layers * layers / 4) - sum_of_squares(up) - sum_of_squares(down));
}

/* Can the layers to come make no better cake? Areas are whole, so a better one is at least 1 less.
 * Both sides are multiplied by `widest`, which keeps them whole too. */
static bool costs_too_much(const Stacking *state, LayerStack stack)
{
    const uint64_t allowed = (state->best_area - 1) * stack.widest;

    /* At best, all the volume left goes into layers of the greatest radius. */
    const uint64_t needed = stack.area * stack.widest + 2 * stack.volume_left;
    if (needed > allowed)
        return prune(state->search, AREA_BY_VOLUME);
    return needed + cost_of_narrowing(stack.layers_left, stack.widest) > allowed &&
           prune(state->search, NARROWING);
}

static bool keep_if_best(Stacking *state, LayerStack stack)
{
    if (stack.volume_left > 0 || stack.area >= state->best_area)
        return true;
    state->best_area = stack.area;
    SAY(state->search, "a cake of area %u, the best so far", (uint32_t)stack.area);
    const Witness witness = {stack.area, state->sizes, 2 * (size_t)state->cake->layers};
    return search_found(state->search, &witness);
}

static LayerStack with_layer(LayerStack stack, uint32_t radius, uint32_t height)
{
    assert((uint64_t)radius * radius * height <= stack.volume_left);
    return (LayerStack){.layers_left = stack.layers_left - 1,
                        .volume_left = stack.volume_left - radius * radius * height,
                        .widest = radius - 1,
                        .tallest = height - 1,
                        .area = stack.area + 2 * radius * height};
}

static bool try_layer(Stacking *state, LayerStack stack, uint32_t radius, uint32_t height)
{
    Search *const search = state->search;
    const uint32_t layer = state->cake->layers - stack.layers_left;
    const bool guess = stack.widest > stack.layers_left || stack.tallest > stack.layers_left;
    if (!search_enter(search, guess))
        return false;
    trace_move(search, (Move){layer, radius, height});
    SAY(search, "layer %u: radius %u, height %u", layer + 1, radius, height);
    state->sizes[2 * layer] = radius;
    state->sizes[2 * layer + 1] = height;
    stack = with_layer(stack, radius, height);
    const bool running =
        stack.layers_left == 0 ? keep_if_best(state, stack) : stack_next_layer(state, stack);
    search_leave(search);
    return running;
}

static bool try_heights(Stacking *state, LayerStack stack, uint32_t radius, uint32_t tallest)
{
    Search *const search = state->search;
    for (uint32_t height = tallest; height >= stack.layers_left; height--) {
        /* A lower layer holds less, and so do the largest layers that can stand on it. */
        if (most_volume(stack.layers_left, radius, height) < stack.volume_left &&
            prune(search, MAX_VOLUME))
            break;

        /* A lower layer passes more volume up to narrower layers, where it costs more area. */
        if (costs_too_much(state, with_layer(stack, radius, height)))
            break;

        if (!try_layer(state, stack, radius, height))
            return false;
    }
    return true;
}

static bool stack_next_layer(Stacking *state, LayerStack stack)
{
    Search *const search = state->search;
    const uint32_t layers = stack.layers_left;
    const bool bottom = layers == state->cake->layers;

    /* The layers above need their least volume, so this one may take only the rest. */
    uint32_t spare = stack.volume_left;
    if (layers > 1 && prune(search, MIN_VOLUME))
        spare = least_volume(layers) > spare ? 0 : spare - (uint32_t)least_volume(layers - 1);

    const uint32_t widest = lesser(stack.widest, square_root(spare / layers));
    for (uint32_t radius = widest; radius >= layers; radius--) {
        /* If the tallest layers of this radius hold too little, narrower ones do too. */
        if (!bottom && most_volume(layers, radius, stack.tallest) < stack.volume_left &&
            prune(search, MAX_VOLUME))
            break;

        /* The bottom layer pays for the tops of all. A narrower one pays less, and may yet win. */
        if (bottom)
            stack.area = radius * radius;
        stack.widest = radius;
        if (costs_too_much(state, stack)) {
            if (bottom)
                continue;
            break;
        }

        if (!try_heights(state, stack, radius, lesser(stack.tallest, spare / (radius * radius))))
            return false;
    }
    return search_work(search, widest);
}

static void solve(const void *instance, Search *search)
{
    const Cake *const cake = instance;
    Stacking state = {.search = search, .cake = cake, .best_area = NO_CAKE};
    if (!ALLOCATE(&search->memory, state.sizes, 2 * cake->layers) || !search_enter(search, false))
        return;
    SAY(search, "a cake of volume %u, layers: %u", cake->volume, cake->layers);
    stack_next_layer(&state,
                     (LayerStack){cake->layers, cake->volume, cake->volume, cake->volume, 0});
    search_leave(search);
}

const Solver dfs_cake = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
