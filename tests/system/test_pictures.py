"""`solve --format svg`: what is drawn is what is printed."""
from xml.etree import ElementTree

from support import ROOT, Scenario

MARKUP = '</svg><script>&amp;"'
RING = "board:\n####\n#..#\n####\npiece: L\nshape:\n#.\n#.\n##\ncopies: 2\npiece: I\nshape: ##\ncopies: any\n"


def classed(root, name):
    return [each for each in root.iter() if each.get("class") == name]


def words(root):
    return [each.text for each in root.iterfind(".//{*}text")]


class Pictures(Scenario):
    def draw(self, problem, text, *flags, status=0):
        drawn = self.crosscover("solve", problem, "--format", "svg", *flags, input=text, status=status).stdout
        self.assertNotRegex(drawn, "nan|inf")
        return ElementTree.fromstring(drawn)

    def test_a_killer_shows_its_solution_and_its_sums(self):
        text = (ROOT / "cases/inputs/killer.txt").read_text()
        root = self.draw("sudoku", text)
        printed = "".join(self.crosscover("solve", "sudoku", input=text).stdout.split())
        cells = sorted(classed(root, "placed"), key=lambda it: (float(it.get("y")), float(it.get("x"))))
        self.assertEqual("".join(each.text for each in cells), printed)
        self.assertEqual(sum(int(each.text) for each in classed(root, "sum")), 405)

    def test_every_sum_and_rule_can_be_seen(self):
        rules = "rules: disjoint-groups\ncage r1c1 r1c2 = 3\ncage r1c1 r2c1 = 4\n"
        root = self.draw("sudoku", rules + "." * 16)
        self.assertEqual(len({(each.get("x"), each.get("y")) for each in classed(root, "sum")}), 2)
        self.assertIn("disjoint-groups", words(root))

    def test_each_part_of_a_solution_is_drawn(self):
        for problem, text, parts in [("sticks", "9  5 2 1 5 2 1 5 2 1", 9), ("cake", "100 2", 2),
                                     ("kittens", "3 5.5  2.5 3 4", 3), ("exact-cover", "a b\na\nb\n", 2),
                                     ("tiling", "board: 2x3x2\nshape: ###\ncopies: 4\n", 4)]:
            self.assertEqual(len(classed(self.draw(problem, text), "placed")), parts, problem)

    def test_a_sheet_has_every_solution_once(self):
        pictures = self.draw("tiling", RING, "--all").findall("{*}g/{*}svg")
        self.assertEqual(len({ElementTree.tostring(each) for each in pictures}), 6)
        self.assertEqual(len(pictures), 6)

    def test_no_solution_and_undecided_say_so(self):
        self.assertIn("no solution", " ".join(words(self.draw("cake", "5 3"))).lower())
        root = self.draw("sudoku", "." * 81, "--max-nodes", "1", "--solver", "book", status=3)
        self.assertIn("undecided", " ".join(words(root)).lower())

    def test_names_stay_text(self):
        root = self.draw("exact-cover", f"{MARKUP} b\n{MARKUP}\nb\n")
        self.assertIn(MARKUP[:6], "".join(root.itertext()))
        self.assertEqual(root.findall(".//{*}script"), [])

    def test_what_cannot_be_drawn_is_refused(self):
        self.refused("svg", "solve", "sudoku", "--format", "svg", "--count", input="." * 16)
        self.refused("10000 pictures", "solve", "tiling", "--format", "svg", "--all",
                     input="board: 6x8\nshape: ##\ncopies: any\n")
