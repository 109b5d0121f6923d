"""The solution to show a pupil."""

from collections.abc import Sequence
from fractions import Fraction

from ._core.game24 import Expression, Rules, solutions

MOST_LISTED = 5


def simplest(cards: Sequence[int | Fraction], target: int | Fraction, rules: Rules) -> Expression | None:
    """With + - * / alone, and with no fraction or negative if possible. None if it cannot be had quickly."""
    if len(cards) > MOST_LISTED or rules.ordered:
        return None
    basic = rules.replace(powers=False, factorials=False, roots=False, joined=False)
    return min(solutions(cards, target, rules=basic), key=_effort, default=None)


def _effort(way: Expression) -> tuple[bool, int]:
    is_plain = all(step.result >= 0 and step.result.denominator == 1 for step in way.steps)
    return not is_plain, len(way.cards)
