"""`solve --witness` where there is no solution. test_weighting.c has the forged weightings."""

import re
import unittest

from support import Scenario, cases_in

TRIANGLE = "a b c\na b\nb c\na c\n"
MUTILATED = "board:\n .###\n ####\n ####\n ###.\npiece: D\nshape: ##\ncopies: 7\n"
EXPLAINED = {
    "parity": ("exact-cover", TRIANGLE),
    "pigeons": ("exact-cover", "a b c | x y\n" + "".join(f"{p} {h}\n" for p in "abc" for h in "xy")),
    "several matrices": ("exact-cover", "2 3\n1 1 0\n0 1 1\n1 1\n1\n1 2\n1 0\n"),
    "a colouring": ("tiling", MUTILATED),
    "a solid board": ("tiling", "board: 3x3x3\nshape: ##\ncopies: any\n"),
    "areas": ("tiling", "board: 3x3\npieces: tetrominoes\n"),
    "sudoku": ("sudoku", "11" + "." * 14),
}
# Only the colours clash, and a weighting leaves those out.
UNEXPLAINED = "a b | x y\na x:1 y:1\na x:2 y:2\nb x:1 y:2\nb x:2 y:1\n"


class Reasons(Scenario):
    def explained(self, problem, text, *flags):
        return self.crosscover("solve", problem, "--witness", *flags, input=text).stdout

    def test_a_reason_follows_the_answer_and_check_takes_both(self):
        for name, (problem, text) in EXPLAINED.items():
            for solver in ("dfs", "dlx"):
                with self.subTest(name, solver=solver):
                    plain = self.crosscover("solve", problem, "--solver", solver, input=text).stdout
                    output = self.explained(problem, text, "--solver", solver)
                    self.assertRegex(output, r"\n\| .*So there is no \w+\.\n")
                    self.assertEqual(re.sub(r"(?m)^\|.*\n", "", output), plain)
                    self.crosscover("check", problem, self.write("in", text), "-", input=output)

    def test_a_large_board_is_settled_without_its_matrix(self):
        rows = ["." + "#" * 199, *["#" * 200] * 198, "#" * 199 + "."]
        board = "board:\n " + "\n ".join(rows) + "\nshape: ##\ncopies: any\n"
        output = self.explained("tiling", board, "--max-nodes", "10")
        self.assertIn("at most 19999. But the board adds up to 20000", output)
        self.crosscover("solve", "tiling", "--max-nodes", "10", "--max-memory", "32",
                        input="board: 256x256\nshape: 16x16\ncopies: any\n")

    def test_bars_get_the_textbook_diagonals_and_like_pieces_one_sentence(self):
        bars = self.explained("tiling", "board: 6x6\nshape: ####\ncopies: 9\n")
        self.assertRegex(bars, r"\|  0 1 0 0 0 1\n\|  1 0 0 0 1 0\n")
        hexominoes = self.explained("tiling", "board: 14x15\npieces: hexominoes\n")
        self.assertEqual(hexominoes.count("Wherever it lies"), 2)

    def test_a_reason_does_not_make_a_wrong_answer_right(self):
        self.crosscover("check", "exact-cover", self.write("in", TRIANGLE + "c\n"), "-",
                        input=self.explained("exact-cover", TRIANGLE), status=1)

    def test_jsonl(self):
        output = self.explained("exact-cover", TRIANGLE, "--format", "jsonl")
        weighting = cases_in(output)[0]["weighting"]
        self.assertEqual((weighting["modulus"], weighting["weights"]), (2, [1, 1, 1]))
        self.assertIn("1 for a b c\n", weighting["text"])
        again = self.crosscover("report", self.write("r.jsonl", output), "--format", "jsonl").stdout
        self.assertEqual(cases_in(again)[0]["weighting"], weighting)
        output = self.explained("tiling", MUTILATED, "--format", "jsonl")
        self.assertEqual(len(cases_in(output)[0]["weighting"]["weights"]), 14)

    def test_without_one_there_is_a_note(self):
        done = self.crosscover("solve", "exact-cover", "--witness", input=UNEXPLAINED)
        self.assertEqual(done.stdout, "no solution\n")
        self.assertIn("no weighting was found", done.stderr)

    def test_none_is_sought_unasked_or_for_a_solution(self):
        for flags, text in (((), UNEXPLAINED), (("--witness",), TRIANGLE + "c\n")):
            done = self.crosscover("solve", "exact-cover", *flags, input=text)
            self.assertEqual((done.stderr, "|" in done.stdout), ("", False))


if __name__ == "__main__":
    unittest.main()
