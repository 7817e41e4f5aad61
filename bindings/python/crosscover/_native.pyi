from collections.abc import Callable, Collection, Hashable, Mapping

version: str

class Handle: ...

def read(problem: str, text: str, settings: list[tuple[str, str]], /) -> Handle:
    """Reads a text that holds one instance."""

def cover(options: tuple[Collection[Hashable], ...], codes: Mapping[Hashable, int], primary: int,
          items: int, /) -> Handle:
    """Builds an exact cover. An entry's code is its item's number, plus 2**32 times its colour's."""

def solve(instance: Handle, settings: list[tuple[str, str]],
          receiver: Callable[[list[list[int]]], bool | None], lists: bool, /
          ) -> tuple[str | None, tuple[str, str | None, list[int] | None, str | None, int, float]]:
    """Returns the limit that was reached, if any, and the members of a Result. The receiver gets a
    batch of solutions many times a second, and stops the search by returning False. Unless it `lists`,
    every batch is empty."""
