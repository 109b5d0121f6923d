"""`describe_many` and `grade_many` against the Python loops that they replace."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import combinations_with_replacement
from typing import Any

from cardtable import evaluate, game24, zhajinhua
from timing import Work, each, heading, peak_megabytes, race, row


def rounds_in_a_loop(rounds: Any) -> list[tuple[object, ...]]:
    rows = []
    for number, table in enumerate(rounds.tolist()):
        hands = [zhajinhua.Hand(cards) for cards in table]
        best = max(hands).score
        for seat, hand in enumerate(hands):
            rows.append((number, seat, str(hand), hand.category.name, evaluate(hand), hand.score == best))
    return rows


def hands_in_a_loop(hands: Sequence[Sequence[int]]) -> list[tuple[object, ...]]:
    rows = []
    for cards in hands:
        ways = game24.solutions(cards)
        simplest = str(ways[0]) if ways else None
        rows.append(
            (" ".join(map(str, cards)), 24, bool(ways), len(ways), simplest, game24.difficulty(cards))
        )
    return rows


def run(_script: Any) -> None:
    heading("Tables")
    rounds = zhajinhua.deal_many(100_000, seed=1)
    ours, theirs = (
        Work(partial(way, rounds), 400_000) for way in (zhajinhua.describe_many, rounds_in_a_loop)
    )
    race("`describe_many`, 100,000 rounds", ours, "a loop over `Hand`", theirs)

    chance = random.Random(1)
    batches = {
        "100,000 dealt hands": [chance.choices(range(1, 14), k=4) for _ in range(100_000)],
        "the 1,820 different hands": list(combinations_with_replacement(range(1, 14), 4)),
    }
    for name, hands in batches.items():
        assert list(zip(*game24.describe_many(hands).values(), strict=True)) == hands_in_a_loop(hands)
        ours, theirs = (
            Work(partial(way, hands), len(hands)) for way in (game24.describe_many, hands_in_a_loop)
        )
        race(f"`describe_many`, {name}", ours, "a loop over `solutions`", theirs)

    replies = ["Let me try 8*3 = 24, but that leaves two cards.\n" * 40 + "So 8/(3-8/3) = 24."] * 10_000
    assert all(game24.grade_many(replies, "3388"))
    ours = Work(partial(game24.grade_many, replies, "3388"), len(replies))
    race(
        "`grade_many`, 2 kB each", ours, "a loop over `grade`", each(game24.grade, replies, ["3388"] * 10_000)
    )

    heading("The memory of `describe_many`", "rounds of four, memory")
    for count in 100_000, 1_000_000:
        describe = partial(zhajinhua.describe_many, zhajinhua.deal_many(count, seed=1))
        row(f"{count:,}", ("megabytes", peak_megabytes(describe)))
