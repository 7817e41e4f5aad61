"""Runs the peers that do not read Knuth's format. None is charged for the translation.

Each function gives an answer as the keys write it, or None at the limit, and the CPU seconds."""

import os
import re
import resource
import signal
import subprocess
from pathlib import Path

from harness import Bench, measure

Outcome = tuple[str | None, float]
Cell = tuple[int, int, int]

# polycube leaves its method to the user, so each of these is tried: lists of placements by cell for
# the last pieces, which suits small boxes; from the outside in, with sizes of regions and parity;
# and plain Dancing Links.
POLYCUBE_FLAGS = (("-V", "-m11", "-e6", "-b4"), ("-oR", "-V", "-v1", "-p"), ())


def mip_answer(output: str, infeasible: str, optimum: str, has_costs: bool) -> str | None:
    if found := re.search(optimum, output, re.DOTALL):
        return str(round(float(found[1]))) if has_costs else "solvable"
    return "none" if re.search(infeasible, output) else None


def run_cbc(cbc: Path, program: Path, has_costs: bool, limit: int) -> Outcome:
    """Its defaults are slower on these matrices."""
    timing = measure([cbc, program, *"preprocess off cuts off heuristics off solve".split()], cpu_limit=limit)
    return mip_answer(timing.output, r"(Problem is|Result - .*) infeasible",
                      r"Result - Optimal.*Objective value: +(\S+)", has_costs), timing.cpu_seconds


def run_highs(bench: Bench, highs: Path, program: Path, has_costs: bool, limit: int) -> Outcome:
    options = bench.write(f"{program.stem}.options",
                          f"threads = 1\nmip_rel_gap = 0\nlog_file = {program.with_suffix('.log')}\n")
    timing = measure([highs, "--options_file", options, program], cpu_limit=limit)
    return mip_answer(timing.output, r"[Ss]tatus[ :]+Infeasible",
                      r"Status +Optimal\s+Primal bound +(\S+)", has_costs), timing.cpu_seconds


def cell_of(name: str) -> Cell | None:
    found = re.fullmatch(r"(?:l(\d+))?r(\d+)c(\d+)", name)
    return (int(found[3]) - 1, int(found[2]) - 1, int(found[1] or 1) - 1) if found else None


def polycube_puzzle(matrix: str) -> str:
    """From a tiling's matrix, whose pieces may be flipped. A piece's shape is that of any of its
    options. The piece without an item of its own fills what the others leave."""
    items, *options = (line.split() for line in matrix.splitlines() if line[0] != "|")
    board = {cell for cell in map(cell_of, items) if cell}
    copies = {name: int(count or 1) for count, _, name in (item.rpartition("|") for item in items)}
    shapes = {next((word for word in option if not cell_of(word)), ""): option for option in options}
    layouts = {name: [cell for cell in map(cell_of, option) if cell] for name, option in shapes.items()}
    pieces = [layout for name, layout in layouts.items() if name for _ in range(copies[name])]
    if "" in layouts:
        pieces += [layouts[""]] * ((len(board) - sum(map(len, pieces))) // len(layouts[""]))
    width, height, depth = (max(along) + 1 for along in zip(*board))
    gaps = [(x, y, z) for x in range(width) for y in range(height) for z in range(depth)
            if (x, y, z) not in board]
    lines = [f"D:xDim={width}:yDim={height}:zDim={depth}"]
    for number, (kind, cells) in enumerate([("M", piece) for piece in pieces] + [("S", gaps)] * bool(gaps)):
        lines.append(f"C:name=p{number}:type={kind}:layout=" + ", ".join(f"{x} {y} {z}" for x, y, z in cells))
    return "\n".join([*lines, "~D", ""])


def run_polycube(command: list[str | Path], counts: bool, limit: int) -> Outcome:
    """It cannot be told to stop at a solution, so it is killed when it prints one."""
    child = subprocess.Popen([*command, "--info=true", f"--quiet={str(counts).lower()}"], text=True,
                             stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    resource.prlimit(child.pid, resource.RLIMIT_CPU, (limit, limit))
    assert child.stdout
    answer = None
    with child.stdout:
        for line in child.stdout:
            if line.startswith("# --- SOLUTION"):
                answer = "solvable"
                os.kill(child.pid, signal.SIGKILL)
                break
            if line.startswith("SOLUTIONS="):
                answer = line.strip().removeprefix("SOLUTIONS=") if counts else "none"
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return answer, usage.ru_utime + usage.ru_stime
