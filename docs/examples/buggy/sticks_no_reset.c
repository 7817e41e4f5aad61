/* Bug: `longest` keeps its value from one instance to the next. */
#include <stdbool.h>
#include <string.h>

#include "numbers.h"

static int pieces[64], count, length, longest;
static bool used[64];

static bool search(int sticks, int filled, int from)
{
    if (filled == length)
        return sticks == 1 || search(sticks - 1, 0, 0);
    for (int i = from, failed = 0; i < count; i++) {
        if (used[i] || filled + pieces[i] > length || pieces[i] == failed)
            continue;
        used[i] = true;
        if (search(sticks, filled + pieces[i], i + 1))
            return true;
        used[i] = false;
        failed = pieces[i];
        if (filled == 0 || filled + pieces[i] == length)
            break;
    }
    return false;
}

int main(void)
{
    while ((count = read_number()) > 0) {
        const int sum = read_sorted(pieces, count);
        longest = pieces[0] > longest ? pieces[0] : longest;
        memset(used, 0, sizeof used);
        length = longest;
        while (length < sum && (length < 1 || sum % length != 0 || !search(sum / length, 0, 0)))
            length++;
        printf("%d\n", length);
    }
    return 0;
}
