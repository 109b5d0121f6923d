"""Time and memory at ten times the benchmark's sizes, and how soon Ctrl-C is answered. Linux only."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from cardtable import game24, zhajinhua
from timing import Work, best_seconds, duration, peak_megabytes
from workloads import long_calls, seconds_to_stop


def numbers(rows: int, size: int) -> np.ndarray:
    return np.random.default_rng(1).integers(1, 14, (rows, size))


def hands(rows: int) -> np.ndarray:
    return zhajinhua.deal_many(rows, 1, seed=1)[:, 0]


# The usual size, the arguments for a size, and the function.
JOBS: dict[str, tuple[int, Callable[[int], tuple[Any, ...]], Callable[..., object]]] = {
    "solvable_many": (10**5, lambda rows: (numbers(rows, 5),), game24.solvable_many),
    "solve_many": (10**5, lambda rows: (numbers(rows, 4),), game24.solve_many),
    "targets_many": (
        13_243,
        lambda rows: (numbers(rows, 6), 100, 999),
        lambda *given: game24.targets_many(*given, rules="tv_countdown"),
    ),
    "check_many": (10**5, lambda rows: (["(1+2+3)*4"] * rows, [(1, 2, 3, 4)] * rows), game24.check_many),
    "generate": (
        10**5,
        lambda rows: (rows,),
        lambda rows: game24.generate(rows, high=100, target=range(1, 101), seed=1),
    ),
    "score_many": (10**7, lambda rows: (hands(rows),), zhajinhua.score_many),
    "deal_many": (10**6, lambda rows: (rows,), zhajinhua.deal_many),
    "equity_many": (
        22_100,
        lambda rows: (hands(rows), 3),
        lambda *given: zhajinhua.equity_many(*given, progress=False),
    ),
    "simulate": (10**8, lambda rows: (rows,), lambda rows: zhajinhua.simulate(rows, progress=False)),
}


def run(_script: Any) -> None:
    print(
        "\n### Ten times the size\n\n"
        "| call | rows | time | at ten times | growth | its peak memory |\n|---|--:|--:|--:|--:|--:|"
    )
    for name, (rows, arguments, function) in JOBS.items():
        small, large = (Work(partial(function, *arguments(size))) for size in (rows, 10 * rows))
        megabytes = peak_megabytes(large.run)
        one, ten = best_seconds(small, large, repeats=4)
        print(
            f"| `{name}` | {rows:,} | {duration(one)} | {duration(ten)} | "
            f"{ten / one:.1f}x | {megabytes:.0f} MB |",
            flush=True,
        )

    delays = {
        name: max(seconds_to_stop(call, after) for after in (0.1, 0.4)) for name, call in long_calls().items()
    }
    slowest = max(delays, key=delays.__getitem__)
    print(
        f"\nCtrl-C: of {len(delays)} long calls, `{slowest}` stopped last, after {duration(delays[slowest])}."
    )
