/* Bug: it fills the cells that have one candidate, and gives up when none is left. */
#include <stdbool.h>
#include <stdio.h>

static char grid[16][17];

static unsigned bit(char symbol)
{
    return symbol == '-' ? 0 : 1U << (symbol - 'A');
}

static bool fill_single(int row, int column)
{
    unsigned seen = 0;
    for (int i = 0; i < 16; i++)
        seen |= bit(grid[row][i]) | bit(grid[i][column]) |
                bit(grid[row / 4 * 4 + i / 4][column / 4 * 4 + i % 4]);
    if (grid[row][column] != '-' || __builtin_popcount(seen) != 15)
        return false;
    grid[row][column] = (char)('A' + __builtin_ctz(~seen));
    return true;
}

int main(void)
{
    for (;;) {
        for (int row = 0; row < 16; row++)
            if (scanf("%16s", grid[row]) != 1)
                return 0;
        for (bool progress = true; progress;) {
            progress = false;
            for (int cell = 0; cell < 256; cell++)
                progress |= fill_single(cell / 16, cell % 16);
        }
        for (int row = 0; row < 16; row++)
            puts(grid[row]);
        puts("");
    }
}
