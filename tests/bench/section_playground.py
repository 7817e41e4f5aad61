"""How soon the playground shows each example, beside the program's own time for the same study."""

import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from harness import Bench, measure, print_table

RUNS = 5

# From choosing an example in its menu to the frame that shows its outcome, in seconds.
CHOOSE = """(async ({problem, name}) => {
  const choose = async (menu, value) => {
    Object.assign(document.querySelector(`[name=${menu}]`), {value}).dispatchEvent(new Event("change"));
    while (document.querySelector("#workbench").dataset.state === "running") await pause();
    await new Promise(requestAnimationFrame);
    await pause();
  };
  const pause = () => new Promise((done) => setTimeout(done));
  while (!document.querySelector("[name=Problem]")) await pause();
  await choose("Problem", problem);
  const start = performance.now();
  await choose("Example", name[0]);
  return (performance.now() - start) / 1000;
})"""


def native_seconds(bench: Bench, problem: str, text: str, counts: bool) -> float:
    """Of all the solvers, each with every rule."""
    lines = measure([bench.program, "study", problem, bench.write("example.txt", text), "--format", "jsonl",
                     "--goal", "count" if counts else "solve", "--max-nodes", "400000"]).output
    return sum(line["build_seconds"] + line["search_seconds"]
               for line in map(json.loads, lines.splitlines()) if line["type"] == "solver")


def run(bench: Bench) -> None:
    sys.path.append(str(Path(__file__).parents[1] / "pages"))
    from browser import Browser

    page = bench.program.parent / "playground.html"
    size = page.stat().st_size
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        browser = Browser(Path(folder))
        try:
            browser.open(page)
            browser.evaluate("location.hash = 'problem=sticks&lang=en'")
            for example in browser.evaluate("Object.values(EXAMPLES)"):
                shown = median(browser.evaluate(f"{CHOOSE}({json.dumps(example)})") for _ in range(RUNS))
                native = native_seconds(bench, example["problem"], example["input"], "counts" in example)
                rows.append([example["problem"], example["name"][0], shown, native])
        finally:
            browser.close()
    print_table(f"The playground, {size:,} bytes (target: a small example within 0.2 s); medians of {RUNS}",
                ["problem", "example", "seconds until shown", "the program's searches"], rows)
