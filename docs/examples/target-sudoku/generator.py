"""Prints a target sudoku, given a seed and a size. The larger the size, the more cells are blank."""

import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)


def shuffled_lines() -> list[int]:
    return [3 * band + line for band in random.sample(range(3), 3) for line in random.sample(range(3), 3)]


rows, columns, digits = shuffled_lines(), shuffled_lines(), random.sample(range(1, 10), 9)
cells = [digits[(3 * row + row // 3 + column) % 9] for row in rows for column in columns]
if random.random() < 0.2:  # then there may be no solution
    cells[random.randrange(81)] = random.randint(1, 9)
for cell in random.sample(range(81), min(12 * size, 50)):
    cells[cell] = 0
for row in range(9):
    print(*cells[9 * row:9 * row + 9])
