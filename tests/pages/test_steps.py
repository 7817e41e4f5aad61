"""On generated instances, the words, the drawing and the result agree at each solver's steps.

The pages are stepped in the browser, and what they show is then checked here, with no help from the
trace that they were made from.
"""

import collections
import json
import re

from page_test import PageTest

MOST_STEPS = 40  # from the start of a search, and a quarter as many from its end

# Gives each search's words, drawing and caption at each step, the last being its outcome.
STEP_THROUGH = """((read) => {
  const slider = document.querySelector("#searches input");
  const searches = [...document.querySelectorAll(".search")];
  document.body.hidden = true;  // laying each step out would take most of the time
  const seen = searches.map(() => new Map());
  const go = (step) => {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
  };
  const visit = (step) => {
    go(step);
    searches.forEach((search, i) => {
      const at = Number(search.dataset.context.match(/step (\\d+)/)[1]);
      const all = (selector) => [...search.querySelectorAll(".scene " + selector)];
      seen[i].set(at, {at, words: search.querySelector(".words").textContent, drawn: read(all),
                       caption: search.querySelector("figcaption span").textContent});
    });
  };
  const last = Number(slider.max);
  for (let step = 0; step <= last; step++)
    if (step < MOST || step > last - MOST / 4) visit(step);
  return searches.map((search, i) => [search.dataset.solver, [...seen[i].values()]]);
})""".replace("MOST", str(MOST_STEPS))

BINS = """(all) => {
  const sizes = (some) => [...some].map((it) => Number(it.textContent));
  return {bins: all("[data-bin]").map((bin) => sizes(bin.querySelectorAll("rect"))).map(
            (bin) => bin.slice(1)),
          loose: sizes(all(".loose")), merged: sizes(all(".merged")),
          fresh: sizes(all("[data-fresh]"))};
}"""
COUNTS = """(all) => ({placed: all(".placed").length, fresh: all("[data-fresh]").length,
                       texts: all("text").map((it) => it.textContent)})"""
SYMBOLS = """(all) => ({fresh: all("[data-fresh]").length, placed: all(".placed").length,
                        symbols: all(":is(.given, .placed)").map((it) => it.textContent)})"""


class Steps(PageTest):
    def steps(self, problem, text, read, *flags):
        """Yields each step with whether it is a solution, after checking the outcomes."""
        page = self.open_page("study", problem, "--max-nodes", "400", *flags, text=text,
                              status=None)
        [answer] = page.each("#witness h2")
        decided = page.each("#comparison tbody tr:first-child td")
        for (solver, steps), done in zip(page.evaluate(f"{STEP_THROUGH}({read})"), decided):
            outcome = steps[-1]["words"]
            self.assertRegex(outcome, f"^Done. {answer}" if done == "1 of 1" else "hit its limit")
            has_witness = page.count("#witness figure") > 0 and done == "1 of 1"
            for step in steps:
                self.where = f"{solver}, step {step['at']}, on\n{text}\n{step}"
                self.assertNotRegex(json.dumps(step), "NaN|undefined|null", self.where)
                solved = bool(re.search(r"(^|, )solution( \[|$)", step["words"]))
                self.assertFalse(solved and answer == "No solution", self.where)
                yield step["words"], step["drawn"], step["caption"], (
                    solved or step is steps[-1] and has_witness and "solutions" not in answer)

    def generated(self, problem, *kinds):
        for kind in kinds:
            family, *more = kind.split()
            yield self.crosscover("generate", problem, "--family", family, *more)

    def check(self, condition):
        self.assertTrue(condition, self.where)

    def check_packing(self, problem, text, sizes, capacity=None):
        heard = collections.Counter()
        solvers = "book,dfs,dfs:no-quick-look,dlx"  # the third starts with branch and price
        for words, drawn, caption, solved in self.steps(problem, text, BINS, "--solvers", solvers):
            bins, fresh = drawn["bins"], drawn["fresh"]
            self.check(sorted(sum(bins, drawn["loose"] + drawn["merged"])) == sorted(sizes))
            room = capacity or int((re.search(r"sticks? of (\d+)", caption) or [0, 0])[1])
            if said := re.match(r"try (?:length|\d+ sticks? of) (\d+)", words):
                self.check(room == int(said[1]) and not fresh)
            if said := re.match(r"(?:new )?\w+ (\d+): (?:place|seat) (\d+(?: \+ \d+)*)", words):
                added = [int(size) for size in said[2].split(" + ")]
                self.check(fresh == added == bins[int(said[1]) - 1][-len(added):])
                heard["place"] += 1
            elif said := re.match(r"(?:merge )?(\d+) and (\d+)(?! never)\b", words):
                self.check(sum(fresh) == int(said[1]) + int(said[2]))
                self.check(("make a" in words) <= (fresh in bins))
                heard["merge"] += 1
            elif said := re.match(r"set aside the sticks .* leaves (\d+)", words):
                self.check(fresh and bins.count([]) == int(said[1]))
            elif not words.startswith(("there is a", "set aside")):
                self.check(not fresh)
            self.check(all(sum(each) <= room for each in bins))
            if solved:
                self.check(not drawn["loose"] and not drawn["merged"])
                self.check(capacity or all(sum(each) == room for each in bins))
        return heard

    def test_sticks(self):
        heard = collections.Counter()
        for text in self.generated("sticks", "small", "triples --seed 2", "parity --size 24"):
            heard += self.check_packing("sticks", text, [int(n) for n in text.split()[1:-1]])
        self.assertEqual(set(heard), {"place", "merge"})

    def test_kittens(self):
        heard = collections.Counter()
        for text in self.generated("kittens", "small", "anti-greedy", "thirds --size 20"):
            _, capacity, *weights = map(int, text.split())
            heard += self.check_packing("kittens", text, weights, capacity)
        self.assertEqual(set(heard), {"place", "merge"})

    def test_cake(self):
        for text in self.generated("cake", "small", "solvable --size 300", "unsolvable --size 90"):
            volume, layers = map(int, text.split())
            for words, drawn, caption, solved in self.steps("cake", text, COUNTS):
                said = re.match(r"layer \d+: (radius \d+, height \d+)", words)
                self.check(drawn["fresh"] == bool(said) and (not said or said[1] in drawn["texts"]))
                if area := re.search(r"(?:of area|answer:) (\d+)", words):
                    self.check(f"area {int(area[1]):,}π" in caption)
                if solved:
                    self.check(drawn["placed"] == layers and f"{volume}π of {volume}π" in caption)

    def test_sudoku(self):
        for text in self.generated("sudoku", "minimal --size 4", "minimal --size 9",
                                   "unsolvable --size 9", "jigsaw --seed 3", "diagonal",
                                   "rectangular --size 12", "killer"):
            for words, drawn, _, solved in self.steps("sudoku", text, SYMBOLS):
                self.check(not (words.startswith("cut by") and drawn["fresh"]))
                forced = re.match(r"(\d+) cells? \w+ forced", words)
                one = re.search(r"try |write |one candidate, |needs \w+: one place", words)
                if forced or not one:
                    self.check(drawn["fresh"] == int(forced[1]) if forced else
                               drawn["fresh"] == ("given" in words))
                else:
                    self.check(drawn["fresh"] == 1 or "one place" in words)
                if solved:
                    tally = collections.Counter(drawn["symbols"])
                    self.check(set(tally.values()) == {len(tally)})

    def test_tiling(self):
        for text in self.generated("tiling", "cut --size 12", "solid --size 12",
                                   "dominoes --size 16"):
            for words, drawn, caption, solved in self.steps("tiling", text, COUNTS):
                self.check(bool(drawn["fresh"]) == bool(re.search(r": (try|lay) ", words)))
                self.check(not solved or "Every cell is covered." in caption)

    def test_exact_cover(self):
        kinds = ["plain", "colours", "multiplicities", "costs", "weights", "uniform"]
        for text in self.generated("exact-cover", *(f"{kind} --size 7" for kind in kinds)):
            for words, drawn, caption, solved in self.steps("exact-cover", text, COUNTS):
                takes = re.match(r"take |item \S+: (try|only) ", words)
                self.check(bool(drawn["fresh"]) == bool(takes))
                if cost := re.search(r"least cost: (\d+)", words):
                    self.check(f"cost {cost[1]}." in caption)
                needs = [re.fullmatch(r"(\d+) of (\d+)(?:\.\.(\d+))?", it) for it in drawn["texts"]]
                for used, least, most in (need.groups() for need in needs if need):
                    self.check(not solved or int(least) <= int(used) <= int(most or least))

    def test_each_strategy_of_exact_cover_reaches_its_solutions_by_its_moves(self):
        """In the traces, which are quicker to go through than the page, and go on for longer."""
        strategies = ["bitsets", "arrays", "sweep", "memo", "learning", "decomposition"]
        alone = [":no-".join(["dfs", *(other for other in strategies if other != strategy)])
                 for strategy in strategies]
        solutions = 0
        for text in self.generated("exact-cover", "queens --size 6", "langford --size 7",
                                   "pentominoes --size 3", "colours --size 12"):
            for goal in ("solve", "count"):
                lines = self.crosscover("study", "exact-cover", "--trace", "--format", "jsonl",
                                        "--goal", goal, "--max-nodes", "3000", "--solvers",
                                        ",".join(["dfs", "dlx", *alone]), text=text, status=None)
                lines = [json.loads(line) for line in lines.splitlines()]
                for trace in (line for line in lines if line["type"] == "trace"):
                    solutions += self.replay(text, trace)
        self.assertGreater(solutions, 100)

    def replay(self, text, trace):
        """Returns the number of solutions, having checked that no step has options that clash."""
        path, solutions = [[]], 0
        names, *options = [line.split() for line in text.splitlines() if not line.startswith("|")]
        primary = set(" ".join(names).split("|")[0].split())
        for step in trace["steps"]:
            self.where = f"{trace['solver']}: {step}"
            is_node = step["kind"] == "node"
            path[step["depth"] + 1 - is_node:] = [[]] if is_node else []
            if step.get("retracts"):
                path[-1] = []
            path[-1] += [options[move[0]] for move in step.get("moves", [])]
            items = [item for node in path for option in node for item in option if ":" not in item]
            self.check(len(items) == len(set(items)))
            self.check(not (step.get("dead_end") and step.get("solutions")))
            if step.get("solution"):
                self.check(set(items) >= primary)
                solutions += 1
        return solutions
