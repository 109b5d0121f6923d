"""Batched tables against OpenSpiel, the solver, matches, and how well `odds_bot` plays."""

import time
from typing import Any

import numpy as np

from bench_table import leduc_decisions
from cardtable import bots, zhajinhua
from styles import STYLES
from timing import Work, duration, heading, peak_megabytes, race

TABLES, STEPS = 1024, 400


def batch_steps(players: int) -> Work:
    """Random play, recorded beforehand so that only the tables are timed."""
    tables, generator, script = bots.Tables(TABLES, players, seed=1), np.random.default_rng(1), []
    for _ in range(STEPS):
        masks = tables.observe()[1]
        script.append((generator.random(masks.shape) * masks).argmax(axis=1))
        tables.step(script[-1])

    def run() -> None:
        tables = bots.Tables(TABLES, players, seed=1, threads=1)
        for actions in script:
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
            20,
            5,
        )
    built_in = [bots.odds_bot(), bots.random_bot()]
    wrapped = [lambda view, bot=bot: bot(view) for bot in built_in]
    ours, theirs = (
        Work(lambda pair=pair: bots.match(pair, 10_000, seed=1), 20_000) for pair in (built_in, wrapped)
    )
    race("`match`, a hand", ours, "the same bots in Python functions", theirs, 1, 5)

    rules = zhajinhua.TEEN_PATTI.replace(a23="highest")
    betting = zhajinhua.Betting.preset("teen_patti").replace(stakes=(1, 2, 4), max_rounds=4)
    for threads in 1, 2:
        started, game = time.perf_counter(), {"rules": rules, "betting": betting, "threads": threads}
        peak = peak_megabytes(lambda game=game: print(f"\n{bots.equilibrium(exploitability=0.0006, **game)}"))
        print(f"`equilibrium`, threads={threads}: {duration(time.perf_counter() - started)}, {peak:.0f} MB")

    print("\n| against | two seats | four seats |\n|---|--:|--:|")
    for name, style in {"`random_bot`": bots.random_bot(), **STYLES}.items():
        results = [bots.match([bots.odds_bot(), *[style] * others], 10_000, seed=1) for others in (1, 3)]
        print(f"| {name} |", *(f"{one.mean[0]:+.2f} ± {one.stderr[0]:.2f} |" for one in results), flush=True)
    short = zhajinhua.Betting(stakes=(1, 2), max_rounds=4)
    solved = bots.equilibrium(betting=short, exploitability=0.005)
    result = bots.match([bots.odds_bot(), solved], 20_000, betting=short, seed=1)
    print(f"| `equilibrium`, two stakes and four rounds | {result.mean[0]:+.2f} ± {result.stderr[0]:.2f} | |")
