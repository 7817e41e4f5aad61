"""The page of `crosscover study`."""

import json

from page_test import MARKUP, PageTest

PILE = "10  4 3 9 6 8 9 3 5 4 9\n"
GRID = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......\n"
MATRIX = "a b c d\na b\na c\nb d\nb c\n"
SLIDER = "#searches input[type=range]"
BOOK = '[data-solver="book"]'


class StudyPage(PageTest):
    def study(self, problem, text, *flags, status=0):
        limit = () if "--max-nodes" in flags else ("--max-nodes", "20000")
        return self.open_page("study", problem, *limit, *flags, text=text,
                              status=status)

    def test_every_problem_is_drawn_at_every_step(self):
        queens = self.crosscover("generate", "exact-cover", "--family", "queens", "--size", "8")
        for problem, text, parts in [("sticks", PILE, 10), ("cake", "100 2", 2),
                                     ("kittens", "5 1996  1 2 1994 12 29", 5),
                                     ("sudoku", GRID, GRID.count(".")), ("exact-cover", MATRIX, 2),
                                     ("exact-cover", queens, 8 * 4),
                                     ("tiling", "board: 2x3x2\nshape: ##\ncopies: 6\n", None)]:
            with self.subTest(problem):
                page = self.study(problem, text)
                self.assertEqual(page.count("#instance .placed"), 0)
                # A piece that lies in two layers is drawn in two parts.
                allowed = {parts} if parts else set(range(6, 13))
                self.assertIn(page.count("#witness .placed"), allowed)
                # A search's moves must add up to a whole solution too.
                drawn = page.each(".search", "it.querySelectorAll('.placed').length")
                self.assertLessEqual(set(drawn), allowed)
                [last] = page.each(SLIDER, "Number(it.max)")
                for step in range(0, last, 1 + last // 12):
                    page.set(SLIDER, step)
                self.assert_charts_save(at_least=12)

    def test_givens_are_marked_by_more_than_colour(self):
        page = self.study("sudoku", GRID)
        givens = page.each("#witness [font-weight='700']")
        self.assertEqual("".join(givens), GRID.strip().replace(".", ""))

    def test_algorithm_x_is_studied_in_a_colour_of_its_own(self):
        page = self.study("sudoku", GRID)
        self.assertEqual(page.each(".search", "it.dataset.solver"), ["book", "algorithm-x", "dfs", "dlx"])
        self.assertEqual(len(set(page.each(".bars", "it.getAttribute('fill')"))), 4)

    def test_numbers_are_those_of_jsonl(self):
        page = self.study("sticks", PILE)
        lines = self.crosscover("study", "sticks", "--max-nodes", "20000", "--format", "jsonl",
                                text=PILE).splitlines()
        solvers = [line for line in map(json.loads, lines) if line["type"] == "solver"]
        self.assertEqual(page.each("#comparison tbody tr:nth-child(2) td"),
                         [f"{solver['nodes']:,}" for solver in solvers])
        self.assertEqual(page.each("#comparison tbody tr:nth-child(5) td"),
                         ["–", "–", f"{solvers[2]['build_nodes']:,}"])
        chart = '[data-name="rules-of-book"] text'
        for rule in solvers[0]["rules"]:
            labels = [text.split(" (")[0].removeprefix("≥ ") for text in page.each(chart)]
            row = labels[labels.index(rule["name"]):][2:6]
            figures = [rule["fired"], rule["without"]["nodes"], rule["added"]["nodes"]]
            self.assertEqual(row, [rule["summary"], *(f"{figure:,}" for figure in figures)])
        self.assertIn("≥ 20,000 (625×)", page.each(chart))
        page.set("#rules select", "time")
        self.assertIn("time with this rule alone off", page.each(chart))

    def test_slider(self):
        page = self.study("sticks", PILE)
        page.set(SLIDER, 0)
        self.assertEqual(page.count("#searches .placed"), 0)
        for _ in range(2):
            page.click("#searches .controls button:nth-child(3)")
        self.assertEqual(page.each(f"{BOOK} .words"), ["stick 1: place 9, dead end [descending]"])
        self.assertEqual(page.each(f"{BOOK} .placed"), ["9"])
        self.assertEqual(page.count(f"{BOOK} .loose"), 9)
        self.assertIn("6 sticks of 10", page.each(f"{BOOK} figcaption")[0])
        self.assertEqual(page.count(".current"), 3)

    def test_play_starts_again_and_pauses(self):
        page = self.study("sticks", PILE)
        play = "#searches .controls button:first-child"
        page.click(play)
        self.assertEqual(page.each(play), ["Pause"])
        self.assertEqual(page.each(f"{BOOK} .words"), ["About to start."])
        page.click(play)
        self.assertEqual(page.each(play), ["Play"])

    def test_failed_subtrees_are_folded_and_cuts_name_their_rule(self):
        page = self.study("sticks", PILE)
        rows, folded = f"{BOOK} [data-event]", f"{BOOK} [data-folded]"
        self.assertEqual(page.count(folded), 3)
        self.assertNotIn("others cut by first-piece", page.each(rows))
        page.click(folded)
        self.assertIn("others cut by first-piece", page.each(rows))
        page.click(f'{BOOK} [data-event="2"]')
        self.assertEqual(page.each(SLIDER, "it.value"), ["2"])
        page.click(f'{BOOK} [data-event="0"]')
        page.click(f'{BOOK} [data-event="1"] path')
        self.assertEqual(page.count(folded), 3)

    def test_a_large_tree_is_capped_and_says_so(self):
        page = self.study("cake", "2000 4")
        self.assertIn("Capped: ", page.each(BOOK)[0])
        self.assertEqual(page.count(f"{BOOK} .placed"), 4)
        page.set(SLIDER, 0)
        # The end of the tree is drawn only for the saved file, or once it is scrolled to.
        self.assertNotIn("nodes left out", page.each(f"{BOOK} .outline")[0])
        self.assertIn("nodes left out", self.assert_charts_save(at_least=12)["book-tree"])
        page.each(f"{BOOK} .outline", "(it.scrollTop = 1e9, it.dispatchEvent(new Event('scroll')))")
        self.assertIn("nodes left out", page.each(f"{BOOK} .outline")[0])
        page.set(SLIDER, 1000)
        self.assertEqual(page.count(f"{BOOK} .current"), 1)

    def test_a_deep_tree_of_a_matrix_too_large_to_draw_at_each_step(self):
        items = [f"i{number}" for number in range(15000)]
        page = self.study("exact-cover", "\n".join([" ".join(items), *items]), "--solvers", "dlx")
        self.assertEqual(page.count(".scene"), 0)
        self.assertLess(page.count("[data-event]"), 20)

    def test_no_solution_and_undecided(self):
        self.assertEqual(self.study("cake", "5 3").each("#witness h2"), ["No solution"])
        self.assert_charts_save(at_least=12)
        page = self.study("sticks", PILE, "--max-nodes", "2", status=3)
        self.assertEqual(page.each("#witness h2"), ["Undecided"])
        self.assertEqual(set(page.each(".search .words")), {"The search hit its limit."})
        self.assert_charts_save(at_least=12)

    def test_choosing_an_instance(self):
        page = self.study("sticks", PILE + "4  1 2 3 4\n")
        self.assertEqual(page.each("#witness h2"), ["The answer: 20"])
        page.set("#picker select", "2, at line 2")
        self.assertEqual(page.each("#witness h2"), ["The answer: 5"])
        self.assertEqual(page.count(f"{BOOK} .placed"), 4)

    def test_names_stay_text(self):
        (self.folder / "<b>.dlx").write_text(f"{MARKUP} b\n{MARKUP}\nb\n")
        page = self.study("exact-cover", "", "<b>.dlx")
        self.assertEqual(page.count("img, b"), 0)
        self.assertIn("<b>.dlx", page.each("#about")[0])
        self.assertIn(MARKUP, self.assert_charts_save(at_least=12)["dlx-tree"])

    def test_solutions_that_are_only_counted_are_solutions(self):
        pairs = range(30)
        text = " ".join(f"i{n}" for n in pairs) + "".join(f"\ni{n}\ni{n}" for n in pairs)
        page = self.study("exact-cover", text, "--goal", "count", "--solvers", "dfs,dlx")
        for words in page.each(".words"):
            self.assertRegex(words, f"^Done. {2 ** 30} solutions")
        self.assertNotIn("dead end", "".join(page.each(".outline")))

    def test_a_guess_is_drawn_as_one(self):
        page = self.study("exact-cover", "a b c\na b\na c\nb\nc\n", "--goal", "count")
        shape = '[data-name="algorithm-x-tree-shape"] .guess'
        self.assertEqual(page.each(shape, "it.getAttribute('d')")[0].count("M"), 2)

    def test_every_stick_is_drawn_at_the_scale_of_the_loose_pieces(self):
        page = self.study("sticks", "40" + " 7" * 40, "--solvers", "book")
        self.assertEqual(page.count("#witness .placed"), 40)
        page.set(SLIDER, 5)
        widths = page.each(".scene :is(.placed, .loose)", "it.width.baseVal.value")
        self.assertEqual((len(widths), len(set(widths))), (40, 1))

    def test_costs_multiplicities_and_colours_are_drawn(self):
        text = "1:2|a b | x\na x:northeast-by-north |5\na b x:northeast-by-east |7\n"
        page = self.study("exact-cover", text, "--solvers", "dlx")
        self.assertEqual(page.each("#witness .cost"), ["5", "7"])
        self.assertIn("1 of 1..2", page.each("#witness text"))
        self.assertIn("cost 7. Colours: 1 is northeast-by-north, 2 is northeast-by-east",
                      page.each("#witness figcaption")[0])

    def test_the_links_dance(self):
        page = self.study("exact-cover", "a b c d e f g\nc e f\na d g\nb c f\na d\nb g\nd e g\n",
                          "--goal", "count")
        marks = lambda kind: "".join(page.each(f"#links .links .{kind}",
                                               "it.getAttribute('d')")).count("M")
        self.assertEqual([marks("listed"), marks("removed")], [8 + 16, 0])
        page.set("#links input", 2)
        self.assertEqual(page.each("#links .words"), [
            "cover a: 3 nodes leave their lists. The node of option 2 under d is out of its list, "
            "but still points up to header d and down to option 4."])
        self.assertEqual([marks("removed"), marks("just-kept")], [4, 8])
        page.set("#links input", 1000)
        self.assertEqual([marks("removed"), marks("kept")], [0, 0])

    def test_the_links_of_a_puzzle_take_the_steps_of_the_text(self):
        for problem, family, size in [("sudoku", "minimal", "4"), ("tiling", "cut", "9")]:
            text = self.crosscover("generate", problem, "--family", family, "--size", size)
            flags = ["--solvers", "algorithm-x"]
            page = self.study(problem, text, *flags)
            said = page.evaluate("""((slider) => Array.from({length: +slider.max + 1}, (_, i) => {
                slider.value = i;
                slider.dispatchEvent(new Event("input"));
                return document.querySelector("#links .words").textContent.split(". ")[0];
            }))(document.querySelector("#links input"))""")
            lines = self.crosscover("study", problem, "--trace", *flags, text=text).splitlines()
            steps = [line.strip()[2:] for line in lines if line.lstrip().startswith("| ")]
            self.assertRegex(steps[0], r"^cover \D")
            self.assertEqual([it for it in said if it.startswith(("cover", "uncover"))], steps)
            self.assertEqual(page.count("#links .placed"), page.count("#witness .placed"))

    def test_keys_step_without_the_slider_and_walk_the_tree(self):
        page = self.study("sticks", PILE, "--solvers", "book")
        page.set(SLIDER, 0)
        page.press("ArrowRight", "ArrowRight", "ArrowLeft")
        self.assertEqual(page.each(SLIDER, "it.value"), ["1"])
        folded = page.count("[data-folded]")
        page.each(".outline", "it.focus()")
        page.press("Enter")
        self.assertLess(page.count("[data-folded]"), folded)
        page.press("ArrowDown")
        self.assertEqual(page.each(SLIDER, "it.value"), ["2"])

    def test_back(self):
        self.study("sticks", PILE + "4  1 2 3 4\n")
        page = self.browser
        self.assert_back_keeps_controls_and_page_together()
        self.assertEqual(page.each("#picker select", "it.value"), ["1, at line 1"])

    def test_a_step_fits_a_laptop_and_the_page_a_phone(self):
        page = self.study("sudoku", GRID)
        self.reopen_at(1366, 768)
        page.set(SLIDER, 2)
        page.each("#searches .player", "it.scrollIntoView()")
        for top, bottom, clipped in page.each(".search :is(.words, .scene, .current)", """[
                it.getBoundingClientRect().top, it.getBoundingClientRect().bottom,
                it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth]"""):
            self.assertTrue(0 <= top and bottom <= 768 and not clipped, (top, bottom, clipped))
        self.assert_fits_a_phone()
        self.study("sudoku", "1...\n..2.\n.3..\n...4\n")
        self.assert_fits_a_phone()

    def test_nothing_is_cut_off_on_a_phone(self):
        page = self.study("sudoku", GRID)
        self.reopen_at(390, 664)
        overflows = "it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth"
        self.assertEqual(set(page.each(".scene, .whole-scene, #rules .picture", overflows)), {False})
        ends = page.each("#rules text", """it.getBoundingClientRect().right -
            it.ownerSVGElement.getBoundingClientRect().right""")
        self.assertLessEqual(max(ends), 0.5)

    def test_costs_are_whole_on_a_laptop_and_keys_scroll_them_on_a_phone(self):
        page = self.study("sudoku", GRID * 10)
        table = "#comparison .scrolls"
        self.reopen_at(1366, 768)
        self.assertEqual(page.each(table, "it.scrollWidth - it.clientWidth"), [0])
        self.reopen_at(360, 740)
        page.set(SLIDER, 1)
        page.each(table, "it.focus()")
        page.press("ArrowRight")
        self.assertEqual(page.each(SLIDER, "it.value"), ["1"])

    def test_names_and_sizes_are_the_users(self):
        page = self.study("tiling", "board:\n####\n#..#\n####\npiece: piece1\nshape:\n#.\n#.\n##\n"
                                    "copies: 2\npiece: piece2\nshape: ##\ncopies: any\n")
        self.assertIn("r1c1", page.each("#links .headers title"))
        self.assertEqual({name[-1] for name in page.each("#witness text")}, {"1", "2"})
        page = self.study("kittens", "2 5.5\n2.5 3\n")
        self.assertEqual(sorted(page.each("#witness .placed")), ["2.5", "3.0"])
        self.assertNotRegex("".join(page.each(".outline")), "25|30|55")
        self.assertIn("seat 2.5", page.each(".outline")[0])

    def test_an_answer_names_the_search_that_found_it(self):
        page = self.study("sticks", PILE)
        self.assertEqual(page.each("#witness p"), ["Found by book."])
        text = self.crosscover("generate", "exact-cover", "--family", "plain", "--size", "5", "--seed", "17")
        page = self.study("exact-cover", text, "--solvers", "algorithm-x", "--max-nodes", "3", status=3)
        self.assertRegex(page.each("#witness p")[0], "^Found by algorithm-x:no-.*with rules off")
        self.assertIn("(found by algorithm-x:no-", self.crosscover(
            "study", "exact-cover", "--solvers", "algorithm-x", "--max-nodes", "3", text=text, status=3))

    def test_links_say_why_items_stay_out(self):
        for goal, stay_out in ("solve", True), ("count", False):
            page = self.study("exact-cover", MATRIX, "--goal", goal)
            page.set("#links input", 1000)
            self.assertEqual("One solution was asked for" in page.each("#links .words")[0], stay_out)

    def test_saved_pictures_have_their_key_and_no_hint(self):
        self.study("exact-cover", MATRIX, "--solvers", "algorithm-x")
        saved = self.assert_charts_save(at_least=8)
        self.assertIn("cut by a rule", saved["algorithm-x-tree"])
        self.assertNotIn("Click", saved["algorithm-x-tree"])
        self.assertIn("dashed line", saved["rules-of-algorithm-x"])

    def test_the_tree_stays_at_the_solution_when_done(self):
        page = self.study("sudoku", GRID, "--solvers", "book")
        self.assertRegex(page.each(".search .words")[0], "^Done")
        self.assertIn("solution", page.each(".current", "it.parentNode.textContent")[0])
        [[top, bottom], [row, _]] = page.each(".outline, .current", """[
            it.getBoundingClientRect().top, it.getBoundingClientRect().bottom]""")
        self.assertTrue(top <= row <= bottom)
