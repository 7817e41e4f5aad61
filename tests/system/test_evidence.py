"""No limit hides a failure, no format hides what the text shows, and no result is lost or mixed."""

import csv
import fcntl
import io
import json
import os
import re
import struct
import subprocess
import termios
import xml.etree.ElementTree as xml

from support import ENDLESS_PILE, ENDLESS_SOLVER, PROGRAM, Scenario, cases_in

STUCK = f"problem: sticks\nsolvers: ['{ENDLESS_SOLVER}']\ncases: [{{pieces: {ENDLESS_PILE}}}]\n"
MIXED = """problem: exact-cover
cases:
  - {name: both, input: [a, a]}
  - {name: alone, input: [a, a], solvers: dfs}
  - {name: links, input: [a, a], solvers: [algorithm-x, dlx]}
"""
UNTAKEN = "  - {name: untaken, input: [4|a, 2|a |*], solvers: dfs}\n"


class Limits(Scenario):
    def test_a_program_that_crashes_or_hangs_needs_no_reference(self):
        for script, judgement in (("exit 7", "RE"), ("while :; do :; done", "TLE")):
            [case] = self.records("-", "--max-nodes", 9, "--timeout", 0.1, "--", "sh", "-c", script,
                                  input=STUCK, status=1)
            self.assertEqual([case["results"][0]["status"], case["results"][1]["judgement"]], ["limit", judgement])

    def test_what_was_found_before_a_limit_is_kept_and_used(self):
        cake = ("-", "--problem", "cake", "--solvers", "book", "--max-nodes", 3000)
        [case] = self.records(*cake, "--expect", "none", input="10000 5", status=1)
        self.assertGreaterEqual(case["results"][0]["best"], 1436)
        count = ("-", "--problem", "sudoku", "--goal", "count", "--solvers", "algorithm-x", "--max-nodes", 200)
        [case] = self.records(*count, "--expect", "unique", input="." * 16, status=1)
        self.assertIn(int(case["results"][0]["at_least"]), range(2, 288))
        self.assertEqual(cases_in(self.crosscover("report", "--format", "jsonl", input=json.dumps(case),
                                                  status=1).stdout), [case])

    def test_stress_counts_the_cases_that_no_solver_takes(self):
        text = self.crosscover("stress", "exact-cover", "--solvers", "algorithm-x,dfs", "--cases", 300, status=3).stdout
        passed, untaken = re.search(r"(\d+) cases passed.*no solver takes (\d+)", text).groups()
        self.assertEqual(int(passed) + int(untaken), 300)


class EveryFormat(Scenario):
    def save(self, name, *arguments, status=0):
        self.crosscover("run", "my.cases/a.yaml", "--format", "jsonl", "--output", name, *arguments, status=status)
        return name

    def assert_all_agree(self, *arguments, status):
        """Reads what each format says, as its own readers would, and holds that against the text."""
        def report(format):
            return self.crosscover("report", *arguments, "--format", format, status=status).stdout

        def number(pattern):
            found = re.search(pattern, text)
            return int(found[1]) if found else 0
        text = report("text")
        outcome = re.search(r"^\d+ cases?: .*", text, re.M)[0]
        counts = [number(rf"(\d+) {word}") for word in ("passed", "failed", "undecided")]
        worse = number(r"(\d+) for the worse")
        unfinished = "did not finish" in outcome
        caveats = [number(r"alone ran on (\d+)"), number(r"On (\d+) of the passes")]
        sentences = re.findall(r"^(?:\d+ cases?: |Changes since|One solver|On \d).*", text, re.M)

        def assert_marks(marks):
            self.assertEqual([marks.count("one solver alone"), marks.count("one approach")], caveats)

        def assert_cases(cases):
            self.assertEqual([[case["verdict"] for case in cases].count(v) for v in ("pass", "fail", "undecided")], counts)
            assert_marks([case.get("caveat") for case in cases])

        self.assertEqual([len(re.findall(r"pass .*only \S+ ran", text)), text.count("(one approach)")], caveats)
        markdown, tap, page = map(report, ("markdown", "tap", "html"))
        for sentence in sentences:
            for other in (markdown, tap, page):
                self.assertTrue(sentence in other or (other is tap and sentence == outcome), sentence)
        inconclusive = status == 3 and not unfinished
        self.assertEqual([tap.count("\nnot ok"), tap.count("# SKIP"), "Bail out!" in tap],
                         [counts[1] + bool(worse) + inconclusive, counts[2], unfinished])
        assert_marks(re.findall("^# (.*)", tap, re.M))
        self.call("prove", "--exec", "cat", self.write("tap", tap), status=255 if unfinished else int(status != 0))

        jsonl = report("jsonl")
        for lines in (jsonl, page.split('application/jsonl">\n')[1].split("</script>")[0]):
            assert_cases(cases_in(lines))
            self.assertEqual(lines.count('"worse": true'), worse)
        self.assertEqual('"summary"' not in jsonl, unfinished)

        rows = list({row["name"]: row for row in csv.DictReader(io.StringIO(report("csv")))}.values())
        assert_cases(rows)
        self.assertEqual({row["run"] for row in rows}, {"unfinished" if unfinished else "finished"})
        self.assertEqual(sum(row["baseline"].count("WORSE") for row in rows), worse)

        root = xml.fromstring(report("junit"))
        wanted = [counts[1] + bool(worse), int(unfinished or inconclusive), counts[2]]
        self.assertEqual([len(root.findall(f".//{tag}")) for tag in ("failure", "error", "skipped")], wanted)
        self.assertEqual([int(root.get(key)) for key in ("failures", "errors", "skipped")], wanted)
        self.assertEqual(int(root.get("tests")), len(root.findall(".//testcase")))
        self.assertEqual(root.find(".//testcase").get("classname"), "my_cases.a_yaml")
        assert_marks([each.text for each in root.findall(".//system-out")])
        return counts, caveats, worse, unfinished

    def test_merged_shards_with_a_case_that_no_solver_takes(self):
        self.write("my.cases/a.yaml", MIXED + UNTAKEN)
        shards = [self.save("1", "--shard", "1/2"), self.save("2", "--shard", "2/2", status=3)]
        self.assertEqual(self.assert_all_agree(*shards, status=3), ([3, 0, 1], [1, 1], 0, False))

    def test_an_unfinished_run(self):
        self.write("my.cases/a.yaml", MIXED)
        self.write("cut", "".join(self.read(self.save("all", "--jobs", 1)).splitlines(True)[:3]))
        self.assertEqual(self.assert_all_agree("cut", status=3), ([2, 0, 0], [1, 0], 0, True))

    def test_a_baseline(self):
        self.write("my.cases/a.yaml", MIXED)
        self.write("new", re.sub(r'"nodes": \d+', '"nodes": 999', self.read(self.save("old"))))
        self.assertEqual(self.assert_all_agree("new", "--baseline", "old", status=0)[2], 0)
        self.assertEqual(self.assert_all_agree("new", "--baseline", "old", "--max-node-growth", 1, status=1)[2], 5)

    def test_a_program(self):
        self.write("my.cases/a.yaml", MIXED + UNTAKEN)
        self.assertEqual(self.assert_all_agree(self.save("r", "--", "echo", "a", status=1), status=1),
                         ([3, 1, 0], [1, 1], 0, False))


class NothingLost(Scenario):
    RUN = ("run", "a.yaml", "--format", "jsonl", "--output", "r.jsonl", "--resume")

    def setUp(self):
        super().setUp()
        self.write("a.yaml", "problem: cake\ncases: [{name: a, input: 100 2}, {name: b, input: 100 2}]")

    def test_a_file_that_is_being_written_is_not_replaced(self):
        program = ("--unconfined", "--", "sh", "-c", "touch started; until [ -e go ]; do sleep 0.01; done; echo 68")
        first = self.start(*self.RUN, "--timeout", "99", *program)
        self.wait_until((self.folder / "started").exists)
        for second in (self.RUN, self.RUN[:-1], ("run", "a.yaml", "--output", "./r.jsonl")):
            self.refused("still writing", *second)
        self.write("go", "")
        self.assertEqual((first.wait(), len(cases_in(self.read("r.jsonl")))), (0, 2))

    def test_another_release_s_records_are_set_aside(self):
        self.crosscover(*self.RUN)
        old = re.sub(r'"version": "[^"]*"', '"version": "0.9"', self.read("r.jsonl"))
        self.write("r.jsonl", old)
        self.crosscover(*self.RUN)
        self.assertEqual([case["results"] for case in cases_in(self.read("r.jsonl.old"))],
                         [case["results"] for case in cases_in(old)])

    def test_a_kill_from_outside_runs_again_but_a_crash_stands(self):
        for name, runs_again in (("SIGKILL", True), ("SIGSEGV", False)):
            program = ("--program", self.write("a.py", f"import os, signal; os.kill(os.getpid(), signal.{name})"))
            self.crosscover(*self.RUN, *program, status=1)
            notes = self.crosscover(*self.RUN, *program, status=1).stderr
            self.assertEqual("cut short by a signal" in notes, runs_again or "cannot confine" in notes)

    def test_notes_that_look_like_json_are_left_alone(self):
        for notes in ("{my notes", '{"type": "my notes', '{"type": "note"}\n', '{"a": 1}'):
            self.write("r.jsonl", notes)
            self.refused("r.jsonl", *self.RUN)
            self.assertEqual(self.read("r.jsonl"), notes)

    def test_a_latin_1_name_resumes(self):
        run = ("run", self.write(os.fsdecode(b"caf\xe9.in"), "100 2"), "--problem", "cake", *self.RUN[2:])
        self.crosscover(*run)
        before = self.read("r.jsonl")
        self.assertEqual((self.crosscover(*run).stderr, self.read("r.jsonl")), ("", before))

    def test_shards_of_different_programs_are_not_joined(self):
        for name, shard, path, script in (("1", 1, "p", "echo 68"), ("2", 2, "else/p", "echo 68"),
                                          ("edited", 2, "p", "echo  68")):
            self.crosscover(*self.RUN[:5], name, "--shard", f"{shard}/2", "--", "sh", self.write(path, script))
        self.crosscover("report", "1", "2")
        self.refused("different programs", "report", "1", "edited")

    def test_a_non_blocking_pipe_gets_everything(self):
        command = [PROGRAM, "generate", "sticks", "--cases", "5000"]
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        with subprocess.Popen(command, stdout=writing) as process, open(reading) as pipe:
            os.close(writing)
            full = struct.pack("i", fcntl.fcntl(reading, fcntl.F_GETPIPE_SZ))
            self.wait_until(lambda: fcntl.ioctl(reading, termios.FIONREAD, full) == full)
            text = pipe.read()
        self.assertEqual((process.returncode, text), (0, self.call(*command).stdout))
