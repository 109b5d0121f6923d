"""Scoring and dealing against the script and NumPy."""

from typing import Any

import numpy as np

from bench_classic import script_hands
from cardtable import zhajinhua
from timing import Work, each, heading, race


def run(script: Any) -> None:
    heading("Scoring and dealing")
    texts = script_hands(20_000)
    ints = [[int(zhajinhua.Card(card)) for card in hand] for hand in texts]
    for kind, hands in ("ints", ints), ("strings", texts):
        race(
            f"`score`, three {kind}",
            each(zhajinhua.score, hands),
            "the script's loop body",
            each(script.weights, texts),
            repeats=9,
        )

    cards, every = zhajinhua.deal_many(10**7, 1, seed=1)[:, 0], zhajinhua.all_hands()
    table = np.zeros((52, 52, 52), np.int16)
    for order in (0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0):
        table[tuple(every.T[list(order)])] = zhajinhua.score_many(every)

    def take() -> object:
        index = cards[:, 0].astype(np.int32)
        for column in 1, 2:
            index *= 52
            index += cards[:, column]
        return table.take(index)

    assert np.array_equal(take(), zhajinhua.score_many(cards))
    ours = Work(lambda: zhajinhua.score_many(cards, threads=1), len(cards))
    race("`score_many`, ten million hands", ours, "NumPy's `take`", Work(take, len(cards)))

    def permuted() -> object:
        decks = np.tile(np.arange(52, dtype=np.uint8), (10**6, 1))
        return np.random.default_rng(1).permuted(decks, axis=1, out=decks)[:, :12]

    ours = Work(lambda: zhajinhua.deal_many(10**6, seed=1, threads=1), 10**6)
    race("`deal_many`, a million rounds", ours, "NumPy's `permuted`", Work(permuted, 10**6), repeats=3)
