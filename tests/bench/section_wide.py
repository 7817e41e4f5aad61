"""Inputs that were not chosen to suit the solvers: the wide set of matrices against the best peer
on each, and hard or awkward puzzles. Times are CPU seconds of whole processes, unless they say."""

import random
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Callable, Sequence

from harness import KEYS, Bench, measure, print_table, seconds
from peers import OURS, STALL, Task, peers_for, run_kissat, time_of
from section_cover import instance, require
from section_puzzles import COLUMNS, Case, counted, none_over, row, solve
from section_sudoku import UNIQUENESS, key_column, lines_of, ratio, seconds_a_puzzle

HERE = Path(__file__).parent
NO_PEER = "-"  # in the key: none decides the row, so none is run
GRID_LIMIT = 10
MATRIX_GRIDS, EASY_GRIDS, EASY_COPIES = 20, 5_000, 20


@dataclass(frozen=True)
class Comparison:
    instance: str
    solver: str
    seconds: float
    peer: str
    peer_seconds: float

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.seconds


def shown(time: float, limit: float = STALL) -> object:
    return time if time < limit else "stall"


def best_peer(bench: Bench, task: Task, names: Sequence[str],
              known: dict[str, float]) -> tuple[str, float] | None:
    """Each is cut off once it cannot be the best. None if they are all missing."""
    if list(names) == [NO_PEER]:
        return NO_PEER, STALL
    times: dict[str, float] = {}
    for name in names:
        if name not in known and all(map(bench.peer, name.split("+"))):
            known[name] = time_of(bench, name, task, min(times.values(), default=STALL))
        if name in known:
            times[name] = known[name]
    return min(times.items(), key=lambda entry: entry[1], default=None)


def compare_row(bench: Bench, key: dict[str, str], solvers: Sequence[str]) -> list[Comparison]:
    task = Task(instance(bench, key["instance"]), key["goal"], key["answer"])
    known: dict[str, float] = {}
    comparisons = []
    # Knuth's programs go first, so that none of them is cut off by Kissat's time.
    for solver, column in (("dlx", "best_of_knuth"), ("dfs", "best_peer")):
        names = [key.get(column, key["best_of_knuth"])]
        if bench.all_peers:
            names = [name for name in (*names, *peers_for(task))
                     if name != NO_PEER and (solver, name) != ("dlx", "kissat")]
        if solver in solvers and (peer := best_peer(bench, task, names, known)):
            comparisons.append(Comparison(key["instance"], solver, time_of(bench, solver, task), *peer))
    return comparisons


def show_comparisons(title: str, solver: str, rows: list[Comparison]) -> None:
    def names(chosen: Callable[[Comparison], bool]) -> str:
        return ", ".join(each.instance for each in rows if chosen(each)) or "none"

    print_table(title, ["instance", "peer", "its seconds", solver, "ratio"],
                [[each.instance, each.peer, shown(each.peer_seconds), shown(each.seconds), each.ratio]
                 for each in rows])
    print(f"\ngeometric mean {geometric_mean(each.ratio for each in rows):.3g}x on {len(rows)} rows, "
          f"a stall counted as {STALL:g} s")
    print(f"{solver} stalls on:", names(lambda each: each.seconds >= STALL))
    print("the peer stalls on:", names(lambda each: each.peer_seconds >= STALL))
    print("the peer wins on:", names(lambda each: each.ratio < 1))
    print("over 1.5 times the peer's time plus 50 ms:",
          names(lambda each: each.seconds > 1.5 * each.peer_seconds + 0.05))


def compare_set(bench: Bench, file: str, titles: dict[str, str]) -> None:
    """`titles` has one for each solver that is to run."""
    keys = [key for key in bench.keys(file) if bench.wants_row(key["instance"])]
    results = bench.map(lambda key: compare_row(bench, key, list(titles)), keys)
    for solver, title in titles.items():
        if rows := [each for result in results for each in result if each.solver == solver]:
            show_comparisons(title, solver, rows)


def wide_set(bench: Bench) -> None:
    titles = {"dfs": "The wide set: dfs against the best peer (target: 6x, no stall)",
              "dlx": "The wide set: dlx against the best of Knuth's programs (target: 1x)"}
    compare_set(bench, "wide-set.tsv",
                {solver: title for solver, title in titles.items() if bench.wants_part(solver)})


def untuned_set(bench: Bench) -> None:
    compare_set(bench, "untuned-set.tsv",
                {solver: f"The untuned set: {solver} against the best of Knuth's programs" for solver in OURS})


def hard_grids(bench: Bench) -> None:
    kissat = bench.peer("kissat")

    def time_grid(name: str) -> list[float]:
        path = bench.write(f"{name}.txt", grids[name] + "\n")
        result, = bench.results("sudoku", path, "--count", "--max-solutions", "1",
                                "--timeout", str(GRID_LIMIT))
        require(result.get("answer", "1+"), "1+", f"dfs on {name}")
        times = [seconds(result) if "answer" in result else GRID_LIMIT]
        if kissat:
            answer, time = run_kissat(bench, kissat, "sudoku", path, GRID_LIMIT)
            require(answer or "solvable", "solvable", f"Kissat on {name}")
            times.append(time if answer else GRID_LIMIT)
        return times

    grids = {name: grid for number, grid in enumerate(lines_of(KEYS / "sudoku25-hard.txt"), 1)
             if bench.wants_row(name := f"grid-{number}")}
    columns = dict(zip(("dfs", "Kissat"), zip(*bench.map(time_grid, list(grids)))))
    print_table(f"sudoku25-hard.txt, first solution, cut at {GRID_LIMIT} s (target: 4x, no stall)",
                ["solver", "grids", "seconds", "worst", "stalls", "Kissat's speed"],
                [[name, len(times), float(sum(times)), shown(max(times), GRID_LIMIT),
                  times.count(GRID_LIMIT), ratio(sum(columns.get("Kissat", ())), sum(times))]
                 for name, times in columns.items()])


def sudoku_as_matrix(bench: Bench) -> None:
    paths = []
    for number, grid in enumerate(key_column(bench, "minimal", "puzzle")[:MATRIX_GRIDS]):
        matrix = measure([bench.program, "reduce", "sudoku", bench.write("grid.txt", grid + "\n")])
        paths.append(bench.write(f"grid-{number}.dlx", matrix.output))
    rows = []
    for goal, flags, answer in (("first solution", (), "solvable"), ("count", ("--count",), "1")):
        totals = dict.fromkeys(OURS, 0.0)
        for path in paths:
            for solver in OURS:
                result, = bench.results("exact-cover", path, "--solver", solver, *flags)
                require(result["answer"], answer, f"{solver} on {path.stem}")
                totals[solver] += seconds(result)
        rows.append([goal, *totals.values(), totals["dlx"] / totals["dfs"]])
    print_table(f"{MATRIX_GRIDS} minimal 16x16 grids as matrices, without reading (target: 1x)",
                ["goal", *OURS, "ratio"], rows)


def easy_grids(bench: Bench) -> None:
    text = measure([bench.program, "generate", "sudoku", "--family", "minimal", "--size", "9",
                    "--cases", str(EASY_GRIDS)]).output
    puzzles = ["".join(grid.split()) for grid in text.strip().split("\n\n")] * EASY_COPIES
    times = {"dfs": seconds_a_puzzle(bench, [bench.program, "solve", "sudoku", *UNIQUENESS], puzzles)}
    if tdoku := bench.peer("tdoku"):
        times["tdoku"] = seconds_a_puzzle(bench, [tdoku], puzzles)
    print_table("Generated minimal 9x9 grids, uniqueness proved (target: 1.3x)",
                ["solver", "puzzles a second", "tdoku's rate"],
                [[name, f"{1 / each:,.0f}", times["tdoku"] / each if tdoku else "-"]
                 for name, each in times.items()])


def triplet_case(draw: random.Random, cars: int, capacity: int, spare: int) -> Case:
    """Falkenauer's triplets: three weights of a quarter to a half fill each car, but for `spare`."""
    weights = []
    for _ in range(cars):
        first = draw.randint(capacity * 38 // 100, capacity * 49 // 100)
        second = draw.randint(capacity // 4, (capacity - first) // 2)
        weights += [first, second, capacity - first - second]
    return Case(counted(" ".join(map(str, weights)), str(capacity + spare)), str(cars))


def triplets(bench: Bench) -> None:
    draw = random.Random(1)
    sets = {"triplets.txt": [Case((HERE / "triplets.txt").read_text(), "20")]}
    for capacity, spare in ((1000, 0), (1000, 1), (10**4, 0), (10**9, 0), (10**9, 10**6)):
        sets[f"120 weights, cars of {capacity:,} + {spare:,}"] = [
            triplet_case(draw, 40, capacity, spare) for _ in range(10)]
    print_table("Kittens in triplets, by dfs", ["set", *COLUMNS[1:]],
                [row(name, solve(bench, "kittens", "dfs", cases), none_over(1))
                 for name, cases in sets.items()])


def split(bench: Bench) -> None:
    rows = []
    for solver in OURS:
        for flags in (("--jobs", "1"), ("--jobs", "2"), ("--shard", "1/8")):
            result, = bench.results("sudoku", HERE / "pigeonhole25.txt", "--count", *flags,
                                    "--solver", solver, "--timeout", f"{STALL:g}")
            require(result.get("answer", "0"), "0", f"{solver} on pigeonhole25.txt")
            rows.append([solver, " ".join(flags), result["nodes"],
                         seconds(result) if "answer" in result else "stall"])
    print_table("pigeonhole25.txt, counted (target: splitting loses no pruning)",
                ["solver", "split", "nodes", "seconds"], rows)


OTHER_PARTS = {"untuned": untuned_set, "sudoku25": hard_grids, "matrix16": sudoku_as_matrix,
                "easy9": easy_grids, "triplets": triplets, "split": split}
PARTS = (*OURS, *OTHER_PARTS)


def run(bench: Bench) -> None:
    if any(map(bench.wants_part, OURS)):
        wide_set(bench)
    for name, part in OTHER_PARTS.items():
        if bench.wants_part(name):
            part(bench)
