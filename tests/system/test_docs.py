"""Runs the manual's examples, each page in a folder of its own.

A `yaml` or `python` block that starts with "# NAME" is saved under that name. An `sh` block is run. So are the
"$" lines of a `console` block, and the other lines must be in their output, apart from what is timed.
Each command must exit with 0, unless a comment on it says otherwise, as in "# exits 1"."""

import os
import re
import shutil
import unittest
from pathlib import Path

from support import PROGRAM, ROOT, SANITIZED, Scenario

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = r"(?:.*[\\|]\n)*.*"  # a line that ends in a backslash or a pipe goes on
STATUS = re.compile(r"#.*\bexits (\d+)")
TIMED = re.compile(r"[\d.]+ (us|ms|s)\b|\b[-\w:]+, [\d.]+x [-\w:]+$")  # a time, or the fastest solver and its lead

# The make targets have checks of their own, and a placeholder cannot be run.
NOT_RUN = re.compile(r"^make\b|\b(PROBLEM|FLAGS|FILE)\b", re.M)


def anchors_of(page):
    """As GitHub makes them of the headings; one that is repeated gets a number."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in re.findall(r"^#+ (.*)", prose, re.M)]
    return {f"{name}-{names[:i].count(name)}" if name in names[:i] else name for i, name in enumerate(names)}


@unittest.skipIf(SANITIZED, "some examples need a fast build")
class Docs(Scenario):
    def shell(self, command):
        env = {**os.environ, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}", "HOME": str(self.folder),
               "PYTHONPATH": str(Path(PROGRAM).parent / "python")}
        stated = STATUS.search(command)
        done = self.call("bash", "-e", "-o", "pipefail", "-c", command, env=env,
                         status=int(stated[1]) if stated else 0)
        return done.stdout + done.stderr

    def converse(self, block):
        for command, shown in re.findall(rf"^\$ ({COMMAND})\n((?:(?!\$ ).*\n)*)", block, re.M):
            output = [TIMED.sub("TIME", line).split() for line in self.shell(command).splitlines()]
            for line in shown.splitlines():
                if line.strip(" ."):
                    self.assertIn(TIMED.sub("TIME", line).split(), output, command)

    def test_examples(self):
        for page in PAGES:
            with self.subTest(page.name):
                self.setUp()
                for folder in ("cases", "docs"):
                    shutil.copytree(ROOT / folder, self.folder / folder)
                os.symlink(Path(PROGRAM).parent, self.folder / "build")
                self.call("cc", "-O2", "docs/examples/buggy/sticks_no_reset.c")
                for kind, block in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S):
                    if kind in ("yaml", "python") and block.startswith("# "):
                        self.write(block.split()[1], block)
                    elif kind == "console":
                        self.converse(block)
                    elif kind == "sh" and not NOT_RUN.search(block):
                        for command in filter(None, re.findall(COMMAND, block)):
                            self.shell(command)

    def test_links_and_named_files_exist(self):
        for page in PAGES:
            text = page.read_text()
            for target in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", text):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
            for target, anchor in re.findall(r"\]\(([^):#]*)#([^)]*)\)", text):
                with self.subTest(f"{page.name}: {target}#{anchor}"):
                    self.assertIn(anchor, anchors_of(page.parent / (target or page.name)))
            for path in re.findall(r"`((?:core|api|answers|solve|catalog|problems|dfs|dlx|reductions|runner|tests)/[a-z_0-9/.]*)`", text):
                self.assertTrue((ROOT / path).exists(), f"{page.name}: {path}")
        for page in PAGES[1:]:
            self.assertIn(f"](docs/{page.name})", PAGES[0].read_text())

    def test_the_man_page_has_every_flag(self):
        done = self.call("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=999n",
                         input=self.crosscover("help", "man").stdout)
        self.assertEqual(done.stderr, "")
        commands = re.findall(r"^ +crosscover (\w+) [\[A-Z]", done.stdout, re.M)
        self.assertEqual(len(commands), 8)
        helps = "".join(self.crosscover(command, "--help").stdout for command in commands)
        self.assertEqual(set(re.findall(r"^ +(--[a-z-]+)", done.stdout, re.M)), set(re.findall(r"^  (--[a-z-]+)", helps, re.M)))

    def test_completion(self):
        for line, words in (("st", "stress study"), ("solve s", "sticks sudoku"), ("run --re", "--reference --repeat --resume --regions"),
                            ("generate cake --family t", "tall"), ("run -- ./a --re", "")):
            script = (f". {ROOT}/scripts/crosscover.bash; COMP_WORDS=(crosscover {line}); "
                      f"COMP_CWORD={len(line.split())}; _crosscover || true; echo ${{COMPREPLY[*]}}")
            self.assertEqual(self.shell(script).strip(), words)
