"""The cost of all that is not searching: reading input of growing size, and the runner itself."""

import json
import random
from pathlib import Path

from harness import Bench, Command, Timing, measure, peak_mib, print_table, seconds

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
        commands: list[Command] = [[bench.program, *command, write(bench, n)] for n in counts]
        times = [run_well(each).cpu_seconds for each in commands]
        peaks = [peak_mib(each) for each in commands]
        for count, time, peak in zip(counts, times, peaks):
            rows.append([work, f"{count:,}", time, time / times[0], peak, peak / peaks[0]])
    print_table("Growth with the input", ["work", "count", "CPU s", "ratio", "peak MiB", "ratio"], rows)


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


def show_confinement(bench: Bench) -> None:
    runs = 2000
    suite = bench.write("runs.yaml", "problem: cake\nsolvers: dfs\ncases:\n" + "- {volume: 1, layers: 1}\n" * runs)
    source = bench.write("three.c", '#include <stdio.h>\nint main(void) { puts("3"); }\n')
    rows: list[list[object]] = []
    for kind, program in (("source", source), ("command", "echo 3")):
        free, confined = (
            1000 / runs * min(run_well([bench.program, "run", suite, "--jobs", "1", "--program", program, *flags])
                              .wall_seconds for _ in range(5))
            for flags in (["--unconfined"], []))
        rows.append([kind, free, confined, confined - free, confined / free])
    print_table(f"Milliseconds a run of a program, on the wall clock: the best of five times {runs:,}",
                ["program", "--unconfined", "confined", "added", "ratio"], rows)


def run(bench: Bench) -> None:
    show_growth(bench)
    show_overhead(bench)
    show_confinement(bench)
