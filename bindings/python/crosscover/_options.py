"""Exact covers that are given as lists of options, or as a 0/1 matrix."""

from __future__ import annotations

from collections.abc import Collection, Generator, Hashable, Iterable, Mapping, Sized
from itertools import chain, compress, islice
from numbers import Number
from typing import Any, NoReturn

from . import _native
from ._search import COUNT, COUNT_KEYS, SEARCH_KEYS, Instance, Setting, as_text, count_of, search, solutions

Items = Iterable[Hashable]
Options = tuple[Collection[Hashable], ...]

CHUNK = 1 << 15  # Ctrl-C is heard, and other threads get their turn, after so many entries or rows


def as_tuple(options: Iterable[Any]) -> tuple[Any, ...]:
    """An array's own conversion gives plain numbers, which are far quicker to look up."""
    if isinstance(options, (str, Mapping)):
        raise TypeError(f"the options must be a list or the like, not a {type(options).__name__}")
    if not hasattr(options, "tolist") or getattr(options, "ndim", 0) < 2:
        return tuple(options)
    array: Any = options
    return tuple(chain.from_iterable(array[at:at + CHUNK].tolist() for at in range(0, len(array), CHUNK)))


def is_option(kind: type) -> bool:
    """An iterator could not be read a second time, and a mapping's values would be lost."""
    return issubclass(kind, Sized) and not issubclass(kind, Mapping)


def check_each(options: Options) -> None:
    """Names the first option that is no collection of hashable items. It is too slow to do every time."""
    for index, option in enumerate(options):
        try:
            if not is_option(type(option)):
                raise TypeError(f"its type is {type(option).__name__}")
            set(option)
        except TypeError as error:
            raise TypeError(f"option {index} is no collection of items: {error}") from None


def entries_of(options: Options) -> dict[Hashable, None]:
    """Each different entry, in order of appearance."""
    if not all(map(is_option, set(map(type, options)))):
        check_each(options)
    entries: dict[Hashable, None] = {}
    unread = chain.from_iterable(options)
    try:
        while chunk := dict.fromkeys(islice(unread, CHUNK)):
            entries.update(chunk)
    except TypeError:
        check_each(options)
        raise
    return entries


def refuse(options: Options, entry: Hashable, fault: str) -> NoReturn:
    """Blames the first option that has the entry."""
    index = next(index for index, option in enumerate(options) if entry in set(option))
    raise ValueError(f"option {index} has {entry!r}, {fault}")


def number_items(used: Items, primary: Items | None,
                 secondary: Items | None) -> tuple[dict[Hashable, int], int]:
    """Each item's number, and how many are primary. A kind that is not given has all the other items."""
    for kind, given in ("primary", primary), ("secondary", secondary):
        if isinstance(given, str) and len(given) > 1 and given in used:
            raise TypeError(f"{kind}={given!r} would declare each letter; write {kind}=[{given!r}]")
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
    if primaries == 0:
        raise ValueError("there is no primary item")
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
    if getattr(matrix, "ndim", 2) != 2 and matrix.dtype.kind != "O":
        raise ValueError(f"a matrix has two dimensions, not {matrix.ndim}")
    if getattr(matrix, "ndim", 0) == 2 and hasattr(matrix, "nonzero") and matrix.dtype.kind in "biuf":
        if matrix.dtype.kind != "f" or not (matrix != matrix).sum():  # only NaN differs from itself
            return [row.nonzero()[-1].tolist() for row in matrix], matrix.shape[1]
    rows = as_tuple(matrix)
    check_each(rows)
    width = len(rows[0]) if rows else 0
    for index, row in enumerate(rows):
        if len(row) != width or isinstance(row, (set, frozenset)):
            raise ValueError(f"option {index} is not a row of {width} numbers")
        for cell in set(row) - {0, 1}:
            if not isinstance(cell, Number) or cell != cell:
                raise ValueError(f"option {index} has {cell!r}, which is not a number")
    return [list(compress(range(width), row)) for row in rows], width


def covers_bool(matrix: Any, **settings: Setting) -> Generator[list[int], None, None]:
    """As `covers`, for a NumPy array or a list of rows. Each row is an option, and each column a primary
    item, which the row has unless it is zero there."""
    options, width = options_of(matrix)
    return covers(options, range(width), None, False, **settings)
