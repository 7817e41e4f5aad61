"""Cover."""

import html
import itertools
import random
import unittest
from typing import Any
from unittest import mock

import crosscover
from crosscover import Cover, Solution
from support import in_order, queens_model


class Model(unittest.TestCase):
    def test_multiplicities_and_costs_against_brute_force(self) -> None:
        chance = random.Random(1)
        for _ in range(150):
            model = Cover()
            bounds = {item: chance.choice([(1, 1), (2, 2), (0, 2), (1, None)]) for item in "abc"}
            for item, times in bounds.items():
                model.primary([item], times)
            options = [(chance.sample("abc", chance.randint(1, 2)), chance.randrange(9)) for _ in range(7)]
            for items, cost in options:
                model.add(items, cost=cost)
            expected = [chosen for size in range(8) for chosen in itertools.combinations(range(7), size)
                        if all(least <= sum(item in options[i][0] for i in chosen) <= (most or 7)
                               for item, (least, most) in bounds.items())]
            costs = sorted(sum(options[i][1] for i in chosen) for chosen in expected)
            self.assertEqual(in_order(each.options for each in model.solutions()), in_order(expected))
            self.assertEqual(model.cross_check(count=True), len(expected))
            self.assertEqual([each.cost for each in model.cheapest(4)], costs[:4])
            self.assertEqual(getattr(model.cross_check(), "cost", None), min(costs, default=None))

    def test_colours_labels_and_text(self) -> None:
        model = Cover(["early"], [("van", 1)])
        model.primary(["late"], times=(1, 2))
        model.add(["early"], colours={("van", 1): "north"}, cost=3, label="Ann")
        model.add(["late"], colours={("van", 1): "south"}, cost=1)
        model.add(["late"], colours={("van", 1): "north"}, cost=4)
        self.assertEqual(model.solve(), Solution(["Ann", 2], 7, [0, 2]))
        self.assertEqual(model.text(), "early 1:2|late | van,1\n"
                         "early van,1:north |3\nlate van,1:south |1\nlate van,1:north |4\n")

    def test_any_names_stay_apart(self) -> None:
        names = [0, "0", 1, "", " ", "a b", "a_b", "a:b", "|", "2|a", "//", "\\", "#", "a[1:2]", "\n", "\0",
                 "重复", "０", "\ud800", None, (), "x" * 99, "x" * 100, "</script>"]
        model = Cover(names, ["shared"])
        for name in names:
            for colour in names:
                model.add([name], colours={"shared": colour})
        self.assertEqual(model.count(), len(names))
        self.assertEqual(crosscover.solve("exact-cover", model.text(), goal="count").answer, str(len(names)))

    def test_a_bad_option_is_named_and_changes_nothing(self) -> None:
        model = Cover("ab", "x")
        cases: list[tuple[str, Any, dict[str, Any]]] = [
            ("'c' is undeclared", "ac", {}), ("'a' stands twice", "aa", {}), ("no primary", "x", {}),
            ("'x' stands twice", "ax", {"colours": {"x": 1}}), ("'b' is primary", "a", {"colours": {"b": 1}}),
            ("cost", "a", {"cost": -1}), ("float", "a", {"cost": 1.5}), ("unhashable", [[]], {}),
            ("mapping", {"a": 1}, {}), ("int", 3, {})]
        for message, items, keywords in cases:
            with (self.subTest(message),
                  self.assertRaisesRegex((TypeError, ValueError), rf"option 0 \('mine'\): .*{message}")):
                model.add(items, label="mine", **keywords)
        self.assertEqual(model.text(), "a b | x\n")
        self.assertIsNone(model.solve())
        self.assertRaisesRegex(ValueError, "twice", model.secondary, "a")
        self.assertRaisesRegex(ValueError, "times", model.primary, "c", (2, 1))
        self.assertRaisesRegex(ValueError, "no primary", Cover().count)

    def test_a_disagreement_is_raised(self) -> None:
        model = queens_model(4)
        with mock.patch.object(model, "solve", side_effect=[model.solve(), None]):
            self.assertRaisesRegex(crosscover.Disagreement, "dlx found None", model.cross_check)
        with mock.patch.object(model, "count", side_effect=[2, 3]):
            self.assertRaises(crosscover.Disagreement, model.cross_check, count=True)
        first, second = model.solutions()
        with mock.patch.object(model, "solve", side_effect=[first, first._replace(cost=1)]):
            self.assertRaisesRegex(crosscover.Disagreement, "cost", model.cross_check, count=True)
        for wrong in ([first], [first, first], itertools.repeat(first)):
            with mock.patch.object(model, "solutions", side_effect=[[first, second], wrong]):
                self.assertRaises(crosscover.Disagreement, model.cross_check)

    def test_a_cross_check_does_not_list_without_end(self) -> None:
        model = Cover(range(12))
        for item in [*range(12)] * 10:
            model.add([item])
        self.assertEqual(len(model.cross_check().options), 12)
        self.assertEqual(queens_model(8).cross_check(count=True, jobs=2), 92)
        self.assertRaisesRegex(TypeError, "both solvers", model.cross_check, solver="dlx")

    def test_a_bad_declaration_or_total_is_refused_at_once(self) -> None:
        model = Cover("a")
        self.assertRaisesRegex(ValueError, "twice", model.primary, "bcb")
        self.assertRaisesRegex(ValueError, "twice", model.secondary, "xa")
        for times in (0, -1, 1.5, (1, 2, 3), (0, -1), 10 ** 16, (1, 10 ** 16), (10 ** 16, None)):
            self.assertRaisesRegex((TypeError, ValueError), "times=", model.primary, "b", times)
        self.assertEqual(model.text(), "a\n")
        model.add("a", cost=2 ** 61)
        self.assertRaisesRegex(ValueError, "option 1: .*add up", model.add, "a", cost=2 ** 61)
        model.add("a", cost=2 ** 61 - 1)
        self.assertEqual(model.cross_check().cost, 2 ** 61 - 1)

    def test_estimates(self) -> None:
        self.assertEqual(queens_model(8).estimate()[::6], (92, True))
        estimate = queens_model(18).estimate(max_nodes=200_000)
        self.assertFalse(estimate.exact)
        self.assertLess(abs(estimate.solutions / 666_090_624 - 1), 0.5)
        self.assertRaises(crosscover.LimitReached, queens_model(18).estimate, max_nodes=1)

    def test_the_study_page(self) -> None:
        page = queens_model(4).study(goal="count")
        self.assertIn("row,3", page.html)
        self.assertRaises(TypeError, queens_model(4).study, help=True)
        self.assertEqual(html.unescape(page._repr_html_().split('srcdoc="')[1].split('"')[0]), page.html)
