"""The problem `custom`: the user's own generator, reference, checker and validator."""

import os
import unittest
from pathlib import Path

from support import PROGRAM, ROOT, SANITIZED, Scenario

READ = "n, *a = map(int, open(0).read().split())\n"
SOURCES = {
    "gen.py": "import random, sys\nrandom.seed(sys.argv[1])\nn = 3 + int(sys.argv[2])\n"
              "print(n)\nprint(*(random.randint(1, 99) for _ in range(n)))\n",
    "sum.py": READ + "print(sum(a))\n",
    "wrong.py": READ + "print(sum(x for x in a if x < 50))\n",
    "valid.py": READ + "assert n == len(a) > 0 and min(a) > 0\n",
    "crash.py": "raise ValueError('oops')\n",
    "hang.py": "while True: pass\n",
    "near.py": "import sys\n_, said, right = (open(path).read() for path in sys.argv[1:])\n"
               "if abs(int(said) - int(right)) > 60: sys.exit('too far')\n",
}
STRESS = ("stress", "custom", "--cases", 6, "--generator")
DATA = ("data", "--problem", "custom")


class Custom(Scenario):
    def setUp(self):
        super().setUp()
        for name, text in SOURCES.items():
            self.write(name, text)
        for number, (numbers, total) in enumerate((("1 2", 3), ("1 55", 56), ("1 99", 100))):
            self.write(f"data/{number}.in", f"2\n{numbers}\n")
            self.write(f"data/{number}.out", f"{total}\n")

    def judgements(self, *arguments, **options):
        return [[result.get("judgement") for result in case["results"]]
                for case in self.records(*arguments, **options)]

    def test_a_failure_is_shrunk_saved_and_replayed(self):
        said = self.crosscover(*STRESS, "gen.py", "--reference", "sum.py", "--validator", "valid.py",
                               "--program", "wrong.py", status=1).stdout
        self.assertEqual(self.read("stress-custom-1.in"), "1\n50\n")
        self.assertIn("WA", self.call("sh", "-c", said.split("replay: ")[1], status=1).stdout)

    def test_programs_check_each_other(self):
        self.assertIn("6 cases passed", self.crosscover(*STRESS, "gen.py", "--program", "sum.py",
                                                        "--program", "python3 sum.py").stdout)
        self.write("lone.in", "1 70\n")
        lone = ("lone.in", "--problem", "custom", "--program", "sum.py")
        self.assertEqual(self.judgements(*lone, "--program", "wrong.py", status=1), [[None, None]])
        self.assertEqual(self.judgements(*lone, status=3), [[None]])

    def test_a_helper_that_fails_is_named_and_no_program_is_blamed(self):
        for role in ("generator", "reference", "checker", "validator"):
            for helper in ("crash.py", "hang.py"):
                helpers = {"generator": "gen.py", "reference": "sum.py", role: helper}
                flags = [word for name, value in helpers.items() for word in (f"--{name}", value)]
                said = self.crosscover("stress", "custom", *flags, "--program", "wrong.py", "--timeout", 0.03,
                                       status=3).stdout
                self.assertIn(f"the {role} {helper}", said)
                self.assertNotIn("WA", said)

    def test_a_checker_that_cannot_start_blames_no_program(self):
        self.write("typo.py", "def (\n")
        for checker in ("python3 missing.py", "python3 typo.py"):
            self.assertEqual(self.judgements(*DATA, "--program", "sum.py", "--checker", checker, status=3),
                             [[None]] * 3)

    def test_a_checker_sees_the_first_program_too(self):
        self.write("lone.in", "1 70\n")
        self.write("least.py", "import sys\n_, said, best = (open(path).read() for path in sys.argv[1:])\n"
                               "sys.exit(int(said) < int(best))\n")
        for first, second in (("wrong.py", "sum.py"), ("sum.py", "wrong.py")):
            self.assertEqual(self.judgements("lone.in", "--problem", "custom", "--checker", "least.py",
                                             "--program", first, "--program", second, status=1),
                             [[None, None]])

    def test_shrinking_blames_no_program_for_its_own_time_limit(self):
        self.write("slow.sh", 'read x; [ "$x" = 1 ] || sleep 2')
        said = self.crosscover(*STRESS, "sh -c 'echo 1'", "--validator", "true", "--program", "false",
                               "--program", "sh slow.sh", status=1).stdout
        self.assertNotIn("TLE", said)

    def test_the_reference_opens_files_as_the_programs_do(self):
        self.write("files.py", "n, *a = map(int, open('t.in').read().split())\n"
                               "print(sum(a), file=open('t.out', 'w'))\n")
        self.crosscover("run", *DATA, "--files", "t", "--program", "files.py", "--reference", "files.py")

    def test_a_silent_reference_blames_no_program(self):
        said = self.crosscover(*STRESS, "gen.py", "--reference", "true", "--program", "cat", status=3).stdout
        self.assertRegex(said, "^UNDECIDED.*\n.*the reference true printed nothing")

    def test_odd_spaces_are_kept_and_a_text_may_be_empty(self):
        self.write("odd/1.in", "a\u00a0\u3000\n")
        self.write("odd/1.out", "7\n")
        self.crosscover("run", "odd", "--problem", "custom", "--", "wc", "-c")
        self.write("a.yaml", 'problem: custom\ncases:\n  - {input: "", expect: ""}\n'
                             '  - {file: odd/1.in, expect: "a\\u00a0\\u3000"}\n')
        self.assertEqual(self.judgements("a.yaml", "--", "cat"), [["AC"], ["AC"]])
        self.assertEqual(self.judgements("a.yaml", "--", "echo", "a", status=1), [["WA"], ["WA"]])

    def test_grades_count_an_illegal_input_and_say_why(self):
        said = self.crosscover("run", *DATA, "--program", "sum.py", "--validator", "grep -q 55",
                               "--format", "grades", status=3).stdout
        self.assertRegex(said, "sum.py,3,1,0,0,0,0,0,2,.*rejects the input")

    def test_reports_speak_of_no_solver(self):
        said = self.crosscover("run", *DATA, "--program", "sum.py").stdout
        self.assertNotRegex(said, "solver ran|node|fastest")

    def test_several_programs_end_in_a_table(self):
        said = self.crosscover(*STRESS, "gen.py", "--reference", "sum.py", "--program", "python3 sum.py",
                               "--program", "crash.py", status=1).stdout
        self.assertRegex(said, r"AC +6 +-\ncrash.py +RE +0 +stress-custom-1.yaml\n$")

    def test_data_with_a_checker_and_in_every_format(self):
        both = (*DATA, "--program", "wrong.py", "--program", "crash.py")
        self.assertEqual(self.judgements(*both, status=1), [["AC", "RE"], ["WA", "RE"], ["WA", "RE"]])
        self.assertEqual(self.judgements(*DATA, "--program", "wrong.py", "--checker", "near.py", status=1),
                         [["AC"], ["AC"], ["WA"]])
        self.crosscover("run", *both, "--format", "jsonl", "--output", "all.jsonl", status=1)
        for form in ("text", "csv", "markdown", "tap", "junit", "html", "grades"):
            said = self.crosscover("report", "all.jsonl", "--format", form, status=1).stdout
            self.assertIn("wrong.py", said)

    def test_a_reference_that_contradicts_the_data_blames_no_program(self):
        self.assertEqual(self.judgements(*DATA, "--program", "sum.py", "--reference", "wrong.py", status=1),
                         [["AC"], [None], [None]])

    def test_cases_keep_their_text_and_name_no_command(self):
        self.write("a.yaml", 'problem: custom\ncases:\n  - {input: 1_0 0x1, expect: 1_0 0x1}\n'
                             '  - input: |\n      # #\n      ```\n      none\n    expect: "# # ``` none"\n')
        self.assertEqual(self.judgements("a.yaml", "--", "cat"), [["AC"], ["AC"]])
        self.write("b.yaml", "cases: [{problem: custom, input: a, reference: cat}]")
        self.refused("reference", "run", "b.yaml")
        self.write("c.yaml", "cases: [{problem: custom, generate: {cases: 1}}]")
        self.refused("--generator", "run", "c.yaml")

    def test_without_a_program_nothing_passes(self):
        self.crosscover("run", *DATA, "--reference", "sum.py", "--format", "jsonl", "--output", "r.jsonl",
                        status=3)
        self.assertIn("name a --program", self.crosscover("report", "r.jsonl", status=3).stdout)

    def test_check(self):
        check = ("check", "custom", "data/0.in")
        self.crosscover(*check, "data/0.out", "--reference", "sum.py")
        said = self.crosscover(*check, "data/1.out", "--reference", "sum.py", status=1).stdout
        self.assertIn("'56' in place of '3'", said)
        self.refused("--reference", *check, "data/0.out")

    def test_a_source_cannot_use_the_reference(self):
        self.write("copy.py", "import sum\n")
        done = self.crosscover("run", *DATA, "--program", "copy.py", "--reference", "sum.py", status=None)
        if "cannot confine" not in done.stderr:
            self.assertIn("Permission denied", done.stdout)

    def test_bad_usage(self):
        self.write("bad.c", "int main(")
        self.refused("the reference bad.c does not compile", "run", *DATA, "--reference", "bad.c")
        self.refused("--generator", "stress", "custom", "--program", "sum.py")
        self.refused("it is for custom", "stress", "cake", "--checker", "near.py")
        self.refused("for the problem custom", "run", ROOT / "cases/cake.yaml", "--checker", "near.py")
        self.refused("does not apply to custom", "run", *DATA, "--solvers", "dfs")
        self.refused("no solver of ours", "solve", "custom")

    @unittest.skipIf(SANITIZED, "the Python package needs a plain build")
    def test_target_sudoku(self):
        example = ROOT / "docs/examples/target-sudoku"
        self.write("fixed.c", (example / "dlx.c").read_text().replace(" && best < 0", ""))
        stress = ("stress", "custom", "--generator", example / "generator.py", "--program", example / "dfs.c")
        self.crosscover(*stress, "--program", "fixed.c", "--cases", 40)
        self.crosscover(*stress, "--reference", example / "reference.py", "--cases", 8,
                        env={**os.environ, "PYTHONPATH": str(Path(PROGRAM).parent / "python")})
