import itertools
import os
import unittest

from support import ROOT, SANITIZED, Scenario, cases_in

INPUTS = {
    "sticks": "9\n5 2 1 5 2 1 5 2 1\n4\n1 2 3 4\n0\n",
    "cake": "100 2",
    "kittens": "6 10  5 4 4 3 2 2",
    "sudoku": "1.3.\n.4..\n..4.\n4..1\n",
    "exact-cover": "a 1:2|b | x\na x:red |1\nb x:red |2\na b |9\n",
}


@unittest.skipIf(SANITIZED, "the sanitizer has its own malloc")
class OutOfMemory(Scenario):
    def fail_each_allocation(self, *command, input="", outcome=lambda text: text):
        """Each run ends as it would have, or undecided, or with an error that names memory."""
        if not (self.folder / "failing.so").exists():
            self.call("cc", "-shared", "-fPIC", ROOT / "tests/system/failing_malloc.c", "-o", "failing.so")
        right = outcome(self.crosscover(*command, input=input).stdout)
        for number in itertools.count(1):
            done = self.crosscover(*command, input=input, status=None,
                                   env={**os.environ, "LD_PRELOAD": "./failing.so", "FAIL_ALLOCATION": str(number)})
            story = f"allocation {number} of {command}: {done.stdout} {done.stderr}"
            self.assertIn(done.returncode, (0, 2, 3), story)
            if done.returncode == 0:
                self.assertEqual(outcome(done.stdout), right, story)
            else:
                self.assertIn("memory", done.stdout + done.stderr, story)
            if not (self.folder / "refused").exists():
                break
            (self.folder / "refused").unlink()
        self.assertGreater(number, 5)

    def test_solve_generate_and_reduce(self):
        for problem, text in INPUTS.items():
            for solver in ("dfs", "dlx") if problem == "exact-cover" else ("book", "dfs", "dlx"):
                self.fail_each_allocation("solve", problem, "--solver", solver, input=text,
                                          outcome=lambda text: sorted(text.splitlines()))
            self.fail_each_allocation("generate", problem, "--family", "small")
        self.fail_each_allocation("reduce", "sudoku", "--format", "cnf", input=INPUTS["sudoku"])

    def test_run_check_and_report(self):
        def answers(text):
            return sorted((case["name"], [r["answer"] for r in case["results"]]) for case in cases_in(text))
        self.write("a.in", INPUTS["exact-cover"])
        self.write("a.out", "a x:red\nb x:red\n")
        self.write("suite/a.yaml", "cases:\n- &a {problem: exact-cover, file: ../a.in, expect_file: ../a.out}\n"
                                   "- {<<: *a, name: b}\n- {problem: sudoku, grid: [1.3., .4.., ..4., 4..1]}\n")
        run = ("run", "suite", "--format", "jsonl", "--jobs", 1)
        self.fail_each_allocation(*run, outcome=answers)
        self.fail_each_allocation("check", "exact-cover", "a.in", "a.out")
        self.fail_each_allocation("run", "-", "--problem", "cake", *run[2:], "--", "env", "-i", "echo", 68,
                                  input="100 2", outcome=answers)
        self.fail_each_allocation("report", input=self.crosscover(*run).stdout)
