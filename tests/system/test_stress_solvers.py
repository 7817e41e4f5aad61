"""Our own solvers against each other, with random rules off, on every problem that there is."""

import json
import unittest

from support import ROOT, SANITIZED, Scenario

SCHEMA = json.loads((ROOT / "cases/schema.json").read_text())
PROBLEMS = [name for name in SCHEMA["definitions"]["problem"]["enum"] if name != "custom"]  # it has no solver


@unittest.skipIf(SANITIZED, "needs a fast build")
class OurSolvers(Scenario):
    def test_they_agree(self):
        self.assertGreaterEqual(len(PROBLEMS), 6)
        for problem in PROBLEMS:
            with self.subTest(problem):
                done = self.crosscover("stress", problem, "--seed", 2, "--cases", 1000, "--timeout", 100)
                self.assertIn(": 1000 cases passed", done.stdout)
