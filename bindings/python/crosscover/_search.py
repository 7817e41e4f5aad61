"""Running a search: for its result, for a count, or lazily for its solutions."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Collection, Generator, Mapping
from decimal import Decimal
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar, cast

from . import _native

Setting = str | float | list[str] | tuple[str, ...] | None
Settings = list[tuple[str, str]]
Batch = list[list[int]]
Receiver = Callable[[Batch], bool | None]
T = TypeVar("T")

SEARCH_KEYS = ("solver", "without", "seed", "timeout", "max_nodes", "max_memory")
COUNT_KEYS = (*SEARCH_KEYS, "jobs")
COUNT = [("goal", "count")]
LARGE = 10_000  # with more options, a search takes noticeably long to set up


class Instance(NamedTuple):
    """An instance that the library holds."""

    handle: _native.Handle
    size: int  # its options, or the lines of its text


class Result(NamedTuple):
    """What a search found. The `witness` is the best or first solution, as numbers:

    sticks, kittens  for each piece or kitten, its stick or car, from 0
    cake             each layer's radius and height, bottom first
    sudoku           each cell's symbol, from 1, row by row
    exact-cover      the chosen options, from 0; one without a primary item has no number
    tiling           for each cell in reading order, the first cell of its part, from 0"""

    status: str  # "solved" or "none"; "limit" only within a LimitReached
    answer: str | None  # a number, a grid, "multiple", "solvable" or "none"
    witness: list[int] | None
    witness_text: str | None  # as `crosscover solve --witness` shows it
    nodes: int
    seconds: float  # of CPU time


class LimitReached(Exception):
    """A search ran out of its `limit`, which is "time", "nodes" or "memory", so the answer is unknown.

    `found` is what the call would have returned had that been all: the count so far, or the best
    solution so far. From a generator, it is the number of solutions that were yielded. It is None if
    the limit came while the instance was read."""

    def __init__(self, limit: str, found: Any) -> None:
        super().__init__(limit, found)
        self.limit, self.found = limit, found

    def __str__(self) -> str:
        return f"undecided: the search reached its limit of {self.limit}"


def as_text(settings: Mapping[str, Setting], keys: Collection[str]) -> Settings:
    """The settings as the library takes them. It would ignore any but `keys`, so those are refused."""
    pairs = []
    for key, value in settings.items():
        if key not in keys:
            raise TypeError(f"unexpected keyword argument {key!r}")
        if value is not None:
            pairs.append((key, ",".join(value) if isinstance(value, (list, tuple)) else str(value)))
    return pairs


def in_turns(call: Callable[[Receiver], T]) -> Generator[list[int], None, T]:
    """Makes a call on a thread of its own, yields the solutions that it hands over, and returns its value.

    The library calls back with its solutions, so the thread holds the search's place between batches.
    The two threads take turns: nothing is searched unless the caller is waiting for a solution."""
    replies: SimpleQueue[Batch | tuple[T] | BaseException] = SimpleQueue()
    wanted: SimpleQueue[bool] = SimpleQueue()

    def hand_over(batch: Batch) -> bool:
        replies.put(batch)
        return wanted.get()

    def work() -> None:
        try:
            replies.put((call(hand_over),))
        except BaseException as error:
            replies.put(error)

    def check_that_it_can_run() -> None:
        if os.getpid() != process:
            raise RuntimeError("a search cannot go on in a process that was forked after it began")
        if sys.is_finalizing():
            raise RuntimeError("a search cannot go on while Python shuts down")

    thread, process = Thread(target=work, name="crosscover", daemon=True), os.getpid()
    try:
        check_that_it_can_run()
        thread.start()
        while isinstance(reply := replies.get(), list):
            yield from reply
            check_that_it_can_run()
            wanted.put(True)
        if isinstance(reply, BaseException):
            raise reply
        return reply[0]
    finally:
        wanted.put(False)
        if thread.is_alive() and not sys.is_finalizing():
            thread.join(timeout=0.03)  # it ends by itself, and Ctrl-C must not wait long for that


def aside(call: Callable[[Receiver], T]) -> T:
    """For a call that lists nothing and would not hear Ctrl-C. This thread waits for it, and does."""
    try:
        next(in_turns(call))
    except StopIteration as end:
        return cast(T, end.value)
    raise AssertionError("the call listed a solution")


def read(problem: str, text: str, settings: Settings) -> Instance:
    """A reader cannot be interrupted, so a long text is read aside."""
    if not isinstance(text, str):
        raise TypeError(f"an instance is a str, not a {type(text).__name__}")
    try:
        if len(text) > 1_000_000:
            return Instance(aside(lambda _: _native.read(problem, text, settings)), text.count("\n"))
        return Instance(_native.read(problem, text, settings), text.count("\n"))
    except MemoryError as error:  # the library reports both of a reader's limits so
        raise LimitReached("time" if "time limit" in str(error) else "memory", None) from error


def conclude(outcome: tuple[str | None, tuple[Any, ...]], extract: Callable[[Result], T]) -> T:
    """Returns what `extract` makes of a search's result, or at a limit raises it."""
    limit, members = outcome
    found = extract(Result(*members))
    if limit:
        raise LimitReached(limit, found)
    return found


def search(instance: Instance, settings: Settings, extract: Callable[[Result], T],
           found: Batch | None = None) -> T:
    """Runs a search to its end. With `found`, it lists its solutions there.

    A search does not hear Ctrl-C while it sets up a large matrix or waits for its other `jobs`, so
    such a one runs aside."""
    def run(poll: Receiver) -> T:
        def receive(batch: Batch) -> bool | None:
            if found is not None:
                found.extend(batch)
            return poll([])

        return conclude(_native.solve(instance.handle, settings, receive, found is not None), extract)

    return aside(run) if instance.size > LARGE or "jobs" in dict(settings) else run(lambda _: True)


def count_of(result: Result) -> int:
    """Goes by way of Decimal, since int() refuses a text of over 4,300 digits."""
    return int(Decimal(result.answer or 0))


def short_try(instance: Instance, settings: Settings, nodes: int) -> tuple[Batch, bool]:
    """What this thread lists within so many nodes, and whether it finished."""
    given = dict(settings).get("max_nodes", "")
    fewer = [] if given.isdecimal() and int(given) < nodes else [("max_nodes", str(nodes))]
    found: Batch = []
    limit, _ = _native.solve(instance.handle, settings + fewer + COUNT, found.extend, True)
    return found, not limit


def solutions(instance: Instance, settings: Settings) -> Generator[list[int], None, None]:
    """Yields every solution once.

    Starting a thread takes longer than a tiny search, so that gets a short try first. So does the first
    solution of a larger one, since a full listing yields nothing until it has chosen its strategy."""
    if instance.size <= 100 and not settings:
        found, finished = short_try(instance, settings, 2000)
        if finished:
            yield from found
            return
    early: Batch = []  # the first solution, until the full listing has come to it
    if instance.size <= LARGE:
        early, _ = short_try(instance, [*settings, ("max_solutions", "1")], 20_000)
    if early:
        early[0].sort()
        yield early[0].copy()

    def without_early(batch: Batch) -> Batch:
        if not early:
            return batch
        total = sum(early[0])  # far quicker to compare than the sorted options
        others = [chosen for chosen in batch if sum(chosen) != total or sorted(chosen) != early[0]]
        if len(others) < len(batch):
            early.clear()
        return others

    outcome = yield from in_turns(lambda take: _native.solve(instance.handle, settings + COUNT,
                                                             lambda batch: take(without_early(batch)), True))
    conclude(outcome, lambda result: count_of(result) + len(early))


def solve(problem: str, text: str, **settings: Setting) -> Result:
    """Solves one instance of a built-in problem, from the text that `crosscover solve PROBLEM` reads.

    Beside the keywords of every search it takes `goal` ("solve", "count" or "first"), `judge`, `form`,
    and the problem's own, such as `diagonals=True`."""
    others = {"family", "cases", "encoding", "format", "length", "cars", "trace", "cheapest", "shard"}
    pairs = as_text(settings, settings.keys() - others)
    return search(read(problem, text, pairs), pairs, lambda result: result)
