"""Drawings of packings that could be read in two ways."""
from support import Scenario

DOMINOES = "shape: ##\ncopies: any\nspare: true\n"


class Drawings(Scenario):
    def count(self, text):
        return self.crosscover("solve", "tiling", "--count", input=text).stdout

    def test_a_row_is_never_lost_as_a_comment(self):
        for board in ("####\n# II\n####", "# II\n####", "####\n#  I\n###I", "####\n# IJ\n##IJ",
                      "#####\n# II.\n#####", "####\n# ij\n####", "###\n# IJ\n###", "# ij\n####",
                      "# abc\n##abc", "#####\n# abc\n# abc\n#####", "########\n# aabbcc\n########",
                      "# aabb\n########", "####\n# aabb"):
            self.refused("row or a comment", "solve", "tiling", input=f"board:\n{board}\n{DOMINOES}")
        self.refused("row or a comment", "run", "-",
                     input='{problem: tiling, cases: [{board: ["####", "# II"], pieces: tetrominoes}]}')
        self.assertEqual(self.count(f"board:\n####\n#.II\n####\n{DOMINOES}"), "55\n")
        self.assertEqual(self.count(f"# A\nboard:\n# top\n####\n####\n# PIECES\n{DOMINOES}"), "71\n")
        self.assertEqual(self.count("board: 2x3\nshape:\n#.\n##\n# L\nshape: L\ncopies: 0\n"), "0\n")

    def test_words_among_the_rows_are_a_comment(self):
        for board in ("# ring\n######\n#....#\n######", "######\n#....#\n# lower half\n######",
                      "# TOP\n######\n#....#\n######"):
            rows = "".join(f"\n      {row}" for row in board.splitlines())
            self.crosscover("run", "-", input=f"cases:\n  - problem: tiling\n    board: |{rows}\n"
                            "    pieces: [{shape: '##', copies: 7}]\n    goal: count\n    expect: 2\n")
            self.assertEqual(self.count(f"board:\n{board}\nshape: ##\ncopies: 7\n"), "2\n")

    def test_words_may_be_pieces_of_one_cell_or_across_layers(self):
        self.refused("3:1: this may be a row or a comment", "solve", "tiling",
                     input="board:\n#####\n# abc\n#####\nshape: #\ncopies: any\n")
        self.refused("2:1: this may be a row or a comment", "solve", "tiling",
                     input=f"board:\n# abc\n#####\n#####\n\n##abc\n##abc\n{DOMINOES}")

    def test_a_lone_letter_is_a_pentomino_or_an_error(self):
        self.refused("'O' is none", "solve", "tiling", input="board: 4x4\nshape: O\nspare: true\n")

    def test_a_piece_that_is_never_used_changes_nothing(self):
        text = "board:\nAA#AA\nshape: ##\ncopies: 2\nshape: 1x1\n"
        self.assertEqual(self.count(text + "shape: #.#\ncopies: 0\n"), "1\n")
