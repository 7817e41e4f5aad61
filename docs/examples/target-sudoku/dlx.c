/* Target sudoku (Luogu P1074) by Dancing Links, with a planted bug: like the ordinary sudoku solver
 * that it was made from, it stops at the first solution, which need not be the best. */
#include <stdio.h>
#include <stdlib.h>

/* Node 0 is the root, then come the items, and then four nodes for each option. */
enum { ITEMS = 4 * 81, NODES = 1 + ITEMS + 4 * 729 };

static int left[NODES], right[NODES], up[NODES], down[NODES], item_of[NODES], points[NODES];
static int length[1 + ITEMS], nodes = 1 + ITEMS, best = -1;

static void add_option(int row, int column, int digit)
{
    const int ring = abs(row - 4) > abs(column - 4) ? abs(row - 4) : abs(column - 4);
    const int items[] = {1 + row * 9 + column, 81 + row * 9 + digit, 162 + column * 9 + digit,
                         243 + (row / 3 * 3 + column / 3) * 9 + digit};
    for (int i = 0; i < 4; i++) {
        const int node = nodes + i, item = items[i];
        left[node] = nodes + (i + 3) % 4;
        right[node] = nodes + (i + 1) % 4;
        up[node] = up[item];
        down[node] = item;
        down[up[item]] = node;
        up[item] = node;
        item_of[node] = item;
        points[node] = digit * (10 - ring);
        length[item]++;
    }
    nodes += 4;
}

static void cover(int item)
{
    right[left[item]] = right[item];
    left[right[item]] = left[item];
    for (int option = down[item]; option != item; option = down[option]) {
        for (int node = right[option]; node != option; node = right[node]) {
            down[up[node]] = down[node];
            up[down[node]] = up[node];
            length[item_of[node]]--;
        }
    }
}

static void uncover(int item)
{
    for (int option = up[item]; option != item; option = up[option]) {
        for (int node = left[option]; node != option; node = left[node]) {
            down[up[node]] = up[down[node]] = node;
            length[item_of[node]]++;
        }
    }
    right[left[item]] = left[right[item]] = item;
}

static void search(int score)
{
    int item = right[0];
    if (item == 0) {
        best = score > best ? score : best;
        return;
    }
    for (int each = right[0]; each != 0; each = right[each])
        item = length[each] < length[item] ? each : item;
    cover(item);
    /* The bug is `best < 0`. */
    for (int option = down[item]; option != item && best < 0; option = down[option]) {
        for (int node = right[option]; node != option; node = right[node])
            cover(item_of[node]);
        search(score + points[option]);
        for (int node = left[option]; node != option; node = left[node])
            uncover(item_of[node]);
    }
    uncover(item);
}

int main(void)
{
    for (int item = 0; item <= ITEMS; item++) {
        left[item] = (item + ITEMS) % (ITEMS + 1);
        right[item] = (item + 1) % (ITEMS + 1);
        up[item] = down[item] = item;
    }
    for (int cell = 0; cell < 81; cell++) {
        char given;
        if (scanf(" %c", &given) != 1)
            return 1;
        for (int digit = 1; digit <= 9; digit++)
            if (given == '0' || given == '0' + digit)
                add_option(cell / 9, cell % 9, digit);
    }
    search(0);
    printf("%d\n", best);
    return 0;
}
