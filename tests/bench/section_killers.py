"""Hard killer sudokus, uniqueness proved: dfs and dlx against the best of Knuth's programs on the
matrix that `reduce sudoku` prints. Times are CPU seconds of whole processes."""

from statistics import geometric_mean, median

from harness import Bench, measure, print_table
from peers import OURS, STALL, Task, peers_for
from section_cover import require
from section_sudoku import lines_of
from section_wide import best_peer, shown

USUAL_PEERS = ("ssxcc-wtd", "ssxcc-frb")


def time_ours(bench: Bench, solver: str, name: str, puzzle: str) -> float:
    timing = measure([bench.program, "solve", "sudoku", bench.write(f"{name}.txt", puzzle + "\n"),
                      "--count", "--solver", solver, "--timeout", str(STALL)])
    if timing.output.strip() == "undecided":
        return STALL
    require(timing.output.strip(), "1", f"{solver} on {name}")
    return timing.cpu_seconds


def time_peer(bench: Bench, name: str, puzzle: str) -> float:
    """It is not charged for the reduction. 0 if there is none."""
    matrix = measure([bench.program, "reduce", "sudoku", bench.write(f"{name}.txt", puzzle + "\n")]).output
    task = Task(bench.write(f"{name}.dlx", matrix), "count", "1")
    names = (*USUAL_PEERS, *peers_for(task)) if bench.all_peers else USUAL_PEERS
    return (best_peer(bench, task, names, {}) or ("", 0.0))[1]


def puzzles_of(bench: Bench, author: str) -> dict[str, str]:
    lines = lines_of(bench.data_set(f"killers-{author}.txt"))
    return {name: line for number, line in enumerate(lines, 1)
            if bench.wants_row(name := f"{author}-{number}")}


def summary(who: str, times: list[float], peer: list[float]) -> list[object]:
    ratios = [theirs / ours for ours, theirs in zip(times, peer) if theirs]
    return [who, sum(times), median(times), shown(max(times)), times.count(STALL),
            *((geometric_mean(ratios), min(ratios)) if ratios else ("-", "-"))]


def run(bench: Bench) -> None:
    header = ["solver", "seconds", "median", "worst", "stalls", "mean ratio", "least ratio"]
    if puzzles := list(puzzles_of(bench, "tarek").items()):
        peer = bench.map(lambda each: time_peer(bench, *each), puzzles)
        rows = [summary(solver, bench.map(lambda each: time_ours(bench, solver, *each), puzzles), peer)
                for solver in OURS]
        print_table(f"tarek's {len(puzzles)} killers (target: dfs at 10x); a stall counts as {STALL:g} s",
                    header, [*rows, summary("Knuth's best", peer, [])])
    if puzzles := list(puzzles_of(bench, "mathemagic").items()):
        times = bench.map(lambda each: time_ours(bench, "dfs", *each), puzzles)
        print_table(f"Mathemagic's {len(puzzles)} killers", header, [summary("dfs", times, [])])
