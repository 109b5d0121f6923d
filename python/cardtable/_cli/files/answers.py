"""Tells the cells that hold answers."""

import re
from typing import Any

from ..._columns import is_empty
from ..._core.game24 import check, grade

FORMULA = re.compile(r"\d\W*[+*×÷x=加减乘除＋－]\W*\d|\d[-/]\(")
# A mark such as 7/10.
FRACTION = re.compile(r"\s*\d+\s*/\s*\d+\s*")


def as_one_answer(cell: Any) -> Any:
    """A list of steps is one answer."""
    if isinstance(cell, list) and all(isinstance(step, str) for step in cell):
        return "\n".join(cell)
    return cell


def holds_formulas(cells: list[Any], hands: list[Any]) -> bool:
    """Whether at least half of the cells that say anything calculate with their rows' cards."""
    found = [calculates(cell, hand) for cell, hand in zip(cells, hands, strict=True)]
    return found.count(True) >= max(1, found.count(False))


def calculates(cell: Any, hand: Any) -> bool | None:
    """None for a blank, and for a word such as "none", which a column of remarks holds as well."""
    if is_empty(cell):
        return None
    try:
        as_typed = check(as_one_answer(cell), hand) if isinstance(as_one_answer(cell), str) else None
        found = grade(as_one_answer(cell), hand)
    except (ValueError, TypeError):
        return False
    text = str(cell)
    if not re.search(r"\d|[加减乘除]|solution|无解|無解", text):
        return None if as_typed is not None and as_typed.reason != "syntax" else False
    if as_typed is not None and as_typed.steps and not FRACTION.fullmatch(text):
        return True
    return found.reason not in ("empty", "unfinished", "too_long", "syntax", "cards") or bool(found.steps)


def is_an_answer(line: str) -> bool:
    """Whatever the cards are."""
    return bool(FORMULA.search(line)) or check(line, [1]).reason not in ("syntax", "too_long")
