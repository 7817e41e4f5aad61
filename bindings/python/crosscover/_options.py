"""Exact covers that are given as lists of options, or as a 0/1 matrix."""

from __future__ import annotations

from collections.abc import Collection, Generator, Hashable, Iterable, Mapping
from itertools import chain, compress
from numbers import Number
from typing import Any, NoReturn

from . import _native
from ._search import COUNT, COUNT_KEYS, SEARCH_KEYS, Instance, Setting, as_text, count_of, search, solutions

Items = Iterable[Hashable]
Options = tuple[Collection[Hashable], ...]

CHUNK = 1 << 15  # Ctrl-C is heard, and other threads get their turn, after so many options


def as_tuple(options: Iterable[Any]) -> tuple[Any, ...]:
    """An array's own conversion gives plain numbers, which are far quicker to look up."""
    if isinstance(options, (str, Mapping)):
        raise TypeError(f"the options must be a list or the like, not a {type(options).__name__}")
    return tuple(options.tolist() if hasattr(options, "tolist") else options)


def entries_of(options: Options) -> dict[Hashable, None]:
    """Each different entry, in order of appearance."""
    entries: dict[Hashable, None] = {}
    for start in range(0, len(options), CHUNK):
        chunk = options[start:start + CHUNK]
        try:
            sum(map(len, chunk))  # an iterator has no length, and could not be read a second time
            entries.update(dict.fromkeys(chain.from_iterable(chunk)))
        except TypeError:
            for index, option in enumerate(chunk, start):
                try:
                    len(option), set(option)
                except TypeError as error:
                    raise TypeError(f"option {index} is no collection of items: {error}") from None
            raise
    return entries


def refuse(options: Options, entry: Hashable, fault: str) -> NoReturn:
    """Blames the first option that has the entry."""
    index = next(index for index, option in enumerate(options) if entry in set(option))
    raise ValueError(f"option {index} has {entry!r}, {fault}")


def number_items(used: Items, primary: Items | None,
                 secondary: Items | None) -> tuple[dict[Hashable, int], int]:
    """Each item's number, and how many are primary. A kind that is not given has all the other items."""
    optional = dict.fromkeys(() if secondary is None else secondary)
    needed = dict.fromkeys([item for item in used if item not in optional] if primary is None else primary)
    for item in needed.keys() & optional.keys():
        raise ValueError(f"the item {item!r} is both primary and secondary")
    items = needed | (dict.fromkeys(used) if secondary is None else optional)
    return dict(zip(items, range(len(items)))), len(needed)


def hand_over(options: Options, primary: Items | None, secondary: Items | None,
              colored: bool) -> Instance:
    """Python looks only at the different entries; the loop over all of them is in C."""
    entries = entries_of(options)
    parts: dict[Hashable, list[str]] = {
        entry: entry.split(":", 1) for entry in entries if isinstance(entry, str) and ":" in entry
    } if colored else {}
    used = [parts[entry][0] if entry in parts else entry for entry in entries] if parts else entries
    numbers, primaries = number_items(used, primary, secondary)
    for entry, item in zip(entries, used):
        if item not in numbers:
            refuse(options, entry, "which is neither primary nor secondary")
    codes = numbers.copy()
    colours: dict[str, int] = {}
    for entry, (item, colour) in parts.items():
        if numbers[item] < primaries:
            refuse(options, entry, "but only a secondary item takes a colour")
        codes[entry] = numbers[item] + (colours.setdefault(colour, len(colours) + 1) << 32)
    return Instance(_native.cover(options, codes, primaries, len(numbers)), len(options))


def covers(options: Iterable[Collection[Hashable]], primary: Items | None = None,
           secondary: Items | None = None, colored: bool = False,
           **settings: Setting) -> Generator[list[int], None, None]:
    """Yields each exact cover, as a list of the chosen options' indices. It searches only as far as asked.

    An option is a collection of hashable items. A cover has each `primary` item once, and each
    `secondary` item at most once. If one kind is given, the other items are of the other kind; if
    neither is, all are primary. An option without a primary item is never chosen. With `colored`,
    "x:red" gives the secondary item "x" a colour, and options that agree on it may share the item."""
    instance = hand_over(as_tuple(options), primary, secondary, colored)
    return solutions(instance, as_text(settings, SEARCH_KEYS))


def count(options: Iterable[Collection[Hashable]], primary: Items | None = None,
          secondary: Items | None = None, colored: bool = False, **settings: Setting) -> int:
    """How many solutions `covers` would yield. It need not visit them, and so is often far quicker."""
    instance = hand_over(as_tuple(options), primary, secondary, colored)
    return search(instance, as_text(settings, COUNT_KEYS) + COUNT, count_of)


def options_of(matrix: Any) -> tuple[list[list[int]], int]:
    """The columns where each row is not zero, and the number of columns."""
    if getattr(matrix, "ndim", 0) == 2 and hasattr(matrix, "nonzero") and matrix.dtype.kind in "biuf":
        options: list[list[int]] = [[] for _ in range(matrix.shape[0])]
        for index, column in zip(*(indices.tolist() for indices in matrix.nonzero())):
            options[index].append(column)
        return options, matrix.shape[1]
    rows = as_tuple(matrix)
    for cell in entries_of(rows):
        if not isinstance(cell, Number) and cell not in (0, 1):
            refuse(rows, cell, "which is not a number")
    width = len(rows[0]) if rows else 0
    for index, row in enumerate(rows):
        if len(row) != width or isinstance(row, (set, frozenset, dict)):
            raise ValueError(f"option {index} is not a row of {width} numbers")
    return [list(compress(range(width), row)) for row in rows], width


def covers_bool(matrix: Any, **settings: Setting) -> Generator[list[int], None, None]:
    """As `covers`, for a NumPy array or a list of rows. Each row is an option, and each column a primary
    item, which the row has unless it is zero there."""
    options, width = options_of(matrix)
    return covers(options, range(width), None, False, **settings)
