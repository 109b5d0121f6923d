"""The exact solver against the inrust crate and a Countdown solver from PyPI."""

import contextlib
import io
import random
import re
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import countdown_numbers_solver

from cardtable import game24
from timing import Work, best_seconds, each, heading, peak_megabytes, race, report, row
from workloads import DECK_HANDS, countdown_selections, different_hands

INRUST = [
    "cargo",
    "run",
    "--quiet",
    "--release",
    "--locked",
    "--manifest-path",
    Path(__file__).parent / "inrust/Cargo.toml",
]


def against_inrust(
    title: str, mode: str, hands: Sequence[Sequence[int]], targets: list[int], repeats: int
) -> None:
    function = game24.solve if mode == "first" else game24.solutions
    games = "".join(
        " ".join(map(str, [target, *hand])) + "\n" for hand, target in zip(hands, targets, strict=True)
    )
    rows, ours = [], float("inf")
    for _ in range(repeats):
        printed = subprocess.run(
            [*INRUST, mode, "2"], input=games, stdout=subprocess.PIPE, text=True, check=True
        ).stdout
        rows += map(str.split, printed.splitlines())
        ours = min(ours, *best_seconds(each(function, hands, targets), repeats=2))
    name, seconds, solved = min(rows, key=lambda row: float(row[1]))
    assert int(solved) == sum(map(bool, map(function, hands, targets)))
    report(title, ours, f"inrust, {name}", float(seconds))


def first_unreachable(hand: Sequence[int], start: int = 1) -> int:
    """The lowest target from `start` up that the hand cannot make. Solving for it is a worst case."""
    reached = set(game24.targets(hand, start, start + 1_000_000))
    return next(target for target in range(start, start + 1_000_000) if target not in reached)


def run(_script: Any) -> None:
    heading("The exact solver")
    against_inrust("`solve`, the 1,820 hands", "first", DECK_HANDS, [24] * 1820, repeats=12)
    against_inrust("`solutions`, the 1,820 hands", "all", DECK_HANDS, [24] * 1820, repeats=12)
    six = different_hands(200, 6, 13)
    against_inrust("`solve`, six cards, solvable", "first", six, [24] * 200, repeats=2)
    against_inrust("`solutions`, six cards", "all", six[:8], [24] * 8, repeats=1)
    against_inrust(
        "`solve`, six cards, unsolvable", "first", six[:8], [*map(first_unreachable, six[:8])], repeats=1
    )

    selections, generator = countdown_selections(), random.Random(1)
    games = [(list(generator.choice(selections)), generator.randint(100, 999)) for _ in range(10)]

    def whole_table(threads: int) -> None:
        table = game24.targets_many(selections, 100, 999, rules="tv_countdown", threads=threads)
        assert table.sum() == 10_871_986

    def ten_games() -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            for game in games:
                countdown_numbers_solver.solve(*game)

    race(
        "`targets_many`, all of Countdown, one thread",
        Work(lambda: whole_table(1)),
        "10 games of countdown-numbers-solver",
        Work(ten_games),
        repeats=2,
    )

    five = different_hands(100_000, 5, 30)
    two, one = (
        Work(lambda threads=threads: game24.solvable_many(five, threads=threads), len(five))
        for threads in (2, 1)
    )
    race("`solvable_many`, five cards, two threads", two, "one thread", one)

    hard_cases()


def hard_cases() -> None:
    primes, tall = [2, 3, 5, 7, 11, 13, 17, 19], [83, 47, 59, 97, 71, 61, 53]
    huge = [10**9 - prime for prime in primes]
    unreachable = {
        f"{size} primes": (primes[:size], first_unreachable(primes[:size])) for size in range(4, 8)
    }
    unreachable |= {
        "8 primes": (primes, 9_999_991),
        "7 cards of 40..100": (tall, 98_765_431),
        "8 cards near 10**9": (huge, 999_983),
    }
    assert not any(game24.solvable(*game) for game in unreachable.values())
    calls: dict[str, Callable[..., object]] = {
        **{
            f"`solve`, {kind}, unreachable": partial(game24.solve, *game)
            for kind, game in unreachable.items()
        },
        "`closest`, 6 cards, unreachable": partial(game24.closest, [3, 7, 11, 19, 23, 29], 50_021),
        "`closest`, 7 cards of 40..100": partial(game24.closest, tall, 98_765_431),
        "`targets`, 7 primes, 100,000 wide": partial(game24.targets, primes[:7], 0, 100_000),
    }
    heading("The hardest cases", "work, time, without fractions, peak memory added")
    for title, call in calls.items():
        whole = partial(call, rules=game24.Rules(fractions=False))
        count = 1 if re.search("[78] ", title) else 100
        rivals = (each(lambda call: call(), [one] * count) for one in (call, whole))
        row(
            title, *(("seconds", time) for time in best_seconds(*rivals)), ("megabytes", peak_megabytes(call))
        )
