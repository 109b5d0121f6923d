"""Batched tables against OpenSpiel, matches, and solving the game for two."""

import time
from functools import partial
from typing import Any

import numpy as np

from bench_table import leduc_decisions
from cardtable import bots, zhajinhua
from timing import Work, heading, peak_megabytes, race, row

TABLES, STEPS = 1024, 400


def batch_steps(players: int) -> Work:
    """Replays random actions, which are chosen beforehand so that only the tables are timed."""
    tables, generator, recorded = bots.Tables(TABLES, players, seed=1), np.random.default_rng(1), []
    for _ in range(STEPS):
        masks = tables.observe()[1]
        recorded.append((generator.random(masks.shape) * masks).argmax(axis=1))
        tables.step(recorded[-1])

    def run() -> None:
        tables = bots.Tables(TABLES, players, seed=1, threads=1)
        for actions in recorded:
            tables.observe()
            tables.step(actions)

    return Work(run, TABLES * STEPS)


def run(_script: Any) -> None:
    heading("Bots")
    for players in 2, 4:
        leduc = Work(lambda: leduc_decisions(20_000, observes=True), 20_000)
        race(
            f"`Tables`, a step of {players} players",
            batch_steps(players),
            "OpenSpiel's Leduc poker",
            leduc,
        )

    rules = zhajinhua.TEEN_PATTI.replace(a23="highest")
    betting = zhajinhua.Betting.preset("teen_patti").replace(stakes=(1, 2, 4), max_rounds=4)
    heading("Solving the game for two", "work, time, peak memory added")
    for threads, kind in (1, "one thread"), (2, "two threads"):
        solve = partial(
            bots.equilibrium, rules=rules, betting=betting, exploitability=0.0006, threads=threads
        )
        started, peak = time.perf_counter(), peak_megabytes(solve)
        row(f"`equilibrium`, {kind}", ("seconds", time.perf_counter() - started), ("megabytes", peak))
