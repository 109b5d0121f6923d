"""Simulation and exact odds against the script and a numba loop."""

import random
from functools import partial
from itertools import permutations
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from cardtable import zhajinhua
from timing import Work, each, heading, race


@numba.njit
def numba_rounds(rounds: int, scores: NDArray[np.int16], categories: NDArray[np.uint8]) -> NDArray[np.int64]:
    """Counts wins by seat, ties, and hands dealt and won by category. Deals by SplitMix64 and 12 swaps."""
    deck, state, counts = np.arange(52).astype(np.uint8), np.uint64(1), np.zeros(17, np.int64)
    for _ in range(rounds):
        best, winner, winners = 0, 0, 0
        for seat in range(4):
            state += np.uint64(0x9E3779B97F4A7C15)
            bits = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
            bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
            bits ^= bits >> np.uint64(31)
            for card in range(3):
                place = np.uint64(3 * seat + card)
                other = place + ((bits & np.uint64(0x1FFFFF)) * (np.uint64(52) - place) >> np.uint64(21))
                deck[place], deck[other] = deck[other], deck[place]
                bits >>= np.uint64(21)
            score = scores[deck[3 * seat], deck[3 * seat + 1], deck[3 * seat + 2]]
            counts[5 + categories[score]] += 1
            winners = 1 if score > best else winners + (score == best)
            winner, best = seat if score > best else winner, max(best, score)
        counts[winner if winners == 1 else 4] += 1
        counts[11 + categories[best]] += winners
    return counts


def run(script: Any) -> None:
    heading("Simulation and odds")

    def simulation(threads: int) -> Work:
        return Work(lambda: zhajinhua.simulate(3 * 10**7, seed=1, threads=threads, progress=False), 3 * 10**7)

    def script_rounds() -> None:
        for _ in range(2000):
            script.play_round()

    race("`simulate`, a round of four", simulation(1), "the script", Work(script_rounds, 2000))

    hands = zhajinhua.all_hands()
    scores, categories = np.zeros((52, 52, 52), np.int16), np.zeros(742, np.uint8)
    for order in permutations(range(3)):
        scores[tuple(hands.T[list(order)])] = zhajinhua.score_many(hands)
    categories[zhajinhua.score_many(hands)] = zhajinhua.category_many(hands)
    assert numba_rounds(1000, scores, categories)[:5].sum() == 1000
    race(
        "`simulate`, a round of four",
        simulation(1),
        "a numba loop",
        Work(lambda: numba_rounds(10**7, scores, categories), 10**7),
    )
    race("`simulate`, two threads", simulation(2), "one thread", simulation(1))

    # 2,000 single calls take about as long as the batch, so noise affects both alike.
    sample = random.Random(1).sample(hands.tolist(), 2000)
    singles = each(zhajinhua.equity, sample, [3] * len(sample))
    race(
        "exact `equity` against three", singles, "2,000 rounds of the script", Work(script_rounds), repeats=2
    )
    every = Work(lambda: zhajinhua.equity_many(hands, 3, threads=1, progress=False), len(hands))
    race("`equity_many`, a hand of 22,100, one thread", every, "single calls", singles, repeats=2)
    sampled = Work(lambda: zhajinhua.equity_many(hands, 5, seed=1, threads=1, progress=False), len(hands))
    singles = each(partial(zhajinhua.equity, threads=1), sample[:20], [5] * 20)
    race("the same against five, sampled", sampled, "single calls", singles, repeats=1)
