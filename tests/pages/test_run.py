"""The page of `crosscover run` and `crosscover report`."""

import json
import random

from page_test import MARKUP, PageTest

NAMES = "#cases tbody td:nth-child(2)"
SCATTER = '[data-name="solver-against-solver"]'


def result(solver, seconds, status="solved", answer="6"):
    outcome = {"limit": "time"} if status == "limit" else {"answer": answer}
    return {"solver": solver, "status": status, **outcome, "nodes": int(seconds * 1e7),
            "guesses": int(seconds * 1e6), "build_seconds": 0.0, "search_seconds": seconds}


def case(name, verdict, results, problem="sticks", **more):
    return {"type": "case", "suite": "suite.yaml", "line": 1, "name": name, "problem": problem,
            "input_hash": "0" * 16, "verdict": verdict, "results": results, **more}


FEW = [
    case("quick", "pass", [result("book", 0.1), result("dfs", 1e-5), result("dlx", 1e-3)]),
    case("slow", "undecided", [result("dfs", 0.5), result("dlx", 10, "limit")], problem="cake"),
    case("wrong", "fail", [result("dfs", 0.02), result("dlx", 1e-4, answer="7")],
         reason="the solvers disagree", input="2\n3 3\n0\n"),
]
SIZED = [
    *(case(f"small {ms}", "pass", [result("dfs", ms / 1000), result("dlx", 1)], size=10)
      for ms in (9, 1, 2)),
    case("large", "undecided", [result("dfs", 0.005), result("dlx", 10, "limit")], size=20),
]


class ReportTest(PageTest):
    def report(self, cases, status=1):
        verdicts = [each["verdict"] for each in cases]
        totals = {verdict: verdicts.count(verdict) for verdict in ("pass", "fail", "undecided")}
        lines = [{"type": "header", "format_version": 1, "version": "1.0.0", "command": "run",
                  "cases": len(cases)},
                 *({**each, "number": number} for number, each in enumerate(cases, 1)),
                 {"type": "summary", **totals}]
        (self.folder / "results.jsonl").write_text("".join(json.dumps(l) + "\n" for l in lines))
        return self.open_page("report", "results.jsonl", status=status)


class RunPage(ReportTest):
    def test_a_problem_without_solvers(self):
        cases = "{problem: custom, cases: [{name: same, input: a, expect: a}, {name: other, input: a, expect: b}]}"
        page = self.open_page("run", "-", "--program", "cat", "--program", "tac", text=cases, status=1)
        self.assertCountEqual(page.each(NAMES), ["same", "other"])
        self.assertNotRegex(page.each("body", "it.innerText")[0], r"NaN|undefined|Infinity")

    def details(self):
        return dict(zip(self.browser.each(".opened dt"), self.browser.each(".opened dd")))

    def marks(self, kind):
        return "".join(self.browser.each(f"{SCATTER} .{kind}", "it.getAttribute('d')")).count("M")

    def test_a_real_run(self):
        page = self.open_page("run", "-", "--problem", "sticks", text="4  1 2 3 4\n2  3 3\n0\n")
        self.assertEqual(page.each(".tile"), ["✗ 0 failed", "? 0 undecided", "✓ 2 passed"])
        self.assertEqual(page.each("#cases tbody td:nth-child(4)"), ["5", "3"])
        self.assertEqual(self.marks("points"), 2)
        page.click(f"{NAMES} button")
        self.assertEqual(self.details()["input"].split(), ["4", "1", "2", "3", "4", "0"])
        self.assertRegex(self.details()["run it again"], "run - --filter .* --problem sticks$")

    def test_the_summary_and_the_fastest_are_those_of_the_text(self):
        page = self.report(FEW)
        text = self.crosscover("report", "results.jsonl", status=1)
        table = text.split("Summary\n")[1].split("\n\n")[0]
        self.assertEqual(" ".join(page.each("#summary th, #summary td")).split(), table.split())
        self.assertEqual(page.each("#cases td:nth-child(5)"),
                         ["dlx, 200x dfs", "dfs, >20x dlx", "dfs, 99x dlx"])

    def test_a_solvers_wins_are_listed(self):
        page = self.report(FEW)
        page.click("#wins button")
        self.assertEqual(page.each(NAMES), ["slow", "quick"])
        page.click("#narrowed button")
        self.assertEqual(page.count(NAMES), 3)
        page.set("select[name=Fastest]", "dlx")
        self.assertEqual(page.each(NAMES), ["wrong"])

    def test_a_program_wins_only_where_it_is_right(self):
        def judged(name, verdict, judgement):
            mine = {**result("mine", 1e-4), "program": "mine.c", "judgement": judgement}
            return case(name, verdict, [result("dfs", 1e-2), mine])
        page = self.report([judged("right", "pass", "AC"), judged("wrong", "fail", "WA")])
        self.assertIn("mine is cheaper on 1", page.each(f"{SCATTER} text"))
        self.assertEqual(page.each("#cases td:nth-child(9)"), ["WA", "AC"])
        self.assertEqual(page.each("#programs td")[:3], ["mine", "1", "1"])

    def test_a_compile_error_is_told_once(self):
        (self.folder / "bad.c").write_text("#error unfinished\n")
        page = self.open_page("run", "-", "--problem", "cake", "--program", "bad.c", text="100 2",
                              status=1)
        page.click(f"{NAMES} button")
        self.assertNotIn("crash", page.each("#cases")[0] + page.each("#not-passed")[0])
        self.assertEqual(sum("unfinished" in text for text in page.each("pre")), 1)

    def test_names_that_look_alike_are_told_apart(self):
        long = "n" * 90
        places = [("a", 1), ("a", 2), ("a", 2), (f"{long}1", 3), (f"{long}2", 4)]
        page = self.report([case(name, "pass", [result("dfs", 1)], line=line, input_hash=f"{n:016}")
                            for n, (name, line) in enumerate(places)], status=0)
        self.assertEqual(len(set(page.each(NAMES))), 5)
        page.click("#cases tbody tr:last-child button")
        self.assertEqual(self.details()["name"], f"{long}2")

    def test_a_saved_pass_shows_its_whole_grid(self):
        grid = self.crosscover("generate", "sudoku", "--size", "25", "--family", "easy")
        self.crosscover("run", "-", "--problem", "sudoku", "--format", "jsonl", "--output",
                        "grid.jsonl", text=grid)
        page = self.open_page("report", "grid.jsonl")
        page.click(f"{NAMES} button")
        self.assertEqual(self.details()["input"].split(), grid.split())
        self.assertEqual(set(page.each(".opened pre", "it.scrollHeight - it.clientHeight")), {0})

    def test_cost_against_size(self):
        page = self.report(SIZED, status=3)
        plot = '[data-name="sticks-against-size"]'
        self.assertEqual(page.count(f"{plot} .line"), 2)
        page.each(f"{plot} .picture", "it.focus()")
        said = []
        for _ in range(4):
            page.press("ArrowRight")
            said += page.each("#sizes [aria-live]")
        self.assertEqual(said, ["dfs at size 10: median 2 ms, 1 ms to 9 ms in 3 cases",
                                "dlx at size 10: median 1 s, 1 s to 1 s in 3 cases",
                                "dfs at size 20: median 5 ms, 5 ms to 5 ms in 1 case",
                                "dlx at size 20: median ≥ 10 s, ≥ 10 s to ≥ 10 s in 1 case"])
        page.press("Enter")
        self.assertEqual(self.details()["size"], "20")
        self.assertIn("sticks: time against size",
                      self.assert_charts_save(at_least=3)["sticks-against-size"])

    def test_the_median_of_two_and_a_range_that_ends_at_a_limit(self):
        runs = [(1, 1, "solved"), (1, 3, "solved"), (2, 1, "solved"), (2, 2, "solved"),
                (2, 9, "limit"), (3, 1, "solved"), (3, 9, "limit")]
        page = self.report([case(f"{n}", "pass", [result("dfs", seconds, status)], size=size)
                            for n, (size, seconds, status) in enumerate(runs)], status=0)
        page.each("#sizes .picture", "it.focus()")
        said = []
        for _ in range(3):
            page.press("ArrowRight")
            said += page.each("#sizes [aria-live]")
        self.assertEqual(said, ["dfs at size 1: median 2 s, 1 s to 3 s in 2 cases",
                                "dfs at size 2: median 2 s, 1 s to ≥ 9 s in 3 cases",
                                "dfs at size 3: median ≥ 5 s, 1 s to ≥ 9 s in 2 cases"])

    def test_the_plot_accounts_for_the_summarys_wins(self):
        page = self.report([
            *FEW, case("stopped", "undecided", [result("dfs", 1, "limit"), result("dlx", 2)]),
            case("no dfs", "pass", [result("book", 2), result("dlx", 1)])])
        [caption] = page.each(f"{SCATTER} figcaption span")
        self.assertIn("The summary has dlx fastest in 3 of these; the plot leaves out 1 where its "
                      "answer is wrong or disputed, and leaves out 1 where dfs hit a limit sooner, "
                      "and leaves out 1 where dfs has no time.", caption)
        self.assertNotIn("has dfs fastest", caption)

    def test_a_sort_or_a_turn_shows_the_first_row(self):
        page = self.report([case(f"{n}", "pass", [result("dfs", n)]) for n in range(200)], status=0)
        for button in ("#cases th.number button", "#cases .controls button:nth-child(2)"):
            page.each("#cases .scrolls", "it.scrollTop = 1000")
            page.click(button)
            self.assertEqual(page.each("#cases .scrolls", "it.scrollTop"), [0])

    def test_long_names_fit_a_phone(self):
        names = [f"dfs:{'no-such-rule,' * 6}{end}" for end in ("first", "other")]
        self.report([case("W" * 70, "pass", [result(names[0], 1), result(names[1], 2)], size=3)],
                    status=0)
        self.assert_fits_a_phone()
        cut = self.browser.each("svg text", """((text, plot) =>
            text.left < plot.left || text.right > plot.right || text.top < plot.top)(
            it.getBoundingClientRect(), it.ownerSVGElement.getBoundingClientRect())""")
        self.assertNotIn(True, cut)
        self.assertRegex(self.browser.each('[data-name="solved-against-time"] svg')[0],
                         "first: 1 of 1.*other: 1 of 1")

    def test_failures_come_first(self):
        page = self.report(FEW)
        self.assertEqual(page.each(".tile"), ["✗ 1 failed", "? 1 undecided", "✓ 1 passed"])
        self.assertEqual(page.each("#not-passed summary"),
                         ["✗ fail wrong: the solvers disagree", "? undecided slow"])
        self.assertEqual(page.each(NAMES), ["wrong", "slow", "quick"])

    def test_an_unfinished_run_and_a_worse_one_are_not_green(self):
        self.report([case("a", "pass", [result("dfs", 1e-5)])], status=0)
        header, record, summary = (self.folder / "results.jsonl").read_text().splitlines(True)
        (self.folder / "cut.jsonl").write_text(header + record)
        page = self.open_page("report", "cut.jsonl", status=3)
        self.assertEqual(page.each(".tile.fail"), ["✗ the run did not finish"])
        self.assertEqual(page.each("#outcome p"),
                         ["1 case: 1 passed, 0 failed, 0 undecided; the run did not finish",
                          "One solver alone ran on 1 of the passes: no cross-check there."])
        self.assertEqual(page.each("#cases td:first-child"), ["✓ pass (one solver alone)"])
        self.report([case("a", "pass", [result("dfs", 1)])], status=0)
        page = self.open_page("report", "results.jsonl", "--baseline", "cut.jsonl",
                              "--max-node-growth", "10", status=1)
        self.assertEqual(page.each(".tile.fail"), ["✗ 1 worse than the baseline"])
        self.assertEqual(page.each("#changes .fail td")[:3], ["WORSE", "suite.yaml", "a"])

    def test_any_solver_against_another(self):
        page = self.report(FEW)
        self.assertEqual([self.marks(kind) for kind in ("points", "limits", "failures")], [3, 1, 1])
        self.assertIn("dfs is cheaper on 2", page.each(f"{SCATTER} text"))
        self.assertIn("dlx is cheaper on 0", page.each(f"{SCATTER} text"))  # its answer is disputed
        page.set("select[name=Up]", "book")
        page.set("select[name=Measure]", "nodes")
        self.assertEqual(self.marks("points"), 1)
        self.assertIn("book: nodes", page.each(f"{SCATTER} text"))

    def test_nodes_to_build_count_against_dlx(self):
        results = [result("dfs", 1e-5), {**result("dlx", 1e-6), "build_nodes": 500}]
        page = self.report([case("built", "pass", results)], status=0)
        page.set("select[name=Measure]", "nodes")
        self.assertIn("dfs is cheaper on 1", page.each(f"{SCATTER} text"))
        self.assertIn("510 (500 to build)", page.each("#cases td"))

    def test_a_point_opens_its_case(self):
        page = self.report(FEW)
        [(x, y)] = page.each(f"{SCATTER} .failures", """(it.scrollIntoView({block: "center"}),
            ((box) => [box.x + 5, box.y + 5])(it.getBoundingClientRect()))""")
        for action in ("mouseMoved", "mousePressed", "mouseReleased"):
            page.call("Input.dispatchMouseEvent", type=action, x=x, y=y, button="left",
                      clickCount=1)
        self.assertEqual(page.each("#pointed"), ["wrong: dfs 20 ms, dlx 100 µs"])
        self.assertIn("the solvers disagree", page.each(".opened pre"))

    def test_solved_against_time_has_a_line_for_each_solver(self):
        page = self.report(FEW)
        self.assertEqual(len(set(page.each(".line", "it.getAttribute('stroke-dasharray')"))), 3)
        chart = self.assert_charts_save(at_least=2)["solved-against-time"]
        self.assertIn("book: 1 of 1dfs: 2 of 3dlx: 1 of 3", chart)

    def test_the_table_sorts_filters_and_opens(self):
        page = self.report(FEW)
        dlx_time = "#cases th:nth-child(10) button"
        page.click(dlx_time)
        self.assertEqual(page.each(NAMES), ["slow", "quick", "wrong"])
        page.click(dlx_time)
        self.assertEqual(page.each(NAMES), ["wrong", "quick", "slow"])
        page.set("select[name=Problem]", "sticks")
        self.assertEqual(page.each(NAMES), ["wrong", "quick"])
        page.set("input[type=search]", "DISAGREE")
        self.assertEqual((page.each(NAMES), self.marks("points")), (["wrong"], 1))
        page.click(f"{NAMES} button")
        self.assertIn("2\n3 3\n0\n", page.each(".opened pre"))
        page.set("select[name=Verdict]", "pass")
        self.assertEqual(page.each("#range"), ["No case matches."])
        self.assert_charts_save(at_least=2)

    def test_ten_thousand_cases(self):
        draw = random.Random(1)
        cases = []
        for number in range(10000):
            seconds = 10 ** draw.gauss(-3.5, 0.9)
            results = [result("dfs", seconds), result("dlx", seconds * 10 ** draw.gauss(0.7, 0.5))]
            cases.append(case(f"case {number}", "pass", results, draw.choice(["cake", "sudoku"])))
        page = self.report(cases, status=0)
        self.assertEqual(self.marks("points"), 10000)
        self.assertLess(page.count("*"), 2000)  # which is what keeps the page quick
        page.click("#cases .controls button:nth-child(2)")
        self.assertEqual(page.each("#range"), ["101 to 200 of 10,000"])
        page.set("input[type=search]", "case 9999")
        self.assertEqual(page.each(NAMES), ["case 9999"])
        page.set("input[type=search]", "")

    def test_names_stay_text(self):
        results = [result(MARKUP, 1), result("dlx", 1, answer=MARKUP)]
        name = f"{MARKUP}\x1b\u202e"
        page = self.report([case(name, "fail", results, reason=MARKUP, input=MARKUP)])
        self.assertEqual(page.count("img"), 0)
        self.assertEqual(page.each(NAMES), [f"{MARKUP}\\x1b\\u202e"])
        self.assertIn(MARKUP, self.assert_charts_save(at_least=2)["solved-against-time"])

    def test_fits_a_phone(self):
        self.report(FEW + SIZED)
        self.assert_fits_a_phone()
        self.browser.click(f"{NAMES} button")
        [right] = self.browser.each(".opened dl", "it.getBoundingClientRect().right")
        self.assertLessEqual(right, 360)

    def test_back(self):
        self.report(FEW + SIZED)
        self.assert_back_keeps_controls_and_page_together()

    def test_a_plot_is_read_by_keyboard(self):
        page = self.report(FEW)
        page.each(f"{SCATTER} .picture", "it.focus()")
        page.press("End", "ArrowLeft", "Enter")
        self.assertEqual(page.each("#pointed"), ["wrong: dfs 20 ms, dlx 100 µs"])
        self.assertIn("the solvers disagree", page.each(".opened pre"))

    def test_headings_stay_in_view(self):
        page = self.report([case(f"{n}", "pass", [result("dfs", 1)]) for n in range(99)], status=0)
        self.reopen_at(1366, 768)
        page.each("#cases tbody tr:last-child", "it.scrollIntoView()")
        self.assertEqual(page.each("#cases th:first-child", """(({x, y}) =>
            it.contains(document.elementFromPoint(x + 5, y + 5)))(it.getBoundingClientRect())"""),
                         [True])
