"""A model that is built by name. It is kept as Knuth's text, which the library and the command both read."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Generator, Hashable, Iterable, Mapping
from itertools import islice
from operator import index
from typing import Any, Literal, NamedTuple, SupportsIndex, overload

from . import _command, _search
from ._search import COUNT, COUNT_KEYS, SEARCH_KEYS, LimitReached, Result, Setting, as_text, count_of, search

STUDY_KEYS = ("solvers", "goal", "trace", "timeout", "max_nodes", "max_memory")
MOST_TIMES, MOST_TOTAL_COST = 10 ** 15, 2 ** 62 - 1  # the library's limits
COMPARED_SOLUTIONS = 1000


class Solution(NamedTuple):
    """The chosen options, in the order in which they were added."""

    labels: list[Any]
    cost: int
    options: list[int]  # their indices


class Estimate(NamedTuple):
    """The likely number of solutions, and the time that `count` would take. What is unknown is None."""

    solutions: float
    solutions_low: float
    solutions_high: float | None
    seconds: float | None
    seconds_low: float | None
    seconds_high: float | None
    exact: bool  # the count finished


class StudyPage(NamedTuple):
    """A page that shows each solver's search. A notebook displays it; elsewhere, save `html` to a file."""

    html: str

    def __repr__(self) -> str:
        return f"<StudyPage of {len(self.html)} characters>"

    def _repr_html_(self) -> str:
        """A frame keeps the page's styles and scripts apart from the notebook's."""
        return ('<iframe sandbox="allow-scripts allow-downloads" style="width: 100%; height: 45em" '
                f'srcdoc="{html.escape(self.html)}"></iframe>')


class Words(dict[Hashable, str]):
    """A different word for each value, as like the value as Knuth's format allows."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def __missing__(self, value: Hashable) -> str:
        text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
        word = re.sub(r"[^\w,.+-]", "_", text)[:60]
        if not word or word in self._taken:
            word += f"~{len(self)}"
        self._taken.add(word)
        self[value] = word
        return word


def agreed(question: str, dfs: _search.T, dlx: _search.T) -> _search.T:
    """The answer that both solvers gave."""
    if dfs != dlx:
        raise _command.Disagreement(f"for {question}, dfs found {dfs}, but dlx found {dlx}")
    return dfs


class Cover:
    """An exact-cover model. Declare the items, which are any hashable values, and then add the options.

    A solution has each `primary` item once, and each `secondary` item at most once."""

    def __init__(self, primary: Iterable[Hashable] = (), secondary: Iterable[Hashable] = ()) -> None:
        self._names, self._colours = Words(), Words()
        self._bounds: dict[Hashable, tuple[int, int | None]] = {}  # of the primary items
        self._lines: list[str] = []
        self._labels: list[Any] = []
        self._costs: list[int] = []
        self._total_cost = 0
        self.primary(primary)
        self.secondary(secondary)

    def _declare(self, items: Iterable[Hashable]) -> dict[Hashable, str]:
        """Names all the items, or none if one is refused."""
        new: dict[Hashable, None] = {}
        for item in items:
            if item in self._names or item in new:
                raise ValueError(f"the item {item!r} is declared twice")
            new[item] = None
        return {item: self._names[item] for item in new}

    def primary(self, items: Iterable[Hashable], times: int | tuple[int, int | None] = 1) -> None:
        """Declares items that a solution has so many `times`: a number, or the least and the most.
        With (1, None), they are covered at least once."""
        try:
            least, most = times if isinstance(times, (tuple, list)) else (times, times)
            least, most = index(least), None if most is None else index(most)
        except (TypeError, ValueError):
            raise TypeError(f"times={times!r} is not a whole number, or (least, most) of them") from None
        if most == 0 or not 0 <= least <= (most or MOST_TIMES) <= MOST_TIMES:
            raise ValueError(f"times={times!r} needs 0 <= least <= most, and 1 <= most <= 10**15")
        self._bounds |= dict.fromkeys(self._declare(items), (least, most))

    def secondary(self, items: Iterable[Hashable]) -> None:
        """Declares items that a solution has at most once, or else in one colour."""
        self._declare(items)

    def add(self, items: Iterable[Hashable], *, colours: Mapping[Any, Hashable] | None = None,
            cost: int | None = None, label: Any = None) -> int:
        """Adds an option, and returns its index, which is also its label by default.

        `colours` has further items, all secondary, each with any hashable value as its colour. Options
        may share such an item if they agree on its colour. A cost is a whole number from 0."""
        number = len(self._lines)
        try:
            line = self._write_option(items, colours or {}, cost)
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"option {number}{'' if label is None else f' ({label!r})'}: {error}") from None
        self._lines.append(line)
        self._labels.append(number if label is None else label)
        self._costs.append(index(cost or 0))
        self._total_cost += self._costs[-1]
        return number

    def _write_option(self, items: Iterable[Hashable], colours: Mapping[Any, Hashable],
                      cost: int | None) -> str:
        if isinstance(items, Mapping) or not isinstance(colours, Mapping):
            raise TypeError("the items are a list or the like, and the colours a mapping")
        words: dict[Hashable, str] = {}
        for item in (*items, *colours):
            if item not in self._names or item in words:
                raise ValueError(f"the item {item!r} {'stands twice' if item in words else 'is undeclared'}")
            words[item] = self._names[item]
        for item, colour in colours.items():
            if item in self._bounds:
                raise ValueError(f"the item {item!r} is primary, and only secondary items take colours")
            words[item] += ":" + self._colours[colour]
        if self._bounds.keys().isdisjoint(words):
            raise ValueError("it has no primary item")
        if cost is not None and not isinstance(cost, SupportsIndex):
            raise TypeError(f"a cost is a whole number, not a {type(cost).__name__}")
        if cost is not None and not 0 <= index(cost) <= MOST_TOTAL_COST - self._total_cost:
            raise ValueError(f"its cost is {cost}, but costs are from 0, and add up to less than 2**62")
        return " ".join(words.values()) + ("" if cost is None else f" |{index(cost)}")

    def text(self) -> str:
        """The model in Knuth's format, for `crosscover solve exact-cover --form dlx`."""
        if not self._bounds:
            raise ValueError("the model has no primary item")
        words = []
        for item, (least, most) in self._bounds.items():
            most = most or max(least, len(self._lines), 1)
            bounds = f"{least}:{most}|" if least != most else f"{most}|" if most != 1 else ""
            words.append(bounds + self._names[item])
        secondary = [name for item, name in self._names.items() if item not in self._bounds]
        return "\n".join([" ".join([*words, "|", *secondary] if secondary else words), *self._lines, ""])

    def _read(self, settings: Mapping[str, Setting]) -> _search.Instance:
        limit = as_text({"max_memory": settings.get("max_memory")}, SEARCH_KEYS)
        return _search.read("exact-cover", self.text(), [("form", "dlx"), *limit])

    def _solution(self, options: list[int]) -> Solution:
        options.sort()
        return Solution([self._labels[i] for i in options], sum(self._costs[i] for i in options), options)

    def _best(self, result: Result) -> Solution | None:
        return None if result.witness is None else self._solution(result.witness)

    def solve(self, **settings: Setting) -> Solution | None:
        """A solution, of least cost if there are costs. None means that there is none."""
        return search(self._read(settings), as_text(settings, SEARCH_KEYS), self._best)

    def solutions(self, **settings: Setting) -> Generator[Solution, None, None]:
        """Yields every solution, whatever it costs. It searches only as far as asked."""
        found = _search.solutions(self._read(settings), as_text(settings, SEARCH_KEYS))
        return (self._solution(options) for options in found)

    def count(self, **settings: Setting) -> int:
        """The exact number of solutions."""
        return search(self._read(settings), as_text(settings, COUNT_KEYS) + COUNT, count_of)

    def cheapest(self, k: int, **settings: Setting) -> list[Solution]:
        """The `k` cheapest solutions in order, or all if there are fewer. A limit leaves only the best."""
        found: list[list[int]] = []

        def extract(result: Result) -> list[Solution]:
            best = [] if result.witness is None else [result.witness]
            return [self._solution(options) for options in found or best]

        pairs = as_text(settings, SEARCH_KEYS) + [("cheapest", str(index(k)))]
        return search(self._read(settings), pairs, extract, found)

    @overload
    def cross_check(self, count: Literal[False] = False, **settings: Setting) -> Solution | None: ...

    @overload
    def cross_check(self, count: Literal[True], **settings: Setting) -> int: ...

    def cross_check(self, count: bool = False, **settings: Setting) -> Solution | int | None:
        """Asks both `dfs` and `dlx`, which share no search code, and raises `Disagreement` if they differ.

        It compares whether there is a solution, the least cost, and the solutions themselves unless both
        list more than 1,000. It returns what `solve` does. With `count`, it also compares the exact
        counts, however large, and returns that number."""
        if settings.keys() & {"solver", "without"}:
            raise TypeError("cross_check always runs both solvers in full, and takes no solver or without")
        as_text(settings, COUNT_KEYS if count else SEARCH_KEYS)
        jobs, solvers = settings.pop("jobs", None), ("dfs", "dlx")
        best = [self.solve(solver=solver, **settings) for solver in solvers]
        agreed("the least cost", *(None if each is None else each.cost for each in best))
        listed = [sorted(each.options for each in
                         islice(self.solutions(solver=solver, **settings), COMPARED_SOLUTIONS + 1))
                  for solver in solvers]
        if agreed("the number of solutions listed", *map(len, listed)) <= COMPARED_SOLUTIONS:
            for dfs, dlx in zip(*listed):
                agreed("the options of a solution", dfs, dlx)
        if not count:
            return best[0]
        return agreed("the count", *(self.count(solver=solver, jobs=jobs, **settings) for solver in solvers))

    def estimate(self, **settings: Setting) -> Estimate:
        """Takes about a second to estimate what `count` would give, from random samples of the search."""
        lines = _command.run("solve exact-cover --form=dlx --count --estimate --format=jsonl".split(),
                             settings, SEARCH_KEYS, self.text())
        result, = next(line["results"] for line in map(json.loads, lines.splitlines()) if "results" in line)
        if "estimate" not in result:
            raise LimitReached(result["limit"], None)
        return Estimate(*(result["estimate"][key] for key in Estimate._fields))

    def study(self, **settings: Setting) -> StudyPage:
        """The page of `crosscover study`, which takes `solvers`, `goal` ("count"), `trace` and the limits."""
        return StudyPage(_command.run("study exact-cover --form=dlx --format=html".split(), settings,
                                      STUDY_KEYS, self.text()))
