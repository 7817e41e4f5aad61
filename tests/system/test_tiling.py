"""Tilings through every command: what is read, what is refused, and the published counts."""

import re
import unittest

from support import SANITIZED, Scenario

DOMINOES = "\nshape: ##\ncopies: any\n"
SCOTT = "\n" + "########\n" * 3 + "###..###\n" * 2 + "########\n" * 3
RING = "board:\n####\n#..#\n####\npiece: L\nshape:\n#.\n#.\n##\ncopies: 2\npiece: I" + DOMINOES


class Tiling(Scenario):
    def solve(self, text, *flags, **options):
        return self.crosscover("solve", "tiling", *flags, input=text, **options)

    def check(self, text, answer, status=0):
        done = self.crosscover("check", "tiling", self.write("in", text), self.write("out", answer), status=status)
        return done.stdout + done.stderr

    @unittest.skipIf(SANITIZED, "dlx needs a fast build for these")
    def test_the_published_pentomino_counts_both_ways(self):
        for board, total, distinct in (("6x10", 9356, 2339), ("5x12", 4040, 1010), (SCOTT, 520, 65)):
            text = f"board: {board}\npieces: pentominoes\n"
            for solver in ("dfs", "dlx"):
                count = ("--count", "--solver", solver)
                self.assertEqual(self.solve(text, *count, "--jobs", "2").stdout, f"{total}\n")
                self.assertEqual(self.solve(text, *count, "--distinct").stdout, f"{distinct}\n")

    def test_the_named_sets_have_each_shape_once(self):
        # A shape that stood twice would be one item with a multiplicity.
        for name, pieces, cells, orientations in (("tetrominoes", 5, 4, 19), ("pentominoes", 12, 5, 63),
                                                  ("hexominoes", 35, 6, 216)):
            matrix = self.crosscover("reduce", "tiling", input=f"board: 6x6\npieces: {name}\n").stdout
            shapes = set()
            for option in [line for line in matrix.splitlines() if line[0] != "|"][1:]:
                points = [(int(r), int(c)) for r, c in re.findall(r"r(\d)c(\d)", option)]
                shapes.add((option[0], *((r - points[0][0], c - points[0][1]) for r, c in points)))
            self.assertEqual((len({shape[0] for shape in shapes}), {len(shape) - 1 for shape in shapes}, len(shapes)),
                             (pieces, {cells}, orientations))

    def test_a_solution_is_the_board_in_letters(self):
        self.assertEqual(self.solve("board:\n###\n#.#\npiece: U\nshape:\n##\n.#\n##\n").stdout, "UUU\nU.U\n")
        self.assertEqual(self.solve("board: 1x2x2\npiece: O\nshape: 2x2\n").stdout, "OO\n\nOO\n\n")
        listed = self.solve(RING, "--all", "--distinct").stdout
        self.assertEqual(len(listed.strip().split("\n\n")), 2)

    def test_what_solve_prints_passes_check_when_the_letters_run_out(self):
        for text in ("board: 30x30" + DOMINOES, "board: 6x6x6\nshape: #\ncopies: any\n",
                     "board: 12x12\nshape: #.#\ncopies: any\n"):
            self.check(text, self.solve(text).stdout)

    def test_check_names_the_fault(self):
        self.check(RING, "ABBB\nA..B\nAACC\n")
        for answer, words in (("AABB\nA..B\nAABB\n", "none of the pieces"), ("AABB\nC..D\nCEED\n", "uses 0 of the piece L"),
                              ("ABBB\nAXXB\nAACC\n", "gap"), ("ABBB\nA..B\nAAC\n", "ends before"),
                              ("ABBB\nA..B\nAAC.\n", "r3c4"), ("no solution\n", "solvable")):
            self.assertIn(words, self.check(RING, answer, status=1))
        self.assertIn("too many", self.check("board: 2x2\nshape: ##\nshape: #\ncopies: any\n", "AA\nBB\n", status=1))
        one_sided = "board:\n#.\n#.\n##\nshape:\n.#\n.#\n##\n"
        self.check(one_sided, "A.\nA.\nAA\n")
        self.assertIn("may be moved", self.check(one_sided + "moves: rotate\n", "A.\nA.\nAA\n", status=1))
        self.check("board:\n##\n#.\n\n.#\n..\nshape:\n##\n#.\n\n..\n#.\n", "AA\nA.\n\n.A\n..\n", status=1)

    def test_no_solution_is_explained(self):
        for text, words in (("board: 8x8\npieces: pentominoes", "have 60 cells, and the board has 64"),
                            ("board: 2x30\npieces: pentominoes", "the piece F fits nowhere"),
                            ("board: 2x2\nshape: 1x3\ncopies: any", "no piece fits"),
                            ("board: 256x256\npieces: soma", "fits nowhere")):
            for solver in ("dfs", "dlx", "algorithm-x"):
                done = self.solve(text, "--solver", solver)
                self.assertEqual(done.stdout, "no solution\n")
                self.assertIn(words, done.stderr)

    def test_bad_texts_are_refused_at_their_place(self):
        for text, words in (("", "there is no input"), ("###\n###", ":1:1: a tiling starts with a key"),
                            ("board:\npieces: soma", ":1:1: 'board' is empty"), ("board: ...", ":1:8: the board has no cell"),
                            ("board:\n#.\n ##", ":3:2: it is not clear where this row"),
                            ("board: ###\n #", ":1:8: it is not clear"), ("board:\n\t#\n ##\n#", "is indented unlike"),
                            ("board:\n## ##\n## ##", ":2:3: this space may be a gap"), ("board: #@", ":1:9: '@' cannot"),
                            ("board: 2x2\nshape:\n#o\n##", "has both '#' and 'o'"), ("board: 2x2\npieces: PPP", "'PPP'"),
                            ("board:\nAA#\nshape: 1x3", "of size 2, is none of the pieces; a letter on the board"),
                            ("board:\nAABB\nshape: ##", "one copy too many"), ("board: #\nshape: P\nshape: X", "this X may be"),
                            ("board:\n#X#\nXXX\n#X#\npieces: X", "X is a mark for a cell, but from r1c2"),
                            ("board:\n#\n\n#\n#", ":4:1: an empty line starts a layer"), ("board: # #", ":1:9: this space may be"),
                            ("board: 0x3", "side of 0"), ("board: 257x256", "too large"),
                            ("board: 99999999999x99999999999x99999999999", "too large"), ("board: 2x2", "no pieces"),
                            ("pieces: soma", "no board"), ("board: #\npieces: pentominos", "pentominoes"),
                            ("board: #\npiece: A", ":2:8: this piece has no 'shape:'"), ("board: #\ncopies: 2", "after its piece"),
                            ("board: #\nshape: #\ncopies: 2..1", ":3:9: 'copies' is '2..1'"), ("board: #\nboard: #", "repeated"),
                            ("board: #\nshape: #\nmoves: spin", "flip, rotate, fixed")):
            self.assertIn(words, self.solve(text, status=2).stderr)

    def test_bad_cases_are_refused_at_their_place(self):
        for case, words in (("board: 2x2", "needs the key 'pieces'"), ("pieces: soma", "needs the key 'board'"),
                            ("board: ##\n  pieces: soma", "needs quotes"),
                            ("board:\n    .#.\n    ###\n  pieces: soma", ":5:5: YAML takes '###' for a comment"),
                            ("board:\n    X.\n    #.\n  pieces: soma", ":5:5: YAML takes '#.'"),
                            ("board:\n    #\n    X\n  pieces: soma", ":4:5: YAML takes '#'"),
                            ("board: 2x2\n  pieces:\n  - shape: X.\n           ##", ":6:12: YAML takes '##'"),
                            ("board: [.#.,\n    ###,\n    .#.]\n  pieces: soma", ":4:5: YAML takes '###,'"),
                            ("board:\n  - '#.'\n  - ##\n  - '#.'\n  pieces: soma", ":5:5: YAML takes '##'"),
                            ("board: 2x3\n  pieces:\n  - shape:\n       SS\n      SS", ":7:7: it is not clear"),
                            ("board: 2x2\n  pieces:\n  - {copies: -1, shape: '#'}", ":5:14: 'copies' is '-1'"),
                            ("board: 2x2\n  pieces: [{shap: '#'}]", "shape"), ("board: 2x2\n  pieces: []", "is empty"),
                            ("board: 2x2\n  pieces: soma\n  moves: spin", ":5:10:")):
            done = self.crosscover("run", "-", input=f"cases:\n- problem: tiling\n  {case}\n", status=2)
            self.assertIn(words, done.stderr)

    def test_unquoted_rows_are_taken_where_none_can_be_lost(self):
        suite = ("problem: tiling\ngoal: count\ncases:\n- board:\n  - .#\n  - XX\n  - XX\n"
                 "  pieces: [{name: X, shape: [X., XX]}, {shape: 1x2}]\n")
        [record] = self.records("-", input=suite)
        self.assertEqual(record["results"][0]["answer"], "2")

    def test_pieces_by_letter_and_as_people_draw_them(self):
        for pieces in ("pieces: P U V", "pieces: p, u, v", "pieces: PUV", "shape: P\nshape: u\npiece: corner\nshape: V",
                       "shape:\n  PP\n  PP\n   P\nshape: # #\n       ###\nshape:\n  v\n  v\nvvv"):
            self.assertEqual(self.solve(f"board: 3x5\n{pieces}\n", "--count").stdout, "4\n", pieces)

    def test_ranges_of_copies(self):
        # A strip of 6 has 1, 5, 6 and 1 tilings with 0 to 3 dominoes.
        for copies, count in (("0", 1), ("1..2", 11), ("0-1", 6), ("2+", 7), ("1..any", 12), ("2 .. 9", 7)):
            for solver in ("book", "dfs", "algorithm-x", "dlx"):
                done = self.solve(f"board: 1x6\nshape: ##\ncopies: {copies}\n", "--count", "--spare", "--solver", solver)
                self.assertEqual(done.stdout, f"{count}\n", (copies, solver))

    def test_spare_cells_print_as_such_and_are_checked(self):
        text = "board: ###.#\npiece: I\nshape: 1x3\n"
        self.assertIn("give --spare", self.solve(text, "--count").stderr)
        self.assertEqual(self.solve(text, "--spare").stdout, "III.-\n")
        self.check(text + "spare: true\n", "aaa..\n")
        self.assertIn("uses 0 of the piece I", self.check(text + "spare: true\n", "---.-\n", status=1))
        self.assertIn("r1c5 is '-'", self.check(text, "III.-\n", status=1))

    def test_a_placed_piece_keeps_its_place_and_its_letter(self):
        text = "board:\nqq##\n####\nshape: ##\ncopies: 4\n"
        self.assertEqual([each[:2] for each in self.solve(text, "--all").stdout.split("\n\n")], ["qq", "qq", ""])
        self.assertIn("r1c2 is not covered by the piece q", self.check(text, "ABCD\nABCD\n", status=1))

    def test_a_size_with_a_star_is_no_drawing(self):
        self.assertEqual(self.solve("board: 1*10\nshape: ##\ncopies: any", "--count").stdout, "1\n")

    def test_distinct_reaches_generated_cases(self):
        self.assertIn("distinct: true", self.crosscover("generate", "tiling", "--distinct").stdout)
        suite = "problem: tiling\ngoal: count\ncases:\n- {generate: {family: cut, size: 16}, distinct: %s}\n"
        [every], [distinct] = (self.records("-", input=suite % value) for value in ("false", "true"))
        self.assertLess(int(distinct["results"][0]["answer"]), int(every["results"][0]["answer"]))

    def test_each_matrix_has_one_cover_for_each_tiling(self):
        for text in (RING, "board: 3x4\nshape: ##\ncopies: 3\nshape: 1x3\ncopies: 2\n",
                     "board: 2x3\npiece: r1c1\nshape: ##\nshape: 2x1\ncopies: any\npiece: r1c1\nshape: #\ncopies: 2\n",
                     "board: 3x3\nshape: ##\ncopies: 1..3\nshape: 1x3\ncopies: 0..1\nspare: true\n",
                     "board: 2x3\npieces: soma\n"):
            count = self.solve(text, "--count").stdout
            for flags in ((), ("--encoding", "plain")):
                matrix = self.crosscover("reduce", "tiling", *flags, input=text).stdout
                self.assertEqual(self.crosscover("solve", "exact-cover", "--count", input=matrix).stdout, count)
            formula = self.crosscover("reduce", "tiling", "--format", "cnf", input=text).stdout
            self.call("minisat", input=formula, status=20 if count == "0\n" else 10)

    def test_stress_agrees_and_shrinks(self):
        self.crosscover("stress", "tiling", "--cases", "200")
        done = self.crosscover("stress", "tiling", "--family", "cut", "--", "echo", "no solution", status=1)
        board = re.search(r"board:(.*?)piece:", done.stdout, re.S)[1]
        self.assertEqual(done.stdout.count("piece:"), 1, board)
