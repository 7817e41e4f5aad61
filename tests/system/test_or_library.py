"""The form or-library, and `reduce --format lp`."""

import itertools
import random
import re
import unittest

from support import Scenario

SMALL = " 3 4\n 5 2 1 2\n 4 1 3\n 7 1 1\n 8 2 2 3\n"
NAMES = ["End", "st", "Bounds", "x1", "1e9", "<=", "é" * 700, "a+b"]


class Partitioning(Scenario):
    def matrix(self, text, *flags):
        return self.crosscover("reduce", "exact-cover", *flags, input=text).stdout

    def test_it_is_found_and_its_answer_checks(self):
        self.assertEqual(self.matrix(SMALL), "r1 r2 r3\nr1 r2 |5\nr3 |4\nr1 |7\nr2 r3 |8\n")
        answer = self.crosscover("solve", "exact-cover", input=SMALL).stdout
        self.assertEqual(answer, "1 2\n")
        self.write("in", SMALL)
        self.crosscover("check", "exact-cover", "in", "-", input=answer)
        self.crosscover("check", "exact-cover", "in", "-", input="3 4\n", status=1)

    def test_wrapping(self):
        self.assertEqual(self.matrix(SMALL.replace("2 1 2", "2 1\n2")), self.matrix(SMALL))
        self.assertEqual(self.matrix("\n".join(SMALL.split()), "--form", "or-library"), self.matrix(SMALL))

    def test_damage_is_refused(self):
        for words, text in {"follows the last": SMALL + "1 1 1\n", "input ends": SMALL[:-9],
                            "stands twice": SMALL.replace("2 2 3", "2 3 3"),
                            "from 1 to 3": SMALL.replace("2 2 3", "2 2 4"),
                            "cost is '-8'": SMALL.replace("8", "-8"),
                            "2^62": SMALL.replace("8", str(2**62 - 1))}.items():
            with self.subTest(words):
                self.refused(words, "solve", "exact-cover", input=text)

    def test_other_forms_keep_their_texts(self):
        self.assertEqual(self.matrix("3 3\n" + "1 1 1\n" * 3), "c1 c2 c3\n" + "c1 c2 c3\n" * 3)
        self.refused("--form row-lists or --form or-library", "solve", "exact-cover",
                     input="3 3\n2 1 2\n2 1 3\n3 2 1 3\n")

    def test_set_covering_listed_by_column_is_not_taken_for_partitioning(self):
        text = "4 3\n1 3 1 2 3\n1 3 2 3 4\n2 1 4\n"  # it is covered for 2, and partitioned for 3
        self.refused("may be a set-covering file", "solve", "exact-cover", input=text)
        said = self.crosscover("solve", "exact-cover", "--form", "or-library", input=text)
        self.assertEqual(said.stdout, "1 3\n")

    def test_set_covering_is_refused(self):
        self.refused("set-covering", "solve", "exact-cover", input="2 3\n1 1 1\n2 1 2\n2 1 2\n")
        chance = random.Random(1)
        for _ in range(100):
            rows, columns = chance.randint(2, 4), chance.randint(3, 5)
            lists = [chance.sample(range(1, columns + 1), chance.randint(1, 3)) for _ in range(rows)]
            lines = [[rows, columns], [chance.randint(1, 3) for _ in range(columns)]]
            for each in lists:
                lines += [[len(each)], each]
            text = "".join(" ".join(map(str, line)) + "\n" for line in lines)
            self.crosscover("solve", "exact-cover", input=text, status=2)


def random_matrix(chance):
    a, b, c, d, e = chance.sample(NAMES, 5)
    lines = [f"{chance.randint(1, 3)}|{a} {chance.randint(0, 1)}:2|{b} | {c} {d} 2|{e}"]
    for _ in range(chance.randint(0, 5)):
        words = chance.sample([chance.choice([a, f"2|{a}"]), b], chance.randint(1, 2))
        words += chance.sample([c + chance.choice(["", ":p", ":q"]), d + chance.choice([":p", ":q"]),
                                chance.choice([e, f"2|{e}"])], chance.randint(0, 2))
        lines.append(" ".join([*words, f"|{chance.randint(1, 9)}", *["|*"] * (chance.random() < 0.3)]))
    return "\n".join(lines) + "\n"


def terms_of(text):
    return [(int(sign + (factor or "1")), name)
            for sign, factor, name in re.findall(r"(-?) (?:(\d+) )?([xy][\d_]+)", text)]


def feasible_costs(program):
    """Tries every value of each x. A y is as small as its constraints allow."""
    text = re.sub(r"(?m)^\\.*\n", "", program)
    costs = terms_of(text.split("Subject To")[0])
    rows = [(terms_of(left), relation, int(bound)) for left, relation, bound
            in re.findall(r":([^:=<>]*)([<>]?=) (\d+)", text.split("Subject To")[1])]
    repeatable = text.partition("Generals")[2].split()
    for values in itertools.product(*(range(4 if name in repeatable else 2) for _, name in costs)):
        at = dict(zip((name for _, name in costs), values))
        for terms, _, _ in rows:
            if terms[-1][0] < 0:
                at[terms[1][1]] = max(at.get(terms[1][1], 0), min(1, at[terms[0][1]]))
        excesses = [(sum(k * at[name] for k, name in terms) - bound, relation)
                    for terms, relation, bound in rows]
        if all({"=": by == 0, "<=": by <= 0, ">=": by >= 0}[relation] for by, relation in excesses):
            yield sum(k * at[name] for k, name in costs)


class IntegerProgram(Scenario):
    def test_it_has_the_solutions_of_the_matrix(self):
        chance = random.Random(1)
        for _ in range(60):
            text = random_matrix(chance)
            program = self.crosscover("reduce", "exact-cover", "--form", "dlx", "--format", "lp",
                                      input=text).stdout
            listed = self.crosscover("solve", "exact-cover", "--form", "dlx", "--all", input=text).stdout
            costs = [sum(map(int, re.findall(r" \|(\d+)", each))) for each in listed.split("\n\n")[:-1]]
            self.assertEqual(sorted(feasible_costs(program)), sorted(costs), text)
            self.assertLess(max(map(len, program.splitlines())), 255)

    def test_every_problem_has_one(self):
        for problem, text in {"sticks": "4 1 2 3 4", "cake": "100 2", "kittens": "3 5 2 3 4",
                              "sudoku": "1" + "." * 15, "tiling": "board: 4x5\npieces: tetrominoes"}.items():
            program = self.crosscover("reduce", problem, "--format", "lp", input=text).stdout
            self.assertRegex(program, r"\A(\\ .*\n)+Minimize\n(?s:.*)\nEnd\n\Z")


if __name__ == "__main__":
    unittest.main()
