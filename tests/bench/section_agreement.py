"""Runs 100,000 generated instances, of every problem and family, through both approaches."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Iterator

from harness import Bench, Record, measure, print_table, seconds

INSTANCES, SEED = 100_000, 1
PROBLEMS = ("sticks", "cake", "kittens", "sudoku", "exact-cover")
VERDICTS = ("pass", "fail", "undecided")
COLUMNS = ("problem", "family", "size", "cases", *VERDICTS, "slowest", "its ms")

# Sudoku's families run at each of these sides. Others choose their own sizes.
SIDES = (4, 9, 16)

# Instances that are slow to make or to solve are fewer. The other families share the rest equally.
FEW = {
    ("sticks", "large", None): 20,
    ("cake", "large", None): 50,
    ("kittens", "large", None): 20,
    ("sudoku", "medium", 16): 300,
    ("sudoku", "multiple", 16): 300,
    ("sudoku", "minimal", 16): 50,
    ("sudoku", "unsolvable", 16): 50,
    ("sudoku", "killer", 16): 50,
    ("sudoku", "easy", 25): 30,
    ("exact-cover", "queens", None): 30,
    ("exact-cover", "langford", None): 30,
    ("exact-cover", "pentominoes", None): 4,
}


@dataclass(frozen=True)
class Batch:
    problem: str
    family: str
    size: int | None
    cases: int


def listed(bench: Bench, problem: str, heading: str) -> list[str]:
    """The names under one heading of `crosscover help PROBLEM`."""
    text = measure([bench.program, "help", problem]).output
    return re.findall(r"^  (\S+)", text.split(f"\n{heading}")[1].split("\n\n")[0], re.MULTILINE)


def batches(bench: Bench) -> Iterator[Batch]:
    kinds = [(problem, family, size) for problem in PROBLEMS
             for family in listed(bench, problem, "Families")
             for size in (SIDES if problem == "sudoku" else [None])]
    common = [kind for kind in kinds if kind not in FEW]
    rest = INSTANCES - sum(FEW.values())
    counts = {kind: (rest + i) // len(common) for i, kind in enumerate(common)} | FEW
    for kind in kinds + [kind for kind in FEW if kind not in kinds]:
        yield Batch(*kind, counts[kind])


def suite(bench: Bench, batch: Batch) -> Record:
    recipe = {"family": batch.family, "seed": SEED, "cases": batch.cases}
    case: Record = {"name": batch.family,
                    "generate": recipe | ({"size": batch.size} if batch.size else {})}
    if batch.problem == "exact-cover" and batch.family != "costs":
        case["goal"] = "count"
    if batch.family == "weights":  # only dlx takes these, so it meets itself without its rules
        rules = listed(bench, batch.problem, "Rules of dlx")
        case["solvers"] = ["dlx", ":no-".join(["dlx", *rules])]
    if batch.family == "large":  # beyond the statement, where undecided is allowed
        case["timeout"] = 1
    return {"problem": batch.problem, "cases": [case]}


def run_batch(bench: Bench, batch: Batch) -> list[Record]:
    path = bench.write("agreement.yaml", json.dumps(suite(bench, batch)))  # JSON is YAML
    timing = measure([bench.program, "run", path, "--format", "jsonl", "--jobs", "1"])
    records = [record for record in map(json.loads, timing.output.splitlines())
               if record["type"] == "case"]
    if len(records) != batch.cases:
        raise RuntimeError(f"{batch} gave {len(records)} records\n{timing.errors}")
    for record in records:
        if record["verdict"] != "pass":
            outcomes = ", ".join(f"{result['solver']} {result.get('answer', result['status'])}"
                                 for result in record["results"])
            print(f"{record['verdict']}: {batch.problem} {record['name']}: {outcomes}", flush=True)
    return records


def row(batch: Batch, records: list[Record]) -> list[object]:
    verdicts = Counter(record["verdict"] for record in records)
    slowest = max((result for record in records for result in record["results"]), key=seconds)
    return [batch.problem, batch.family, batch.size or "", batch.cases,
            *(verdicts[verdict] for verdict in VERDICTS),
            slowest["solver"].split(":")[0], round(1000 * seconds(slowest))]


def run(bench: Bench) -> None:
    rows = []
    total: Counter[str] = Counter()
    for batch in batches(bench):
        records = run_batch(bench, batch)
        rows.append(row(batch, records))
        total.update(record["verdict"] for record in records)
    rows.append(["all", "", "", total.total(), *(total[verdict] for verdict in VERDICTS), "", ""])
    print_table(f"Generated instances, seed {SEED}", COLUMNS, rows)
    if total["fail"]:
        raise RuntimeError(f"{total['fail']} instances failed")
