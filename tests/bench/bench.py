"""Runs the benchmark. Each section_NAME.py beside this file has a function run(bench)."""

import argparse
import importlib
import tempfile
from pathlib import Path

import section_cover
import section_wide
from harness import Bench


def main() -> None:
    files = sorted(Path(__file__).parent.glob("section_*.py"))
    known = [path.stem.removeprefix("section_") for path in files]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help="any of: " + ", ".join(known))
    parser.add_argument("--program", type=Path, default=Path("build/crosscover"))
    parser.add_argument("--peers", type=Path, help="a folder of peers that are already built")
    parser.add_argument("--public", type=Path, default=Path("../shared/data/public"),
                        help="a folder of public data sets; those that it lacks are left out")
    parser.add_argument("--parts", nargs="+", default=(),
                        choices=(*section_cover.PARTS, *section_wide.PARTS),
                        help="run only these parts of the sections cover, wide and open")
    wide = parser.add_argument_group("the sections wide, open and killers")
    wide.add_argument("--rows", nargs="+", default=(), metavar="PATTERN",
                      help="only these instances, such as 'holes-*' or grid-3")
    wide.add_argument("--jobs", type=int, default=1, help="how many of those to time at once")
    wide.add_argument("--all-peers", action="store_true",
                      help="try every peer on each matrix, not just those that the key names")
    arguments = parser.parse_args()
    for name in set(arguments.sections) - set(known):
        parser.error(f"no section {name}; the sections are {', '.join(known)}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.program.resolve(), arguments.peers, arguments.public, Path(scratch),
                      arguments.parts, arguments.rows, arguments.jobs, arguments.all_peers)
        for name in arguments.sections or known:
            print(f"\n## {name}", flush=True)
            try:
                importlib.import_module(f"section_{name}").run(bench)
            except FileNotFoundError as missing:
                print(f"section cut short: {missing.filename} is missing")


if __name__ == "__main__":
    main()
