"""What the end-to-end tests share. Each runs the built program as a user would, in a new folder."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("CROSSCOVER", str(ROOT / "build/crosscover"))
SANITIZED = b"__asan_init" in Path(PROGRAM).read_bytes()

# Far beyond `book` with these rules off, so it runs until something stops it.
ENDLESS_PILE = " ".join(["49"] * 40 + ["50"])
ENDLESS_SOLVER = "book:no-skip-equal:no-first-piece:no-descending"
ENDLESS_SUITE = f"""problem: sticks
solvers: [dfs, "{ENDLESS_SOLVER}"]
cases:
  - {{name: endless, pieces: {ENDLESS_PILE}}}
"""


def cases_in(text):
    return [line for line in map(json.loads, text.splitlines()) if line["type"] == "case"]


class Scenario(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        # A folder's name says what its files are, and a random one may have a word such as "in".
        self.folder = Path(folder.name, "work")
        self.folder.mkdir()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def call(self, *command, status=0, input="", **options):
        """Runs a command, and checks its exit status unless that is None."""
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, "timeout": 900, **options}
        done = subprocess.run(list(map(str, command)), input=input, stderr=subprocess.PIPE,
                              text=True, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}\n{done.stderr}")
        return done

    def crosscover(self, *arguments, **options):
        return self.call(PROGRAM, *arguments, **options)

    def records(self, *arguments, **options):
        done = self.crosscover("run", "--format", "jsonl", *arguments, **options)
        return sorted(cases_in(done.stdout), key=lambda case: case["number"])

    def refused(self, words, *arguments, **options):
        self.assertIn(words, self.crosscover(*arguments, status=2, **options).stderr)

    def start(self, *arguments, **options):
        process = subprocess.Popen([PROGRAM, *arguments], cwd=self.folder, text=True, **options,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   start_new_session=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def processes(self):
        """All that work in this test's folder, or in one below it."""
        found = []
        for path in Path("/proc").glob("[0-9]*"):
            try:
                if (path / "cwd").resolve(strict=True).is_relative_to(self.folder.resolve()):
                    found.append(path.name)
            except OSError:
                pass
        return found

    def worker_ticks(self, process):
        """The CPU time of its busiest worker."""
        ticks = [0]
        for worker in set(self.processes()) - {str(process.pid)}:
            with open(f"/proc/{worker}/stat") as stat:
                ticks.append(int(stat.read().rsplit(")", 1)[1].split()[11]))
        return max(ticks)

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)
