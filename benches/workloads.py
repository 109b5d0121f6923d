"""Work that the benchmark and the tests share."""

import random
import signal
import time
from collections.abc import Callable
from itertools import combinations, combinations_with_replacement

import numpy as np

from cardtable import bots, game24, zhajinhua

DECK_HANDS = list(combinations_with_replacement(range(1, 14), 4))
WIDEST = game24.Rules(powers=True, factorials=True, roots=True, joined=True)


def countdown_selections() -> list[tuple[int, ...]]:
    """The 13,243 different choices of six of the television game's tiles."""
    return sorted(set(combinations([*sorted([*range(1, 11)] * 2), 25, 50, 75, 100], 6)))


def different_hands(count: int, size: int, high: int) -> list[tuple[int, ...]]:
    generator, hands = random.Random(size), dict[tuple[int, ...], None]()
    while len(hands) < count:
        hands[tuple(sorted(generator.choices(range(1, high + 1), k=size)))] = None
    return list(hands)


def long_calls() -> dict[str, Callable[[], object]]:
    """For each function that can take long, one call of half a second or much more."""
    huge, primes = [10**18 - step**3 for step in range(1, 99, 13)], [2, 3, 5, 7, 11, 13, 17, 19]
    tables = np.broadcast_to(np.arange(51, dtype=np.uint8).reshape(17, 3), (3 * 10**7, 17, 3))
    # The first three are the primes of the solver's filter, which forces the slow, unfiltered search.
    hardest = [2_147_480_009, 2_147_475_997, 2_147_471_839, *huge[:5]]
    squares = [4, 9, 16, 25, 36]
    return {
        "solve": lambda: game24.solve(hardest, 999_983),
        "solvable": lambda: game24.solvable(hardest, 999_983),
        "solutions": lambda: game24.solutions([0, *huge[:5]], 0),
        "closest": lambda: game24.closest(hardest[:7], 999_983),
        "targets": lambda: game24.targets(huge[:7], 0, 10**6),
        "wider closest": lambda: game24.closest(squares, 10**17 + 3, rules=WIDEST),
        "wider targets": lambda: game24.targets(squares, 0, 10**6, rules=WIDEST),
        "check": lambda: game24.check("none", hardest, 999_983),
        "grade": lambda: game24.grade("1*1=1, " * 5_000_000, "3388"),
        "solve_many": lambda: game24.solve_many([primes] * 1000, 9_999_991),
        "solvable_many": lambda: game24.solvable_many(np.broadcast_to(primes[:4], (10**9, 4))),
        "targets_many": lambda: game24.targets_many([primes[:7]] * 1000, 0, 1000),
        "check_many": lambda: game24.check_many(["none"] * 1000, [primes] * 1000, 9_999_991),
        "grade_many": lambda: game24.grade_many(["1*1=1, " * 5_000_000] * 4, "3388"),
        "grade_many of chats": lambda: game24.grade_many([[{"content": "1"}] * 1000] * 10**4, "3388"),
        "describe_many of numbers": lambda: game24.describe_many([[0, *huge[:5]]] * 2, [0, 1]),
        "describe_many of cards": lambda: zhajinhua.describe_many(tables[: 4 * 10**5]),
        "simulate with a key": lambda: zhajinhua.simulate(10**13, key=sorted),
        "generate": lambda: game24.generate(10**6, size=6, high=1000, target=range(10**5)),
        "difficulty": lambda: game24.difficulty([0, *huge[:5]], 0),
        "solution_index": lambda: game24.solution_index(
            "0*(" + "+".join(map(str, huge[:5])) + ")", [0, *huge[:5]], 0
        ),
        "score_many": lambda: zhajinhua.score_many(tables),
        "score_many of lists": lambda: zhajinhua.score_many([["♠ A, ♥ K, ♦ 2"] * 1000] * 10**5),
        "category_many": lambda: zhajinhua.category_many(tables),
        "showdown_many": lambda: zhajinhua.showdown_many(tables),
        "deal_many": lambda: zhajinhua.deal_many(4 * 10**7, 17),
        "equity": lambda: zhajinhua.equity("As", 5, samples=10**13),
        "equity_many": lambda: zhajinhua.equity_many(zhajinhua.all_hands(), 5, samples=10**10),
        "simulate": lambda: zhajinhua.simulate(10**13),
        "match": lambda: bots.match([bots.odds_bot()] * 4, 10**13),
        "equilibrium": lambda: bots.equilibrium(betting=zhajinhua.Betting(max_rounds=4)),
    }


def seconds_to_stop(call: Callable[[], object], after: float) -> float:
    """How long `call` runs on once Ctrl-C is pressed."""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    started = time.perf_counter()
    signal.setitimer(signal.ITIMER_REAL, after)
    try:
        call()
    except KeyboardInterrupt:
        return time.perf_counter() - started - after
    signal.setitimer(signal.ITIMER_REAL, 0)
    raise AssertionError("the call ended by itself")
