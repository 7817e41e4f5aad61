/* Kittens as a series of packings: one for each number of cars, fewest first. No car of the first
 * packing that holds is empty, or fewer would have done. */
#include "problems/kittens/kittens.h"

#include <inttypes.h>

#include "problems/bins.h"
#include "reductions/packing/packing.h"
#include "reductions/reduction.h"

static bool begin(const Kittens *kittens, Packing *packing, Search *search)
{
    return packing_begin(packing, (Nouns){"car", "kitten", "weight"}, kittens->weights,
                         kittens->count, search);
}

/* The cars must carry the total, and no two kittens of over half a car can share one. */
static uint32_t first_candidate(const Kittens *kittens, const Packing *packing)
{
    const uint64_t by_weight = (packing->kinds[0].from_here - 1) / kittens->capacity + 1;
    const PieceKind *light = packing->kinds;
    while (light->size > kittens->capacity / 2)
        light++;
    if (by_weight > kittens->count)
        return kittens->count;
    return by_weight > light->first ? (uint32_t)by_weight : light->first;
}

static void solve(const void *instance, Search *search)
{
    const Kittens *const kittens = instance;
    Packing packing;
    search->decimals = kittens->decimals;
    if (!begin(kittens, &packing, search))
        return;
    if (packing.kinds[0].size > kittens->capacity) {
        SAY(search, "no car can carry a kitten of weight %s",
            SIZE_TEXT(search, packing.kinds[0].size));
        return;
    }
    uint32_t cars = first_candidate(kittens, &packing);
    do {
        packing_propose(&packing, cars, kittens->capacity, cars);
        cars++;
    } while (packing_decide(&packing, search) == DLX_NONE);
}

const Solver dlx_kittens = {dlx_rules, DLX_RULE_COUNT, solve, .splits = false};

bool reduce_kittens(const void *instance, MatrixChoice choice, Search *search, Matrix *matrix,
                    Buffer *remarks, Error *error)
{
    const Kittens *const kittens = instance;
    Packing packing;
    if (choice.candidate > kittens->count)
        return FAIL(error, "%" PRIu64 " cars are more than the kittens can fill; use 1 to %u",
                    choice.candidate, kittens->count);
    if (!begin(kittens, &packing, search))
        return false;
    const uint32_t cars =
        choice.candidate ? (uint32_t)choice.candidate : first_candidate(kittens, &packing);
    packing_propose(&packing, cars, kittens->capacity, cars);
    return packing_reduce(&packing, choice.encoding, search, matrix, remarks, error);
}
