import csv
import io
import json
import os
import xml.etree.ElementTree as xml

from support import ENDLESS_PILE, ENDLESS_SOLVER, PROGRAM, ROOT, Scenario, cases_in

NAMES = ["=1+1", "a # TODO", 'q"uo,te', "<b>&amp;|`x`", "back\\# SKIP", "木棒"]
SUITE = "problem: sticks\nmax_nodes: 1000\ncases:\n" + "".join(
    f"  - {{name: {json.dumps(name, ensure_ascii=False)}, pieces: 2 2, expect: {3 if i in (1, 4) else 2}}}\n"
    for i, name in enumerate(NAMES)
) + f'  - {{name: "line\\nend\\e[2J", solvers: "dfs, {ENDLESS_SOLVER}", pieces: {ENDLESS_PILE}}}\n'


class Formats(Scenario):
    def report(self, format):
        """From saved results, after checking that `run` writes as much."""
        direct = self.crosscover("run", self.write("a.yaml", SUITE), "--format", format, status=1).stdout
        self.crosscover("run", "a.yaml", "--format", "jsonl", "--output", "r.jsonl", status=1)
        self.crosscover("report", "r.jsonl", "--format", format, "--output", "report", status=1)
        text = self.read("report")
        self.assertEqual(direct.count("\n"), text.count("\n"))
        self.assertNotIn("\x1b", text)
        return text

    def test_tap(self):
        self.report("tap")
        verdict = self.call("prove", "--exec", "cat", "report", status=1).stdout
        self.assertRegex(verdict, r"Tests: 7 Failed: 2\)\s+Failed tests:  2, 5")
        self.assertIn("1 skipped subtest", verdict)
        self.assertNotIn("Parse errors", verdict)

    def test_junit(self):
        root = xml.fromstring(self.report("junit"))
        self.call("xmllint", "--noout", "report")
        cases = root.findall("testsuite/testcase")
        self.assertEqual([case.get("name") for case in cases[:6]], NAMES)
        self.assertEqual([[child.tag for child in case] for case in cases],
                         [[], ["failure"], [], [], ["failure"], [], ["skipped"]])
        self.assertEqual((root.get("tests"), root.get("failures")), ("7", "2"))

    def test_a_run_that_exits_3_is_green_in_no_report(self):
        for case in ("volume: 10000, layers: 5, max_nodes: 1", "volume: 1, layers: 1, skip: later"):
            run = ("run", self.write("a.yaml", f"cases: [{{problem: cake, {case}}}]"), "--format")
            self.write("a.tap", self.crosscover(*run, "tap", status=3).stdout)
            self.assertRegex(self.call("prove", "--exec", "cat", "a.tap", status=1).stdout, "Failed test:  2\n")
            root = xml.fromstring(self.crosscover(*run, "junit", status=3).stdout)
            self.assertEqual((root.get("tests"), root.get("errors"), len(root.findall(".//error"))), ("2", "1", 1))

    def test_build_nodes_are_shown_beside_the_nodes(self):
        """Sticks of 5 from 1 2 3 4 are enumerated as 4+1 and 3+2. dfs enumerates nothing."""
        pile = self.write("pile.in", "4  1 2 3 4  0")
        self.crosscover("run", pile, "--problem", "sticks", "--format", "jsonl", "--output", "r.jsonl")
        dfs, dlx = cases_in(self.read("r.jsonl"))[0]["results"]
        nodes, built = dlx["nodes"], dlx["build_nodes"]
        self.assertNotIn("build_nodes", dfs)
        self.assertGreaterEqual(built, 2)
        stats = self.crosscover("solve", "sticks", pile, "--solver", "dlx", "--stats").stderr
        self.assertIn(f" build_nodes={built}\n", stats)
        rows = csv.reader(io.StringIO(self.crosscover("report", "r.jsonl", "--format", "csv").stdout))
        self.assertEqual([row[22] for row in rows], ["build_nodes", "0", str(built)])
        for format in ("text", "markdown"):
            words = " ".join(self.crosscover("report", "r.jsonl", "--format", format).stdout.replace("|", " ").split())
            self.assertIn("dfs nodes dlx nodes build nodes fastest", words)
            self.assertEqual(words.count(f"s {nodes} {built} "), 2, words)  # the case, and the summary
        failure = self.crosscover("run", pile, "--problem", "sticks", "--expect", 10, status=1).stdout
        self.assertIn(f", {nodes} nodes, {built} build nodes)", failure)
        self.write("old.jsonl", self.read("r.jsonl").replace(f'"build_nodes": {built}, ', ""))
        self.assertNotIn("build_nodes", self.read("old.jsonl"))
        self.assertIn("baseline: 0,", self.crosscover("report", "r.jsonl", "--baseline", "old.jsonl").stdout)

    def test_csv(self):
        rows = list(csv.DictReader(io.StringIO(self.report("csv"))))
        self.assertEqual([row["name"] for row in rows[:12:2]], ["'=1+1", *NAMES[1:]])
        self.assertEqual([row["status"] for row in rows[12:]], ["solved", "limit"])

    def test_markdown(self):
        self.assertIn("| &lt;b&gt;&amp;amp;\\|\\`x\\` |", self.report("markdown"))

    def test_text_jsonl_and_html(self):
        self.assertIn("7 cases: 4 passed, 2 failed, 1 undecided", self.report("text"))
        self.assertNotIn("<b>&amp;", self.report("html"))
        self.assertEqual(cases_in(self.report("jsonl")),
                         sorted(cases_in(self.read("r.jsonl")), key=lambda case: case["number"]))

    def test_repeat(self):
        result = self.records(ROOT / "cases/cake.yaml", "--filter", "sample", "--repeat", 5)[0]["results"][0]
        self.assertEqual(result["repeats"], 5)
        self.assertLessEqual(result["least_seconds"], result["most_seconds"])

    def test_files_of_every_released_format_open_whole(self):
        for path in (ROOT / "tests/fuzz/inputs/results").glob("good-run*"):
            before = cases_in(path.read_text())
            after = cases_in(self.crosscover("report", path, "--format", "jsonl", status=None).stdout)
            self.assertCountEqual(before, after)

    def test_bad_and_unfinished_results(self):
        lines = self.crosscover("run", ROOT / "cases/cake.yaml", "--format", "jsonl").stdout.splitlines(True)
        self.refused("<stdin>:2:", "report", input="".join([lines[0], lines[1][:50] + "\n", *lines[2:]]))
        self.refused("repeats the case", "report", input="".join(lines * 2))
        self.refused("no results", "report")
        self.crosscover("report", input="".join(lines[1:-1]))
        self.crosscover("report", input="".join(lines[:-1]), status=3)
        self.crosscover("report", input="".join(lines[:3] + lines[4:]), status=3)


class Baseline(Scenario):
    def compare(self, change, *flags, status):
        cases = self.records(ROOT / "cases/cake.yaml")
        cases[0]["results"][0]["nodes"] = 100
        self.write("old", "\n".join(map(json.dumps, cases)))
        change(cases)
        self.write("new", "\n".join(map(json.dumps, cases)))
        return self.crosscover("report", "new", "--baseline", "old", *flags, status=status).stdout

    def test_changes(self):
        def grow(cases):
            cases[0]["results"][0]["nodes"] = 110
        self.assertIn("baseline: 0,", self.compare(lambda cases: None, status=0))
        self.assertIn("dlx did not run", self.compare(lambda cases: cases[0]["results"].pop(), status=0))
        self.assertIn("vanished", self.compare(lambda cases: cases.pop(), status=0))
        self.assertIn("pass -> undecided",
                      self.compare(lambda cases: cases[0].update(verdict="undecided"), status=1))
        self.assertIn("100 -> 110 nodes (+10.0%)", self.compare(grow, status=0))
        def answer(cases):
            for result in cases[0]["results"]:
                result["answer"] = "99"
        self.assertRegex(self.compare(answer, status=1), "WORSE .* another answer: 68 -> 99")
        self.assertIn("another goal", self.compare(lambda cases: (answer(cases), cases[0].update(goal="count")), status=0))
        self.compare(grow, "--max-node-growth", 10, status=0)
        self.compare(grow, "--max-node-growth", 9.9, status=1)


class Shards(Scenario):
    def shards(self, prefix, count, *command, status=0):
        return [self.write(f"{prefix}{k}", self.crosscover(*command, "--shard", f"{k}/{count}", "--format",
                                                           "jsonl", status=status).stdout)
                for k in range(1, count + 1)]

    def queens(self, size):
        return self.write(f"queens {size}.dlx", self.crosscover("generate", "exact-cover", "--family", "queens",
                                                                "--size", size).stdout)

    def merged(self, files):
        return cases_in(self.crosscover("report", *files, "--format", "jsonl").stdout)

    def test_a_run_is_merged(self):
        run = ("run", ROOT / "cases/sticks.yaml")
        files = self.shards("a", 3, *run)
        self.assertEqual([case["name"] for case in self.merged(reversed(files))],
                         [case["name"] for case in self.records(run[1])])
        self.refused("missing shards (1): 2/3", "report", "a1", "a3")
        self.refused("repeated shards (2): 1/3 in a1", "report", "a1", *files)
        self.refused("different splits", "report", "a1", self.shards("b", 2, *run)[1])
        self.refused("a1 and c3 are from different inputs", "report", "a1", "a2",
                     self.shards("c", 3, *run, "--timeout", 9)[2])
        for cut in (0, 20, 500, self.read("a2").rindex("{")):
            self.refused("unfinished shards (1): ", "report", "a1", self.write("cut", self.read("a2")[:cut]), "a3")
        self.assertEqual(len(self.merged(self.shards("d", 3, *run, "--filter", "sample-1"))), 1)

    def test_a_count_is_summed(self):
        count = ("solve", "exact-cover", self.queens(10), "--count")
        for solver in ("dfs", "dlx"):
            files = self.shards(solver, 5, *count, "--solver", solver)
            self.assertEqual(self.merged(files)[0]["results"][0]["answer"], "724")
        self.refused("different splits", "report", "dfs1", *files[1:])
        self.refused("different inputs", "report", *files[:4],
                     self.shards("b", 5, "solve", "exact-cover", self.queens(9), "--count")[4])
        self.refused("unfinished shards (1): 5/5 in c5", "report", *files[:4],
                     self.shards("c", 5, *count, "--max-nodes", 1, status=3)[4])

    def test_large_counts_and_build_nodes_are_summed(self):
        files = self.shards("a", 2, "solve", "exact-cover", self.queens(4), "--count")
        for name, count in zip(files, (2**64 - 1, 10**40)):
            header, case, summary = map(json.loads, self.read(name).splitlines())
            case["results"][0].update(answer=str(count), build_nodes=7)
            self.write(name, "".join(json.dumps(line) + "\n" for line in (header, case, summary)))
        result = self.merged(files)[0]["results"][0]
        self.assertEqual((result["answer"], result["build_nodes"]), (str(2**64 - 1 + 10**40), 14))
        self.write("a2", self.read("a2").replace(str(10**40), "-1"))
        self.refused("a2 has an answer that is not a count", "report", *files)

    def test_the_cluster_scripts_skip_finished_shards(self):
        examples = ROOT / "docs/examples"
        env = {**os.environ, "CROSSCOVER": PROGRAM, "HOME": str(self.folder)}
        parallel = (examples / "count-parallel.sh", self.queens(10), 4, "my shards")
        self.assertIn(" 724 ", self.call(*parallel, env=env).stdout)
        files = sorted(self.folder.glob("my shards/*/*.jsonl"))
        kept = [path.read_text() for path in files]
        files[0].unlink()
        files[1].unlink()
        for task in (2, 3):
            self.call("sh", examples / "count.sbatch", *parallel[1:],
                      env={**env, "SLURM_ARRAY_TASK_ID": str(task), "SLURM_JOB_ID": "7"})
        self.assertEqual([path.exists() for path in files], [False, True, True, True])
        self.assertIn(" 724 ", self.call(*parallel, env=env).stdout)
        self.assertEqual([path.read_text() for path in files[2:]], kept[2:])
