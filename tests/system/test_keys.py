"""The answer keys and public files in ../shared/data, where that exists."""

import csv
import sys
import unittest

from support import ROOT, SANITIZED, Scenario

SHARED = ROOT.parent / "shared"
PUBLIC = SHARED / "data/public"


def keys(name):
    with open(SHARED / "data/keys" / name) as rows:
        return list(csv.DictReader(rows, delimiter="\t"))


@unittest.skipIf(SANITIZED or not PUBLIC.exists(), "needs ../shared/data and a fast build")
class Keys(Scenario):
    def run_keys(self, problem, entries, undecided=0):
        suite = self.write("keys.yaml", f"problem: {problem}\ncases:\n" + "".join(f"- {{{e}}}\n" for e in entries))
        cases = self.records(suite, status=None)
        self.assertEqual(len(cases), len(entries))
        self.assertEqual([case for case in cases if case["verdict"] == "fail"], [])
        self.assertEqual([case for case in cases if case["results"][0]["status"] == "limit"], [])
        self.assertLessEqual(sum(case["verdict"] == "undecided" for case in cases), undecided)

    def test_sticks(self):
        self.run_keys("sticks", [f"pieces: {row['pieces']}, expect: {row['answer']}" for row in keys("sticks.tsv")],
                      undecided=2)

    def test_cake(self):
        self.run_keys("cake", [f"volume: {row['volume']}, layers: {row['layers']}, expect: {row['answer']}"
                               for row in keys("cake.tsv")])

    def test_kittens(self):
        self.run_keys("kittens", [f"capacity: {row['capacity']}, weights: {row['weights']}, expect: {row['answer']}"
                                  for row in keys("kittens.tsv")])

    def test_sudoku(self):
        self.run_keys("sudoku", [f"grid: '{row['puzzle']}', expect: {row['solution']}"
                                 for grade in ("easy", "medium", "minimal") for row in keys(f"sudoku16-{grade}.tsv")])
        self.run_keys("sudoku", [f"grid: '{row['puzzle']}', goal: count, expect: {row['solutions']}"
                                 for row in keys("sudoku16-counts.tsv")])
        self.crosscover("run", "--problem", "sudoku", SHARED / "data/keys/sudoku16-sparse.txt", "--expect", "solvable")

    def test_exact_cover(self):
        entries = []
        for row in keys("exact-cover.tsv"):
            name = row["instance"]
            self.write(name, self.call(sys.executable, SHARED / "tools/exact_cover_instance.py", name).stdout)
            entries.append(f"file: {name}, goal: {'count' if row['kind'] == 'solutions' else 'solve'}, "
                           f"expect: {row['answer']}, timeout: 200"
                           + (", solvers: dfs" if name in ("domino-12x12", "domino-14x14") else ""))
        self.run_keys("exact-cover", entries)

    def test_public_files(self):
        for solver in ("book", "dfs", "dlx"):
            output = self.crosscover("solve", "sudoku", PUBLIC / "poj3076.in", "--solver", solver).stdout
            self.assertEqual(output, (PUBLIC / "poj3076.out").read_text().rstrip() + "\n\n")
        for name, count in (("top44.txt", 44), ("top1465.txt", 1465), ("hardest1106.txt", 375)):
            self.assertEqual(len(self.records("--problem", "sudoku", PUBLIC / name, "--expect", "unique")), count)
        self.crosscover("run", "--problem", "sticks", PUBLIC / "poj1011-slow.in")
        self.crosscover("run", "--problem", "exact-cover", "--goal", "count", "--timeout", 100, *PUBLIC.glob("*.dlx"))
