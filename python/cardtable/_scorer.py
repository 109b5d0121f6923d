"""Turns a user's own scorer into a score for each hand of a deck."""

import math
import reprlib
from collections.abc import Callable, Sequence
from functools import cmp_to_key
from itertools import combinations, pairwise, permutations
from typing import Any

from ._language import Words

Key = Callable[[list[str]], Any]
_Hand = Sequence[str]

# About this many hands are scored again in their five other orders: a few percent more calls.
HANDS_REORDERED = 100

_FAULTS = Words(
    {
        "raised": ("for the hand {}, key raised {}: {}", "key 给 {} 打分时出错了（{}: {}）"),
        "nan": ("key gave {} for {}, and NaN cannot be ranked", "key 给 {1} 的结果是 {0}，NaN 不能比大小"),
        "no order": (
            "key gave {} for {} and {} for {}, which cannot be ranked: return a number, or a tuple of them",
            "key 给 {1} 的结果是 {0}，给 {3} 的是 {2}，比不出大小：请用 return 返回一个数",
        ),
        "reordered": (
            "key gave {} for {}, but {} for {}: it must not depend on the order of the cards, so sort them",
            "key 给 {1} 的结果是 {0}，给 {3} 的却是 {2}：得分不能随牌的顺序改变，请先排序",
        ),
    }
)


def _fault(kind: str, *details: object) -> str:
    """In both languages, as the script's reader may know only Chinese."""
    return "\n".join(text.format(*details) for text in _FAULTS[kind])


def rank_hands(key: Key, cards: list[str]) -> list[int]:
    """A score from 1 for each of `combinations(cards, 3)`. Equal values get one score."""
    hands: list[_Hand] = list(combinations(cards, 3))
    values = [_value(key, hand) for hand in hands]
    levels = _levels(hands, values)
    # Spread over the values, to try the rare categories; and over the deck, for a key with few values.
    for place in _spread([level[0] for level in levels]) + _spread(range(len(hands)), HANDS_REORDERED // 5):
        _refuse_if_order_counts(key, hands[place], values[place])
    scores = [0] * len(hands)
    for score, level in enumerate(levels, 1):
        for place in level:
            scores[place] = score
    return scores


def _value(key: Key, hand: _Hand) -> Any:
    try:
        value = key(list(hand))
    except Exception as error:
        raise ValueError(_fault("raised", list(hand), type(error).__name__, str(error)[:200])) from error
    if _holds_nan(value):
        raise ValueError(_fault("nan", reprlib.repr(value), list(hand)))
    return value


def _holds_nan(value: Any) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return isinstance(value, tuple | list) and any(map(_holds_nan, value))


def _levels(hands: list[_Hand], values: list[Any]) -> list[list[int]]:
    """The places of the hands that tie, for each value from the least to the greatest."""

    def compare(first: int, second: int) -> int:
        a, b = values[first], values[second]
        try:
            order = _order(a, b)
        except Exception as error:
            raise TypeError(refusal(first, second)) from error
        if order is None:
            raise ValueError(refusal(first, second))
        return order

    def refusal(first: int, second: int) -> str:
        a, b = reprlib.repr(values[first]), reprlib.repr(values[second])
        return _fault("no order", a, list(hands[first]), b, list(hands[second]))

    try:
        places = sorted(range(len(hands)), key=values.__getitem__)
    except Exception:
        # Sort again with `compare`, which is slower but names the two hands that cannot be ranked.
        places = sorted(range(len(hands)), key=cmp_to_key(compare))
    levels = [[places[0]]]
    # `sorted` accepts values with no full order, such as sets, so neighbours are compared again.
    for before, place in pairwise(places):
        order = compare(before, place)
        if order > 0:
            raise ValueError(refusal(before, place))
        if order < 0:
            levels.append([])
        levels[-1].append(place)
    return levels


def _order(a: Any, b: Any) -> int | None:
    """-1, 0 or 1; or None if neither is less and they are not equal either, as with sets."""
    if a < b:
        return -1
    if b < a:
        return 1
    try:
        return 0 if a <= b else None
    # Like `max`, we ask only for `<`.
    except TypeError:
        return 0


def _spread(places: Sequence[int], count: int = HANDS_REORDERED) -> list[int]:
    """At most `count` of the places, evenly spaced, from the last one backwards."""
    step = math.ceil(len(places) / count)
    return list(places[::-step])


def _refuse_if_order_counts(key: Key, hand: _Hand, value: Any) -> None:
    for reordered in list(permutations(hand))[1:]:
        other = _value(key, reordered)
        if not _are_alike(value, other):
            a, b = reprlib.repr(value), reprlib.repr(other)
            raise ValueError(_fault("reordered", a, list(hand), b, list(reordered)))


def _are_alike(a: Any, b: Any) -> bool:
    """Equal but for rounding, as a sum of floats changes in its last digit with the order."""
    if isinstance(a, tuple | list) and isinstance(b, tuple | list):
        return len(a) == len(b) and all(map(_are_alike, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-14, abs_tol=1e-14)
    try:
        return bool(a == b) or _order(a, b) == 0
    except TypeError:
        return False
