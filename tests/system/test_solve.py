import os
import re
import signal

from support import ENDLESS_PILE, ENDLESS_SOLVER, ROOT, Scenario, cases_in

EMPTY_9X9 = "." * 81 + "\n"


class Solve(Scenario):
    def test_prints_what_a_judge_expects(self):
        for solver in ("book", "dfs", "dlx"):
            for problem, text, output in (
                ("sticks", "9\n5 2 1 5 2 1 5 2 1\n4\n1 2 3 4\n0 \n", "6\n5\n"),
                ("cake", "100\n2\n5 3\n", "68\n0\n"),
                ("kittens", "5 1996\n1 2 1994 12 29\n1 5\n6", "2\nno solution\n"),
                ("sudoku", "1.3.\n.4..\n..4.\n4..1\n", "1234\n3412\n2143\n4321\n\n"),
                ("sudoku", "1.3..4....4.4..1\n11..............", "1234341221434321\nno solution\n"),
            ):
                done = self.crosscover("solve", problem, "--solver", solver, input=text)
                self.assertEqual(done.stdout, output)

    def test_a_limit_leaves_one_instance_undecided(self):
        done = self.crosscover("solve", "sticks", "--solver", ENDLESS_SOLVER, "--max-nodes", 1000,
                               input=f"41 {ENDLESS_PILE}\n1 7\n0\n", status=3)
        self.assertEqual(done.stdout, "undecided\n7\n")

    def test_earlier_answers_stand_at_a_bad_instance(self):
        done = self.crosscover("solve", "sticks", input="1\n7\n2\n1 x\n", status=2)
        self.assertEqual(done.stdout, "7\n")
        self.assertRegex(done.stderr, r"^<stdin>:4:3: ")

    def test_warns_once_of_long_pieces_and_names_clashing_cells(self):
        done = self.crosscover("solve", "sticks", input="1 51\n2 3 52\n0")
        self.assertEqual(done.stderr.count("--ignore-over 50"), 1)
        self.assertIn("r1c1 and r1c2", self.crosscover("solve", "sudoku", input="11" + "." * 79).stderr)

    def test_counts(self):
        self.assertEqual(self.crosscover("solve", "sudoku", "--count", input="." * 16).stdout, "288\n")
        done = self.crosscover("solve", "sudoku", "--count", "--max-solutions", 2, input=EMPTY_9X9)
        self.assertEqual(done.stdout, "2+\n")
        done = self.crosscover("solve", "sudoku", "--count", "--max-nodes", 9999, "--format", "jsonl",
                               input=EMPTY_9X9, status=3)
        self.assertNotIn("answer", cases_in(done.stdout)[0]["results"][0])
        self.assertRegex(done.stderr, r"at least [1-9]\d* solutions")

    def test_ctrl_c_gives_a_lower_bound_and_no_answer(self):
        process = self.start("solve", "sudoku", self.write("in", "1" * 81 + "\n" + EMPTY_9X9), "--count")
        self.assertEqual(process.stdout.readline(), "0\n")
        process.stderr.readline()
        self.wait_until(lambda: int(self.read(f"/proc/{process.pid}/stat").split()[13]) > 10)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual(process.stdout.read(), "undecided\n")
        self.assertIn("lower bound", process.stderr.read())

    def test_a_closed_pipe_ends_a_listing_quietly(self):
        reading, writing = os.pipe()
        os.close(reading)
        done = self.crosscover("solve", "sudoku", "--all", input=EMPTY_9X9, stdout=writing, status=2)
        os.close(writing)
        self.assertEqual(done.stderr, "")

    def test_a_full_disk_is_no_success(self):
        suite = ROOT / "cases/cake.yaml"
        self.write("r.jsonl", self.crosscover("run", suite, "--format", "jsonl").stdout)
        for command in (["solve", "cake"], ["generate", "cake"], ["reduce", "cake"], ["study", "cake"],
                        ["run", suite], ["run", suite, "--format", "jsonl"], ["report", "r.jsonl"],
                        ["stress", "cake", "--cases", 1], ["--help"]):
            with open("/dev/full", "w") as full:
                self.refused("No space left", *command, input="100 2", stdout=full)
        for format in ("text", "jsonl"):
            self.refused("No space left", "run", suite, "--format", format, "--output", "/dev/full")

    def test_minisat_agrees_with_the_count(self):
        for seed in range(40):
            family = ("uniform", "colours", "small", "edge")[seed % 4]
            matrix = self.crosscover("generate", "exact-cover", "--family", family, "--seed", seed).stdout
            count = int(self.crosscover("solve", "exact-cover", "--count", input=matrix).stdout)
            clauses = self.crosscover("reduce", "exact-cover", "--format", "cnf", input=matrix).stdout
            self.call("minisat", self.write("a.cnf", clauses), status=10 if count else 20)

    def test_minisat_finds_the_sudoku_s_grid(self):
        puzzle = self.crosscover("generate", "sudoku", "--family", "minimal", "--size", 9).stdout
        _, *options = [line for line in self.crosscover("reduce", "sudoku", input=puzzle).stdout.splitlines()
                       if not line.startswith("|")]
        clauses = self.crosscover("reduce", "sudoku", "--format", "cnf", input=puzzle).stdout
        self.call("minisat", self.write("a.cnf", clauses), "model", status=10)
        chosen = [options[v - 1] for v in map(int, self.read("model").split()[1:]) if 0 < v <= len(options)]
        matrix = self.crosscover("reduce", "sudoku", input=puzzle).stdout
        self.crosscover("check", "exact-cover", self.write("m.dlx", matrix), "-", input="\n".join(chosen))

    def test_every_form_reads_the_same_on_every_path(self):
        forms = ROOT / "tests/forms"
        for row in (forms / "expected.tsv").read_text().splitlines()[1:]:
            name, problem, right = row.split("\t")
            with self.subTest(name):
                output = self.crosscover("solve", problem, forms / name).stdout
                self.assertEqual("".join(output.split()), right)
                self.write("answers", output.replace("\n", " \r\n").encode("utf-16"))
                self.write("a.yaml", f"cases: [{{file: '{forms / name}', expect_file: answers}}]")
                for path in (forms / name, "a.yaml"):
                    answers = [case["results"][0]["answer"] for case in self.records(path, "--problem", problem)]
                    self.assertEqual("".join(answers).replace(" ", ""), right)

    def test_usage(self):
        commands = re.findall(r"^  (\w+) ", self.crosscover("--help").stdout.split("Problems")[0], re.M)
        self.assertEqual(len(commands), 8)
        for command in commands:
            self.assertIn(f"crosscover {command}", self.crosscover(command, "--help").stdout.split("Example")[1])
        self.refused("did you mean 'sudoku'", "solve", "sudoko")
        self.refused("did you mean 'timeout'", "run", "--timout", 1)
        self.refused("does not apply to cake", "solve", "cake", "--count")
        self.refused("unknown rule", "solve", "cake", "--without", "exact-fit")
        self.refused("No such file", "solve", "cake", "missing")
        self.refused("K/N", "run", "--shard", "0/2")
