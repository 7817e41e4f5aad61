"""`solve --proof`. test_proof.c has the many random matrices."""

import unittest

from support import Scenario

BAD_GRID = "12.." "..1." "...2" "...."
UNSOLVABLE = {
    "plain": (["exact-cover"], "a b c\na b\nb c\na c\n"),
    "an item in no option": (["exact-cover"], "a b\na\n"),
    "colours": (["exact-cover"], "a b | x y\na x:1 y:1\na x:2 y:2\nb x:1 y:2\nb x:2 y:1\n"),
    "sudoku": (["sudoku"], BAD_GRID),
    "clashing givens": (["sudoku"], "11" + "." * 14),
    "diagonals": (["sudoku", "--diagonals"], "1..." "...." "...." "...1"),
    "anti-king": (["sudoku", "--rules", "anti-king"], "." * 16),
    "cages": (["sudoku"], "cage r1c1 r1c2 = 3\ncage r1c3 r1c4 = 5\n" + "." * 16),
    "a sum out of reach": (["sudoku"], "cage r1c1 r1c2 = 8\n" + "." * 16),
    "pencil marks": (["sudoku"], "12......." * 3 + "123456789" * 78),
    "tiling": (["tiling"], "board:\n .###\n ####\n ####\n ###.\npiece: D\nshape: ##\ncopies: 7\n"),
}


def pigeonholes(holes):
    lines = [f"p{pigeon} h{hole}" for pigeon in range(holes + 1) for hole in range(holes)]
    items = [*(f"p{pigeon}" for pigeon in range(holes + 1)), "|", *(f"h{hole}" for hole in range(holes))]
    return "\n".join([" ".join(items), *lines, ""])


def clauses_in(text):
    return [set(map(int, line.split()[:-1])) for line in text.splitlines() if line[0] not in "cpd"]


def propagates_to_conflict(clauses, false):
    while True:
        left = [clause - false for clause in clauses]
        forced = {-literal for rest in left if len(rest) == 1 for literal in rest} - false
        if not forced or not all(left):
            return not all(left)
        false = false | forced


class Proofs(Scenario):
    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def assert_proved(self, arguments, text, *flags):
        done = self.crosscover("solve", *arguments, *flags, "--proof", "p.drat", input=text)
        self.assertEqual(done.stdout, self.crosscover("solve", *arguments, input=text).stdout)
        clauses = clauses_in(self.crosscover("reduce", *arguments, "--format", "cnf", input=text).stdout)
        for clause in clauses_in(self.read("p.drat")):
            self.assertTrue(propagates_to_conflict(clauses, clause), clause)
            clauses.append(clause)
        self.assertEqual(clauses[-1], set())
        (self.folder / "p.drat").unlink()

    def test_each_kind_is_refuted_as_reduce_shows_it(self):
        for name, (arguments, text) in UNSOLVABLE.items():
            with self.subTest(name):
                self.assert_proved(arguments, text)
        self.assert_proved(["exact-cover"], pigeonholes(4), "--solver", "dlx", "--seed", "5")

    def test_no_file_appears_without_a_whole_proof(self):
        self.write("p.drat", "old")
        done = self.crosscover("solve", "exact-cover", "--proof", "p.drat", input="a\na\n")
        self.assertEqual(done.stdout, "a\n")
        self.assertIn("no proof is written", done.stderr)
        solver_nodes = self.crosscover("solve", "exact-cover", "--stats", input=pigeonholes(7)).stderr
        nodes = int(solver_nodes.split("nodes=")[1].split()[0])
        for limit, note in ((2, False), (nodes + 50, True)):
            done = self.crosscover("solve", "exact-cover", "--proof", "p.drat", "--max-nodes", limit,
                                   input=pigeonholes(7), status=3)
            self.assertIn("undecided", done.stdout)
            self.assertEqual("proof is unfinished" in done.stderr, note)
        self.assertEqual((self.names(), self.read("p.drat")), (["p.drat"], "old"))

    def test_refusals(self):
        name = self.write("m.dlx", pigeonholes(2))
        self.refused("one of the inputs", "solve", "exact-cover", name, "--proof", "./" + name)
        self.refused("cannot write", "solve", "exact-cover", name, "--proof", "nowhere/p")
        for flags in (["--count"], ["--all"], ["--cheapest", "2"], ["--count", "--shard", "1/2"]):
            self.refused("--proof goes with none", "solve", "exact-cover", name, "--proof", "p", *flags)
        for problem, text in (("cake", "1 5"), ("sticks", "1 7 0"), ("kittens", "1 5 3")):
            self.refused("--proof does not apply to " + problem, "solve", problem, "--proof", "p", input=text)
        for text in ("2|a\na\n", "a b\na |3\n", "a\n2|a\n"):
            self.refused("multiplicities, weights or costs", "solve", "exact-cover", "--proof", "p", input=text)
        self.refused("exactly one instance", "solve", "sudoku", "--proof", "p", input=f"{BAD_GRID}\n{BAD_GRID}\n")
        self.assertEqual((self.names(), self.read(name)), ([name], pigeonholes(2)))


if __name__ == "__main__":
    unittest.main()
