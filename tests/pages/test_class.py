"""The page of a class: 24 programs on 30 cases."""

import test_run
from page_test import MARKUP
from test_run import NAMES, case, result

PROGRAMS = ["ann.c", "bo.c", "cy.c", "di.c", "ed.c", *(f"p{n}.c" for n in range(16)), MARKUP,
            "a_very_long_name_" * 5, "zoe.c"]
FAILS = {"bo.c": range(8), "cy.c": range(6), "ed.c": range(7), "zoe.c": range(2, 10), MARKUP: [25]}


def judged(program, number):
    own = {**result(program, 1e-3), "program": program, "judgement": "AC", "peak_bytes": 1 << 21}
    if program == "di.c":
        return {**own, "judgement": "CE", "detail": "it does not compile", "errors": "no main"}
    if number in FAILS.get(program, []):
        return {**own, "judgement": "WA", "detail": f"{program} says 7; it is 6", "output": "7"}
    return own


def class_case(number):
    results = [judged(program, number) for program in PROGRAMS]
    reasons = [f"{each['solver']}: {each['judgement']}: {each['detail']}"
               for each in results if "detail" in each]
    if len(reasons) > 3:
        reasons[3:] = [f"and {len(reasons) - 3} more of the 24 programs"]
    if number == 29:
        reasons.append("the solvers disagree")
    return case(f"week three {number}", "fail", [result("dfs", 1e-5), result("dlx", 1e-4), *results],
                reason="; ".join(reasons), description="heavy" if number % 2 else "light")


class ClassPage(test_run.ReportTest):
    def setUp(self):
        super().setUp()
        self.page = self.report([class_case(number) for number in range(30)])

    def test_a_programs_failures_are_all_found(self):
        page = self.page
        page.set('select[name="Failed by"]', "zoe.c")
        self.assertEqual(page.each(NAMES), [f"week three {n}" for n in range(2, 10)])
        self.assertEqual(page.each("#grid tbody tr > *"), ["zoe.c", *["WA"] * 8])
        self.assertEqual(page.each("#not-passed dt.fail")[0], "zoe.c")
        page.set('select[name="Failed by"]', "any")
        for words, count in (("zoe", 8), (" HEAVY  zoe ", 4), ("light", 15), ("ann.c", 0)):
            page.set("input[type=search]", words)
            self.assertEqual(page.each("#matching"), [f"{count} of 30 cases"])

    def test_a_source_that_does_not_compile_hides_no_failure(self):
        listed = self.page.each("#not-passed > details > summary")
        self.assertEqual(len(listed), 12)
        self.assertEqual(listed[2], "✗ fail week three 2: WA: bo.c, cy.c, ed.c, zoe.c")
        self.assertEqual(listed[-1], "✗ fail week three 29: the solvers disagree")
        self.assertEqual(self.page.each("#not-passed > p"),
                         ["18 cases failed only because a source does not compile."])
        self.assertEqual(self.page.count("img"), 0)

    def test_a_cell_and_a_first_failure_open_their_case(self):
        page = self.page
        for opener in ("#grid tr:last-child td.fail button", "#programs tr:last-child button"):
            page.click(opener)
            self.assertEqual(page.each("dialog[open] h3"), ["✗ fail week three 2"])
            self.assertEqual(page.each("dialog[open] dt.fail"),
                             ["zoe.c", "bo.c", "cy.c", "di.c", "ed.c"])
            self.assertIn("zoe.c says 7", page.each("dialog[open] dd.fail")[0])
            self.assertEqual(page.each("dialog[open] details:not([open]) summary"),
                             ["19 more programs"])
            page.click("dialog[open] button")

    def test_a_compile_errors_cell_has_the_compilers_words(self):
        self.page.click("#grid tr:nth-child(4) td button")
        self.assertIn("no main", self.page.each("dialog[open] pre"))

    def test_the_grid_by_keyboard(self):
        page = self.page
        page.each("select[name=Fastest]", "it.focus()")
        page.press("Tab", "ArrowDown", "End", "Home", "ArrowRight", "Enter")
        self.assertEqual(page.each("dialog[open] h3"), ["✗ fail week three 1"])
        page.press("Escape")
        self.assertRegex(page.evaluate("document.activeElement.title"),
                         "^bo.c on week three 1: WA .* 2.0 MiB")
        page.press("Tab")
        self.assertEqual(page.count("#not-passed summary:focus"), 1)

    def test_the_grid_fits_a_laptop_and_keeps_its_names_on_a_phone(self):
        page = self.page
        self.reopen_at(1366, 768)
        self.assertEqual(page.each(":is(#grid, #programs) .scrolls",
                                   "it.scrollWidth - it.clientWidth"), [0, 0])
        self.assert_fits_a_phone()
        page.each("#grid .scrolls", "it.scrollLeft = 500")
        self.assertEqual(set(page.each("#grid tbody th", "it.getBoundingClientRect().left")), {12})
        page.click("#grid td.fail button")
        self.assertEqual(page.each("dialog", "it.scrollWidth - it.clientWidth"), [0])
