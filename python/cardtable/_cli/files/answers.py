"""Tells the cells that hold answers."""

import re
from typing import Any

from ..._columns import is_empty
from ..._core.game24 import check, grade
from ..words import say

OPERATOR = re.compile(r"[-+*/×÷x=加减乘除＋－＊／]|times|frac")
FORMULA = re.compile(r"\d\W*[+*×÷x=加减乘除＋－]\W*\d|\d[-/]\(")
# The reasons that `grade` gives for a single step of a longer working.
STEP_REASONS = "cards", "unfinished", "syntax"
UNREADABLE_REASONS = "syntax", "too_long"


def as_one_answer(cell: Any) -> Any:
    """A list of steps is one answer."""
    if isinstance(cell, list) and all(isinstance(step, str) for step in cell):
        return "\n".join(cell)
    return cell


def several_answers(cell: Any, hand: Any) -> ValueError | None:
    """The error for a list of texts that are no steps, such as a model's samples."""
    if not isinstance(cell, list) or as_one_answer(cell) is cell:
        return None
    try:
        are_steps = all("=" in step and grade(step, hand).reason in STEP_REASONS for step in cell[:-1])
    except (ValueError, TypeError):
        # The hand has an error of its own.
        return None
    return None if are_steps else ValueError(say("several answers", len(cell)))


def calculates(cell: Any, hand: Any) -> bool:
    """Whether the cell holds a formula, or a reply that calculates with the hand. A mark of 7/10 is none."""
    if is_empty(cell) or not OPERATOR.search(text := str(cell)):
        return False
    try:
        is_typed = FORMULA.search(text) and check(text, hand).reason not in UNREADABLE_REASONS
        return bool(is_typed) or grade(as_one_answer(cell), hand).reason not in (
            *STEP_REASONS,
            "too_long",
            "empty",
        )
    except (ValueError, TypeError):
        return False


def is_an_answer(line: str) -> bool:
    """Whether the line reads as an answer, right or wrong. The cards do not matter."""
    return bool(FORMULA.search(line)) or check(line, [1]).reason not in UNREADABLE_REASONS
