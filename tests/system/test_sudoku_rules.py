"""Killers and variants, as users give them."""
import itertools
import re

from support import ROOT, Scenario

PUBLIC = ROOT.parent / "shared/data/public"
SOLVERS = ("book", "dfs", "algorithm-x", "dlx")
EMPTY = "." * 16

# Whether two cells of a 9x9 must differ, from the rules as puzzlers state them.
MUST_DIFFER = {
    "diagonals": lambda a, b: (a[0] == a[1] and b[0] == b[1]) or sum(a) == sum(b) == 8,
    "windoku": lambda a, b: all(x % 4 and y % 4 and x // 4 == y // 4 for x, y in zip(a, b)),
    "disjoint-groups": lambda a, b: all(x % 3 == y % 3 for x, y in zip(a, b)),
    "anti-knight": lambda a, b: abs((a[0] - b[0]) * (a[1] - b[1])) == 2,
    "anti-king": lambda a, b: max(abs(x - y) for x, y in zip(a, b)) == 1,
}


class Variants(Scenario):
    def test_each_rule_is_generated_solved_and_needed(self):
        for rule, must_differ in MUST_DIFFER.items():
            puzzle = self.crosscover("generate", "sudoku", "--family", "minimal", "--rules", rule).stdout
            solved, = {self.crosscover("solve", "sudoku", "--solver", each, input=puzzle).stdout
                       for each in SOLVERS}
            grid = solved.split()
            for a, b in itertools.combinations(itertools.product(range(9), repeat=2), 2):
                self.assertFalse(must_differ(a, b) and grid[a[0]][a[1]] == grid[b[0]][b[1]], (rule, a, b))
            bare = puzzle.split("\n", 1)[1]
            for flags, count in (((), "2+\n"), (("--rules", rule), "1\n")):
                self.assertEqual(self.crosscover("solve", "sudoku", "--count", "--max-solutions", 2, *flags,
                                                 input=bare).stdout, count)

    def test_houses_from_a_file_reach_the_generator(self):
        self.write("corners", "#..#\n....\n....\n#..#\n")
        puzzle = self.crosscover("generate", "sudoku", "--family", "minimal", "--houses", "corners").stdout
        self.assertIn("house r1c1 r1c4 r4c1 r4c4\n", puzzle)
        self.assertEqual(self.crosscover("solve", "sudoku", "--count", input=puzzle).stdout, "1\n")

    def test_a_rule_that_we_lack_is_refused_by_name(self):
        self.refused("'thermometers'", "solve", "sudoku", "--rules", "windoku,thermometers", input=EMPTY)
        self.refused("'arrows'", "run", "-",
                     input=f"{{problem: sudoku, cases: [{{grid: '{EMPTY}', rules: [arrows]}}]}}")
        self.refused("no grid has this shape", "generate", "sudoku", "--size", 4, "--rules", "anti-king")

    def test_a_case_takes_several_maps(self):
        self.write("a.yaml", f"""problem: sudoku
houses:
  - [aa.., ...., ...., ..a.]
  - |
    ....
    b..b
    ....
    .b..
cases:
  - {{grid: '{EMPTY}', goal: count}}
  - {{generate: {{family: minimal}}, expect: unique}}
""")
        text = f"house r1c1 r1c2 r4c3\nhouse r2c1 r2c4 r4c2\n{EMPTY}"
        count = self.crosscover("solve", "sudoku", "--count", input=text).stdout.strip()
        self.assertLess(int(count), 288)
        self.assertEqual([each["answer"] for each in self.records("a.yaml")[0]["results"]], [count, count])


class Killers(Scenario):
    def test_a_sum_out_of_reach_has_its_reason(self):
        rows = "".join(f"cage r{r}c1 r{r}c2 = 5\ncage r{r}c3 r{r}c4 = {5 + (r == 4)}\n" for r in range(1, 5))
        for text, reason in ((f"cage r2c1 r2c2 = 8\n{EMPTY}",
                              "r2c1 cannot add up to 8: with 2 cells, its sum is from 3 to 7"),
                             (f"cage r1c1 r1c2 = 4\n2{EMPTY[1:]}",
                              "cannot add up to 4 with the givens in it"),
                             (rows, "add up to 41, but its rows to 40")):
            for solver in SOLVERS:
                done = self.crosscover("solve", "sudoku", "--solver", solver, input=text)
                self.assertEqual(done.stdout, "no solution\n")
                self.assertIn(reason, done.stderr)

    def test_a_bad_cage_in_a_case_is_blamed_at_its_place(self):
        self.write("a.yaml", f"problem: sudoku\ncases:\n  - grid: '{EMPTY}'\n    cages:\n"
                   "      - {sum: 3, cells: r1c1 r1c2}\n      - {sum: 3, cells: [[3, 3], [3, 4]]}\n")
        self.refused("a.yaml:6:9: this cage has r4c5, which is outside", "run", "a.yaml")

    def test_the_checker_adds_up(self):
        self.write("in", f"cage r1c1 r1c2 = 4\n{EMPTY}\n")
        self.write("out", "1234341221434321\n")
        self.assertIn("the cage at r1c1 adds up to 3, not 4",
                      self.crosscover("check", "sudoku", "in", "out", status=1).stdout)

    def test_a_seed_keeps_the_sums(self):
        answers = {self.crosscover("solve", "sudoku", ROOT / "cases/inputs/killer.txt", "--seed", seed).stdout
                   for seed in (1, 2, 3)}
        self.assertRegex("".join(answers), re.compile(r"\A\d{81}\n\Z"))

    def test_published_killers_have_their_published_solutions(self):
        if not (PUBLIC / "killers-solved.in").exists():
            self.skipTest("the public data sets are not here")
        for solver in ("dfs", "dlx"):
            done = self.crosscover("solve", "sudoku", PUBLIC / "killers-solved.in", "--solver", solver)
            self.assertEqual(done.stdout, (PUBLIC / "killers-solved.out").read_text())


class NoRuleIsDropped(Scenario):
    GRID = "....\n" * 4

    def count(self, text):
        return self.crosscover("solve", "sudoku", "--count", input=text).stdout.split()

    def refuses(self, words, text):
        self.refused(words, "solve", "sudoku", "--count", input=text)

    def test_an_x_beside_another_rule(self):
        self.assertEqual(self.count(f"variant: killer-x\ncage r1c1 r2c2 r1c2 = 6\n{self.GRID}"), ["12"])
        self.assertEqual(self.count(f"rules: windoku, x\n{self.GRID}"), ["48"])
        self.refuses("diagonal rule", f"# killer-x\ncage r1c1 r2c2 r1c2 = 6\n{self.GRID}")
        self.refuses("'windokuX'", f'{{"grid": "{EMPTY}", "windokuX": true}}')

    def test_windows_are_no_asterisk(self):
        self.assertEqual(self.count(f"rules: windoku, extra regions\n{self.GRID}"), ["168"])
        for name in ("asterisk", "center-dot", "girandola"):
            self.refuses("further houses", f"rules: windoku, {name}\n{self.GRID}")
        self.refuses("further houses", f'{{"grid": "{EMPTY}", "windoku": true, "asterisk": true}}')

    def test_other_names_of_rules(self):
        self.assertEqual(self.count(f"No touch sudoku\n{self.GRID}"), ["0"])
        self.refuses("'Chess'", f"Chess sudoku\n{self.GRID}")

    def test_a_heading_may_be_the_whole_files(self):
        self.refuses("may be meant for this grid", f"Windoku\nGrid 1\n{self.GRID}Grid 2\n{self.GRID}")
        self.refuses("may be meant for this grid",
                     f"Windoku 1\n{self.GRID}Windoku 2\n{self.GRID}\n{self.GRID}")
        self.refuses("may be meant for this grid", f"Windoku\nEasy\n{self.GRID}Normal\n{self.GRID}")
        for kind, count in ("Classic", "288"), ("variant: classic", "288"), ("Sudoku X", "48"):
            self.assertEqual(self.count(f"Windoku\n{self.GRID}{kind}\n{self.GRID}"), ["168", count])

    def test_a_second_map_is_no_puzzle(self):
        first, second = "a..a\n....\n....\na..a\n", "b...\n..b.\n....\n....\n"
        self.refuses("further map", f"Houses\n{first}\n{second}\n{self.GRID}")
        self.assertEqual(self.count(f"Houses\n{first}Houses\n{second}\n{self.GRID}"),
                         self.count(f"house r1c1 r1c4 r4c1 r4c4\nhouse r1c1 r2c3\n{self.GRID}"))
        self.assertEqual(self.count(f"Houses\n{first}Grid\n{second.replace('b', '1')}"),
                         self.count(f"house r1c1 r1c4 r4c1 r4c4\n{second.replace('b', '1')}"))

    def test_words_among_cages(self):
        for cages in ('"# anti-knight too\\nr1c1 r1c2 = 3"', '"r1c1 r1c2 = 3 # thermo"',
                      '[{"cells": "r1c1 r1c2", "sum": 3, "name": "arrow"}]'):
            self.refused("names a rule", "run", "-",
                         input=f"{{problem: sudoku, size: 4, cases: [{{cages: {cages}}}]}}")

    def test_cages_that_can_be_read_in_two_ways(self):
        for cage, words in (('{"sum": 3, "cells": [0, 1]}', "one cell or two"),
                            ("[3, [0, 1]]", "one cell or two"),
                            ('{"label": "3x", "sum": 3, "cells": "r1c1 r1c2"}', "call it 'sum'"),
                            ('{"label": "3", "cells": ["R1C1", "R1C2"]}', "call it 'sum'")):
            self.refuses(words, f'{{"grid": "{EMPTY}", "cages": [{cage}]}}')
        self.assertEqual(self.count(f'{{"grid": "{EMPTY}", "cages": [[3, [[0, 1]]]]}}'), ["72"])

    def test_a_case_cannot_have_and_lack_the_diagonals(self):
        self.write("a.yaml", f"problem: sudoku\nrules: diagonals\ndiagonals: false\ncases: [grid: '{EMPTY}']")
        self.refused("is false", "run", "a.yaml")
