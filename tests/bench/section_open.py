"""Public benchmarks and classic puzzles, against MIP solvers, polycube and Knuth's programs. Times
are CPU seconds of whole processes, from one run each."""

import json
import lzma
import math
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Callable, Iterable, Iterator

from harness import KEYS, Bench, measure, print_table
from other_peers import POLYCUBE_FLAGS, Outcome, polycube_puzzle, run_cbc, run_highs, run_polycube
from peers import OURS, Task, peers_for, run_knuth
from section_cover import require

LIMIT, LONG_LIMIT = 10, 30
LONG_ROWS = ("aa04", "bedlam-cube")  # on which dfs has the long limit
START_UP = 0.01  # a difference of less than this is put down to starting a process
SOLID_COUNT = "bedlam-fixed1"
USUAL_PEERS = ("cbc", "highs", "polycube", "dlx2", "dlx3", "dlx5", "dlx6")

Run = Callable[[int], Outcome]  # takes a limit


@dataclass(frozen=True)
class Row:
    name: str
    problem: str
    path: Path
    flags: list[str]
    answer: str

    @property
    def has_costs(self) -> bool:
        return not self.flags and self.answer.isdigit()


@dataclass(frozen=True)
class Result:
    row: Row
    ours: dict[str, float]  # infinite where undecided, as are the peers'
    peers: dict[str, float]

    @property
    def best_peer(self) -> tuple[str, float]:
        decided = [entry for entry in self.peers.items() if entry[1] < math.inf]
        return min(decided, key=lambda entry: entry[1], default=("-", math.inf))


def rows_of(bench: Bench) -> Iterator[Row]:
    for key in bench.keys("open-set.tsv"):
        folder, file = key["file"].split("/", 1)
        name = Path(file.removesuffix(".xz")).stem
        if bench.wants_row(name) and (path := KEYS / file if folder == "keys" else bench.data_set(file)):
            if path.suffix == ".xz":
                path = bench.write(path.stem, lzma.decompress(path.read_bytes()).decode())
            yield Row(name, key["problem"], path, key["flags"].split(), key["answer"])


def run_ours(bench: Bench, row: Row, solver: str, limit: int) -> Outcome:
    timing = measure([bench.program, "solve", row.problem, row.path, *row.flags, "--solver", solver,
                      "--format", "jsonl", "--timeout", str(limit)])
    if timing.status not in (0, 3):
        raise RuntimeError(f"{solver} on {row.name}: status {timing.status}\n{timing.errors}")
    return json.loads(timing.output.splitlines()[1])["results"][0].get("answer"), timing.cpu_seconds


def peer_runs(bench: Bench, row: Row, find: Callable[[str], Path | None]) -> Iterator[tuple[str, Run]]:
    """Every peer that takes the row. None of them counts up to reflections."""
    def reduced(form: str) -> Path:
        return bench.write(f"{row.name}-reduced.{form}",
                           measure([bench.program, "reduce", row.problem, row.path, "--format", form]).output)

    if "--distinct" in row.flags:
        return
    counts = "--count" in row.flags
    matrix = reduced("dlx")
    if not counts:
        program = reduced("lp")
        if cbc := find("cbc"):
            yield "cbc", partial(run_cbc, cbc, program, row.has_costs)
        if highs := find("highs"):
            yield "highs", partial(run_highs, bench, highs, program, row.has_costs)
    if row.problem == "tiling" and (polycube := find("polycube")):
        puzzle = bench.write(f"{row.name}.def", polycube_puzzle(matrix.read_text()))
        for flags in POLYCUBE_FLAGS:
            yield "polycube", partial(run_polycube, [polycube, puzzle, *flags], counts)
    if row.has_costs and re.search(r"\d\|", matrix.read_text()):  # DLX5 has no multiplicities
        return
    task = Task(matrix, "count" if counts else "solve", row.answer)
    for name in peers_for(task):
        if name in USUAL_PEERS or (bench.all_peers and name != "kissat"):
            programs = [path for part in name.split("+") if (path := find(part))]
            if len(programs) > name.count("+"):
                yield name, partial(run_knuth, bench, programs, task)


def time_of(row: Row, name: str, run: Run, limit: int) -> float:
    answer, seconds = run(limit)
    if answer is None:
        return math.inf
    require(answer, row.answer, f"{name} on {row.name}")
    return seconds


def time_row(bench: Bench, find: Callable[[str], Path | None], row: Row) -> Result:
    """The peers have a second each, and more only if none answers. Where a target names a peer, that
    one comes first, and has the whole limit. The others are cut off once they cannot be the best."""
    limits = {"dfs": LONG_LIMIT if row.name in LONG_ROWS else LIMIT, "dlx": LIMIT}
    ours = {solver: time_of(row, solver, partial(run_ours, bench, row, solver), limits[solver])
            for solver in OURS if bench.wants_part(solver)}
    peers: dict[str, float] = {}
    runs = list(peer_runs(bench, row, find)) if "dfs" in ours else []
    for most in (2 * LONG_LIMIT,) if row.has_costs else (LIMIT,) if row.name == SOLID_COUNT else (1, LIMIT):
        for name, run in runs:
            limit = math.ceil(min([most, *peers.values()]))
            peers[name] = min(peers.get(name, math.inf), time_of(row, name, run, limit))
        if min(peers.values(), default=0) < math.inf:
            break
    return Result(row, ours, peers)


def shown(seconds: float) -> object:
    return seconds if seconds < math.inf else "stall"


def names(results: Iterable[Result]) -> str:
    chosen = [each.row.name for each in results]
    return f"{len(chosen)} ({', '.join(chosen)})" if chosen else "none"


def show_against_peers(results: list[Result]) -> None:
    ratios = {each.row.name: each.peers["cbc"] / each.ours["dfs"] for each in results
              if each.row.has_costs and max(each.peers.get("cbc", math.inf), each.ours["dfs"]) < math.inf}
    if ratios:
        worst = min(ratios, key=ratios.__getitem__)
        print(f"the {len(ratios)} least costs that dfs and CBC decide: "
              f"{geometric_mean(ratios.values()):.3g}x CBC in the geometric mean (target: 3x), "
              f"and at worst {ratios[worst]:.3g}x, on {worst} (target: 0.5x)")
    print("of the rest but d3x-*, dfs is slower than the best peer on (target: none):",
          names(each for each in results if not each.row.has_costs and not each.row.name.startswith("d3x-")
                and each.ours["dfs"] > each.best_peer[1] + START_UP))
    for each in results:
        if each.row.name == SOLID_COUNT and each.peers.get("polycube", math.inf) < math.inf:
            print(f"{SOLID_COUNT}: {each.peers['polycube'] / each.ours['dfs']:.3g}x polycube (target: 5x)")


def run(bench: Bench) -> None:
    solvers = [solver for solver in OURS if bench.wants_part(solver)]
    found = {name: bench.peer(name) for name in USUAL_PEERS}

    def find(name: str) -> Path | None:
        return found[name] if name in found else bench.peer(name)

    results = bench.map(partial(time_row, bench, find), list(rows_of(bench))) if solvers else []
    if not results:
        return
    print_table("The open set", ["instance", *solvers, "CBC", "best peer", "its seconds"],
                [[each.row.name, *map(shown, each.ours.values()),
                  shown(each.peers["cbc"]) if "cbc" in each.peers else "-", each.best_peer[0],
                  shown(each.best_peer[1]) if each.peers else "-"] for each in results])
    print()
    for solver in solvers:
        target = "none" if solver == "dfs" else "8 at most"
        print(f"of {len(results)} rows, {solver} leaves undecided (target: {target}):",
              names(each for each in results if each.ours[solver] == math.inf))
    if "dfs" in solvers:
        show_against_peers(results)
    if len(solvers) == len(OURS):
        print("dfs is over 10 times slower than dlx, where that needs over 10 ms, on (target: none):",
              names(each for each in results if 0.01 < each.ours["dlx"] < each.ours["dfs"] / 10))
