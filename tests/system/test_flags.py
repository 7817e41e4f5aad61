"""A flag or a key acts, or is refused; and no figure is made up."""

import json
import os
import re
import resource
import shlex
import subprocess
import unittest

from support import PROGRAM, ROOT, SANITIZED, Scenario, cases_in

FAILING = ROOT / "tests/failing"
EMPTY_4X4 = "." * 16
DOMINOES = "board: 2x2\nshape: 1x2\ncopies: 2\n"
WIDE_MATRIX = "1 9999999\n1 1\n"
MIXED = f"""cases:
  - {{name: pile, problem: sticks, pieces: 2 2, expect: 3}}
  - {{name: "cake *", problem: cake, volume: 100, layers: 2, expect: 1}}
  - {{name: grid, problem: sudoku, grid: "{EMPTY_4X4}", goal: count, expect: 1}}
  - {{name: made, problem: sudoku, generate: {{family: small, size: 4}}, expect: none}}
  - {{name: -cover, problem: exact-cover, input: [a, a], expect: none}}
  - {{name: weights, problem: exact-cover, input: [2|a, 2|a], expect: none}}
  - {{name: tiles, problem: tiling, board: 2x2, pieces: [{{shape: 1x2, copies: 2}}], goal: count, expect: 9}}
"""


class Flags(Scenario):
    def test_another_problems_flag_is_refused(self):
        for problem, text, *flag in (("sudoku", EMPTY_4X4, "--distinct"),
                                     ("exact-cover", "a\na", "--distinct"),
                                     ("tiling", DOMINOES, "--diagonals"),
                                     ("kittens", "1 2 2", "--ignore-over", 50),
                                     ("sticks", "1 2", "--size", 9)):
            words = f"{flag[0]} does not apply to {problem}"
            for command in ("solve", "study", "reduce"):
                self.refused(words, command, problem, *flag, input=text)
            self.refused(words, "run", "-", "--problem", problem, *flag, input=text)
        for command in ("generate", "stress"):
            self.refused("--box does not apply to cake", command, "cake", "--box", "2x2")
        self.refused("--jobs goes with --count", "solve", "sudoku", "--all", "--jobs", 2)
        self.refused("--encoding does not apply", "reduce", "exact-cover", "--encoding", "plain", input="a")

    def test_a_problems_help_has_only_its_flags(self):
        def flags(*words):
            return set(re.findall(r"^  --([-\w]+)", self.crosscover(*words, "--help").stdout, re.M))
        self.assertLessEqual({"count", "cheapest", "distinct", "box", "ignore-over"}, flags("solve"))
        self.assertEqual(flags("solve", "sticks") - flags("solve", "cake"), {"ignore-over"})
        self.assertFalse(flags("solve", "cake") & {"count", "cheapest", "box", "seed", "jobs"})
        self.assertEqual(flags("reduce", "kittens") - flags("reduce", "sticks"), {"cars"})
        self.assertIn("box", flags("run", "--problem", "sudoku"))
        self.refused("--cars does not apply to sticks; it is for kittens", "reduce", "sticks", "--cars", 2)

    def test_a_flag_of_run_must_fit_a_selected_case(self):
        run = ("run", self.write("a.yaml", MIXED))
        self.crosscover(*run, "--distinct", status=1)
        self.refused("--distinct applies to none", *run, "--distinct", "--filter", "grid")
        self.refused("--alphabet applies to none", *run, "--alphabet", "1234", "--filter", "made")
        self.refused("--filter gird selects no case", *run, "--filter", "pile", "--filter", "gird")
        self.refused("--tag b selects no case", "run", "-", "--tag", "a,b",
                     input="cases: [{problem: sticks, pieces: 1, tags: a}]")

    def test_a_flag_shapes_generated_cases_as_its_key_does(self):
        suite = "problem: sudoku\ncases: [{generate: {family: small, size: 9}}]\n"
        plain, by_flag, by_key = (self.records("-", *flags, input=text)[0]["input_hash"] for flags, text in (
            ((), suite), (("--diagonals",), suite), ((), suite + "diagonals: true\n")))
        self.assertEqual(by_flag, by_key)
        self.assertNotEqual(by_flag, plain)

    def test_a_key_must_fit_a_case(self):
        for words, suite in (
            ("2:25: 'distinct' does not apply to sticks", "- {pieces: 1, distinct: true}"),
            ("'form' says how to read a text", "- {generate: {}, form: plain}"),
            ("'ignore_over' says how to read a text", "- {generate: {}, ignore_over: 5}"),
            ("'size' does not apply", "- {generate: {size: 5}, size: 6}"),
            ("'moves' applies to none", "- {pieces: 1}\n- {pieces: 2}\nmoves: fixed"),
            ("'judge' applies to none", "- {problem: cake, volume: 1, layers: 1}\njudge: poj1011"),
        ):
            self.refused(words, "run", "-", input=f"cases:\n{suite}\nproblem: sticks\n")
        self.crosscover("run", "-", "--filter", "pile", input="diagonals: true\n" + MIXED, status=1)
        self.crosscover("run", "-", input="cases: [{problem: sticks, pieces: 1, distinct: false}]")

    def test_a_skip_that_says_no_skips_nothing(self):
        for value in ("0", "n", "N", "No", "FALSE", "'false'", '"0"', "0.0", "off", "none"):
            self.crosscover("run", "-", status=1, input=f"""skip: slow
cases: [{{problem: sticks, pieces: 1, expect: 2, skip: {value}}}]""")

    def test_a_second_value_is_not_dropped(self):
        self.refused("both 'cut' and 'few'", "generate", "sticks", "--family", "cut", "--family", "few")
        self.refused("--timeout takes one value", "solve", "cake", "--timeout", 1, "--timeout", 2)
        self.crosscover("solve", "cake", "--timeout", 9, "--timeout", 9, input="100 2")
        for flags in (("--family", "few", "--family", "cut"), ("--family", "cut,few")):
            text = self.crosscover("stress", "sticks", "--cases", 2, *flags).stdout
            self.assertIn("the families cut, few.", text)
        self.refused("nonesuch", "stress", "sticks", "--family", "nonesuch", "--family", "cut")

    def test_a_witness_in_jsonl(self):
        solve = ("solve", "cake", "--format", "jsonl")
        case, = cases_in(self.crosscover(*solve, "--witness", input="100 2").stdout)
        self.assertEqual(case["witness"], "layer 1: radius 4, height 6\nlayer 2: radius 2, height 1\n")
        self.assertNotIn("witness", self.crosscover(*solve, input="100 2").stdout)
        self.refused("--witness does not go", "solve", "sudoku", "--count", "--witness")

    def test_every_rerun_command_gives_its_case_again(self):
        self.write("a b.yaml", MIXED)
        self.write("-c.yaml", "cases: [{name: only, problem: exact-cover, input: [a, a], expect: none}]")
        for flags in (("--solvers", "dfs,book:no-skip-equal"), ("--solvers", "book:no-skip-equal"),
                      ("--solvers", "algorithm-x"), ("--distinct", "--diagonals", "--ignore-over", 1000),
                      ("--max-nodes", 1, "--program", "echo 2"), ("--unconfined", "--", "echo", 2)):
            cases = self.records("a b.yaml", "./-c.yaml", *flags, status=1)
            self.assertEqual(len(cases), 8)
            for case in cases:
                with self.subTest(flags=flags, name=case["name"]):
                    program, run, *rest = shlex.split(case.get("rerun") or case["passed_rerun"])
                    done = self.call(program, run, "--format", "jsonl", *rest,
                                     status={"pass": 0, "fail": 1, "undecided": 3}[case["verdict"]])
                    again, = cases_in(done.stdout)
                    for key in ("name", "input_hash", "verdict", "reason"):
                        self.assertEqual(again.get(key), case.get(key))


@unittest.skipIf(SANITIZED, "a sanitizer needs far more memory and time")
class Figures(Scenario):
    def estimate(self, *arguments, **options):
        done = self.crosscover("solve", *arguments, "--count", "--estimate", "--format", "jsonl", **options)
        case, = cases_in(done.stdout)
        return case["reason"], case["results"][0]["estimate"]

    def test_a_guess_is_not_shown_as_progress(self):
        langford = ("exact-cover", FAILING / "langford-21.dlx", "--without", "modular")
        _, estimate = self.estimate(*langford)
        self.assertGreater(estimate["seconds"] or 1e9, 1e6)
        done = self.crosscover("solve", *langford, "--count", "--max-nodes", 3_000_000, status=3)
        self.assertLess(float((re.findall(r"([-\d.e]+)% of the search", done.stderr) or [0])[0]), 0.001)

    def test_a_count_beyond_floating_point_is_only_bounded(self):
        words, estimate = self.estimate("tiling", FAILING / "huge_count.txt")
        self.assertIn("at least", words)
        self.assertIsNone(estimate["solutions_high"])

    def test_samples_that_differ_widely_give_no_upper_bound(self):
        """The board has more tilings than its 225 blocks of 2x2 have between them, and those have 7 each."""
        board = "board: 30x30\nshape: 1x2\ncopies: any\nshape: 1x1\ncopies: any\n"
        words, estimate = self.estimate("tiling", "--max-nodes", 100_000, input=board)
        self.assertIn("probably at least", words)
        self.assertGreater(estimate["solutions_low"], 7 ** 225)
        self.assertIsNone(estimate["solutions_high"])

    def in_little_memory(self, *arguments):
        """A command that ignored its limit of 64 MiB would be seen to pass twice that."""
        with subprocess.Popen([PROGRAM, *map(str, arguments), "--max-memory", "64"], cwd=self.folder,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
            text = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        ours = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # a child starts with its parent's peak
        self.assertLess(usage.ru_maxrss, max(128 << 10, ours + 1), text)
        return os.waitstatus_to_exitcode(status), text

    def test_the_memory_limit_covers_reading_and_reducing(self):
        wide = self.write("wide.txt", WIDE_MATRIX)
        for status, *command in ((3, "solve", "exact-cover"), (3, "reduce", "exact-cover"),
                                 (3, "study", "exact-cover"), (2, "run", "--problem", "exact-cover"),
                                 (3, "solve", "exact-cover", "--count", "--estimate")):
            for form in ((), ("--form", "row-lists")):
                ended, text = self.in_little_memory(*command, wide, *form)
                self.assertEqual(ended, status, text)
                self.assertIn("--max-memory", text)
        board = self.write("board.txt", "board: 60x60\npieces: pentominoes\n")
        self.assertEqual(self.in_little_memory("reduce", "tiling", board, "--format", "cnf"),
                         (3, "crosscover: the matrix is too large for the memory limit\n"))

    def test_a_matrix_too_large_to_search_is_undecided_and_its_suite_runs(self):
        self.write("big.dlx", "a b\n" + "a b\n" * 600_000)
        suite = json.dumps({"cases": [{"problem": "exact-cover", "file": "big.dlx", "max_memory": 1}]})
        self.assertEqual(self.records(self.write("a.yaml", suite), status=3)[0]["verdict"], "undecided")
