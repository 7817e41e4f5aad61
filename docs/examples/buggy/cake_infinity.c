/* Bug: where there is no cake it prints its "infinity", and not 0. */
#include <limits.h>

#include "numbers.h"

static int best = INT_MAX;

static void stack(int layers, int volume, int area, int below_radius, int below_height)
{
    if (layers == 0 && volume == 0 && area < best)
        best = area;
    if (layers == 0 || area + 2 * volume / below_radius >= best)
        return;
    for (int r = below_radius - 1; r >= layers; r--)
        for (int h = layers; h < below_height && r * r * h <= volume; h++)
            stack(layers - 1, volume - r * r * h, (area ? area : r * r) + 2 * r * h, r, h);
}

int main(void)
{
    const int volume = read_number();
    stack(read_number(), volume, 0, 101, volume + 1);
    printf("%d\n", best);
    return 0;
}
