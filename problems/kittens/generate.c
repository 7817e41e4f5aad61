/* Families of kittens. */
#include <stdlib.h>
#include <string.h>

#include "problems/family.h"
#include "problems/kittens/kittens.h"

enum { MOST_KITTENS = KITTENS_LEGAL_COUNT, HEAVIEST = KITTENS_LEGAL_WEIGHT };
enum { SMALL_KITTENS = 8, LARGE_SCALE = 10, LARGE_KITTENS = LARGE_SCALE * MOST_KITTENS };

/* The range of the number of kittens, and what then draws the capacity and the weights. */
typedef struct Style {
    uint32_t least, most;
    void (*draw)(Random *random, Kittens *kittens);
} Style;

/* From 100 up, each number of digits alike: small cars make ties, and large ones overflows. */
static uint32_t draw_capacity(Random *random)
{
    uint32_t most = HEAVIEST;
    for (uint32_t digits = random_below(random, 6); digits > 0; digits--)
        most /= 10;
    return random_between(random, most / 10, most);
}

static void draw_between(Random *random, Kittens *kittens, uint32_t least, uint32_t most)
{
    for (uint32_t i = 0; i < kittens->count; i++)
        kittens->weights[i] = random_between(random, least, most);
}

/* Fills each car to the brim: with even weights at first, then made uneven by moving some between
 * kittens. */
static void draw_full_cars(Random *random, Kittens *kittens, uint32_t cars)
{
    for (uint32_t car = 0, first = 0; car < cars; car++) {
        const uint32_t riders = (kittens->count + car) / cars;
        uint32_t *const weights = kittens->weights + first;
        for (uint32_t i = 0; i < riders; i++)
            weights[i] = (kittens->capacity + i) / riders;
        for (uint32_t i = 0; i < riders; i++) {
            const uint32_t passed = random_between(random, 0, weights[i] / 2);
            weights[i] -= passed;
            weights[(i + 1) % riders] += passed;
        }
        first += riders;
    }
    random_shuffle(random, kittens->weights, kittens->count);
}

/* The cars that it takes to put each kitten in turn into the first one with room. */
static uint32_t first_fit(const uint32_t *weights, uint32_t count, uint32_t capacity)
{
    uint32_t loads[KITTENS_MAX_COUNT] = {0};
    uint32_t cars = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t car = 0;
        while (loads[car] + weights[i] > capacity)
            car++;
        loads[car] += weights[i];
        cars += car == cars;
    }
    return cars;
}

static int heavier_first(const void *first, const void *second)
{
    const uint32_t one = *(const uint32_t *)first;
    const uint32_t other = *(const uint32_t *)second;
    return (one < other) - (one > other);
}

static bool defeats_first_fit(const Kittens *kittens, uint32_t cars)
{
    uint32_t sorted[KITTENS_MAX_COUNT];
    memcpy(sorted, kittens->weights, kittens->count * sizeof *sorted);
    qsort(sorted, kittens->count, sizeof *sorted, heavier_first);
    return first_fit(kittens->weights, kittens->count, kittens->capacity) > cars &&
           first_fit(sorted, kittens->count, kittens->capacity) > cars;
}

static void draw_uniform(Random *random, Kittens *kittens)
{
    kittens->capacity = draw_capacity(random);
    draw_between(random, kittens, 1, kittens->capacity);
}

static void draw_small(Random *random, Kittens *kittens)
{
    kittens->capacity = random_between(random, 4, 20);
    const uint32_t most = random_between(random, kittens->capacity / 2, kittens->capacity);
    draw_between(random, kittens, 1, most);
}

static void draw_edge(Random *random, Kittens *kittens)
{
    static const uint32_t capacities[] = {1, 2, MOST_KITTENS, HEAVIEST - 1, HEAVIEST};
    const uint32_t full = capacities[random_below(random, COUNT_OF(capacities))];
    kittens->capacity = full;

    /* Two of these weights, which may be the same, by turns. */
    const uint32_t weights[] = {1, full / 3, full / 3 + 1, full / 2, full / 2 + 1, full - 1, full};
    const uint32_t one = weights[random_below(random, COUNT_OF(weights))];
    const uint32_t other = weights[random_below(random, COUNT_OF(weights))];
    for (uint32_t i = 0; i < kittens->count; i++) {
        const uint32_t weight = i % 2 ? one : other;
        kittens->weights[i] = weight > 0 ? weight : 1;
    }
}

static void draw_tight(Random *random, Kittens *kittens)
{
    kittens->capacity = draw_capacity(random);
    const uint32_t riders = random_between(random, 3, 9);
    draw_full_cars(random, kittens, (kittens->count + riders - 1) / riders);
}

/* Greed seldom fills every car to the brim, so few draws are needed. */
static void draw_anti_greedy(Random *random, Kittens *kittens)
{
    do {
        kittens->capacity = random_between(random, 10, 10 * kittens->count);
        draw_full_cars(random, kittens, kittens->count / 3);
    } while (!defeats_first_fit(kittens, kittens->count / 3));
}

static void draw_thirds(Random *random, Kittens *kittens)
{
    kittens->capacity = draw_capacity(random);
    draw_between(random, kittens, kittens->capacity / 4 + 1, kittens->capacity / 2);
}

/* The total fits in some number of cars with next to nothing to spare; the kittens may not. */
static void draw_near_miss(Random *random, Kittens *kittens)
{
    const uint32_t riders = random_between(random, 3, 9);
    const uint32_t cars = (kittens->count + riders - 1) / riders;
    const uint32_t heaviest = draw_capacity(random) / riders;
    draw_between(random, kittens, heaviest / 2, heaviest);
    uint64_t total = 0;
    for (uint32_t i = 0; i < kittens->count; i++)
        total += kittens->weights[i];
    const uint32_t capacity = (uint32_t)((total + cars - 1) / cars);
    kittens->capacity = capacity > heaviest ? capacity : heaviest;
}

/* One or two cars are crowded to the brim, and each other kitten needs a car of its own. Or all
 * are just over half a car, and need twice as many cars as their total does. */
static void draw_extreme(Random *random, Kittens *kittens)
{
    kittens->capacity = random_between(random, KITTENS_MAX_COUNT, HEAVIEST);
    if (random_below(random, 3) == 0) {
        draw_between(random, kittens, kittens->capacity / 2 + 1, kittens->capacity / 20 * 11);
        return;
    }
    draw_between(random, kittens, kittens->capacity - kittens->capacity / 100, kittens->capacity);
    Kittens crowd = *kittens;
    crowd.count = random_between(random, 1, kittens->count);
    draw_full_cars(random, &crowd, random_between(random, 1, crowd.count > 1 ? 2 : 1));
    random_shuffle(random, kittens->weights, kittens->count);
}

static void draw_large(Random *random, Kittens *kittens)
{
    kittens->capacity = LARGE_SCALE * draw_capacity(random);
    draw_between(random, kittens, 1, kittens->capacity);
}

static bool make(Recipe *recipe, void *instance)
{
    const Style *const style = recipe->style;
    Kittens *const kittens = instance;
    kittens->count =
        use_size(recipe, recipe->size ? recipe->size
                                      : random_between(&recipe->random, style->least, style->most));
    if (!ALLOCATE(recipe->memory, kittens->weights, kittens->count))
        return false;
    style->draw(&recipe->random, kittens);
    return true;
}

static bool make_edge(Recipe *recipe, void *kittens)
{
    static const uint32_t counts[] = {1, 2, MOST_KITTENS - 1, MOST_KITTENS};
    const uint32_t count = counts[random_below(&recipe->random, COUNT_OF(counts))];
    const Style style = {count, count, draw_edge};
    Recipe chosen = *recipe;
    chosen.style = &style;
    return make(&chosen, kittens);
}

#define DRAW(...) make, (&(const Style){__VA_ARGS__})
enum { ANY = KITTENS_MAX_COUNT };

static const Family list[] = {
    {"uniform", "any weights up to the capacity", 1, ANY, true,
     DRAW(1, MOST_KITTENS, draw_uniform)},
    {"small", "a few kittens and small cars", 1, SMALL_KITTENS, true,
     DRAW(2, SMALL_KITTENS, draw_small)},
    {"edge", "the least and most of everything, and exact halves", 1, ANY, true, make_edge, NULL},
    {"tight", "they can fill every car to the brim", 1, ANY, true,
     DRAW(MOST_KITTENS - 3, MOST_KITTENS, draw_tight)},
    {"anti-greedy", "first fit takes too many cars, sorted or not", 6, ANY, true,
     DRAW(6, MOST_KITTENS, draw_anti_greedy)},
    {"thirds", "weights from a quarter to a half of a car", 1, ANY, true,
     DRAW(MOST_KITTENS, MOST_KITTENS, draw_thirds)},
    {"near-miss", "the total only just fits in a number of cars", 1, ANY, true,
     DRAW(MOST_KITTENS, MOST_KITTENS, draw_near_miss)},
    {"extreme", "a crowded car or two, and the others ride alone", 1, ANY, true,
     DRAW(MOST_KITTENS, MOST_KITTENS, draw_extreme)},
    {"large", "ten times the statement's kittens and weights", 1, ANY, false,
     DRAW(LARGE_KITTENS, LARGE_KITTENS, draw_large)},
};

const Families kittens_families = {list, COUNT_OF(list), .size_means = "the number of kittens"};
