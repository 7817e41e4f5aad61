"""Several programs in one run, from source: --program."""

import csv
import io
import json
import os
import re
import shlex
import shutil
import signal
import unittest
from xml.etree import ElementTree

from support import Scenario, cases_in

# Two kittens: they share a car if it holds both.
SUITE = """problem: kittens
cases:
  - {name: together, capacity: 10, weights: [4, 5]}
  - {name: apart, capacity: 10, weights: [6, 5]}
"""
C = """#include <stdio.h>
int main(void) {
    int n, w, a, b;
    scanf("%d %d %d %d", &n, &w, &a, &b);
    printf("%d\\n", a + b > w ? 2 : 1);
}
"""
CPP = """#include <iostream>
int main() {
#ifdef ONLINE_JUDGE
    int n, w, a, b;
    std::cin >> n >> w >> a >> b;
    std::cout << (a + b > w ? 2 : 1) << std::endl;
#endif
}
"""
PYTHON = "n, w, a, b = map(int, open(0).read().split())\nprint(2 if a + b > w else 1)\n"
JAVA = """// public class Decoy {
package school.week3;
class Helper { char brace = '{'; String text = "\\" class Other { void main("; }
public final class Kittens {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int n = in.nextInt(), w = in.nextInt();
        byte[] table = new byte[10 << 20];
        System.out.println(in.nextInt() + in.nextInt() + table[n] > w ? 2 : 1);
    }
}
"""
ALWAYS_ONE = "print(1)\n"
BROKEN = "int main(void) { return missing_name; }\n"


class Classroom(Scenario):
    def setUp(self):
        super().setUp()
        self.write("suite.yaml", SUITE)
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()
        saved = dict(os.environ)
        self.addCleanup(os.environ.update, saved)
        self.addCleanup(os.environ.clear)
        os.environ["TMPDIR"] = str(self.temporary)
        for variable in ("CC", "CXX", "PYTHON", "JAVAC"):
            os.environ.pop(variable, None)

    def results(self, *arguments, **options):
        """For each program, its result in each case."""
        found = {}
        for case in self.records("suite.yaml", *arguments, **options):
            for result in case["results"][2:]:
                found.setdefault(result["solver"], []).append(result)
        return found

    def judgements(self, *arguments, **options):
        return {name: " ".join(result["judgement"] for result in results)
                for name, results in self.results(*arguments, **options).items()}

    def script(self, name, text):
        self.write(name, f"#!/bin/sh\n{text}\n")
        (self.folder / name).chmod(0o755)
        return name


class Sources(Classroom):
    def test_a_folder_is_compiled_elsewhere_and_a_bad_source_stops_no_other(self):
        files = {"ann.c": C, "bo.py": PYTHON, "cy.py": ALWAYS_ONE, "di.c": BROKEN,
                 "ed.py": "print 1\n", "notes.txt": ""}
        for name, text in files.items():
            self.write(f"class/{name}", text)
        results = self.results("--program", "class", status=1)
        self.assertEqual({name: [result["judgement"] for result in own]
                          for name, own in results.items()},
                         {"ann.c": ["AC", "AC"], "bo.py": ["AC", "AC"], "cy.py": ["AC", "WA"],
                          "di.c": ["CE", "CE"], "ed.py": ["CE", "CE"]})
        self.assertIn("missing_name", results["di.c"][0]["errors"])
        self.assertIn("SyntaxError", results["ed.py"][0]["errors"])
        self.assertEqual(sorted(os.listdir(self.folder / "class")), list(files))
        self.assertEqual(os.listdir(self.temporary), [])
        self.assertIn("class/notes.txt is passed over",
                      self.crosscover("run", "suite.yaml", "--list", "--program", "class").stderr)

    @unittest.skipUnless(shutil.which("c++"), "needs a C++ compiler")
    def test_cpp_is_compiled_as_on_a_judge(self):
        self.assertEqual(self.judgements("--program", self.write("a b.cc", CPP)), {"a b.cc": "AC AC"})

    @unittest.skipUnless(shutil.which("c++"), "needs a C++ compiler")
    def test_other_standards_are_tried_unless_one_is_named(self):
        self.write("old/gets.cpp", C + "char *line(char *text) { return gets(text); }\n")
        self.write("old/keyword.cpp", "int constexpr;\n" + C)
        self.write("old/keyword.c", "int restrict;\n" + C)
        self.assertEqual(set(self.judgements("--program", "old").values()), {"AC AC"})
        os.environ["CXX"] = "c++ -std=c++17"
        self.assertEqual(self.judgements("--program", "old/gets.cpp", status=1), {"gets.cpp": "CE CE"})

    def test_a_classmate_s_file_hides_no_standard_module(self):
        self.write("class/ann.py", "import queue, helper\nqueue.Queue()\nassert __name__ == '__main__'\n" + PYTHON)
        self.write("class/bo.py", "sys.stdin\n" + PYTHON)
        for name in ("class/queue.py", "queue.py", "class/helper.py"):
            self.write(name, "")
        self.assertEqual(self.judgements("--program", "class/ann.py", "--program", "class/bo.py", status=1),
                         {"ann.py": "AC AC", "bo.py": "RE RE"})

    @unittest.skipUnless(shutil.which("javac"), "needs a JDK")
    def test_java_may_have_any_file_name_and_its_machine_is_not_charged(self):
        self.write("class/1 first try.java",
                   ("// 木棒问题\n" + JAVA).replace("\n", "\r\n").encode("gbk"))
        self.write("class/greedy.java", JAVA.replace("10 << 20", "20 << 20"))
        self.write("class/typo.java", JAVA.replace("table[n]", "tabel[n]"))
        results = self.results("--program", "class", "--max-memory", 16, "--timeout", 0.05, status=1)
        self.assertEqual([result["judgement"] for result in results["1 first try.java"]], ["AC"] * 2)
        self.assertEqual(results["greedy.java"][0]["judgement"], "MLE")
        self.assertIn("class/typo.java:9: error", results["typo.java"][0]["errors"])

    def test_a_source_is_compiled_once(self):
        os.environ["CC"] = "./" + self.script("counting", 'echo >>count; exec cc "$@"')
        self.assertEqual(self.judgements("--program", self.write("a.c", C), "--unconfined"), {"a.c": "AC AC"})
        self.assertEqual(self.read("count"), "\n")

    def test_a_missing_compiler_is_named(self):
        self.refused("needs javac", "run", "suite.yaml", "--program", self.write("A.java", JAVA),
                     env={**os.environ, "PATH": "/nowhere"})
        self.assertEqual(os.listdir(self.temporary), [])

    def test_the_temporary_files_go_however_the_run_ends(self):
        slow = self.script("slow", 'touch "$TMPDIR/left" started; sleep 100')
        self.write("a.c", C)
        self.write("a.py", "import time\nopen('started', 'w')\ntime.sleep(100)\n")
        os.environ["CC"] = "./" + slow
        for source in ("a.c", "a.py"):
            for number in (signal.SIGINT, signal.SIGKILL):
                process = self.start("run", "suite.yaml", "--jobs", "1", "--program", source)
                self.wait_until(lambda: list(self.temporary.glob("*/*/started")))
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
                self.wait_until(lambda: not os.listdir(self.temporary) and not self.processes())

    def test_memory_is_the_programs_own(self):
        self.write("big.py", "held = b'x' * (200 << 20)\n" + PYTHON)
        result = self.results("--program", "big.py")["big.py"][0]
        self.assertTrue(200 << 20 < result["peak_bytes"] < 250 << 20, result)


class Names(Classroom):
    def test_commands_are_split_as_by_a_shell_but_not_expanded(self):
        self.script("two words", """[ "$*" = '$HOME a  b --x=*' ] && echo 1""")
        self.assertEqual(
            self.judgements("--program", """mine=./two\\ words $HOME "a  b" '--x=*'""", "--program",
                            "sh -c 'a=2; echo $a'", "--", "echo", 1, status=1),
            {"mine": "AC WA", "sh": "WA AC", "program": "AC WA"})

    def test_names_that_clash_give_way_to_paths(self):
        given = [self.script("a/sol", "echo 1"), self.script("b/sol", "echo 2"), "b/sol",
                 self.script("dlx", "echo 1"), self.script("program", "echo 2")]
        self.assertEqual(
            self.judgements(*(f"--program={what}" for what in given), "--", "echo", 1, status=1),
            {"a/sol": "AC WA", "b/sol": "WA AC", "b/sol (2)": "WA AC", "./dlx": "AC WA",
             "program (2)": "WA AC", "program": "AC WA"})

    def test_bad_usage_is_explained(self):
        self.write("a.c", C)
        self.write("b.c", C)
        for words, *arguments in [("one of our solvers", "dfs=a.c"),
                                  ("two programs are named x", "x=a.c", "--program", "x=b.c"),
                                  ("no source file c.c", "c.c"),
                                  ("has no C, C++", "temporary"),
                                  ("quote is not closed", "echo '1"),
                                  ("is empty", "x="),
                                  ("b.c is a source", "a.c", "b.c"),
                                  ("a.c", "a.c", "--output", "a.c")]:
            self.refused(words, "run", "suite.yaml", "--program", *arguments)
        self.assertEqual(self.read("a.c"), C)

    def test_arguments_that_look_like_more_programs_get_a_warning(self):
        first, second = self.script("bin/a", "echo 1"), self.script("bin/b", "echo 2")
        run = ["run", "suite.yaml", "--filter", "together", "--", first]
        self.assertIn("bin/b looks like another program", self.crosscover(*run, second).stderr)
        self.assertEqual(self.crosscover(*run, "suite.yaml").stderr, "")

    def test_a_program_that_is_not_judged_is_not_taken_for_one_of_ours(self):
        self.write("hard.yaml", "cases: [{problem: cake, volume: 9000, layers: 5}]")
        text = self.crosscover("run", "hard.yaml", "--max-nodes", 1, "--program", "mine=echo 1",
                               status=3).stdout
        self.assertRegex(text, r"undecided +\S+ +- ")
        self.assertNotIn("only mine", text)


class Reports(Classroom):
    CLASS = ["suite.yaml", "--program", "class"]

    def setUp(self):
        super().setUp()
        self.write("class/ann.c", C)
        self.write("class/bo.py", ALWAYS_ONE)
        self.write("class/cy.c", BROKEN)

    def save(self, name, *arguments, status=1):
        return self.crosscover("run", *self.CLASS, "--format", "jsonl", "--output", name,
                               *arguments, status=status)

    def report(self, *arguments):
        return self.crosscover("report", *arguments, status=1).stdout

    def test_every_format_has_each_programs_judgements_time_and_memory(self):
        self.save("all.jsonl")
        cost = r"[\d.]+ .?s <?[\d.]+ MiB"
        texts = {name: self.report("all.jsonl", "--format", name)
                 for name in ("text", "tap", "markdown")}
        texts["markdown"] = texts["markdown"].replace("|", "").replace("\\", "").replace("&lt;", "<")
        junit = ElementTree.fromstring(self.report("all.jsonl", "--format", "junit"))
        texts["junit"] = junit.find("testsuite/system-out").text
        for text in texts.values():
            self.assertRegex(text, rf"program +together +apart\s[^a]*ann.c +AC {cost} +AC {cost}")
            self.assertRegex(text, rf"bo.py +AC {cost} +WA {cost}")
            self.assertRegex(text, r"bo.py +1 +1 +0 +0 +0 +0 +0 .* MiB +suite.yaml:4: apart")
            self.assertRegex(text, r"cy.c +CE +CE")
            self.assertRegex(text, r"CE cy.c[\s\S]*missing_name")
        rows = list(csv.DictReader(io.StringIO(self.report("all.jsonl", "--format", "csv"))))
        self.assertEqual([row["judgement"] for row in rows[-3:]], ["AC", "WA", "CE"])
        self.assertGreater(int(rows[-2]["peak_bytes"] or rows[-2]["peak_bytes_at_most"]), 1 << 20)
        self.assertIn("missing_name", rows[-1]["detail"])

    def grades(self, *arguments, status=1):
        text = self.crosscover(*arguments, "--format", "grades", status=status).stdout
        return list(csv.DictReader(io.StringIO(text)))

    def test_grades_have_a_row_for_each_program(self):
        self.save("all.jsonl")
        columns = ("program", "cases", "AC", "WA", "CE", "first_failure", "run")
        for rows in (self.grades("run", *self.CLASS), self.grades("report", "all.jsonl")):
            self.assertEqual([[row[column] for column in columns] for row in rows],
                             [["ann.c", "2", "2", "0", "0", "", "finished"],
                              ["bo.py", "2", "1", "1", "0", "apart", "finished"],
                              ["cy.c", "2", "0", "0", "2", "", "finished"]])
        self.write("cut.jsonl", "".join(self.read("all.jsonl").splitlines(True)[:2]))
        self.assertEqual({row["run"] for row in self.grades("report", "cut.jsonl")}, {"unfinished"})
        for _ in range(2):
            self.report("all.jsonl", "--format", "grades", "--output", "marks.csv")
        self.assertFalse((self.folder / "marks.csv.old").exists())

    def test_grades_of_a_shard_and_of_a_lone_command(self):
        [row] = self.grades("run", "suite.yaml", "--shard", "1/2", "--program", "class/ann.c", status=0)
        self.assertEqual(row["run"], "finished shard 1 of 2")
        text = self.crosscover("run", "suite.yaml", "--format", "grades", "--", "echo", "1", status=1)
        self.assertRegex(text.stdout, r"\nprogram,2,1,1,0,")

    def test_names_in_grades_stay_text(self):
        for name in ("=1+1.py", "@a.py", 'b,"c".py'):
            self.write(f"odd/{name}", ALWAYS_ONE)
        rows = self.grades("run", "suite.yaml", "--program", "odd", "--program", "007=echo 1",
                           "--program", "3-4=echo 1", "--program", "e=echo 1")
        self.assertEqual([row["program"] for row in rows],
                         ["'=1+1.py", "'@a.py", 'b,"c".py', "'007", "'3-4", "e"])

    def test_grades_need_a_program(self):
        self.refused("a row for each program", "run", "suite.yaml", "--format", "grades")
        self.crosscover("run", "suite.yaml", "--format", "jsonl", "--output", "ours.jsonl")
        self.refused("this run had none", "report", "ours.jsonl", "--format", "grades")

    def test_a_class_of_a_hundred(self):
        given = [f"--program=p{i}=echo {i}" for i in range(100)]
        text = self.crosscover("run", "suite.yaml", *given, status=1).stdout
        self.assertEqual(re.findall(r"^  (p\d+) +(AC) .* WA |^  (p\d+) +WA .* (AC) ", text, re.M),
                         [("p1", "AC", "", ""), ("", "", "p2", "AC")])
        self.assertEqual(len(re.findall(r"^  p\d+ +0 +2 +0 ", text, re.M)), 98)
        self.assertIn("and 96 more of the 100 programs", text)

    def test_resume_runs_a_changed_source_again_and_the_baseline_sees_it(self):
        self.save("old.jsonl")
        self.write("new.jsonl", self.read("old.jsonl"))
        self.save("new.jsonl", "--resume")
        self.assertCountEqual(cases_in(self.read("new.jsonl")), cases_in(self.read("old.jsonl")))
        self.write("class/ann.c", C.replace("? 2", "? 3"))
        self.write("class/bo.py", PYTHON)
        self.save("new.jsonl", "--resume")
        lines = map(json.loads, self.report("new.jsonl", "--baseline", "old.jsonl", "--format",
                                            "jsonl").splitlines())
        self.assertEqual([(line["change"], line["worse"]) for line in lines if "change" in line],
                         [("ann.c: AC -> WA", True), ("bo.py: WA -> AC", False)])

    def test_shards_join_only_with_the_same_sources(self):
        for shard in (1, 2):
            self.save(f"{shard}.jsonl", "--shard", f"{shard}/2", status=None)
        self.assertRegex(self.report("1.jsonl", "2.jsonl"), r"ann.c +2 +0 ")
        self.write("class/bo.py", PYTHON)
        self.save("2.jsonl", "--shard", "2/2", status=None)
        self.refused("different programs", "report", "1.jsonl", "2.jsonl")

    def test_the_rerun_command_judges_the_same_programs(self):
        case = self.records(*self.CLASS, "--program", "a b=./" + self.script("two", "echo 2"),
                            "--program", "sh -c 'echo 1'", status=1)[1]
        again, = cases_in(self.call(*shlex.split(case["rerun"]), "--format", "jsonl", status=1).stdout)
        self.assertEqual([(result["solver"], result["judgement"]) for result in again["results"][2:]],
                         [("ann.c", "AC"), ("bo.py", "WA"), ("cy.c", "CE"), ("a b", "AC"), ("sh", "WA")])
