/* Target sudoku (Luogu P1074) by depth-first search, on the cell with the fewest digits left. */
#include <stdio.h>
#include <stdlib.h>

static int grid[81], best = -1;
static unsigned rows[9], columns[9], boxes[9]; /* a bit for each digit in use */

/* 10 in the centre, and one less in each ring around it. */
static int weight(int cell)
{
    const int down = abs(cell / 9 - 4), across = abs(cell % 9 - 4);
    return 10 - (down > across ? down : across);
}

static unsigned free_digits(int cell)
{
    return 0x3feU & ~(rows[cell / 9] | columns[cell % 9] | boxes[cell / 27 * 3 + cell % 9 / 3]);
}

/* Writes the digit, or takes it back. */
static void toggle(int cell, int digit)
{
    grid[cell] ^= digit;
    rows[cell / 9] ^= 1U << digit;
    columns[cell % 9] ^= 1U << digit;
    boxes[cell / 27 * 3 + cell % 9 / 3] ^= 1U << digit;
}

static void search(int score)
{
    int cell = -1, fewest = 10;
    for (int each = 0; each < 81; each++) {
        if (grid[each] == 0 && __builtin_popcount(free_digits(each)) < fewest) {
            cell = each;
            fewest = __builtin_popcount(free_digits(each));
        }
    }
    if (cell < 0 && score > best)
        best = score;
    for (int digit = 1; cell >= 0 && digit <= 9; digit++) {
        if (!(free_digits(cell) >> digit & 1))
            continue;
        toggle(cell, digit);
        search(score + digit * weight(cell));
        toggle(cell, digit);
    }
}

int main(void)
{
    int score = 0;
    for (int cell = 0; cell < 81; cell++) {
        char digit;
        if (scanf(" %c", &digit) != 1)
            return 1;
        if (digit == '0')
            continue;
        if (!(free_digits(cell) >> (digit - '0') & 1)) {
            puts("-1");
            return 0;
        }
        toggle(cell, digit - '0');
        score += (digit - '0') * weight(cell);
    }
    search(score);
    printf("%d\n", best);
    return 0;
}
