"""Exact covers and puzzles, solved by depth-first search or by Dancing Links.

    >>> [sorted(chosen) for chosen in covers([["a", "b"], ["b", "c"], ["c"]])]
    [[0, 2]]

`covers`, `covers_bool` and `count` take plain lists of options. `Cover` builds a model with
multiplicities, costs and labels. `solve` and `generate` take the built-in problems.

Whatever searches takes these keywords, which mean what the command's flags do: `solver`, `without`,
`seed`, `timeout` (in CPU seconds), `max_nodes`, `max_memory` (in MiB, 1024 by default) and, for a
count, `jobs`. At a limit it raises `LimitReached`."""

from . import _native
from ._command import Disagreement, generate
from ._model import Cover, Estimate, Solution, StudyPage
from ._options import count, covers, covers_bool
from ._search import LimitReached, Result, solve

__all__ = ["Cover", "Disagreement", "Estimate", "LimitReached", "Result", "Solution", "StudyPage", "count",
           "covers", "covers_bool", "generate", "solve"]
__version__ = _native.version
