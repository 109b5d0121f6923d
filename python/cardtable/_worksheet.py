"""`worksheet`."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal

from ._core.game24 import STANDARD, Expression, Puzzle, Rules, _read_rules, _simplest, check, solve
from ._display.puzzles import page_html, sheet_html, usual_title
from ._errors import invalid
from ._language import language, speaking
from ._values import public_dataclass

MOST_PUZZLES = 10_000


@public_dataclass("cardtable.game24")
@dataclass(frozen=True)
class Worksheet:
    """A sheet of puzzles, with the answers on a separate page. `worksheet` makes it."""

    puzzles: tuple[Puzzle, ...] = field(repr=False)
    answers: tuple[Expression | None, ...] = field(repr=False)
    title: str
    lang: str
    rules: Rules

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML file that needs nothing else. Open it in a browser to print it."""
        if Path(path).suffix.lower() in (".pdf", ".doc", ".docx", ".png", ".jpg"):
            raise invalid("no html", Path(path).name)
        Path(path).write_bytes(page_html(self._repr_html_(), self.title, self.lang).encode(errors="replace"))

    def _repr_html_(self) -> str:
        with speaking(self.lang):
            return sheet_html(self.puzzles, self.answers, self.title, self.rules)


def worksheet(
    puzzles: Iterable[Puzzle],
    *,
    title: str | None = None,
    lang: Literal["en", "zh"] | None = None,
    rules: Rules | str | None = None,
) -> Worksheet:
    """Return a `Worksheet` of these puzzles, in English or Chinese, to show in a notebook or `.save(path)`.

    >>> worksheet(generate(20, high=10, difficulty="easy"), lang="zh").title
    '算24点'

    The sheet states the puzzles' rules, or `rules` if given, and every answer obeys them.
    The key has the simplest solution, which need not be the puzzle's own. `lang=None` follows `set_language`.
    """
    chosen = language(lang)
    if not isinstance(title, str | None):
        raise TypeError(f"title must be text, not a {type(title).__name__}")
    if not isinstance(puzzles, Iterable):
        raise TypeError(f"puzzles must be a list such as generate() returns, not a {type(puzzles).__name__}")
    listed = tuple(islice(puzzles, MOST_PUZZLES + 1))
    for place, puzzle in enumerate(listed):
        if not isinstance(puzzle, Puzzle):
            raise TypeError(
                f"puzzles[{place}] must be a Puzzle such as generate() returns, not a {type(puzzle).__name__}"
            )
    ensure_count_fits(len(listed))
    rules = _shared_rules(listed) if rules is None else _read_rules(rules)
    answers = []
    for place, puzzle in enumerate(listed):
        try:
            answers.append(_answer(puzzle, rules))
        except ValueError as error:
            raise ValueError(f"puzzles[{place}]: {error}") from None
    with speaking(chosen):
        title = usual_title(listed) if title is None else title
    return Worksheet(listed, tuple(answers), title, chosen, rules)


def ensure_count_fits(count: int) -> None:
    if not 1 <= count <= MOST_PUZZLES:
        raise invalid("puzzle count", MOST_PUZZLES)


def _shared_rules(puzzles: Iterable[Puzzle]) -> Rules:
    kinds = list(dict.fromkeys(puzzle.rules or STANDARD for puzzle in puzzles))
    if len(kinds) > 1:
        raise ValueError(
            f"the puzzles have different rules, {kinds[0]} and {kinds[1]}: "
            "make a sheet for each, or pass rules= to say which apply"
        )
    return kinds[0]


def _answer(puzzle: Puzzle, rules: Rules) -> Expression | None:
    """The simplest solution where solutions can be listed quickly, and otherwise any."""
    if way := _simplest(puzzle, rules):
        return way
    if puzzle.solution and check(puzzle.solution, puzzle, rules=rules):
        return puzzle.solution
    way = solve(puzzle, rules=rules)
    if puzzle.solution and not way:
        raise ValueError(
            f"{' '.join(map(str, puzzle.cards))} cannot make {puzzle.target} under {rules}: "
            "pass the rules= that the puzzles were made under"
        )
    return way
