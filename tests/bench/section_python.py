"""The Python package beside xcover: CPU time within one interpreter, from lists of options.

The peer `xcover-python` is a Python that can import xcover. Without it, only crosscover is timed."""

import importlib
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from harness import Bench, measure, print_table
from section_cover import instance, require

INSTANCES = ("queens-12", "langford-11", "pento-4x15", "soma", "bell-10", "debruijn-3x3")
TINY = [[1, 4, 7], [1, 4], [4, 5, 7], [3, 5, 6], [2, 3, 6, 7], [2, 7]]


def timed(work: Callable[[], object]) -> tuple[float, object]:
    """The least CPU time of three runs, or of one that takes over a second; and what it returns."""
    times: list[float] = []
    while len(times) < 3 and max(times, default=0) < 1:
        started = time.process_time()
        value = work()
        times.append(time.process_time() - started)
    return min(times), value


def arguments_of(path: Path) -> dict[str, Any]:
    """What `covers` takes, for one of the keys' matrices."""
    text = path.read_text()
    header, *lines = (line for line in text.splitlines() if line[0] != "|")
    primary, _, secondary = header.partition(" | ")
    return {"options": [line.split() for line in lines], "primary": primary.split(),
            "secondary": secondary.split(), "colored": any(":" in line for line in lines)}


def compare(ours: Any, peer: Any, paths: list[Path]) -> None:
    """xcover counts by listing."""
    rows = []
    for path in paths:
        arguments = arguments_of(path)
        listing, listed = timed(lambda: sum(1 for _ in ours.covers(**arguments)))
        counting, count = timed(lambda: ours.count(**arguments))
        theirs, expected = float("nan"), count
        if peer:
            theirs, expected = timed(lambda: sum(1 for _ in peer.covers(**arguments)))
        require(f"{listed} {count}", f"{expected} {expected}", f"the package on {path.stem}")
        rows.append([path.stem, count, theirs, listing, theirs / listing, counting, theirs / counting])
    print_table("Seconds (targets: listing 1x on each and 4x in the mean; counting 10x on each)",
                ["instance", "solutions", "xcover", "covers", "lead", "count", "lead"], rows)
    if peer:
        print(f"\nlisting, geometric mean: {geometric_mean(row[4] for row in rows):.3g}x")


def time_overheads(ours: Any, scratch: Path) -> None:
    """The file is read by the command, which is told to search no further than one node."""
    names, chance = [f"item{i}" for i in range(2000)], random.Random(1)
    options = [chance.sample(names, 4) for _ in range(1_000_000)]
    path = scratch / "million.dlx"
    path.write_text("".join(" ".join(line) + "\n" for line in (names, *options)))
    command = [Path(ours.__file__).with_name("crosscover"), "solve", "exact-cover", path, "--max-nodes", "1"]
    calls = 10_000
    print_table("Overheads (targets: about as long as reading; under 100 us)", ["work", "time"], [
        ["a million options, handed over (s)", timed(lambda: ours.covers(options))[0]],
        ["the same, read from a file (s)", min(measure(command).cpu_seconds for _ in range(3))],
        ["all covers of six options (us)",
         timed(lambda: [list(ours.covers(TINY)) for _ in range(calls)])[0] / calls * 1e6]])


def main(has_peer: bool, paths: list[Path]) -> None:
    ours = importlib.import_module("crosscover")
    peer = importlib.import_module("xcover") if has_peer else None
    if peer:
        list(peer.covers(TINY))  # its compilation is not timed
    compare(ours, peer, paths)
    time_overheads(ours, paths[0].parent)


def run(bench: Bench) -> None:
    python = bench.peer("xcover-python")
    subprocess.run([python or sys.executable, "-B", __file__, "xcover" if python else "alone",
                    *(instance(bench, name) for name in INSTANCES)],
                   env={**os.environ, "PYTHONPATH": str(bench.program.parent / "python")}, check=True)


if __name__ == "__main__":
    main(sys.argv[1] == "xcover", [Path(word) for word in sys.argv[2:]])
