"""Judges' dialects: named by --judge, or found by `stress`. contestant.c plays the programs."""

import json
import re
import subprocess
import tempfile

from support import PROGRAM, ROOT, Scenario

# A judge of each dialect, its problem, and the bug of its program's twin.
DIALECTS = (
    ("poj1011", "sticks", "stale"), ("luogu-p1120", "sticks", "strict"), ("poj1190", "cake", "equal-heights"),
    ("acwing165", "kittens", "strict"), ("poj3076", "sudoku", "stale"), ("spoj-sudoku", "sudoku", "last-cell"),
    ("poj2676", "sudoku", "stale"), ("poj3074", "sudoku", "no-columns"), ("luogu-p1784", "sudoku", "last-cell"),
    ("luogu-p4929", "exact-cover", "last-column"), ("poj3740", "exact-cover", "stale"),
    ("hust1017", "exact-cover", "greedy"), ("knuth", "exact-cover", "last-column"),
)
JUDGES = json.loads((ROOT / "cases/schema.json").read_text())["definitions"]["judge"]["enum"]


class Contest(Scenario):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.contestant = f"{folder.name}/contestant"
        subprocess.run(["cc", "-O2", ROOT / "tests/system/contestant.c", "-o", cls.contestant], check=True)

    def stress(self, problem, *program, flags=("--cases", 45), status=0):
        return self.crosscover("stress", problem, *flags, "--", *program, status=status).stdout

    def test_each_dialect_passes_with_no_flag_and_its_twin_is_caught(self):
        for judge, problem, bug in DIALECTS:
            with self.subTest(judge):
                text = self.stress(problem, self.contestant, judge)
                self.assertRegex(text, f"speaks the dialect of {judge}.*\nNo failure with seed 1: 45 cases")
                text = self.stress(problem, self.contestant, judge, bug, flags=("--cases", 999), status=1)
                self.assertRegex(text, f"speaks the dialect of {judge}.*\nFAIL")
                replay = text.split("replay: ")[1]
                self.assertIn("WA", self.call("sh", "-c", replay, status=1).stdout)
                self.call("sh", "-c", replay.replace(bug, ""))

    def test_planted_bugs_are_caught(self):
        for problem, judge, bugs, *flags in (
            ("sticks", "luogu-p1120", "greedy 64-pieces"), ("sticks", "poj1011", "length-cap", "--family", "extreme"),
            ("cake", "poj1190", "height-cap radius-cap"), ("kittens", "acwing165", "greedy rider-cap car-cap"),
            ("sudoku", "poj3074", "greedy"), ("exact-cover", "luogu-p4929", "greedy"),
        ):
            for bug in bugs.split():
                with self.subTest(f"{judge} {bug}"):
                    stress = self.start("stress", problem, "--cases", "999", *flags, "--", self.contestant, judge, bug)
                    stress.stdout.readline()
                    self.assertIn("FAIL at case", stress.stdout.readline())
                    stress.terminate()  # There is no need to wait for the shrinking.

    def test_a_program_of_our_own_solver_passes_under_every_judge(self):
        self.assertEqual(re.findall(r"[-\w]+", "".join(re.findall(
            r"^  \S.*\n", self.crosscover("help").stdout.split("Judges")[1].split("Example")[0], re.M))), JUDGES)
        for judge in JUDGES:
            with self.subTest(judge):
                self.write("in", self.crosscover("generate", "--judge", judge).stdout)
                done = self.crosscover("solve", "--judge", judge, "in")
                self.crosscover("check", "--judge", judge, "in", self.write("out", done.stderr + done.stdout))
                self.crosscover("stress", "--judge", judge, "--cases", 9, "--", PROGRAM, "solve", "--judge", judge)

    def test_what_each_form_of_output_looks_like(self):
        for judge, text, output in (
            ("acwing167", "2\n60 70\n3\n51 2 2\n0\n", "0\n2\n"),
            ("poj1011", "2\n60 70\n3\n51 2 2\n0\n", "130\n55\n"), ("uva307", "2\n60 60\n0\n", "60\n"),
            ("luogu-p4929", "3 2\n0 0\n1 0\n1 1\n", "3\n"), ("luogu-p4929", "1 2\n1 0\n", "No Solution!\n"),
            ("poj3740", "1 1\n1\n1 1\n0\n", "Yes, I found it\nIt is impossible\n"),
            ("hust1017", "2 3\n1 1\n3 1 2 3\n1 2\n1 2\n", "1 2\nNO\n"),
        ):
            self.assertEqual(self.crosscover("solve", "--judge", judge, input=text).stdout, output)
            self.write("data/1.in", text)
            self.write("data/1.out", output)
            self.crosscover("run", "data", "--judge", judge, "--solvers", "book,dfs,dlx", "--", "cat", "data/1.out")

    def test_pieces_are_never_dropped_in_silence(self):
        for judge, words in (("poj1011", "are kept"), ("acwing167", "are dropped"), ("luogu-p1120", "are dropped")):
            self.assertIn(words, self.crosscover("solve", "--judge", judge, input="2\n60 2\n").stderr)

    def test_knuth_s_least_cost_is_judged_in_place_of_a_count(self):
        costs = "a b\na |1\nb |2\na b |4\nb |5\n"
        for matrix, count, cost, status in ((costs, 2, 3, 0), (costs, 1, 4, 1), (costs, 1, 2, 1), ("a\na\na\n", 1, 0, 0),
                                            ("a\na\n", 1, 1, 1), ("a b\na |1\n", 1, 1, 1)):
            for optimum in (f"The optimum cost is ${cost}", f"The optimum costs are:\n ${cost} (repeated 2 times)\n $9"):
                said = f"Altogether {count} solutions, 80+50 mems.\n{optimum}"
                self.crosscover("run", "-", "--judge", "knuth", "--", "sh", "-c", 'echo "$0" >&2', said,
                                input=matrix, status=status)
        self.crosscover("run", "-", "--judge", "knuth", "--", PROGRAM, "solve", "--judge", "knuth", input=costs)

    def test_a_count_of_rows_must_be_right(self):
        check = ("check", "--judge", "hust1017", self.write("in", "2 2\n1 1\n1 2\n"), "-")
        self.crosscover(*check, input="2 2 1")
        for answer in ("1 1 2", "3 1 2", "1 2", "2 1 1", "NO", "two 1 2"):
            self.crosscover(*check, input=answer, status=1)

    def test_the_case_key(self):
        suite = self.write("a.yaml", "judge: poj2676\ncases:\n- generate: {family: small}\n- grid: " + "." * 81)
        self.crosscover("run", suite, "--", self.contestant, "poj2676")
        self.refused("does not allow", "run", suite, "--judge", "poj3076", "--", "true")
        self.refused("is for sticks, not for cake", "run", "-", input="{problem: cake, judge: uva307, cases: []}")

    def test_a_judge_s_ranges_are_kept(self):
        layers = [self.crosscover("generate", "--judge", "luogu-p1731", "--seed", seed).stdout.split()[1]
                  for seed in range(40)]
        self.assertIn(max(map(int, layers)), (14, 15))
        self.refused("at most 65", "generate", "--judge", "luogu-p1120", "--size", 66)
        self.refused("does not allow the family", "stress", "--judge", "poj3074", "--family", "multiple")
        self.refused("holds one instance", "generate", "--judge", "luogu-p4929", "--cases", 2)
        self.refused("at most 10", "generate", "--judge", "spoj-sudoku", "--cases", 11)
        self.crosscover("generate", "--judge", "spoj-sudoku", "--cases", 10)
        self.refused("is for sticks", "solve", "cake", "--judge", "poj1011")

    def test_a_crash_on_a_second_instance_is_no_dialect(self):
        script = f'[ $(wc -l <"$0") -le 3 ] && exec {self.contestant} luogu-p1120 <"$0"'
        self.assertRegex(self.stress("sticks", "sh", "-c", script, "{}", status=1), "(?s)of poj1011.*RE")

    def test_a_failure_while_the_dialect_is_sought_is_not_forgotten(self):
        text = self.stress("sticks", self.contestant, "poj1011", "stale", flags=("--cases", 1), status=1)
        self.assertIn("FAIL at case 2", text)

    def test_an_undecided_program_is_not_shown_as_accepted(self):
        program = ("--program", f"{self.contestant} poj1190")
        text = self.crosscover("stress", "cake", "--cases", 60, "--max-nodes", 1, *program, *program, status=3).stdout
        self.assertNotIn(" AC ", text)
        self.assertRegex(text, r"poj1190.* undecided +\d+ ")

    def test_a_program_in_no_dialect_is_shown_what_it_was_sent(self):
        text = self.stress("sudoku", "echo", "Enter a grid:", status=1)
        self.assertRegex(text, r"(?s)In that of poj3074, acwing166:.*end\n.*Enter a grid:.*--judge:.*luogu-p1784")

    def test_an_endless_loop_is_a_failure_and_is_shrunk(self):
        self.crosscover("stress", "kittens", "--cases", 12, "--timeout", 0.5, "--save", "a",
                        "--program", ROOT / "tests/failing/hang.c", status=1)
        self.assertEqual(self.read("a.in").split(), ["1", "1", "1"])

    def test_a_slow_program_is_not_shrunk_and_does_not_end_the_hunt(self):
        """It is too slow on three pieces, and needs a good part of its time for two."""
        slow = ('read n <"$0"; [ $n = 3 ] && sleep 99; [ $n = 2 ] && sleep 1.5; '
                f'exec {self.contestant} poj1011 $1 <"$0"')
        flags = ("--judge", "poj1011", "--cases", 45, "--timeout", 2)
        text = self.stress("sticks", "sh", "-c", slow, "{}", "stale", flags=flags, status=1)
        self.assertRegex(text, "(?s)FAIL at case.*WA.*too slow at case 7")
        text = self.stress("sticks", "sh", "-c", slow, "{}", flags=flags[:3] + (9,) + flags[4:], status=1)
        self.assertRegex(text, "(?s)No wrong answer.*TOO SLOW at case 7.*book, answers this input.*not shrunk")

    def test_a_tle_where_the_plain_search_stalls_too_shows_nothing(self):
        flags = ("--cases", 1, "--timeout", 0.1, "--family", "tall", "--size", 9_000_000)
        self.assertIn("book, also stalls", self.stress("cake", "sleep", 99, flags=flags, status=3))

    def test_a_program_that_loops_in_other_dialects_is_not_waited_for(self):
        """With so long a limit, one probe that ran to its end would outlast the test."""
        text = self.crosscover("stress", "sudoku", "--cases", 20, "--timeout", 9999,
                               "--program", ROOT / "tests/failing/slow_dialect.c").stdout
        self.assertRegex(text, "dialect of poj3074.*\nNo failure")

    def test_a_pass_says_what_it_covered(self):
        text = self.stress("sticks", self.contestant, "poj1011", flags=("--cases", 28))
        self.assertIn("Covered: 28 runs; sizes up to 10; the families small.\n", text)
        self.assertIn("Not covered: a run on several instances; most inputs of full size; the families uniform", text)

    def test_several_programs(self):
        programs = (f"many={self.contestant} poj1011", f"one={self.contestant} luogu-p1120 strict",
                    self.write("broken.c", "int main() {"))
        flags = [word for program in programs for word in ("--program", program)]
        text = self.crosscover("stress", "sticks", "--cases", 70, *flags, status=1).stdout
        self.assertRegex(text, r"many +poj1011.* AC +70 +-\none +luogu-p1120 +WA +\d+ +stress-sticks-1.yaml\n"
                               r"broken.c +- +CE")
        replay = text.split("replay: ")[1].splitlines()[0]
        self.assertNotIn("many", replay)
        self.call("sh", "-c", replay, status=1)
