"""Time and memory at ten times the benchmark's sizes, and how soon Ctrl-C is answered. Linux only."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import cardtable
from bench_table import table_decisions
from cardtable import bots, game24, zhajinhua
from timing import Work, best_seconds, heading, peak_megabytes, row
from workloads import long_calls, seconds_to_stop


def numbers(rows: int, size: int) -> np.ndarray:
    return np.random.default_rng(1).integers(1, 14, (rows, size))


def hands(rows: int) -> np.ndarray:
    return zhajinhua.deal_many(rows, 1, seed=1)[:, 0]


def five_steps(count: int) -> None:
    tables = bots.Tables(count, seed=1)
    for _ in range(5):
        tables.observe()
        tables.step(np.full(count, 2))


# Each job has its usual size, a function that makes the arguments for a size, and the function to time.
JOBS: dict[str, tuple[int, Callable[[int], tuple[Any, ...]], Callable[..., object]]] = {
    "solvable_many": (10**5, lambda rows: (numbers(rows, 5),), game24.solvable_many),
    "solve_many": (10**5, lambda rows: (numbers(rows, 4),), game24.solve_many),
    "targets_many": (
        5000,
        lambda rows: (numbers(rows, 6), 100, 999),
        lambda *given: game24.targets_many(*given, rules="tv_countdown"),
    ),
    "check_many": (10**5, lambda rows: (["(1+2+3)*4"] * rows, [(1, 2, 3, 4)] * rows), game24.check_many),
    "grade_many": (10**5, lambda rows: (["So it is (1+2+3)*4."] * rows, "1234"), game24.grade_many),
    "game24.describe_many": (10**5, lambda rows: (numbers(rows, 4),), game24.describe_many),
    "zhajinhua.describe_many": (10**5, lambda rows: (zhajinhua.deal_many(rows),), zhajinhua.describe_many),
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
    "simulate": (3 * 10**7, lambda rows: (rows,), lambda rows: zhajinhua.simulate(rows, progress=False)),
    "simulate(key=...)": (
        3 * 10**7,
        lambda rows: (rows,),
        lambda rows: zhajinhua.simulate(rows, key=cardtable.evaluate, progress=False),
    ),
    "worksheet": (
        1000,
        lambda rows: (game24.generate(rows, high=30, seed=1),),
        lambda puzzles: game24.worksheet(puzzles)._repr_html_(),
    ),
    "Table": (10**5, lambda rows: (rows,), table_decisions),
    "Tables": (10**5, lambda rows: (rows,), five_steps),
    "match": (10**4, lambda rows: ([bots.odds_bot()] * 2, rows), bots.match),
}


def run(_script: Any) -> None:
    heading("Ten times the size", "work, size, time, at ten times, growth, range, its peak memory")
    for name, (rows, arguments, function) in JOBS.items():
        small, large = (Work(partial(function, *arguments(size))) for size in (rows, 10 * rows))
        megabytes = peak_megabytes(large.run)
        one, ten = best_seconds(small, large, repeats=1)
        row(
            f"`{name}`",
            f"{rows:,}",
            ("seconds", one),
            ("seconds", ten),
            ("ratio", ten / one),
            ("megabytes", megabytes),
        )

    delays = [seconds_to_stop(call, after) for call in long_calls().values() for after in (0.1, 0.3)]
    heading("Ctrl-C", "work, time to stop")
    row(f"the slowest of {len(delays) // 2} long calls", ("seconds", max(delays)))
