"""A reader never answers another question than the one that was asked."""
import csv
import os
import select
import subprocess

from support import PROGRAM, ROOT, Scenario, cases_in

FAILING = ROOT / "tests/failing"
TABLE = (FAILING / "expected.tsv").read_text().splitlines()
ROWS = {row["file"]: row for row in csv.DictReader(TABLE, delimiter="\t", quoting=csv.QUOTE_NONE)}

# What each refusal must say: the cause, or the way to settle it.
REFUSED = {
    "rule_title.txt": "1:1: 'Windoku' names a rule",
    "rule_caption.txt": "1:1: 'Cage' names a rule",
    "extra_regions.json": "13:2: 'windows' is a second grid",
    "killer.json": "'cages' names a rule",
    "overlapping.txt": "grids that overlap",
    "cost_first.dlx": "2:1: this may be a comment, or an option with its cost first",
    "sudoku_as_cover.txt": "there are no options",
    "thousands.txt": "1:1: this comma may mark thousands",
    "miscount.txt": "2:1: the number of pieces on line 1 is 5, but this line has fewer",
    "thousands.yaml": "5:14: this comma may mark thousands",
    "unquoted_row.yaml": "7:6: YAML takes '####' for a comment",
    "unquoted_list_row.yaml": "'input: |'",
    "hash_in_name.yaml": "6:11: YAML takes '#1' for a comment",
    "size_as_list.yaml": "write a size as 10x10",
    "spare_cells.txt": "unknown flag 'spare'",
    "optional_pieces.txt": "'copies' is '0-1'",
    "zero_copies.txt": "'copies' is '0'",
    "letters_as_pieces.txt": "unknown set of pieces 'P'",
    "drawn_in_letters.txt": "'F' cannot stand in a shape",
    "ragged_rows.txt": "this row of the board is 3 wide",
    "placed_pieces.txt": "'V' cannot stand in a board",
}
SOLVED = ["rule_dropped.json", "puzzle_then_solution.txt", "underscore_title.txt", "double_blank.txt",
          "decimal_comma.csv", "matrix_header.csv"]

PUZZLE = "1...\n.3..\n...4\n....\n"
MAP = "AAAB\nCABB\nCCDB\nCDDD\n"


class OnceMisread(Scenario):
    def command(self, name):
        return [*ROWS[name]["command"].split(), FAILING / name]

    def test_these_are_solved(self):
        for name in SOLVED:
            with self.subTest(name):
                right = ROWS[name]["right_result"]
                if right == "One answer":
                    right = (FAILING / name).read_text().split()[1]
                self.assertEqual(self.crosscover(*self.command(name)).stdout.split(), right.split())

    def test_a_folded_comment_hides_no_rule(self):
        [case] = cases_in(self.crosscover(*self.command("folded_comment.yaml"), "--format", "jsonl").stdout)
        self.assertEqual(case["results"][0]["answer"], ROWS["folded_comment.yaml"]["right_result"])

    def test_these_are_refused_before_any_answer(self):
        for name, words in REFUSED.items():
            with self.subTest(name):
                done = self.crosscover(*self.command(name), status=2)
                self.assertIn(words, done.stderr)
                self.assertEqual(done.stdout, "")


class Pipes(Scenario):
    def open(self, *arguments):
        process = subprocess.Popen([PROGRAM, *arguments], text=True, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.kill)
        return process

    def send(self, process, text):
        """Writes the text, and waits until the program has taken it and wants more."""
        process.stdin.write(text)
        process.stdin.flush()
        with open(f"/proc/self/fd/{process.stdin.fileno()}", "rb", opener=lambda path, _: os.open(
                path, os.O_RDONLY | os.O_NONBLOCK)) as pipe:
            self.wait_until(lambda: not select.select([pipe], [], [], 0)[0])
        self.wait_until(lambda: self.read(f"/proc/{process.pid}/stat").split()[2] in "SZ")

    def test_what_comes_late_still_counts(self):
        whole = self.crosscover("solve", "sudoku", "--count", input=PUZZLE + "\n" + MAP).stdout
        self.assertNotEqual(whole, self.crosscover("solve", "sudoku", "--count", input=PUZZLE).stdout)
        for late, output, status in [(MAP, whole, 0), ("Windoku\n", "", 2)]:
            process = self.open("solve", "sudoku", "--count")
            self.send(process, PUZZLE + "\n")
            self.assertEqual(process.communicate(late)[0], output)
            self.assertEqual(process.returncode, status)

    def test_a_named_form_streams(self):
        for arguments, text, answer in [
                (["sudoku", "--form", "grids"], "1.3.\n.4..\n..4.\n4..1\n", "1234\n"),
                (["sudoku", "--judge", "poj3074"], "11" + "." * 79 + "\n", "no solution\n"),
                (["sticks"], "2\n3 3\n", "3\n")]:
            process = self.open("solve", *arguments)
            self.send(process, text)
            self.assertTrue(select.select([process.stdout], [], [], 60)[0], arguments)
            self.assertEqual(process.stdout.readline(), answer)
            process.communicate()
