"""Hands that the benchmark and the tests share."""

import random
from itertools import combinations, combinations_with_replacement

DECK_HANDS = list(combinations_with_replacement(range(1, 14), 4))


def countdown_selections() -> list[tuple[int, ...]]:
    """The 13,243 different choices of six of the television game's tiles."""
    return sorted(set(combinations([*sorted([*range(1, 11)] * 2), 25, 50, 75, 100], 6)))


def different_hands(count: int, size: int, high: int) -> list[tuple[int, ...]]:
    generator, hands = random.Random(size), dict[tuple[int, ...], None]()
    while len(hands) < count:
        hands[tuple(sorted(generator.choices(range(1, high + 1), k=size)))] = None
    return list(hands)
