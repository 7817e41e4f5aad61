"""covers, covers_bool and count; solve and generate."""

import itertools
import random
import unittest
from collections.abc import Iterator
from typing import Any

import numpy

import crosscover
from crosscover import count, covers, covers_bool
from support import in_order, queens


def brute_force(options: list[list[str]], primary: str) -> Iterator[tuple[int, ...]]:
    usable = [i for i, option in enumerate(options) if set(option) & set(primary)]
    for size in range(len(usable) + 1):
        for chosen in itertools.combinations(usable, size):
            entries = [entry for i in chosen for entry in options[i]]
            uses = [entry[0] for entry in {e for e in entries if ":" in e}]
            uses += [entry for entry in entries if ":" not in entry]
            if len(uses) == len(set(uses)) and set(primary) <= set(uses):
                yield chosen


class Options(unittest.TestCase):
    def test_random_problems_against_brute_force(self) -> None:
        chance = random.Random(1)
        for _ in range(300):
            options = [chance.sample("abc", chance.randint(0, 2))
                       + [item + chance.choice(("", ":red", ":blue")) for item in "xy" if chance.randrange(2)]
                       for _ in range(chance.randint(0, 9))]
            expected = in_order(brute_force(options, "abc"))
            self.assertEqual(in_order(covers(options, "abc", "xy", True)), expected)
            self.assertEqual(in_order(covers(options, "abc", colored=True, solver="dlx")), expected)
            self.assertEqual(count(options, "abc", colored=True), len(expected))

    def test_any_collections(self) -> None:
        rows = [[0, 1], [1, 2], [2, 3], [0, 3]]
        for options in (rows, tuple(map(tuple, rows)), map(set, rows), numpy.array(rows),
                        list(numpy.array(rows)), ["ab", "bc", "cd", "ad"]):
            self.assertEqual(in_order(covers(options)), [[0, 2], [1, 3]])
        self.assertEqual(count(numpy.array(rows), numpy.arange(2), numpy.arange(2, 4)), 2)

    def test_the_kind_that_is_not_given_has_the_other_items(self) -> None:
        options = [["a", "x:1"], ["b", "x:1"], ["b", "x:2"]]
        self.assertEqual(in_order(covers(options, secondary=["x"], colored=True)), [[0, 1]])
        self.assertEqual(in_order(covers(options, primary=["a", "b"])), [[0, 2]])
        self.assertEqual(count(options, primary=["a", "b", "unused"]), 0)

    def test_matrices(self) -> None:
        rows = [[0, 0, 0], [1, 0, 2], [0, 1, 0], [1, 1, 0]]
        for matrix in (rows, numpy.array(rows), numpy.array(rows, bool), numpy.array(rows, float, order="F"),
                       list(numpy.array(rows, bool)), numpy.array(rows, object)):
            self.assertEqual(in_order(covers_bool(matrix)), [[1, 2]])
        self.assertEqual(list(covers_bool([[1, 0]])), [])
        self.assertRaisesRegex(ValueError, "two dimensions", covers_bool, numpy.ones(2))

    def test_many_solutions_and_long_ones(self) -> None:
        self.assertEqual(len({frozenset(chosen) for chosen in covers(*queens(11))}), 2680)
        self.assertEqual(in_order(covers([[i] for i in range(20000)])), [list(range(20000))])
        self.assertEqual(len(list(covers([[i] for i in range(14)] * 2))), 2 ** 14)

    def test_a_count_of_any_size(self) -> None:
        self.assertTrue(count([[i] for i in range(4400) for _ in range(10)]) == 10 ** 4400)
        self.assertEqual(count(*queens(10), jobs=2), 724)

    def test_bad_input_is_named(self) -> None:
        cases: list[tuple[type[Exception], str, Any, dict[str, Any]]] = [
            (TypeError, "option 1 ", [[1], 2], {}),
            (TypeError, "option 1 .*unhashable", [[1], [[2]]], {}),
            (TypeError, "option 0 ", [iter([1])], {}),
            (TypeError, "option 1 .*dict", [["a"], {"a": None, "x": "red"}], {}),
            (TypeError, "each letter", [["a", "room"]], {"secondary": "room"}),
            (TypeError, "not a dict", {"A": [1]}, {}),
            (ValueError, r"option 1 has an item twice: \[2, 2\]", [[1], [2, 2]], {}),
            (ValueError, "option 0 has an item twice", [[1] * 99], {}),
            (ValueError, "option 1 has 3, which is neither", [[1], [3]], {"primary": [1], "secondary": [2]}),
            (ValueError, "option 0 has 'a:red'", [["a:red"]], {"colored": True}),
            (ValueError, "both primary and secondary", [[1]], {"primary": [1], "secondary": [1]}),
            (ValueError, "primary item", [], {}),
            (ValueError, "timeout", [[1]], {"timeout": "soon"}),
            (ValueError, "solver", [[1]], {"solver": "guess"}),
            (TypeError, "colour", [[1]], {"colour": True})]
        for kind, message, options, keywords in cases:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                list(covers(options, **keywords))
        for matrix in ([[1], [1, 0]], [[1], ["0"]], [[1], 1], [[1], {1}], [[1], [numpy.nan]],
                       numpy.array([[1], [numpy.nan]]), list(numpy.array([[1], [numpy.nan]]))):
            with self.subTest(matrix), self.assertRaisesRegex((TypeError, ValueError), "option 1 "):
                covers_bool(matrix)


class BuiltIn(unittest.TestCase):
    def test_each_problem_is_generated_and_solved(self) -> None:
        for problem in ("sticks", "cake", "kittens", "sudoku", "exact-cover", "tiling"):
            text = crosscover.generate(problem, family="small", seed=2)
            self.assertEqual(crosscover.solve(problem, text).answer,
                             crosscover.solve(problem, text, solver="dlx").answer)

    def test_results(self) -> None:
        self.assertEqual(crosscover.solve("cake", "100 2")[:3], ("solved", "68", [4, 6, 2, 1]))
        self.assertEqual(crosscover.solve("cake", "1 2")[:3], ("none", "none", None))
        self.assertEqual(crosscover.solve("sudoku", "." * 16, goal="count", diagonals=True).answer, "48")
        self.assertEqual(crosscover.solve("sudoku", "." * 16, goal="count", rules=["windoku"]).answer, "168")
        self.assertEqual(crosscover.solve("tiling", "board: 1x3\nshape: ##", goal="count", spare=True).answer,
                         "2")

    def test_bad_input_is_named(self) -> None:
        for message, problem, text in (("line 1, column", "cake", "100 x"), ("problem", "pie", "1"),
                                       ("2 instances", "sticks", "1\n5\n1\n6\n")):
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                crosscover.solve(problem, text)
        self.assertRaises(TypeError, crosscover.solve, "cake", None)
        self.assertRaises(TypeError, crosscover.solve, "cake", "100 2", family="small")
        self.assertRaises(ValueError, crosscover.solve, "cake", "100 2", diagonals=True)
        self.assertRaisesRegex(ValueError, "family", crosscover.generate, "cake", family="none")
        self.assertRaisesRegex(ValueError, "problem", crosscover.generate, "--help")
        self.assertRaisesRegex(ValueError, "diagonal", crosscover.generate, "sudoku", diagonal=False)
        self.assertEqual(crosscover.generate("sudoku", diagonals=False), crosscover.generate("sudoku"))
