"""The drop-in names against the scripts."""

import json
import random
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

import cardtable
from timing import Work, best_seconds, each, heading, in_a_loop, race, report


def script_hands(count: int) -> list[list[str]]:
    generator, deck = random.Random(3), list(cardtable.create_card())
    return [generator.sample(deck, 3) for _ in range(count)]


FIRST_TIME = """
import json, sys, time
from collections import deque
from cardtable import twentyfour
hands = json.load(sys.stdin)
twentyfour([14] * 4)
started = time.perf_counter()
deque(map(twentyfour, hands), maxlen=0)
print((time.perf_counter() - started) / len(hands))
"""


def first_time(hands: list[list[int]]) -> float:
    """Seconds per hand in a new process, whose cache of answers is empty."""
    command = [sys.executable, "-c", FIRST_TIME]
    return float(subprocess.check_output(command, input=json.dumps(hands), encoding="utf-8"))


def twentyfour(script: Any) -> None:
    generator = random.Random(1)
    usual = [list(hand) for hand in generator.sample(list(product(range(1, 14), repeat=4)), 13**4)]

    def theirs(hands: Sequence[Any], count: int) -> Work:
        assert all(
            cardtable.twentyfour(hand, bug_compatible=True) == script.twentyfour(hand) for hand in hands[:2]
        )
        return each(script.twentyfour, hands[:count])

    script_run = theirs(usual, 100)
    pairs = [(first_time(usual), *best_seconds(script_run, repeats=1)) for _ in range(2)]
    our_time, their_time = map(min, zip(*pairs, strict=True))
    report("`twentyfour`, 1..13, first time", our_time, "the script", their_time)
    kinds: dict[str, Sequence[Any]] = {"1..13, repeated": usual, "NumPy rows, repeated": [*np.array(usual)]}
    for title, low, high in ("1..40", 1, 40), ("near 10**9", 10**9 // 2, 10**9):
        kinds[title] = [[generator.randint(low, high) for _ in range(4)] for _ in range(5000)]
    kinds["floats such as 2.7"] = [[generator.randint(1, 130) / 10 for _ in range(4)] for _ in range(5000)]
    for kind, hands in kinds.items():
        ours, count = each(cardtable.twentyfour, hands), 100 if "repeated" in kind else 10
        # Warm the cache, so that the hands of 1..13 are timed as repeats.
        ours.run()
        race(f"`twentyfour`, {kind}", ours, "the script", theirs(hands, count), repeats=2)


def run(script: Any) -> None:
    heading("The scripts' functions")
    twentyfour(script)

    hands = script_hands(20_000)
    assert [*map(cardtable.evaluate, hands)] == [max(script.weights(hand)) for hand in hands]
    race("`evaluate`", each(cardtable.evaluate, hands), "the script's loop body", each(script.weights, hands))

    # Import as a moved script does: into a namespace that has its own `list_card` and other lists.
    code = "for _ in range(5000): list_card.clear(); create_card(); fapai()"
    lists = {name: list(getattr(cardtable, name)) for name in cardtable.__all__ if name.startswith("list_")}
    own: dict[str, Any] = dict(lists)
    exec("from cardtable import *", own)
    ours, theirs = (Work(partial(exec, code, names), 5000) for names in (own, dict(vars(script))))
    race("`create_card()` then `fapai()`", ours, "the script", theirs)

    ranks = [sorted(int(cardtable.change(card[1:])) for card in hand) for hand in hands]
    suits = [[card[0] for card in hand] for hand in hands]
    marks = [card[1:] for card, _, _ in hands]
    for name in "change", "danzi", "duizi", "shunzi", "simlar_colour_shunzi", "baozi":
        columns = {"change": [marks], "simlar_colour_shunzi": [ranks, suits]}.get(name, [ranks])
        ours, theirs = (in_a_loop(getattr(module, name), *columns) for module in (cardtable, script))
        race(f"`{name}`", ours, "the script", theirs, repeats=25)
