"""Exact covers as YAML data, the goal all, a solver's features, and options' numbers."""

import json
import sys

from support import PROGRAM, ROOT, Scenario

SMALL = "a b c\na\nb\nc\na b\nb c\n"

# Lists every solution of a matrix that has only plain primary items.
PLAIN = """import sys
items, *options = [line.split() for line in sys.stdin if line.strip()]
assert "|" not in " ".join(items + sum(options, []))
def covers(left):
    if not left:
        yield []
        return
    fit = [option for option in options if left.issuperset(option)]
    item = min(sorted(left), key=lambda item: sum(item in option for option in fit))
    for option in fit:
        if item in option:
            yield from ([option] + rest for rest in covers(left - set(option)))
for cover in list(covers(set(items)))[:int(sys.argv[1])]:
    print("".join(" ".join(option) + "\\n" for option in cover))
"""


class Data(Scenario):
    def suite(self, *cases):
        return self.write("s.yaml", "problem: exact-cover\ncases:\n" + "".join(f"  - {c}\n" for c in cases))

    def test_an_option_may_be_called_no_solution(self):
        said = self.write("said", "no solution\n")
        for flags in ((), ("--all",)):
            for rest, status in (("\nno solution", 0), (" x\nno solution", 0), ("\nno\nsolution", 1)):
                matrix = self.write("in", f"no solution{rest}\n")
                self.crosscover("check", "exact-cover", matrix, said, *flags, status=status)

    def test_keys_give_a_matrix(self):
        self.crosscover("run", self.suite(
            '{items: [a, b], secondary: [x], options: [[a, "x:red"], [b], [a, b]], goal: all, expect: 2}',
            '{items: a b, options: [a |3, b |1, [a, b, "|5"]], expect: 4}',
            '{items: ["2|a"], options: [], expect: none}',
            "{matrix: [[1, 0], [0, 0], [0, 1]], expect: [1, 3]}",
            "matrix: |\n      10\n      01\n    expect: solvable",
            "{matrix: [1 0, 0 1, 1 1], goal: all, expect: [[2, 1], [3]]}",
            "{items: [a, b], options: [a, b, a b], goal: all, expect: [[[b], [a]], [[a, b]]]}",
            "{items: [a, c], options: [a], goal: all, expect: []}"))

    def test_errors_have_their_line(self):
        for last, words in [("[a, z]", "unknown item 'z'"), ("[a, a]", "twice"), ("[a b]", "has a space"),
                            ("[a, ~]", "no value"), ("[a: red]", "not an item"), ("[a:red]", "is primary")]:
            suite = self.suite(f"items: [a, b]\n    options:\n      - [b]\n      - {last}")
            self.refused("s.yaml:6:", "run", suite)
            self.refused(words, "run", suite)
        for rows in "- [1, 0]\n      - [1]", "- [1, 0]\n      - [1, 2]", "- 1 0\n      - 1 0 1":
            self.refused("s.yaml:5:", "run", self.suite(f"matrix:\n      {rows}"))
        self.refused("not both", "run", self.suite("{matrix: [[1]], secondary: [x]}"))
        self.refused("options", "run", self.suite("{items: [a]}"))

    def test_a_program_gets_the_case(self):
        suite = self.suite("{matrix: [[1, 0, 1], [0, 1, 0]]}", "{items: [a], options: [[a]]}")
        for goal, flags in ("solve", []), ("all", ["--all"]):
            self.crosscover("run", suite, "--goal", goal, "--", PROGRAM, "solve", "exact-cover", *flags)

    def test_options_have_their_numbers_in_the_input(self):
        for flag in "--all", "--witness":
            out = self.crosscover("solve", "exact-cover", flag, "--format", "jsonl",
                                  input="a b | x\na\nx\nb\n").stdout
            lines = [line for line in map(json.loads, out.splitlines()) if "options" in line]
            self.assertEqual([sorted(line["options"]) for line in lines], [[1, 3]])
            self.crosscover("report", self.write("r.jsonl", out))


class Lists(Scenario):
    def check(self, text, answer, status, problem="exact-cover", *flags):
        return self.crosscover("check", problem, self.write("in", text), self.write("out", answer),
                               "--goal", "all", *flags, status=status).stdout

    def test_check_takes_what_solve_prints(self):
        for problem, text in [("exact-cover", SMALL), ("exact-cover", "a b\na\n"),
                              ("exact-cover", "0:2|a\na\na\na |*\n"),
                              ("exact-cover", "a b\na |1\na |1\na |2\nb\nb\n"),
                              ("exact-cover", "2 2\n1 1\n1 1\n1 2\n1 0\n3 2\n1 0\n0 1\n1 1\n"),
                              ("exact-cover", (ROOT / "cases/inputs/queens-8.dlx").read_text()),
                              ("sudoku", "12..............\n" * 2 + "11..............\n")]:
            with self.subTest(text):
                self.check(text, self.crosscover("solve", problem, "--all", input=text).stdout, 0, problem)

    def test_a_list_is_no_single_answer(self):
        done = self.crosscover("check", "exact-cover", self.write("in", SMALL), "-",
                               input="a b\nc\n\na\nb c\n", status=1)
        self.assertIn("add --all", done.stderr)

    def test_any_order(self):
        self.check(SMALL, "c b\na\n\n\nc\nb\na\n\nc\nb a", 0)

    def test_the_fault_is_named(self):
        two = "a\nb\nc\n\na b\nc\n\n"
        self.assertRegex(self.check(SMALL, two, 1), r"missing: \[(a / b c|b c / a)\]")
        self.assertIn("out:8:1: solution 3 is repeated: it is the one at line 5",
                      self.check(SMALL, two + "c\nb a\n", 1))
        self.assertIn("out:8:1: solution 3 is invalid", self.check(SMALL, two + "a\nb\n", 1))
        self.assertIn("missing", self.check(SMALL, "no solution\n", 1))
        self.assertIn("missing: []", self.check("0:1|a\na\n", "a\n\n", 1))

    def test_equal_options_are_listed_once_each(self):
        text = "a\na\na\na |1\n"
        self.assertIn("missing: [a |0]", self.check(text, "a |0\n\na |1\n", 1))
        self.assertIn("repeated", self.check(text, "a |0\n\na |1\n\na |1\n", 1))
        self.assertIn("repeated", self.check(text, "a |0\n\n" * 3, 1))

    def test_a_limit_decides_nothing(self):
        text = (ROOT / "cases/inputs/queens-8.dlx").read_text()
        listed = self.crosscover("solve", "exact-cover", "--all", input=text).stdout
        self.check(text, listed, 3, "exact-cover", "--max-nodes", "50")

    def test_our_solvers_agree(self):
        for problem in "exact-cover", "tiling":
            self.crosscover("stress", problem, "--goal", "all", "--family", "small", "--cases", 40)

    def test_a_plain_solver(self):
        self.write("plain.py", PLAIN)
        stress = ["stress", "exact-cover", "--goal", "all", "--cases", 12, "--size", 8]
        program = ["--", sys.executable, "plain.py"]
        self.crosscover(*stress, "--features", "none", *program, 10**6)
        failed = self.crosscover(*stress, "--features", "none", *program, 1, status=1)
        self.assertIn("missing: [", failed.stdout)
        self.assertIn("--features", self.crosscover(*stress, *program, 10**6, status=1).stdout)
        self.refused("needs 'colours'", *stress, "--features", "secondary", "--family", "colours")
        self.refused("unknown feature", *stress, "--features", "colour")
        self.refused("does not apply", "stress", "sticks", "--features", "none")
