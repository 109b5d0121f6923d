"""The wider rules against the standard game and the crate twentyfour."""

import subprocess
from functools import partial
from typing import Any

from bench_solver import INRUST
from cardtable import game24
from timing import Work, best_seconds, each, heading, peak_megabytes, race, report, row
from workloads import DECK_HANDS, WIDEST


def run(_script: Any) -> None:
    heading("The wider rules")
    standard = each(partial(game24.solve, rules=game24.STANDARD), DECK_HANDS)
    powers, widest = (
        each(partial(game24.solve, rules=rules), DECK_HANDS) for rules in (game24.Rules(powers=True), WIDEST)
    )
    race("`solve`, the 1,820 hands", standard, "with powers", powers, repeats=15)
    race("`solve`, the 1,820 hands", standard, "with all four switches", widest, repeats=15)
    games = "".join(" ".join(map(str, [24, *hand])) + "\n" for hand in DECK_HANDS)
    _, seconds, _ = subprocess.check_output([*INRUST, "powers", "3"], input=games, text=True).split()
    report("`solve` with powers", *best_seconds(powers), "twentyfour", float(seconds))

    heading("Five cards with all four switches", "work, time, peak memory added")
    hand, unreachable = [2, 3, 4, 7, 9], 10**17 + 3
    assert not game24.solvable(hand, unreachable, rules=WIDEST)
    for title, call in {
        "`solve`, unreachable": partial(game24.solve, hand, unreachable, rules=WIDEST),
        "`closest`, unreachable": partial(game24.closest, hand, unreachable, rules=WIDEST),
        "`targets`, 100,000 wide": partial(game24.targets, hand, 0, 100_000, rules=WIDEST),
    }.items():
        row(title, ("seconds", *best_seconds(Work(call), repeats=1)), ("megabytes", peak_megabytes(call)))
