"""What the states of the two games share."""

import operator
from typing import NamedTuple

from .._errors import invalid


class Summary(NamedTuple):
    """A table under a title, with a closing remark."""

    title: str
    head: list[str]
    rows: list[list[str]]
    remark: str


def whole_number(value: int, name: str, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not a {type(value).__name__}")
    if not lowest <= (number := operator.index(value)) <= highest:
        shown = number if abs(number) < 10**30 else "a number so large"
        raise invalid("out of range", name, lowest, highest, shown)
    return number


def next_seed(seed: int | None) -> int | None:
    """The seed for playing again, so that everyone who began alike goes on alike."""
    return None if seed is None else (operator.index(seed) + 1) % 2**64
