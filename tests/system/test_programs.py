import os
import re
import sys

from support import PROGRAM, ROOT, Scenario


class Judgements(Scenario):
    def judge(self, *program, text="100 2", problem="cake", flags=("--timeout", 0.5)):
        cases = self.records("-", "--problem", problem, *flags, "--", *program, input=text, status=None,
                             env={**os.environ, "TMPDIR": str(self.folder)})
        self.assertEqual((self.processes(), list(self.folder.glob("crosscover-*"))), ([], []))
        for case in cases:
            self.assertEqual(case["verdict"] == "pass", case["results"][-1]["judgement"] == "AC")
        return cases[-1]["results"][-1] | {"all": [case["results"][-1]["judgement"] for case in cases]}

    def test_each_kind_of_program(self):
        for script, judgement, words in (
            ("printf '\\r\\n  68'", "AC", ""),
            ("setsid sleep 99 & (sleep 99 &); echo 68", "AC", ""),
            ("echo 68; exec >&- 2>&- <&-; sleep 0.1", "AC", ""),
            ("echo 67", "WA", "says 67, but the answer is 68"),
            ("echo 68 1", "WA", "'1' follows"),
            ("echo 68.0", "WA", "not a whole number"),
            ("true", "WA", "missing"),
            ("printf '68\\0'", "WA", "not text"),
            ("yes", "WA", "prints more than"),
            ("while :; do :; done", "TLE", "CPU time"),
            ("(while :; do :; done) & wait", "TLE", "CPU time"),
            ("yes >&2", "TLE", "more than 500 ms"),
            ("exec >&- 2>&-; sleep 99", "TLE", "slept"),
            ("kill -STOP $$", "TLE", "slept"),
            ("echo 68; exit 3", "RE", "exit status 3"),
            ("kill -SEGV $$", "RE", "signal 11"),
        ):
            with self.subTest(script):
                result = self.judge("sh", "-c", script)
                self.assertEqual(result["judgement"], judgement)
                self.assertIn(words, result.get("detail", ""))

    def test_memory(self):
        for rest in ("", "; __import__('time').sleep(99)"):
            result = self.judge(sys.executable, "-c", "a = b'x' * (200 << 20); print(68)" + rest,
                                flags=("--max-memory", 100))
            self.assertEqual(result["judgement"], "MLE")

    def test_keeps_the_end_of_standard_error(self):
        errors = self.judge("sh", "-c", "seq 99999 >&2; exit 1")["errors"]
        self.assertTrue(errors.endswith("99999\n") and len(errors) < 3000)

    def test_a_whole_input_is_one_run_even_if_it_is_never_read(self):
        result = self.judge("sh", "-c", "echo 68 0 1 && echo >>runs", text="100 2\n5 3\n1 1\n" + "\n" * 999999,
                            flags=("--unconfined",))
        self.assertEqual((result["all"], self.read("runs")), (["AC", "AC", "WA"], "\n"))

    def test_takes_the_input_s_path(self):
        self.assertEqual(self.judge(PROGRAM, "solve", "cake", "{}", flags=())["judgement"], "AC")

    def test_the_checker_judges_where_several_answers_are_right(self):
        for problem, text, output, judgement in (
            ("sudoku", "1" + "." * 15, "1 4 3 2\n3 2 1 4\n4 1 2 3\n2 3 4 1", "AC"),
            ("sudoku", "1" + "." * 15, "2134342112434312", "WA"),
            ("sudoku", "1" + "." * 15, "multiple", "WA"),
            ("exact-cover", "a b\na\nb\na b", "b a", "AC"),
            ("exact-cover", "a b\na\nb\na b", "b\na", "AC"),
            ("exact-cover", "a b\na\nb\na b", "no solution", "WA"),
        ):
            self.assertEqual(self.judge("echo", output, problem=problem, text=text)["judgement"], judgement)

    def test_a_program_that_cannot_start_is_bad_usage(self):
        self.write("data", "echo 68")
        for name, words in (("./missing", "no such program"), ("./data", "not executable")):
            self.refused(words, "stress", "cake", "--", name)
        (self.folder / "data").chmod(0o755)
        self.refused("#!", "stress", "cake", "--", "./data")
        self.refused("write ./data", "stress", "cake", "--", "data")

    def test_check(self):
        check = ("check", "sudoku", self.write("puzzle", "1.3.\n.4..\n..4.\n4..1\n"), "-")
        self.crosscover(*check, input="1234 3412 2143 4321")
        done = self.crosscover(*check, input="1234 3412 2143 4312", status=1)
        self.assertIn("<stdin>:1:18: r4c3 is 1, but should be 2", done.stdout)
        done = self.crosscover(*check, input="123\n3412\n2143\n4321", status=1)
        self.assertIn("r1c4 is 3, but should be 4", done.stdout)
        self.crosscover(*check, "--max-nodes", 1, input="1234 3412 2143 4312", status=1)
        self.crosscover(*check, "--max-nodes", 1, input="1234 3412 2143 4321")
        self.crosscover("check", "cake", self.write("cake", "10000 5"), "-", "--max-nodes", 1, input="1436", status=3)


class Stress(Scenario):
    def catch(self, name):
        self.call("cc", "-O2", ROOT / f"docs/examples/buggy/{name}.c", "-o", name)
        problem = name.split("_")[0]
        text = self.crosscover("stress", problem, "--cases", 3000, "--", f"./{name}", status=1).stdout
        self.assertIn("Shrunk until no smaller step fails", text)
        self.assertIn("WA", self.call("sh", "-c", text.split("replay: ")[1], status=1).stdout)
        self.crosscover("run", f"stress-{problem}-1.yaml", "--", PROGRAM, "solve", problem)
        return self.read(f"stress-{problem}-1.in").split()

    def test_unsound_cut(self):
        self.assertLessEqual(int(self.catch("sticks_unsound_cut")[0]), 10)

    def test_forgotten_reset(self):
        self.assertEqual(self.catch("sticks_no_reset"), "1 2 1 1 0".split())

    def test_infinity(self):
        self.assertEqual(self.catch("cake_infinity"), ["1", "2"])

    def test_first_fit(self):
        self.assertEqual(self.catch("kittens_first_fit")[0], "6")

    def test_no_guessing(self):
        self.assertLess("".join(self.catch("sudoku_no_guess")).count("-"), 64)

    def test_a_bug_that_needs_many_pieces_still_shrinks(self):
        script = f'read n <"$0"; [ $n -le 30 ] && exec {PROGRAM} solve sticks "$0"'
        self.crosscover("stress", "sticks", "--cases", 999, "--save", "a", "--", "sh", "-c", script, "{}", status=1)
        self.assertEqual(self.read("a.in").split(), ["31", *["1"] * 31, "0"])

    def test_right_programs_and_our_own_solvers_pass(self):
        for problem in ("sticks", "cake", "kittens", "sudoku", "exact-cover"):
            for program in ((), ("--", PROGRAM, "solve", problem)):
                done = self.crosscover("stress", problem, "--cases", 300, "--timeout", 100, *program)
                self.assertIn(": 300 cases passed", done.stdout)
                self.assertNotIn("no cross-check", done.stderr)

    def test_stress_warns_where_a_solver_has_none_to_compare_with(self):
        done = self.crosscover("stress", "sticks", "--solvers", "algorithm-x,dfs", "--cases", 5)
        self.assertIn("only one solver ran on 5 of the cases", done.stderr)

    def test_a_tle_is_saved_and_nothing_is_overwritten(self):
        self.write("stress-cake-1.yaml", "mine")
        stress = ("stress", "cake", "--timeout", 0.1, "--family", "tall")
        self.assertIn("TLE", self.crosscover(*stress, "--", "sleep", 99, status=1).stdout)
        self.assertEqual(self.read("stress-cake-1.yaml"), "mine")
        self.assertIn("TLE", self.crosscover("run", "stress-cake-2.yaml", "--", "sleep", 99, status=1).stdout)

    def test_the_failure_does_not_depend_on_the_jobs(self):
        def failure(jobs):
            text = self.crosscover("stress", "kittens", "--jobs", jobs, "--save", 'a "b"', "--", "echo", 1,
                                   status=1).stdout
            return re.sub(r"\(.*\)", "", text)
        self.assertEqual(failure(1), failure(4))
        self.crosscover("run", 'a "b".yaml', "--", "echo", 1, status=1)
