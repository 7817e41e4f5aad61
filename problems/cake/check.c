#include "problems/cake/cake.h"

#include <inttypes.h>

bool cake_check(const void *instance, const Witness *witness, Error *error)
{
    const Cake *const cake = instance;
    if (witness->length != 2 * (size_t)cake->layers)
        return FAIL(error, "the cake does not have %" PRIu32 " layers", cake->layers);

    uint64_t volume = 0;
    uint64_t area = (uint64_t)witness->numbers[0] * witness->numbers[0];
    for (size_t layer = 0; layer < cake->layers; layer++) {
        const uint32_t *const size = witness->numbers + 2 * layer;
        const uint64_t radius = size[0];
        const uint64_t height = size[1];
        if (radius == 0 || height == 0 || radius * radius > cake->volume / height)
            return FAIL(error, "layer %zu is empty, or larger than the cake", layer + 1);
        if (layer > 0 && (radius >= size[-2] || height >= size[-1]))
            return FAIL(error, "layer %zu is not narrower and lower than the one below", layer + 1);
        volume += radius * radius * height;
        area += 2 * radius * height;
    }
    if (volume != cake->volume)
        return FAIL(error, "the volume is %" PRIu64 ", not %" PRIu32, volume, cake->volume);
    if (area != witness->value)
        return FAIL(error, "the area is %" PRIu64 ", not %" PRIu64, area, witness->value);
    return true;
}
