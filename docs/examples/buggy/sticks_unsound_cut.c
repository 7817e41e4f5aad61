/* Bug: it never takes a finished stick apart again. */
#include <stdbool.h>
#include <string.h>

#include "numbers.h"

static int pieces[64], count;
static bool used[64];

static bool fill(int room, int from)
{
    for (int i = from, failed = 0; room > 0 && i < count; i++) {
        if (used[i] || pieces[i] > room || pieces[i] == failed)
            continue;
        used[i] = true;
        if (fill(room - pieces[i], i + 1))
            return true;
        used[i] = false;
        failed = pieces[i];
    }
    return room == 0;
}

static bool fits(int length, int sticks)
{
    memset(used, 0, sizeof used);
    while (sticks > 0 && fill(length, 0))
        sticks--;
    return sticks == 0;
}

int main(void)
{
    while ((count = read_number()) > 0) {
        const int sum = read_sorted(pieces, count);
        int length = pieces[0];
        while (sum % length != 0 || !fits(length, sum / length))
            length++;
        printf("%d\n", length);
    }
    return 0;
}
