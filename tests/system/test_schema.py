"""Holds cases/schema.json and the loader against each other.

A schema cannot see into an instance's text, a file or the name of a rule or form, or compare two
values. So the documents here are right in those respects, and odd in every other."""

import itertools
import json
import random
import re
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import yaml
from support import ROOT, Scenario

SCHEMA = json.loads((ROOT / "cases/schema.json").read_text())
DEFINITIONS = SCHEMA["definitions"]


class Loader(yaml.SafeLoader):
    """PyYAML reads YAML 1.1; editors also take these for numbers, as 1.2 does."""


Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^[0-9]+e-?[0-9]+$"), "0123456789")
Loader.add_implicit_resolver("!octal", re.compile(r"^0o[0-7]+$"), "0")
Loader.add_constructor("!octal", lambda _, node: int(node.value, 8))

INSTANCES = {
    "sticks": {"pieces": "[1, 2]"},
    "cake": {"volume": "100", "layers": "2"},
    "kittens": {"capacity": "2000000000", "weights": "[1]"},
    "sudoku": {"grid": "1..............."},
    "exact-cover": {"input": "[a, a]"},
    "tiling": {"board": "2x2", "pieces": "[soma, {shape: '#', copies: any}]"},
}
ODD = ["", "~", "null", "''", "[]", "{}", "{a: 1}", "[[1]]", "[~]", "['']", "true", "false"]
NUMBERS = ["1", "0", "-1", "+1", "'+1'", "'1'", "'0'", "'01'", "' 1'", "1.0", "100.0", "'100.0'", "0.5", "'0.5'",
           "1e2", "'1e2'", "1e-2", "0x10", "'0x10'", "0x", "0o17", "0b11", "1_0", "'1_0'", "_1", "10_000", "1_",
           ".inf", ".nan", "ten", "1 2", "'1, 2'", "1 +2", "[1]", "[1, 2]", "['1', 0x2]", "[1, 0]", "[1, 1.5]",
           "!!str 7", "!!int 7", "99999999999999999999999", *ODD]
WORDS = ["a", "a b", "'null'", "7", "1.5", "[a, 7]", "[a, [b]]", *ODD]
SETTINGS = {
    "timeout": NUMBERS + ["100000000", "100000001"],
    "max_nodes": NUMBERS + [str(2**63 - 1), str(2**63)],
    "max_memory": NUMBERS + [str(2**30), str(2**30 + 1)],
    "ignore_over": [value for value in NUMBERS if value != "1 2"] + [str(2**32 - 1), str(2**32)],
    "tags": WORDS,
    "description": WORDS + ["' '"],
    "skip": WORDS + ["yes", "no", "'true'"],
    "goal": ["solve", "count", "Count", *ODD],
    "solvers": ["dfs", "dfs dlx", "'dfs,dlx'", "[dlx, book]", "dfsdlx", "[dlx, dlx]", "[dsf]", "7", *ODD],
    "problem": [*INSTANCES, "pie", *ODD],
    "colour": ["red"],
}
SIZES = ["[4, 5]", "4..6", "'4..6'", "[4, 6..7]", "0..4", "4..", "{from: 4, to: 8, step: 2}", "{from: 4}",
         "{from: 4, to: '8', step: 0}", "{from: 4, to: 8, by: 2}", "[{from: 4, to: 0x5}]", "4.0", "+4", "0", "a", *ODD]


def document(top, case):
    lines = [f"{key}: {value}" for key, value in top.items()] + ["cases:", "- name: a"]
    if "name" in case:
        lines[-1] = "-"
    return "\n".join(lines + [f"  {key}: {value}" for key, value in case.items()]) + "\n"


def one_odd_value():
    sticks = {"problem": "sticks", "pieces": "1"}
    for key, values in SETTINGS.items():
        for value in values:
            yield document({}, {**sticks, key: value})
            yield document({key: value}, sticks)
    for value in NUMBERS:
        yield document({"version": value}, sticks)
        for key in ("seed", "cases"):
            yield document({}, {"problem": "cake", "generate": f"{{{key}: {value}, size: 1}}"})
    for value in WORDS:
        yield document({}, {**sticks, "name": value})
    for value in SIZES:
        yield document({}, {"problem": "sticks", "generate": f"{{size: {value}}}"})
    for value in ("", "~", "''", "[]", "{}", "true", "false"):
        for key in ("expect", "input", "file"):
            yield document({}, {"problem": "sticks", key: value} | ({"pieces": "1"} if key == "expect" else {}))
    for problem in ("sticks", "cake", "kittens"):
        for key in INSTANCES[problem]:
            most = DEFINITIONS[f"{key}-text"]["maximum"]
            for value in NUMBERS + [quote + str(most + more) + quote for quote in ("", "'") for more in (-1, 0, 1)]:
                yield document({"problem": problem}, {**INSTANCES[problem], key: value})


def keys_and_families_of_each_problem():
    for problem, other in itertools.product(INSTANCES, repeat=2):
        families = DEFINITIONS[f"{other}-case"]["properties"]["generate"]["properties"]["family"]["enum"]
        cases = [{"generate": f"{{family: {family}}}"} for family in families]
        if other != "exact-cover":
            cases += [INSTANCES[other], INSTANCES[problem] | INSTANCES[other]]
            cases += [{key: value, "generate": "{}"} for key, value in INSTANCES[other].items()]
        for case in cases:
            yield document({"problem": problem}, case)
            yield document({"problem": other}, {"problem": problem, **case})


def mixtures(count):
    chance = random.Random(1)
    for _ in range(count):
        problem = chance.choice(list(INSTANCES))
        top, case = {"problem": problem}, dict(INSTANCES[problem])
        for place in (top, case):
            for key in chance.sample(["timeout", "max_nodes", "tags", "description", "skip"], chance.randrange(2)):
                place[key] = chance.choice(SETTINGS[key])
            if chance.random() < 0.4:
                place["goal"] = chance.choice(["solve", "count"])
        if chance.random() < 0.5:
            top["problem"], case["problem"] = chance.choice(list(INSTANCES)), problem
        yield document(top, case)


class Schema(Scenario):
    def test_the_examples_fit(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        for path in [*(ROOT / "cases").glob("*.yaml"), *(ROOT / "tests/fuzz/inputs/case-file").glob("good*")]:
            for each in yaml.safe_load_all(path.read_text()):
                jsonschema.validate(each, SCHEMA)

    def test_it_has_every_key_problem_and_family(self):
        def choices(*arguments, **options):
            error = self.crosscover(*arguments, status=2, **options).stderr
            return set(error.splitlines()[0].split("choices are ")[1].split(", "))
        self.assertEqual(choices("run", "-", input="cases: [{qqqqqqq: 1}]"),
                         set(DEFINITIONS["case"]["properties"]) - {"<<"})
        self.assertEqual(choices("run", "-", input="qqqqqqq: 1"), set(SCHEMA["properties"]) - {"<<"})
        self.assertEqual(choices("solve", "qqqqqqq"), set(DEFINITIONS["problem"]["enum"]))
        for problem in DEFINITIONS["problem"]["enum"]:
            if problem == "custom":  # it has no families
                continue
            lines = self.crosscover("help", problem).stdout.split("Families")[1].splitlines()[1:]
            family = DEFINITIONS[f"{problem}-case"]["properties"]["generate"]["properties"]["family"]
            self.assertEqual({line.split()[0] for line in lines if line.startswith("  ")}, set(family["enum"]))

    def test_it_accepts_what_the_loader_accepts(self):
        self.write("true", "1 1")
        self.write("false", "1 1")
        def errors_of(text):
            # No case is selected, so all is checked and nothing is solved.
            lines = self.crosscover("run", "-", "--filter", "nothing", input=text, status=2).stderr.splitlines()
            return [line for line in lines if "warning:" not in line and "no case is selected" not in line]
        texts = sorted({*one_odd_value(), *keys_and_families_of_each_problem(), *mixtures(400)})
        with ThreadPoolExecutor(2) as pool:
            errors = list(pool.map(errors_of, texts))
        validator = jsonschema.Draft7Validator(SCHEMA)
        differences = [f"{text}{error or 'only the loader accepts this'}" for text, error in zip(texts, errors)
                       if validator.is_valid(json.loads(json.dumps(yaml.load(text, Loader)), parse_constant=str))
                       == bool(error)]
        self.assertFalse(differences, "\n\n".join(differences))
        self.assertGreater(min(errors.count([]), len(errors) - errors.count([])), 500)
