import json
import os
import pty
import signal
import subprocess
import sys

from support import PROGRAM, ROOT, Scenario, cases_in

EMPTY_4X4, EMPTY_9X9 = "." * 16 + "\n", "." * 81 + "\n"
GRIDS_9X9 = 6670903752021072936960
TILING = "board: 4x6\npiece: L\nshape:\n#.\n##\ncopies: any\npiece: I\nshape: 1x3\ncopies: any\n"
COSTS = "a b\na |1\nb |2\na b |3\nb |0\na b |7\n"
SOLVERS = ("dfs", "dlx")


def lines_of(text, kind):
    return [line for line in map(json.loads, text.splitlines()) if line["type"] == kind]


class LongSearches(Scenario):
    def matrix(self, name):
        return self.call(sys.executable, "-B", ROOT / "tests/keys/exact_cover_instance.py", name).stdout

    def jsonl(self, *arguments, **options):
        return self.crosscover("solve", *arguments, "--format", "jsonl", **options).stdout

    def listed(self, *arguments, **options):
        """Each solution as a sorted tuple of its lines."""
        return [tuple(sorted(line["witness"].splitlines())) if arguments[0] == "exact-cover" else line["witness"]
                for line in lines_of(self.jsonl(*arguments, **options), "solution")]

    def countable(self):
        return (("sudoku", EMPTY_4X4), ("sudoku", "123456" + "456123" + "2" + "." * 23),
                ("tiling", TILING), ("exact-cover", self.matrix("queens-8")),
                ("exact-cover", self.matrix("regular-6x2")), ("exact-cover", self.matrix("bell-7")))

    def test_a_limit_shows_the_best_so_far(self):
        matrix = self.write("m.dlx", self.matrix("costqueens-20"))
        for solver in SOLVERS:
            flags = ("exact-cover", matrix, "--solver", solver, "--max-nodes", 3000 if solver == "dfs" else 700)
            done = self.crosscover("solve", *flags, status=3)
            self.assertEqual(done.stdout, "undecided\n")
            case, = cases_in(self.jsonl(*flags, status=3))
            best = case["results"][0]["best"]
            self.assertNotIn("answer", case["results"][0])
            self.assertTrue(done.stderr.endswith(f"the best so far is {best}, by this solution:\n{case['witness']}"))
            self.assertEqual(sum(int(line.split("|")[-1]) for line in case["witness"].splitlines()), best)

    def test_a_limit_shows_the_count_so_far(self):
        for solver in SOLVERS:
            for jobs in (1, 2):
                done = self.crosscover("solve", "sudoku", "--count", "--solver", solver, "--max-nodes", 50000,
                                       "--jobs", jobs, "--format", "jsonl", input=EMPTY_9X9, status=3)
                result = cases_in(done.stdout)[0]["results"][0]
                self.assertIn(f"at least {result['at_least']} solutions", done.stderr)
                self.assertTrue(0 < result["part_done"] < (1e-6 if jobs == 1 else 0.01))

    def test_the_least_cost_is_told(self):
        done = self.crosscover("solve", "exact-cover", input=COSTS)
        self.assertIn("the least cost is 1\n", done.stderr)
        self.assertEqual(self.crosscover("solve", "cake", input="100 2").stderr, "")

    def test_the_shards_lists_are_the_whole_list(self):
        for problem, text in self.countable():
            whole = sorted(self.listed(problem, "--all", input=text))
            self.assertEqual(len(set(whole)), int(self.crosscover("solve", problem, "--count", input=text).stdout))
            for solver in SOLVERS:
                with self.subTest(problem=problem, solver=solver, solutions=len(whole)):
                    flags = (problem, "--all", "--solver", solver, "--shard")
                    parts = [self.listed(*flags, f"{k}/3", input=text) for k in (1, 2, 3)]
                    self.assertEqual(sorted(sum(parts, [])), whole)
                    self.assertLess(max(map(len, parts)), len(whole))

    def test_each_strategy_lists_a_shard(self):
        strategies = ("bitsets", "sweep", "arrays", "learning")
        for name in ("bell-9", "queens-9", "regular-7x2"):
            flags = ("exact-cover", self.write("m.dlx", self.matrix(name)), "--all")
            whole = sorted(self.listed(*flags))
            for strategy in strategies:
                with self.subTest(name=name, strategy=strategy):
                    others = ",".join(other for other in strategies if other != strategy)
                    parts = [self.listed(*flags, "--without", others, "--shard", f"{k}/2") for k in (1, 2)]
                    self.assertEqual(sorted(sum(parts, [])), whole)

    def test_report_adds_up_the_lengths_of_lists(self):
        files = [self.write(f"{k}", self.jsonl("sudoku", "--all", "--shard", f"{k}/2", input=EMPTY_4X4)) for k in (1, 2)]
        case, = cases_in(self.crosscover("report", *files, "--format", "jsonl").stdout)
        self.assertEqual(case["results"][0]["answer"], "288")
        self.write("2", self.jsonl("sudoku", "--all", "--shard", "2/2", "--seed", 1, input=EMPTY_4X4))
        self.refused("different splits", "report", *files)

    def test_a_shard_without_solutions_lists_nothing(self):
        outputs = [self.crosscover("solve", "exact-cover", "--all", "--shard", f"{k}/2", input="a\na\n").stdout
                   for k in (1, 2)]
        self.assertEqual("".join(outputs), "a\n\n")

    def test_a_seed_varies_the_first_solution_and_not_the_list(self):
        for problem, text in self.countable():
            whole = sorted(self.listed(problem, "--all", input=text))
            for solver in SOLVERS:
                with self.subTest(problem=problem, solver=solver, solutions=len(whole)):
                    firsts = [self.crosscover("solve", problem, "--solver", solver, "--seed", seed, input=text).stdout
                              for seed in (0, 0, 1, 2, 3, 4)]
                    self.assertEqual(firsts[0], firsts[1])
                    self.assertGreater(len({frozenset(enumerate(first.split("\n")) if problem != "exact-cover"
                                                      else first.split("\n")) for first in firsts}), 1)
                    self.assertEqual(sorted(self.listed(problem, "--all", "--solver", solver, "--seed", 9, input=text)), whole)

    def test_a_seed_keeps_a_unique_grid_and_a_least_value(self):
        puzzle = self.crosscover("generate", "sudoku", "--family", "minimal", "--size", 9).stdout
        for problem, text in (("sudoku", puzzle), ("exact-cover", COSTS), ("cake", "100 2")):
            answers = {cases_in(self.jsonl(problem, *flags, input=text))[0]["results"][0]["answer"]
                       for flags in ((), ("--seed", 1), ("--seed", 2, "--solver", "dlx"))}
            self.assertEqual(len(answers), 1)

    def test_the_cheapest_come_in_order(self):
        for solver in SOLVERS:
            flags = ("exact-cover", "--solver", solver, "--cheapest")
            self.assertEqual(self.crosscover("solve", *flags, 2, input=COSTS).stdout, "a |1\nb |0\n\na |1\nb |2\n\n")
            output = self.jsonl(*flags, 9, input=COSTS)
            self.assertEqual([line["cost"] for line in lines_of(output, "solution")], [1, 3, 3, 7])
            self.assertEqual(cases_in(output)[0]["results"][0]["answer"], "1")
            self.assertEqual(len(set(self.listed(*flags, 5, input=self.matrix("queens-8")))), 5)
            self.assertEqual(self.crosscover("solve", *flags, 2, input="a b\na |1\n").stdout, "no solution\n")
            done = self.crosscover("solve", *flags, 2, "--max-nodes", 700, input=self.matrix("costqueens-20"), status=3)
            self.assertEqual(done.stdout, "undecided\n")

    def test_an_estimate_is_never_an_answer(self):
        for text, count, exact in ((EMPTY_4X4, 288, True), (EMPTY_9X9, GRIDS_9X9, False)):
            flags = ("sudoku", "--count", "--estimate", "--max-nodes", 30000)
            self.assertRegex(self.crosscover("solve", *flags, input=text).stdout, "^estimate: ")
            output = self.jsonl(*flags, input=text)
            result = cases_in(output)[0]["results"][0]
            self.assertNotIn("answer", result)
            self.assertEqual(result["estimate"]["exact"], exact)
            self.assertAlmostEqual(result["estimate"]["solutions"] / count, 1, delta=0 if exact else 0.5)
            again = self.crosscover("report", "--format", "jsonl", input=output, status=3).stdout
            self.assertEqual(cases_in(again)[0]["results"][0], result)
            self.assertIn("estimate: ", self.crosscover("report", input=output, status=3).stdout)

    def test_an_estimate_of_distinct_tilings_allows_for_symmetry(self):
        text = "board: 8x8\npiece: D\nshape: 1x2\ncopies: any\n"
        for solver in ("dfs", "dlx:no-memo"):
            output = self.jsonl("tiling", "--count", "--estimate", "--distinct", "--solver", solver,
                                "--max-nodes", 30000, input=text)
            estimate = cases_in(output)[0]["results"][0]["estimate"]
            self.assertAlmostEqual(estimate["solutions"] / 1629189, 1, delta=0.4)
            self.assertGreater(estimate["seconds"], 0)

    def test_the_progress_line_gives_the_time_left(self):
        terminal, other_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        process = subprocess.Popen([PROGRAM, "solve", "sudoku", self.write("in", EMPTY_9X9), "--count"], cwd=self.folder,
                                   stdout=subprocess.DEVNULL, stderr=other_end, env={**os.environ, "TERM": "xterm"})
        os.close(other_end)
        self.addCleanup(process.wait)
        self.addCleanup(process.send_signal, signal.SIGKILL)
        shown = ""
        while "done" not in shown:
            shown += os.read(terminal, 1000).decode()
        self.assertRegex(shown, r"% done, \S+ years left")

    def test_usage(self):
        self.refused("goes with --count", "solve", "sudoku", "--estimate")
        self.refused("does not apply to sudoku", "solve", "sudoku", "--cheapest", 2)
        self.refused("choose one", "solve", "exact-cover", "--cheapest", 2, "--all")
        self.refused("--shard goes with", "solve", "exact-cover", "--cheapest", 2, "--shard", "1/2")
