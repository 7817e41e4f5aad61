"""The cost of all that is not searching: reading input of growing size, and the runner itself."""

import json
import random
from pathlib import Path

from harness import Bench, Command, Timing, measure, print_table, seconds

TINY_CASES = 100_000


def run_well(command: Command) -> Timing:
    timing = measure(command)
    if timing.status != 0:
        raise RuntimeError(timing.errors)
    return timing


def write_suite(bench: Bench, count: int) -> Path:
    draw = random.Random(1)
    path = bench.scratch / f"{count}.yaml"
    with path.open("w") as suite:
        suite.write("problem: sticks\ncases:\n")
        for _ in range(count):
            suite.write(f"  - {{pieces: {[draw.randint(1, 9) for _ in range(4)]}}}\n")
    return path


def write_sudokus(bench: Bench, count: int) -> Path:
    thousand = run_well([bench.program, "generate", "sudoku", "--size", "9", "--cases", "1000"]).output
    lines = "".join("".join(grid.split()) + "\n" for grid in thousand.strip().split("\n\n"))
    path = bench.scratch / f"{count}.txt"
    with path.open("w") as puzzles:
        for _ in range(count // 1000):
            puzzles.write(lines)
    return path


def show_growth(bench: Bench) -> None:
    rows: list[list[object]] = []
    for work, write, command, counts in (
        ("run, cases in one YAML file", write_suite, ["run"], (10_000, 100_000)),
        ("solve, one-line 9x9 sudokus", write_sudokus, ["solve", "sudoku"], (100_000, 1_000_000)),
    ):
        timings = [run_well([bench.program, *command, write(bench, count)]) for count in counts]
        for count, timing in zip(counts, timings):
            rows.append([work, f"{count:,}", timing.cpu_seconds, timing.cpu_seconds / timings[0].cpu_seconds,
                         timing.peak_mib, timing.peak_mib / timings[0].peak_mib])
    floor = run_well([bench.program, "--version"]).peak_mib
    print_table(f"Growth with the input (a child of this script peaks at {floor:.0f} MiB at least)", ["work", "count", "CPU s", "ratio", "peak MiB", "ratio"], rows)


def show_overhead(bench: Bench) -> None:
    suite = write_suite(bench, TINY_CASES)
    rows: list[list[object]] = []
    for jobs in ("1", "2"):
        timing = run_well([bench.program, "run", suite, "--format", "jsonl", "--jobs", jobs])
        solving = sum(seconds(result) for line in timing.output.splitlines()
                      for result in json.loads(line).get("results", []))
        rows.append([jobs, 1000 * solving / TINY_CASES, 1000 * (timing.cpu_seconds - solving) / TINY_CASES,
                     1000 * timing.wall_seconds / TINY_CASES])
    print_table(f"Milliseconds a case, on {TINY_CASES:,} tiny cases to jsonl",
                ["jobs", "CPU in the solvers", "CPU that the runner adds", "wall clock, all told"], rows)


def run(bench: Bench) -> None:
    show_growth(bench)
    show_overhead(bench)
