import json
import os
import resource
import signal

from support import ENDLESS_SUITE, ROOT, Scenario, cases_in

PILES = "problem: sticks\ncases:\n  - {name: good, pieces: 1 2 3 4, expect: 5}\n"


class Run(Scenario):
    def test_the_examples_pass(self):
        self.assertIn(" 0 failed, 0 undecided", self.crosscover("run", cwd=ROOT).stdout)

    def test_every_error_of_every_file_is_reported_up_to_a_cap(self):
        self.write("a.yaml", "problem: sticks\ncases:\n- {pieces: 1, expect: 0}\n- {peices: 1}\n")
        self.write("b.yaml", "cases: [")
        self.write("c.yaml", "cases:\n- {problem: pie, timeout: 0}\n")
        lines = self.crosscover("run", "a.yaml", "b.yaml", "missing.yaml", "c.yaml", status=2).stderr.splitlines()
        self.assertEqual([line.removeprefix("crosscover: ").split(": ")[0] for line in lines],
                         ["a.yaml:3:23", "a.yaml:4:4", "b.yaml:2:1", "missing.yaml", "c.yaml:2:13", "c.yaml:2:27"])
        self.write("many.yaml", "problem: sticks\ncases:\n" + "- {pieces: 0}\n" * 1000)
        lines = self.crosscover("run", "many.yaml", status=2).stderr.splitlines()
        self.assertEqual(len(lines), 51)
        self.assertIn("there may be more", lines[-1])

    def test_every_format_shows_a_description_and_the_reason_for_a_skip(self):
        self.write("a.yaml", PILES + "  - {name: told, pieces: 2 2, description: two halves}\n"
                                     "  - {name: later, pieces: 3, expect: 4, skip: needs thought, description: odd one}\n")
        self.crosscover("run", "a.yaml", "--format", "jsonl", "--output", "r.jsonl")
        for format in ("text", "jsonl", "csv", "markdown", "tap", "junit", "html"):
            for command in (("run", "a.yaml"), ("report", "r.jsonl")):
                text = self.crosscover(*command, "--format", format).stdout
                for words in ("two halves", "needs thought", "odd one"):
                    self.assertIn(words, text, (format, command))
        self.assertIn("2 passed, 0 failed, 0 undecided, 1 skipped", self.crosscover("report", "r.jsonl").stdout)
        before = self.read("r.jsonl")
        self.assertEqual([case["verdict"] for case in cases_in(before)], ["pass", "pass"])
        self.assertEqual(json.loads(before.splitlines()[-1]),
                         {"type": "summary", "pass": 2, "fail": 0, "undecided": 0, "skip": 1})
        self.crosscover("run", "a.yaml", "--format", "jsonl", "--output", "r.jsonl", "--resume")
        self.assertEqual(sorted(self.read("r.jsonl").splitlines()), sorted(before.splitlines()))
        self.crosscover("run", "a.yaml", "--filter", "later", status=3)
        for shard in (1, 2, 3):
            self.crosscover("run", "a.yaml", "--shard", f"{shard}/3", "--format", "jsonl", "--output", f"s{shard}")
        self.assertIn("1 skipped", self.crosscover("report", "s1", "s2", "s3").stdout)

    def test_a_case_may_undo_its_files_skip(self):
        cases = self.records("-", input="skip: slow\n" + PILES + "  - {name: b, pieces: 1, skip: false}\n")
        self.assertEqual([case["name"] for case in cases], ["b"])

    def test_a_generated_case_has_its_size(self):
        cases = self.records("-", input=PILES + "  - {generate: {family: small, cases: 2, size: [3, 5..6]}}\n")
        self.assertEqual([case.get("size") for case in cases], [None, 3, 3, 5, 5, 6, 6])
        for problem in ("sticks", "kittens", "cake"):  # each one's text starts with its size
            suite = f"cases: [{{problem: {problem}, generate: {{family: small}}}}]"
            text = self.crosscover("generate", problem, "--family", "small").stdout
            self.assertEqual(self.records("-", input=suite)[0]["size"], int(text.split()[0]))

    def test_list_checks_and_solves_nothing(self):
        self.write("a.yaml", ENDLESS_SUITE + "  - {name: wrong, pieces: 1, expect: 2, skip: known}\n")
        lines = self.crosscover("run", "a.yaml", "--list", "--timeout", 9999).stdout.splitlines()
        self.assertEqual(lines, ["a.yaml:4: endless (sticks)", "a.yaml:5: wrong (sticks; skip: known)"])
        line = self.crosscover("run", "a.yaml", "--list", "--filter", "w*", "--format", "jsonl").stdout
        self.assertEqual((json.loads(line)["name"], json.loads(line)["skip"]), ("wrong", "known"))
        self.refused("never the answer", "run", "-", "--list", input=PILES + "  - {pieces: 1, expect: 0}")

    def test_fail_fast_stops_and_says_so(self):
        self.write("a.yaml", ENDLESS_SUITE.replace("cases:\n", "cases:\n  - {pieces: 1, expect: 2}\n"))
        run = ("run", "a.yaml", "--fail-fast", "--timeout", 9999)
        self.assertIn("1 failed, 0 undecided; the run did not finish", self.crosscover(*run, status=1).stdout)
        self.assertNotIn('"summary"', self.crosscover(*run, "--format", "jsonl", status=1).stdout)
        self.assertNotIn("did not finish", self.crosscover("run", "-", "--fail-fast", input=PILES).stdout)

    def test_a_folder_without_cases_says_what_is_missing(self):
        self.write("notes.txt", "1 5 3")
        self.refused("judge data needs --problem", "run", ".")
        self.refused("no input with a name such as 1.in", "run", ".", "--problem", "kittens")

    def test_exit_statuses(self):
        self.write("endless.yaml", ENDLESS_SUITE)
        self.write("good.yml", PILES)
        self.crosscover("run", "good.yml")
        self.crosscover("run", ".", "--max-nodes", 1000, status=3)
        self.crosscover("run", ".", "--max-nodes", 1000, "--expect", 5, status=1)
        self.refused("no case is selected", "run", ".", "--filter", "nothing")
        self.refused("no case is selected", "run", ".", "--problem", "cake")
        self.refused("not for sticks", "run", ".", "--goal", "count")
        self.refused("unknown rule", "run", ".", "--solvers", "dfs,book:no-bounds")
        self.refused("examples are in", "run")
        self.write("z.yaml", "cases: [{problem: cake}]")
        self.assertEqual(self.crosscover("run", ".", "--format", "jsonl", status=2).stdout, "")

    def test_one_failure_shows_among_thousands_and_its_command_reruns_it(self):
        name = "it's $(odd) [1]* \\ \x1b[31m"
        self.write("a b.yaml", f"{PILES}  - {{name: {json.dumps(name)}, pieces: 3 3, expect: 6}}\n"
                               "  - {generate: {family: small, cases: 3000}}\n")
        text = self.crosscover("run", "a b.yaml", "--solvers", "book,dlx", status=1).stdout
        self.assertLess(len(text.splitlines()), 30)
        self.assertNotIn("\x1b", text)
        self.assertIn("FAIL a b.yaml:4:", text)
        again = self.call("bash", "-c", text.split("rerun: ")[1].splitlines()[0], status=1).stdout
        self.assertIn("1 case: 0 passed, 1 failed", again)
        self.assertIn("book: 3", again)

    def test_says_where_only_one_approach_ran(self):
        self.write("w.dlx", "4|a\n2|a |*\n")
        self.assertIn("only dlx ran", self.crosscover("run", ".", "--problem", "exact-cover").stdout)
        self.refused("none of the solvers", "run", ".", "--problem", "exact-cover", "--solvers", "dfs")

    def test_a_variant_is_skipped_where_its_rule_is_not(self):
        solvers = {(case["problem"], *(result["solver"] for result in case["results"]))
                   for case in self.records(ROOT / "cases", "--filter", "sample*", "--solvers", "dfs,dfs:no-memo")}
        self.assertLessEqual({("cake", "dfs"), ("sticks", "dfs", "dfs:no-memo")}, solvers)

    def test_judge_data_runs_in_natural_order_and_a_wrong_file_is_blamed(self):
        for number, answer in ((10, "a.ans"), (2, "a.out"), (1, "a.out")):
            self.write(f"data/{number}.in", "100 2\n")
            self.write(f"data/{number}{answer[1:]}", "67" if number == 10 else "68")
        cases = self.records("data", "--problem", "cake", status=1)
        self.assertEqual([(case["name"], case["verdict"]) for case in cases],
                         [("1.in", "pass"), ("2.in", "pass"), ("10.in", "fail")])
        self.assertIn("data/10.ans:1:1: the answer file is wrong", cases[2]["reason"])

    def test_results_do_not_depend_on_the_jobs(self):
        def counts(jobs):
            return [(case["name"], [(r["answer"], r["nodes"], r["guesses"]) for r in case["results"]])
                    for case in self.records(ROOT / "cases", "--jobs", jobs)]
        self.assertEqual(counts(1), counts(5))

    def test_no_process_outlives_a_signal(self):
        self.write("a.yaml", ENDLESS_SUITE)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            process = self.start("run", "a.yaml", "--jobs", "3", "--timeout", "999", "--output", "report",
                                 "--unconfined", "--", "sh", "-c", "setsid sleep 999 & touch started; sleep 999")
            self.wait_until((self.folder / "started").exists)
            (self.folder / "started").unlink()
            (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
            self.assertEqual(process.wait(), -number)
            if number == signal.SIGKILL:
                self.wait_until(lambda: not self.processes())
            self.assertEqual(self.processes(), [])
            self.assertEqual(sorted(os.listdir(self.folder)), ["a.yaml", "report"])

    def test_a_report_never_replaces_an_input(self):
        self.write("a.yaml", "cases: [{problem: cake, file: a.in}]")
        self.write("a.in", "100 2")
        self.write("mine.sh", "echo 68")
        os.symlink("a.in", self.folder / "link")
        for output in ("a.yaml", "./a.in", "link", "mine.sh"):
            self.refused("one of the inputs", "run", "a.yaml", "--output", output, "--", "sh", "mine.sh")
        self.assertEqual(self.read("a.in"), "100 2")

    def test_a_report_is_whole_or_absent(self):
        self.write("report", "old")
        self.refused("cannot write report", "run", ROOT / "cases/cake.yaml", "--output", "report",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
        self.assertEqual((os.listdir(self.folder), self.read("report")), (["report"], "old"))


class Resume(Scenario):
    RUN = ("run", "a.yaml", "--format", "jsonl", "--output", "r.jsonl", "--resume")

    def names(self):
        return sorted(case["name"] for case in cases_in(self.read("r.jsonl")))

    def test_from_any_byte(self):
        self.write("a.yaml", PILES + "  - {name: more, generate: {family: small, cases: 3}}\n")
        self.crosscover(*self.RUN)
        whole, names = self.read("r.jsonl"), self.names()
        ends = [i + k for i, c in enumerate(whole) if c == "\n" for k in (-1, 0, 1, 2)]
        for length in [*range(0, len(whole), 97), *ends]:
            self.write("r.jsonl", whole[:length])
            self.crosscover(*self.RUN)
            self.assertEqual(self.names(), names)
            kept = [line for line in whole[:length].split("\n")[:-1] if '"case"' in line]
            self.assertLessEqual(set(kept), set(self.read("r.jsonl").splitlines()))
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.yaml", "r.jsonl"])

    def test_after_kill_9(self):
        self.write("a.yaml", "cases: [{problem: cake, generate: {cases: 300}}]")
        self.write("r.jsonl", "")
        for lines in (20, 100, 200):
            process = self.start(*self.RUN)
            self.wait_until(lambda: self.read("r.jsonl").count("\n") > lines)
            process.kill()
            process.wait()
        self.crosscover(*self.RUN)
        self.assertEqual((len(self.names()), len(set(self.names()))), (300, 300))
        self.crosscover("report", "r.jsonl")

    def test_reruns_what_changed(self):
        self.write("a.yaml", PILES + "  - {name: other, pieces: 2 2}\n")
        self.crosscover(*self.RUN)
        self.crosscover("run", "./a.yaml", *self.RUN[2:])
        self.crosscover(*self.RUN)
        self.assertFalse((self.folder / "r.jsonl.old").exists())
        before = self.read("r.jsonl")
        self.write("a.yaml", PILES + "  - {name: other, pieces: 3 3, expect: 6}\n")
        self.crosscover(*self.RUN, status=1)
        self.crosscover(*self.RUN, status=1)
        self.assertEqual([case["name"] for case in cases_in(before) if case in cases_in(self.read("r.jsonl"))],
                         ["good"])
        self.assertEqual(cases_in(self.read("r.jsonl.old"))[0]["name"], "other")
        self.crosscover(*self.RUN, "--solvers", "book", status=1)
        self.assertNotIn("dlx", self.read("r.jsonl"))

    def test_reruns_an_edited_program(self):
        self.write("a.yaml", PILES)
        for answer, status in ((4, 1), (5, 0)):
            self.crosscover(*self.RUN, "--", "sh", self.write("p.sh", f"echo {answer}"), status=status)

    def test_leaves_other_files_alone(self):
        self.write("a.yaml", PILES)
        self.write("r.jsonl", "my notes\n")
        self.refused("r.jsonl:1:", *self.RUN)
        self.assertEqual(self.read("r.jsonl"), "my notes\n")
