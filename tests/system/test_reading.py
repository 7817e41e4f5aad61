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
}
SOLVED = ["rule_title.txt", "rule_caption.txt", "extra_regions.json", "killer.json",
          "rule_dropped.json", "puzzle_then_solution.txt", "underscore_title.txt", "double_blank.txt",
          "decimal_comma.csv", "matrix_header.csv", "spare_cells.txt", "optional_pieces.txt",
          "zero_copies.txt",
          "letters_as_pieces.txt", "drawn_in_letters.txt", "ragged_rows.txt", "placed_pieces.txt"]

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
                printed = self.crosscover(*self.command(name)).stdout.split()
                self.assertEqual("".join(printed) if name == "killer.json" else printed,
                                 right.replace(" ", "") if name == "killer.json" else right.split())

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


LINE = "1....3.....4...."
ROWS_OF_NINE = ("53..7.... 6..195... .98....6. 8...6...3 4..8.3..1 7...2...6 .6....28. ...419..5 "
                "....8..79").split()
DOMINOES = "problem: tiling\ngoal: count\ncases:\n- expect: 5 #42\n"


class AsTyped(Scenario):
    def test_no_row_of_a_matrix_is_taken_for_a_title(self):
        for first in ("1,1,2", "1,2,2", "x,x,x", "yes,no,no", "times,2,2"):
            self.refused(":2:", "solve", "exact-cover", input=f"A,B,C\n{first}\n1,1,0\n0,0,1\n")
        self.refused("decimal commas", "solve", "exact-cover", input="sep=;\n1,0;0,0\n0,0;1,0\n")
        self.refused("Knuth's format", "solve", "exact-cover", input="A,B,|C\n1,0,0\n0,1,0\n")

    def test_no_rule_is_taken_for_a_remark(self):
        members = ('"mode": "X"', '"isX": 1', '"diag": 1', '"tags": ["x"]', '"unique_groups": [[0, 5]]',
                   '"solution_lines": [[0, 1]]', '"gridMode": true', '"disallow_by": "knight"', '"sum": 15',
                   '"meta": {"lines": [[0, 1, 2]]}', '"info": {"fortress": true}')
        titles = ("X variant", "Puzzle 3 (X)", "Center Dot Sudoku", "Queen's move", "Odd-even",
                  "Extra rules: no digit twice in the grey cells", "rules:\nno digit twice in the grey cells",
                  "[Properties]\nvariant: killer")
        for text in (*(f'{{"grid": "{LINE}", {member}}}' for member in members),
                     *(f"{title}\n{PUZZLE}" for title in titles), f"{PUZZLE}end\n# windoku\n"):
            with self.subTest(text):
                done = self.crosscover("solve", "sudoku", "--count", input=text, status=2)
                self.assertEqual(done.stdout, "")

    def test_no_remark_is_taken_for_a_rule(self):
        for text in (f'{{"grid": "{LINE}", "copyright": "King Features", "created_at": "May"}}',
                     *(f"{title}\n{PUZZLE}" for title in
                       ("# by Stephen King", "# Sum of clues 3", "Mini, 4 X 4", "# X is a blank", "~~~"))):
            with self.subTest(text):
                self.assertEqual(self.crosscover("solve", "sudoku", "--count", input=text).stdout, "6\n")

    def test_no_puzzle_is_taken_for_a_note(self):
        boxes = " ".join(row[i:i + 3] for row in ROWS_OF_NINE for i in (0, 3, 6)).replace(".", "0")
        for line in ("1000030000040000 easy", "Puzzle 2: 1000030000040000", f"easy {boxes}"):
            self.refused("cells or clues", "solve", "sudoku", input=f"{PUZZLE}\n{line}\n")
        text = f"{PUZZLE}[Solution]\n1234\n4321\n2143\n3412\n\n{PUZZLE}"
        self.assertEqual(self.crosscover("solve", "sudoku", "--count", input=text).stdout, "6\n6\n")

    def test_a_grid_may_be_wrapped_or_bracketed(self):
        zeros = [row.replace(".", "0") for row in ROWS_OF_NINE]
        thirds = "".join("\n    " + " ".join(ROWS_OF_NINE[i:i + 3]) for i in (0, 3, 6))
        line = "".join(ROWS_OF_NINE)
        values = (*(f"grid: {style}{thirds}" for style in (">", "|", "")), f"input: >{thirds}",
                  f"grid: |\n    {line[:40]}\n    {line[40:]}",
                  *("grid:" + "".join(f"\n  - [{written(row)}]" for row in zeros) for written in
                    (str, " ".join, lambda row: f"{row[:3]}, {row[3:6]}, {row[6:]}")))
        for value in values:
            with self.subTest(value):
                [case] = self.records("-", input=f"problem: sudoku\ncases:\n- {value}\n")
                self.assertEqual(case["results"][0]["answer"][:9], "534678912")

    def test_a_comment_that_cannot_be_data_is_a_comment(self):
        pieces = "  pieces:\n  - shape: 1x2\n    copies: any #4\n  #- XXXX\n"
        for text in (DOMINOES + "  board: 2x4 ## note\n" + pieces,
                     "problem: exact-cover\ncases:\n- input:\n  ####\n  - a b\n  #------\n  - a b\n  #- a\n"):
            with self.subTest(text):
                self.crosscover("run", "-", input=text)

    def test_a_row_that_slips_out_of_its_block_is_not_lost(self):
        text = DOMINOES + "  pieces: [{shape: 1x2, copies: any}]\n  board: |\n    ####\n  ####\n"
        self.refused("YAML takes '####' for a comment", "run", "-", input=text)

    def test_a_files_title_may_be_about_every_grid(self):
        text = f"Sudoku X collection\ndiagonals: true\n{PUZZLE}\n"
        done = self.crosscover("solve", "sudoku", "--count", input=text + PUZZLE, status=2)
        self.assertIn("meant for this grid too", done.stderr)
        done = self.crosscover("solve", "sudoku", "--count", input=f"{text}Classic\n{PUZZLE}")
        self.assertEqual(done.stdout, "0\n6\n")

    def test_commas_in_a_list_divide_only_if_all_are_alike(self):
        case = "problem: kittens\ncases:\n- capacity: 100000000\n  weights:"
        self.crosscover("run", "-", input=case + " [100,200,300]\n  expect: 1\n")
        self.refused("decimal comma", "run", "-", input=case + " [3,9, 4,9]\n")
        self.refused("thousands", "run", "-", input=case + "\n  - 1 500\n  - 900\n")

    def test_aliases_nest_no_deeper_than_lists(self):
        nests = [f"&a{i} " + "[" * 50 + (f"*a{i - 1}" if i else "1") + "]" * 50 for i in range(100)]
        self.refused("nest", "run", "-", input=f"problem: sudoku\ncases:\n- grid: [{', '.join(nests)}]\n")
