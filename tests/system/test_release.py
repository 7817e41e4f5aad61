"""Whatever an earlier release wrote or accepted still works; see tests/release/README.md."""

import csv
import os
import re
import shutil
from pathlib import Path

from support import PROGRAM, ROOT, Scenario, cases_in


def outcome(case):
    results = [(r["solver"], r["status"], r.get("answer")) for r in case["results"]]
    return [case[key] for key in ("name", "line", "problem", "goal", "input_hash", "verdict")] + results


class AnyRelease:
    RENAMED = []  # the upgrade steps of CHANGELOG.md that its commands need

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/release" / self.VERSION, self.folder, dirs_exist_ok=True)

    def recorded(self, name):
        return sorted(cases_in(self.read(name)), key=lambda case: case["number"])

    def test_case_files_give_the_same_cases_and_answers(self):
        for suite, status in (("suite", 0), ("rules", 0), ("mixed", 1)):
            with self.subTest(suite):
                now = self.records(f"{suite}.yaml", "--repeat", 2, status=status)
                then = self.recorded(f"{suite}.jsonl")
                self.assertEqual(list(map(outcome, now)), list(map(outcome, then)))
                for new, old in zip(now, then):
                    self.assertLessEqual(old.keys(), new.keys())
                    self.assertLessEqual(old["results"][0].keys(), new["results"][0].keys())

    def test_result_files_open_whole(self):
        shards = [f"count-shard-{k}.jsonl" for k in (1, 2, 3)]
        for name, status in (("suite", 0), ("mixed", 1), ("program", 1), ("solve", 0),
                             ("unfinished", 3), ("count", 0), *self.MORE_RESULTS):
            files = shards if name == "count" else [f"{name}.jsonl"]
            with self.subTest(name):
                now = self.crosscover("report", *files, "--format", "csv", status=status).stdout
                then = list(csv.reader(self.read(f"{name}.csv").splitlines()))
                self.assertEqual([row[:len(then[0])] for row in csv.reader(now.splitlines())], then)
                for form in ("text", "markdown", "jsonl", "tap", "junit", "html"):
                    self.crosscover("report", *files, "--format", form, status=status)

    def test_shards_of_a_suite_merge(self):
        merged = self.crosscover("report", "suite-shard-2.jsonl", "suite-shard-1.jsonl",
                                 "--format", "jsonl").stdout
        self.assertEqual(list(map(outcome, cases_in(merged))),
                         list(map(outcome, self.recorded("suite.jsonl"))))

    def test_old_results_serve_as_a_baseline_and_resume(self):
        self.crosscover("run", "suite.yaml", "--format", "jsonl", "--output", "unfinished.jsonl",
                        "--resume")
        self.assertEqual(list(map(outcome, self.recorded("unfinished.jsonl"))),
                         list(map(outcome, self.recorded("suite.jsonl"))))
        self.crosscover("report", "unfinished.jsonl", "--baseline", "suite.jsonl")

    def test_commands_print_and_exit_as_they_did(self):
        path = {**os.environ, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
        script = self.read("commands.txt")
        for then, now in self.RENAMED:
            script = script.replace(then, now)
        steps = re.findall(r"^\$ ([^\n]*)\n(.*?)\[status (\d+)\]\n", script, re.M | re.S)
        self.assertEqual(len(steps), script.count("[status"))
        for command, output, status in steps:
            with self.subTest(command):
                done = self.call("sh", "-c", command, status=int(status), env=path)
                self.assertEqual(done.stdout, output)


class SecondRelease(AnyRelease, Scenario):
    VERSION = "1.1.0"
    MORE_RESULTS = [("estimate", 3)]


class FirstRelease(AnyRelease, Scenario):
    VERSION = "1.0.0"
    MORE_RESULTS = []
    RENAMED = [("heat,restart", "activity,restarts"), (" --without avx512", "")]

    def test_only_a_case_file_takes_a_former_rule_name(self):
        grids = self.crosscover("generate", "sudoku", "--family", "minimal", "--cases", "5").stdout
        self.write("grids.txt", grids)
        self.write("old.yaml", "{problem: sudoku, solvers: [dfs:no-heat, dfs:no-activity, dfs],"
                               " cases: [{file: grids.txt}]}")
        old, new, on = zip(*([result["nodes"] for result in case["results"]] for case in self.records("old.yaml")))
        self.assertEqual(old, new)
        self.assertNotEqual(old, on)
        self.write("two.yaml", "{problem: sudoku, solvers: [dfs:no-restart:no-heat], cases: [{grid: '1...............'}]}")
        self.assertEqual(self.records("two.yaml")[0]["results"][0]["solver"], "dfs:no-heat:no-restart")
        self.refused("heat", "run", "old.yaml", "--solvers", "dfs:no-heat")
        self.refused("heat", "solve", "sudoku", "grids.txt", "--without", "heat")
        self.refused("heat", "help", "sudoku", "heat")
        self.refused("memo", "solve", "cake", "--without", "memo", input="100 2")
