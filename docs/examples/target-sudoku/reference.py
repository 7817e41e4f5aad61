"""Target sudoku as an exact cover. An option's cost is the points that it loses against a 9."""

from itertools import product

from crosscover import Cover

grid = [list(map(int, input().split())) for _ in range(9)]
model = Cover(product(("cell", "row", "column", "box"), range(9), range(9)))
for row, column, digit in product(range(9), repeat=3):
    weight = 10 - max(abs(row - 4), abs(column - 4))
    if grid[row][column] in (0, digit + 1):
        model.add([("cell", row, column), ("row", row, digit), ("column", column, digit),
                   ("box", row // 3 * 3 + column // 3, digit)],
                  cost=weight * (8 - digit), label=weight * (digit + 1))
best = model.solve()
print(sum(best.labels) if best else -1)
