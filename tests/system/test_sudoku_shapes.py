"""Sudokus of other shapes, as users write them."""
import json

from support import PROGRAM, Scenario

SIX = ["46....", ".32.4.", "3..5..", ".15...", "..3...", ".46.1."]
SOLVED = "461253532146324561615432153624246315"
MAP = ["AAAB", "CABB", "CCDB", "CDDD"]
FOUR = ["1...", "....", "....", "...."]
NINE = ".79.16..83.4972.......8...7..6.....41..2..7.9.4....1...61..54.2.......8...87..916"


def lines(rows):
    return "".join(row + "\n" for row in rows)


def turned(rows):
    return ["".join(column) for column in zip(*rows)]


def rows_of(text, side):
    return [text[i:i + side] for i in range(0, len(text), side)]


class SudokuShapes(Scenario):
    def solve(self, text, *flags, **options):
        return "".join(self.crosscover("solve", "sudoku", *flags, input=text, **options).stdout.split())

    def test_a_six_by_six_in_every_layout(self):
        line, zeros = "".join(SIX), [row.replace(".", "0") for row in SIX]
        for text in [line, "".join(zeros), f"{line} {SOLVED}", f"{''.join(zeros)},{SOLVED}",
                     f"{line} ED=1.2/1.2", lines(zeros), "1\n" + lines(zeros), "6 6\n" + lines(SIX),
                     lines(SIX).replace(".", "-"), lines(f"|{r[:3]}|{r[3:]}|" for r in SIX),
                     lines(",".join(r).replace(".", "") for r in SIX),
                     lines(",".join(r) + "," for r in zeros),
                     lines(SIX[:2] + ["------"] + SIX[2:4] + ["------"] + SIX[4:]),
                     json.dumps([list(map(int, row)) for row in zeros]), json.dumps({"grid": line})]:
            with self.subTest(text):
                self.assertEqual(self.solve(text), SOLVED)

    def test_boxes_that_lie_the_other_way(self):
        rows, solved = turned(SIX), "".join(turned(rows_of(SOLVED, 6)))
        self.assertNotEqual(self.solve(lines(rows), status=None), solved)
        self.assertEqual(self.solve(lines(rows), "--box", "3x2"), solved)
        for text in ["box: 3x2\n" + lines(rows), lines(rows[:3] + ["--+--+--"] + rows[3:]),
                     lines("|".join(rows_of(row, 2)) for row in rows)]:
            self.assertEqual(self.solve(text), solved)

    def test_a_map_wherever_it_stands(self):
        grid, regions = "".join(FOUR), "".join(MAP)
        self.write("map", lines(MAP))
        count = self.solve(grid, "--count", "--regions", "map", "--solver", "dlx")
        self.assertNotEqual(count, self.solve(grid, "--count"))
        for text in [f"{grid} {regions}", f"{grid}\n{regions}\n", lines(FOUR + MAP),
                     lines(FOUR + ["", "Regions:"] + MAP), f"regions: {regions}\n{grid}",
                     json.dumps({"regions": MAP, "grid": FOUR}), json.dumps([FOUR, MAP]),
                     f"puzzle = {FOUR}\nregions = {MAP}\n"]:
            with self.subTest(text):
                self.assertEqual(self.solve(text, "--count"), count)

    def test_bad_shapes_are_refused_before_any_answer(self):
        self.write("map", lines(MAP))
        self.write("ragged", lines(MAP)[1:])
        for words, text, flags in [
                ("each needs 4 cells", lines(FOUR + MAP).replace("CABB", "CAAB"), []),
                ("has 3 cells, but needs 4", lines(FOUR + MAP[:3] + ["CDD"]), []),
                ("after 3 of its 4 rows", lines(FOUR + ["Regions"] + MAP[:3]), []),
                ("80 cells", NINE + " " + ("111222333" * 3 + "444555666" * 3 + "777888999" * 3)[:-1], []),
                ("given both", lines(FOUR + MAP), ["--box", "2x2"]),
                ("line 2 of the map", lines(FOUR), ["--regions", "ragged"]),
                ("cannot read it", lines(FOUR), ["--regions", "missing"]),
                ("needs 16", NINE, ["--regions", "map"]),
                ("rows by columns", lines(SIX), ["--box", "3"]),
                ("no usual boxes", lines(["1......"] + ["......."] * 6), []),
                ("look like labels", lines([".123456789"] + [str(i + 1) + row for i, row in
                                                             enumerate(rows_of(NINE, 9))]), []),
                ("1:9: this line has 8 cells", lines(rows_of(NINE, 9))[1:], [])]:
            with self.subTest(words):
                done = self.crosscover("solve", "sudoku", *flags, input=text, status=2)
                self.assertIn(words, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_borders_as_long_as_the_new_rows_are_still_borders(self):
        rows = rows_of(NINE, 9)
        for length in [6, 8, 10, 12, 36, 64]:
            border = ["-" * length]
            framed = lines(border + rows[:3] + border + rows[3:6] + border + rows[6:] + border)
            self.assertEqual(self.solve(framed * 2), self.solve(NINE) * 2)

    def test_what_is_generated_keeps_its_shape(self):
        self.write("map", lines(MAP))
        for flags in [["--size", 6], ["--size", 10], ["--box", "4x3"], ["--box", "2x7"],
                      ["--diagonals"], ["--regions", "map"], ["--family", "jigsaw", "--size", 7],
                      ["--family", "jigsaw", "--diagonals"]]:
            with self.subTest(flags):
                text = self.crosscover("generate", "sudoku", "--cases", 3, *flags).stdout
                self.assertEqual(self.solve(text, "--count"), "111")

    def test_a_shape_is_never_passed_over(self):
        empty = "." * 16
        self.assertEqual(self.solve(f"Diagonal: true\n{empty}\n", "--count"), "48")
        self.assertEqual(self.solve(f"Diagonals: True\n{empty}\n", "--count"), "48")
        self.assertEqual(self.solve(f'{{"grid": "{empty}", "Diagonals": true}}', "--count"), "48")
        for member, words in [('"diagonals": 1', "true or false"), ('"box": "2x3"', "needs 36")]:
            done = self.crosscover("solve", "sudoku", input=f'{{"grid": "{empty}", {member}}}', status=2)
            self.assertIn(words, done.stderr)

    def test_no_map_of_a_long_file_is_missed(self):
        self.write("in", (lines(FOUR) * 50 + lines(FOUR + MAP)) * 100)
        counts = self.crosscover("solve", "sudoku", "in", "--count").stdout.split()
        self.assertEqual(counts, (["72"] * 50 + [self.solve(lines(FOUR + MAP), "--count")]) * 100)

    def test_the_shape_is_part_of_the_hash(self):
        keys = ["", ", box: 2x3", ", box: 3x2", ", diagonals: true"]
        self.write("a.yaml", "problem: sudoku\ncases:\n" + lines(
            f"- {{name: case{i}, grid: '{''.join(SIX)}'{key}}}" for i, key in enumerate(keys)))
        hashes = [case["input_hash"] for case in self.records("a.yaml", status=None)]
        self.assertEqual((hashes[0], len(set(hashes))), (hashes[1], 3))

    def test_a_saved_failure_keeps_its_shape(self):
        forgetful = ["--", "sh", "-c", f"grep -v diagonals | '{PROGRAM}' solve sudoku"]
        self.crosscover("stress", "sudoku", "--diagonals", "--family", "minimal", "--size", 4,
                        "--cases", 50, "--save", "found", *forgetful, status=1)
        suite, = self.folder.rglob("*.yaml")
        self.crosscover("run", suite, *forgetful, status=1)
        self.crosscover("run", suite, "--", PROGRAM, "solve", "sudoku")
