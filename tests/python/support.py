"""Problems that several of the package's tests use."""

from collections.abc import Iterable

from crosscover import Cover

Item = tuple[str, int]


def queens(n: int) -> tuple[list[list[Item]], list[Item]]:
    """The options, and the primary items."""
    options = [[("row", row), ("column", column), ("up", row + column), ("down", row - column)]
               for row in range(n) for column in range(n)]
    return options, [(kind, i) for kind in ("row", "column") for i in range(n)]


def queens_model(n: int) -> Cover:
    options, primary = queens(n)
    model = Cover(primary, sorted({item for option in options for item in option} - set(primary)))
    for option in options:
        model.add(option)
    return model


def in_order(solutions: Iterable[Iterable[int]]) -> list[list[int]]:
    return sorted(map(sorted, solutions))
