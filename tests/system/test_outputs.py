"""No command loses a file, and none leaves an earlier report to pass for its own."""

import os
import signal

from support import ENDLESS_PILE, ENDLESS_SOLVER, Scenario, cases_in

SUITE = "cases: [{name: good, problem: cake, volume: 100, layers: 2}]\n"
ENDLESS = f"  - {{name: endless, problem: sticks, solvers: '{ENDLESS_SOLVER}', pieces: {ENDLESS_PILE}}}\n"
NO_COVER = "a b c\na b\nb c\na c\n"
FORMATS = ("text", "markdown", "csv", "tap", "junit", "html")


class Outputs(Scenario):
    def setUp(self):
        super().setUp()
        self.write("b.yaml", SUITE)

    def files(self):
        return sorted(os.listdir(self.folder))

    def test_cases_sources_and_data_are_refused(self):
        self.crosscover("run", "b.yaml", "--format", "jsonl", "--output", "r.jsonl")
        self.write("a.yaml", SUITE)
        os.symlink("a.yaml", self.folder / "link.txt")
        (self.folder / self.write("solver", "#!/bin/sh\n")).chmod(0o755)
        files = {"a.yaml": SUITE, "link.txt": SUITE, "solver": "#!/bin/sh\n", "x.cpp": "int main() {}\n",
                 "x.pas": "begin end.\n", "m.dlx": NO_COVER, "data/1.in": "2 1 1\n0\n", "data/1.out": "0\n",
                 "input.txt": "100 2\n", "output3.txt": "68\n", "data/01": "100 2\n",
                 "y.yaml": "# Lecture 3 at 10:30: the hard cases (slow)\n", "2.in": "1 2 0\n3 4 0\n0\n"}
        for name, text in files.items():
            self.write(name, text)
            for *command, source in (("run", "b.yaml", "--output", ""), ("report", "r.jsonl", "--output", ""),
                                     ("run", "b.yaml", "--format", "jsonl", "--output", ""),
                                     ("run", "b.yaml", "--list", "--output", ""),
                                     ("study", "cake", "--output", "100 2"),
                                     ("solve", "exact-cover", "--proof", NO_COVER)):
                self.refused("not crosscover's own output", *command, name, input=source)
            self.assertEqual(self.read(name), text)

    def test_our_own_reports_are_replaced_under_any_name(self):
        commands = [("run", "b.yaml", "--format", name, "--output", "") for name in FORMATS]
        commands += [("run", "b.yaml", "--list", "--format", "jsonl", "--output", "")]
        commands += [("study", "cake", "--format", name, "--output", text)
                     for name in ("text", "jsonl", "html", "dot") for text in ("100 2", "100 2\n5 1")]
        commands += [("study", "exact-cover", "--goal", "count", "--output", NO_COVER),
                     ("run", "-", "--output", "cases: [{problem: cake, generate: {cases: 501, size: 9}}]"),
                     ("run", "b.yaml", "--output", "")]
        for *command, source in commands:
            self.crosscover(*command, "1.out", input=source)
            self.assertEqual(self.files(), ["1.out", "b.yaml"], command)

    def test_a_list_or_a_proof_gives_way_only_to_its_like(self):
        for _ in range(2):
            self.crosscover("run", "b.yaml", "--list", "--output", "list.txt")
            self.crosscover("solve", "exact-cover", "--proof", "proof.drat", input=NO_COVER)
        self.assertEqual(self.files(), ["b.yaml", "list.txt", "proof.drat"])
        self.crosscover("run", "b.yaml", "--output", "list.txt")
        self.assertIn("good", self.read("list.txt.old"))

    def test_ctrl_c_while_loading_leaves_no_earlier_report(self):
        self.crosscover("run", "b.yaml", "--format", "junit", "--output", "r.xml")
        os.mkfifo(self.folder / "a.yaml")
        process = self.start("run", "a.yaml", "--format", "junit", "--output", "r.xml")
        with open(self.folder / "a.yaml", "w"):
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual(self.files(), ["a.yaml", "b.yaml"])

    def test_any_other_file_is_kept(self):
        self.crosscover("run", "b.yaml", "--output", self.write("notes.md", "mine\n"))
        self.assertEqual(self.read("notes.md.old"), "mine\n")
        self.assertIn("1 passed", self.read("notes.md"))

    def test_earlier_records_move_and_are_never_replaced(self):
        run = ("run", "b.yaml", "--output", "r.jsonl", "--format")
        self.crosscover(*run, "jsonl")
        first = self.read("r.jsonl")
        self.assertIn("kept as r.jsonl.old", self.crosscover(*run, "jsonl", "--solvers", "book").stderr)
        second = self.read("r.jsonl")
        self.crosscover(*run, "html")
        self.assertEqual((self.read("r.jsonl.old"), self.read("r.jsonl.old2")), (first, second))

    def test_stress_replaces_only_a_failure_that_is_as_it_saved_it(self):
        stress = ("stress", "cake", "--save", "mine", "--program", "echo 99999")
        for name in ("mine.in", "mine.yaml"):
            self.write(name, SUITE)
            self.refused(f"{name} is not as", *stress)
            self.assertEqual(self.read(name), SUITE)
            (self.folder / name).unlink()
        for name, addition in (("mine.in", "7 1\n"), ("mine.yaml", "  - {volume: 7, layers: 1}\n")):
            self.crosscover(*stress, status=1)
            self.crosscover(*stress, status=1)
            saved = self.read(name)
            self.write(name, saved + addition)
            self.refused("is not as", *stress)
            self.write(name, saved)
        self.write("mine-2.yaml", SUITE)
        self.refused("mine-2.yaml is not as", *stress, "--program", "echo 1")

    def test_ctrl_c_leaves_the_finished_cases_marked_unfinished(self):
        marks = {"csv": ",unfinished,", "html": '"unfinished": true'}
        for name in FORMATS:
            self.crosscover("run", "b.yaml", "--format", name, "--output", "report")
            self.write("a.yaml", "cases:\n  - {name: done, problem: cake, volume: 1, layers: 1}\n" + ENDLESS)
            process = self.start("run", "a.yaml", "--timeout", "999", "--jobs", "1", "--format", name,
                                 "--output", "report")
            self.wait_until(lambda: self.worker_ticks(process) > 20)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)
            self.assertIn(marks.get(name, "run did not finish"), self.read("report"))
            self.assertIn("done", self.read("report"))

    def test_ctrl_c_while_compiling_leaves_no_earlier_report(self):
        (self.folder / self.write("slow", "#!/bin/sh\ntouch started; sleep 99\n")).chmod(0o755)
        for name, mark in (("csv", ",unfinished,"), ("junit", "did not finish"), ("jsonl", '"header"')):
            self.crosscover("run", "b.yaml", "--format", name, "--output", name)
            process = self.start("run", "b.yaml", "--format", name, "--output", name, "--unconfined",
                                 "--program", self.write("a.c", ""), env={**os.environ, "CC": "./slow"})
            self.wait_until((self.folder / "started").exists)
            (self.folder / "started").unlink()
            process.send_signal(signal.SIGINT)
            process.wait()
            self.assertIn(mark, self.read(name))
            self.assertNotIn("good", self.read(name))

    def test_records_that_a_program_removes_are_written_again(self):
        self.crosscover("run", "b.yaml", "--format", "jsonl", "--output", "r.jsonl", "--unconfined",
                        "--", "sh", "-c", "rm r.jsonl; echo 68")
        self.assertEqual([case["verdict"] for case in cases_in(self.read("r.jsonl"))], ["pass"])
        self.crosscover("report", "r.jsonl")
