"""`crosscover help`."""

import json
import re

from support import Scenario


class Help(Scenario):
    def test_problems_are_listed_only_where_one_can_be_named(self):
        for command in ("run", "solve"):
            self.assertIn("PROBLEM is one of", self.crosscover(command, "--help").stdout)
        self.assertNotIn("PROBLEM", self.crosscover("report", "--help").stdout)

    def test_only_a_problem_with_judges_has_their_heading(self):
        self.assertIn("Judges", self.crosscover("help", "sticks").stdout)
        self.assertNotIn("Judges", self.crosscover("help", "tiling").stdout)


class RuleHelp(Scenario):
    def explain(self, problem, rule):
        return self.crosscover("help", problem, rule).stdout

    def test_each_solver_with_the_rule_is_shown(self):
        text = self.explain("sticks", "memo")
        self.assertEqual(re.findall(r"^memo, a rule of (\S+) for sticks", text, re.M), ["dfs", "dlx"])
        self.assertEqual(text.count("Example:"), 2)

    def test_study_gives_the_same_words(self):
        self.write("cake.txt", "100 2\n")
        lines = self.crosscover("study", "cake", "cake.txt", "--solvers", "book", "--format", "jsonl").stdout
        [solver] = [line for line in map(json.loads, lines.splitlines()) if line["type"] == "solver"]
        for rule in solver["rules"]:
            self.assertIn("Example:", rule["explanation"])
            self.assertIn(" ".join(rule["explanation"].split()), " ".join(self.explain("cake", rule["name"]).split()))

    def test_an_unknown_name_is_bad_usage(self):
        done = self.crosscover("help", "sticks", "exact-fitt", status=2)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"exact-fitt.*exact-fit\b")
        self.crosscover("help", "cake", "first-piece", status=2)
