#include "problems/cake/cake.h"
#include "problems/judge.h"

static bool allows(const Judge *judge, const void *instance)
{
    const Cake *const cake = instance;
    const uint32_t *const most_layers = judge->ranges;
    return cake->volume <= judge->most_size && cake->layers <= *most_layers;
}

static const Dialect one_cake = {&cake_problem, "one cake", allows, .form = "plain",
                                 .is_usual = true};

#define MOST_LAYERS(count) .ranges = (&(const uint32_t){count})

static const Judge judges[] = {
    {"poj1190", &one_cake, .most_size = 10000, MOST_LAYERS(20)},
    {"acwing168", &one_cake, .most_size = 10000, MOST_LAYERS(20)},
    {"luogu-p1731", &one_cake, .most_size = 20000, MOST_LAYERS(15)},
};

const Judges cake_judges = {judges, COUNT_OF(judges)};
