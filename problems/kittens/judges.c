#include "problems/judge.h"
#include "problems/kittens/kittens.h"

static bool allows(const Judge *judge, const void *instance)
{
    const Kittens *const kittens = instance;
    for (uint32_t i = 0; i < kittens->count; i++)
        if (kittens->weights[i] > kittens->capacity)
            return false;
    return kittens->count <= judge->most_size && kittens->decimals == 0 &&
           kittens->capacity <= KITTENS_LEGAL_WEIGHT;
}

static const Dialect one_hill = {&kittens_problem, "one list, with a weight on each line", allows,
                                 .form = "column", .differs_in_lines = true};

static const Judge judges[] = {
    {"acwing165", &one_hill, .most_size = 18},
};

const Judges kittens_judges = {judges, COUNT_OF(judges)};
