"""The playground, which `make playground` leaves beside the program."""

import json
import re
import urllib.parse

from page_test import MARKUP, PageTest

SETTLED = "document.querySelector('#workbench').dataset.state != 'running'"
ENDLESS = {"problem": "tiling", "input": "board: 6x10\npieces: pentominoes\n", "goal": "count",
           "solvers": "algorithm-x"}
# On these steps the lesson says that the rule matters; on the next, that two searches are alike.
HURTS = {"order", "equalPieces", "equalSticks", "feasibility", "optimality", "memo", "fewest", "tuned",
         "sums"}
ALIKE = {"together", "bothWays"}


class Playground(PageTest):
    def setUp(self):
        super().setUp()
        self.file = self.program.parent / "playground.html"

    def assert_undisturbed(self):
        heard = self.browser.heard
        self.assertEqual(heard("Runtime.exceptionThrown") + heard("Log.entryAdded"), [])
        for sent in heard("Network.requestWillBeSent"):
            self.assertRegex(sent["request"]["url"], "^(blob:|file:.*/playground.html$)")

    def until(self, condition):
        self.browser.evaluate(f"""new Promise((done, fail) => {{
            setTimeout(fail, 40000, new Error("it never came to that"));
            (function poll() {{ ({condition}) ? done() : setTimeout(poll, 2); }})(); }})""")
        return self.browser

    def open(self, **keys):
        self.assert_undisturbed()
        self.browser.call("Page.navigate", url="about:blank")
        self.until("location.href == 'about:blank'")
        self.browser.events.clear()
        self.browser.call("Page.navigate", url=f"{self.file.as_uri()}#{urllib.parse.urlencode(keys)}")
        self.browser.wait_for("Page.loadEventFired")
        return self.until("document.querySelector('#predict, #workbench[data-state]')")

    def play(self, problem, text, **keys):
        self.open(problem=problem, input=text, **keys)
        return self.until(SETTLED)

    def press_button(self, within, label):
        self.browser.each(f"{within} button", f"it.textContent == {json.dumps(label)} && it.click()")
        return self.until(SETTLED)

    def answers(self):
        self.until(SETTLED)
        self.assertEqual(self.browser.each("#workbench", "it.dataset.state"), ["done"])
        return set(self.browser.each("#verdict b"))

    def nodes(self):
        self.until(SETTLED)
        return dict(self.browser.each("#verdict .card", "[it.dataset.solver, Number(it.dataset.nodes)]"))

    def assert_as_native(self, job):
        lines = self.crosscover("study", job["problem"], "--format", "jsonl", "--max-nodes", "400000",
                                "--solvers", ",".join(job["solvers"]), "--goal",
                                "count" if job["counts"] else "solve", text=job["input"])
        lines = [json.loads(line) for line in lines.splitlines()]
        native = {line["solver"]: line["nodes"] for line in lines if line["type"] == "solver"}
        self.assertEqual(self.nodes(), native)
        self.assertEqual(self.answers(), {lines[1]["answer"]})
        self.assertEqual(self.browser.count("#verdict .pass"), 1)

    def test_it_is_one_small_file(self):
        self.assertLess(self.file.stat().st_size, 3_000_000)

    def test_every_example_takes_the_nodes_of_the_native_program(self):
        page = self.play("sticks", "1 1")
        examples = page.evaluate("Object.values(EXAMPLES)")
        self.assertEqual({example["problem"] for example in examples},
                         set(page.each("[name=Problem] option")))
        for example in examples:
            with self.subTest(example["name"][0]):
                page.set("[name=Problem]", example["problem"])
                page.set("[name=Example]", example["name"][0])
                solvers = page.each("#solvers h3", "it.firstChild.textContent")
                self.assert_as_native({"counts": False, **example, "solvers": solvers})

    def take_lesson(self, language):
        """Yields each step, once a prediction has been made."""
        page = self.open(lang=language)
        for place, step in enumerate(page.evaluate("LESSON")):
            self.until(f"document.querySelector('#predict') && "
                       f"document.querySelector('#lesson select').selectedIndex == {place}")
            self.assertEqual(page.each("#workbench", "it.hidden"), [True])
            page.each("#predict input", "it.value = 2")
            page.each("#predict button:first-of-type", "it.click()")
            self.assertEqual(page.each("#workbench", "it.hidden"), [False])
            self.assertNotRegex(page.each("#lesson")[0], "NaN|undefined|[{}`∞]")
            yield step
            page.each("#onward button", "it.click()")
        self.assertEqual(page.count("#score"), 1)

    def test_the_lesson_from_start_to_end(self):
        page = self.browser
        for step in self.take_lesson("en"):
            with self.subTest(step["name"]):
                self.assert_as_native(step["job"])
                [verdict] = page.each("#revealed > :first-child")
                if step["name"] in ALIKE or step["name"] == "tree":
                    self.assertRegex(verdict, "^✓")
                if step["name"] in HURTS:
                    self.assertRegex(verdict, "says: (Ten to|Over) a hundred")
                if step["asks"] == "nodesRatio":
                    first, second = (f"{nodes:,}" for nodes in list(self.nodes().values())[:2])
                    self.assertLessEqual({first, second}, set(page.each("#revealed b")))
                if step["name"] == "links":
                    page.set("#links input", 2)
                    self.assertIn(f": {verdict.split()[-1]} nodes leave", page.each("#links .words")[0])

    def test_the_lesson_in_chinese(self):
        for step in self.take_lesson("zh"):
            for text in self.browser.each("#lesson :is(h2, p), #verdict p"):
                self.assertRegex(text, "[一-鿿]", step["name"])

    def test_both_languages_take_the_same_figures_and_type_in_none(self):
        english, chinese = self.open().evaluate("[LESSON_EN, LESSON_ZH]")
        self.assertEqual(list(english), list(chinese))
        for name, step in english.items():
            texts = [json.dumps(each, ensure_ascii=False) for each in (step, chinese[name])]
            self.assertEqual(*(set(re.findall(r"{\w+}|`.*?`", text)) for text in texts))
            self.assertNotRegex("".join(texts).replace("16x16", ""), r"\d")

    def test_a_rule_changes_the_counts_and_the_address(self):
        page = self.play("sticks", "10  4 3 9 6 8 9 3 5 4 9", solvers="book,dlx")
        self.assertEqual(self.nodes()["book"], 32)
        page.each("[name=first-piece]", "it.click()")
        self.assertEqual(self.nodes()["book:no-first-piece"], 372)
        self.assertEqual(page.each(".search h3")[0], "book:no-first-piece 372 nodes")
        self.press_button("#solvers .controls", "book")
        keys = dict(urllib.parse.parse_qsl(page.evaluate("location.hash")[1:]))
        self.open(**keys)
        self.assertEqual(list(self.nodes()), ["book:no-first-piece", "dlx", "book"])
        page.each("[name^=Measure]", "it.click()")
        self.until(SETTLED)
        self.assertEqual(page.count("#rules figure"), 3)

    def test_one_approach_alone_is_not_called_cross_checked(self):
        page = self.play("cake", "100 2", solvers="book,dfs")
        self.assertRegex(page.each("#verdict p")[0], "^Not cross-checked")
        self.play("cake", "1000 5", solvers="book,dlx")
        page.set("[name^=Nodes]", "100")
        self.assertEqual(self.answers(), {"hit its limit"})
        self.assertRegex(page.each("#verdict p")[0], "^Not cross-checked")

    def test_an_error_shows_at_its_place_and_hides_the_old_answer(self):
        page = self.play("sticks", "2\n1 1\n")
        page.set("#input", "3\n1 2 é4\n")
        self.until(SETTLED)
        self.assertRegex(page.each("#remarks p")[0], "^Line 2, column 5: ")
        self.assertEqual(page.each("#remarks mark"), ["é"])
        self.assertEqual(page.each("#verdict", "getComputedStyle(it).visibility"), ["hidden"])
        page.click(".excerpt")
        self.assertEqual(page.each("#input", "it.selectionStart"), [6])

    def test_clicking_a_grid_a_board_and_a_matrix(self):
        page = self.play("sudoku", "rules: diagonals\n" + "." * 16, goal="count")
        self.press_button(".palette", "3")
        page.click("[title=r2c1]")
        self.assertEqual(self.answers(), {"12"})
        self.assertEqual(page.each("#input", "it.value"), ["rules: diagonals\n....\n3...\n....\n....\n"])
        self.play("tiling", "board: 2x3\nshape: ##\ncopies: any\n", goal="count")
        self.press_button("#clicked", "+ column")
        self.assertEqual(self.answers(), {"5"})
        page.click("[title=r1c1]")
        page.click("[title=r1c2]")
        self.assertEqual(self.answers(), {"2"})
        self.play("exact-cover", "a b\na\nb\n", goal="count")
        self.press_button("#clicked", "+ row")
        page.click("[title=r3c1]")
        page.click("[title=r3c2]")
        self.assertEqual(self.answers(), {"2"})

    def test_only_a_whole_grid_or_board_can_be_clicked(self):
        grid = "1...\n..2.\n....\n....\n"
        for problem, text, cells in [("sudoku", "A" + "." * 15 + ("\n" + "." * 16) * 15, 256),
                                     ("sudoku", "1G" + "." * 14 + ("\n" + "." * 16) * 15, 0),
                                     ("sudoku", "012345678" + "\n........." * 8, 0),
                                     ("tiling", "board:\n####\nAA##\nshape: ##\ncopies: any", 0)]:
            self.assertEqual(self.play(problem, text, solvers="dfs").count("#clicked td"), cells, text)
        page = self.play("sudoku", f"Houses\n1..1\n....\n....\n1..1\nGrid\n{grid}", solvers="dfs")
        page.click("[title=r1c1]")
        self.assertRegex(page.each("#input", "it.value")[0], r"^Houses\n1\.\.1(.|\n)*Grid\n\.{4}")

    def test_an_example_loses_no_text(self):
        page = self.play("cake", "100 2")
        page.set("#input", "123 2")
        page.set("[name=Example]", "A tall cake")
        page.set("[name=Example]", "your own")
        self.assertEqual(page.each("#input", "it.value"), ["123 2"])
        self.play("sudoku", "12" + "." * 14)
        self.press_button("#clicked", "Empty 4x4")
        page.evaluate("history.back()")
        self.until("document.querySelector('#input').value.startsWith('12')")

    def test_the_answer_is_in_view_on_a_laptop(self):
        self.browser.resize(1366, 768)
        self.addCleanup(self.browser.resize, 1440, 900)
        page = self.play("sudoku", "." * 81)
        self.assertLess(page.each("#verdict", "it.getBoundingClientRect().bottom")[0], 768)

    def test_remove_takes_its_own_solver(self):
        page = self.play("cake", "100 2", solvers="unknown,book,dlx")
        page.click("#solvers h3 button")
        self.assertEqual(list(self.nodes()), ["dlx"])

    def test_a_long_search_shows_progress_and_can_be_stopped(self):
        page = self.open(**ENDLESS)
        self.until("/[0-9] nodes/.test(document.querySelector('#status').textContent)")
        page.click("#stop")
        self.assertEqual(page.each("#status"), ["Stopped."])
        page.set("#input", "board: 2x2\nshape: ##\ncopies: 2\n")
        self.assertEqual(self.answers(), {"2"})

    def test_counts_beyond_a_machine_word(self):
        """The playground has its own long arithmetic."""
        text = " ".join(f"i{n}" for n in range(90)) + "".join(f"\ni{n}" * 3 for n in range(90))
        self.play("exact-cover", text, goal="count", solvers="dfs,dlx")
        self.assertEqual(self.answers(), {str(3 ** 90)})

    def test_names_stay_text(self):
        page = self.play("exact-cover", f"{MARKUP} b\n{MARKUP}\nb\n")
        self.assertEqual(self.answers(), {"solvable"})
        page.set("#input", f"a\n{MARKUP}\n")
        self.until(SETTLED)
        self.assertEqual((page.count("#remarks mark"), page.count("img")), (1, 0))

    def test_it_fits_a_phone(self):
        self.browser.resize(360, 740)
        self.addCleanup(self.browser.resize, 1440, 900)
        for step in (1, 10, 14):
            page = self.open(step=step)
            page.each("#predict input", "it.value = 2")
            page.each("#predict button:first-of-type", "it.click()")
            self.assertEqual(page.each("html", "it.scrollWidth - it.clientWidth"), [0])
