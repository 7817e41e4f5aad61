"""What the package leaves to its own copy of the command, which Ctrl-C can end at any moment."""

from collections.abc import Collection, Mapping
from pathlib import Path
from subprocess import PIPE, Popen

from ._search import Setting, as_text, aside

FAILED, BAD_INPUT, UNDECIDED = 1, 2, 3  # the command's exit statuses
SWITCHES = ("diagonals", "distinct", "spare", "trace")  # flags without a value, which False leaves out


class Disagreement(AssertionError):
    """Two solvers gave different answers, so one of them is wrong."""


def run(words: list[str], settings: Mapping[str, Setting], keys: Collection[str], text: str = "") -> str:
    """Returns what the command prints, given the text and a flag for each setting, which is among `keys`."""
    flags = ["--" + key.replace("_", "-") + ("" if settings[key] is True else f"={value}")
             for key, value in as_text(settings, keys) if key not in SWITCHES or settings[key] is not False]
    child = Popen([Path(__file__).with_name("crosscover"), *words, *flags], stdin=PIPE, stdout=PIPE,
                  stderr=PIPE, encoding="utf-8")
    try:  # aside, since on Ctrl-C communicate() would give the child a quarter of a second
        output, errors = aside(lambda _: child.communicate(text))
    finally:
        child.kill()
    if child.returncode not in (0, UNDECIDED):
        kind = {FAILED: Disagreement, BAD_INPUT: ValueError}.get(child.returncode, RuntimeError)
        raise kind(errors.strip() or f"the command ended with status {child.returncode}")
    return output


def generate(problem: str, **settings: Setting) -> str:
    """Returns the text that `crosscover generate PROBLEM` prints, which `solve` takes.

    The keywords are that command's flags, such as `family`, `size` and `seed`."""
    if str(problem).startswith("-"):
        raise ValueError(f"unknown problem {problem!r}")
    return run(["generate", problem], settings, settings.keys() - {"help"})
