"""Broad seeded work, reduced to what the manual promises of its results.

Run with an earlier release installed, this prints the digests that `data/release_0_1_digests.json` holds.
"""

import contextlib
import hashlib
import io
import json
import random
import sys
from fractions import Fraction
from itertools import combinations_with_replacement, product
from unittest import mock

import cardtable
from cardtable import game24, zhajinhua
from cardtable._cli import main

SWITCHES = [
    game24.Rules(use_all=use_all, fractions=fractions, negatives=negatives)
    for use_all, fractions, negatives in product([True, False], repeat=3)
]
RULES = SWITCHES + [game24.Rules(operators=operators) for operators in ("+-", "+*", "*/", "-/", "+-*", "-*/")]
POOLS = [
    range(1, 14),
    range(10),
    range(-6, 9),
    range(1, 101),
    [0, 1, 2, 3, Fraction(1, 2), Fraction(-7, 3), 10**6],
]
HOUSES = ["standard", "teen_patti", "ak47", "muflis", zhajinhua.Rules(special_235="trips", jokers=2)]


def games(seed, counts):
    """So many games of each size, under all kinds of rules, with targets that are often in reach."""
    generator = random.Random(seed)
    for size, count in counts.items():
        for _ in range(count):
            cards = generator.choices(generator.choice(POOLS), k=size)
            reach = generator.choice([30, 4**size, 8**size])
            target = Fraction(generator.randint(-reach // 4, reach), generator.choice([1, 1, 1, 1, 2, 7]))
            yield cards, target, generator.choice([game24.STANDARD, generator.choice(RULES)])


def solvable():
    yield game24.solvable_many(list(combinations_with_replacement(range(14), 4))).tolist()
    for cards, target, rules in games(1, {1: 100, 2: 500, 3: 2000, 4: 5000, 5: 3000, 6: 1000, 7: 60, 8: 6}):
        way = game24.solve(cards, target, rules=rules)
        yield game24.solvable(cards, target, rules=rules), way and (way.value, len(way.cards))
        if way and rules.use_all and all(number == int(number) for number in (*cards, target)):
            yield all(step.result.denominator == 1 and step.result >= 0 for step in way.steps)


def solutions():
    yield [len(game24.solutions(hand)) for hand in combinations_with_replacement(range(14), 4)]
    for cards, target, rules in games(2, {2: 200, 3: 1000, 4: 2000, 5: 500, 6: 100}):
        yield len(game24.solutions(cards, target, rules=rules))


def closest():
    for cards, target, rules in games(3, {1: 50, 2: 300, 3: 1000, 4: 1500, 5: 600, 6: 100, 7: 4}):
        way = game24.closest(cards, target, rules=rules)
        yield way and (way.value, len(way.cards))


def targets():
    widths = random.Random(4)
    for cards, target, rules in games(4, {1: 50, 2: 200, 3: 500, 4: 500, 5: 300, 6: 60, 7: 4}):
        yield game24.targets(cards, int(target), int(target) + widths.choice([0, 3, 40, 900]), rules=rules)


def puzzles():
    orders = [
        {},
        {"high": 10, "rules": SWITCHES[3]},
        {"size": 3, "high": 50, "target": range(10, 100)},
        {"size": 5, "low": 0, "target": Fraction(1, 3)},
        {"size": 6, "high": 100, "target": range(100, 1000), "rules": "tv_countdown"},
        {"size": 7, "high": 30, "target": range(5000)},
        {"high": 1000, "target": range(1, 1000, 7), "solvable": None},
        {"solvable": False},
    ]
    for order, seed in product(orders, [0, 1, 2**64 - 1]):
        yield [(puzzle.cards, puzzle.target) for puzzle in game24.generate(60, seed=seed, **order)]


def verdicts():
    generator = random.Random(5)
    shapes = ["(#?#)?(#?#)", "#?(#?#)?#", "#?#?#?#", "Answer: #?(#?(#?#))", "-#?#?#", "#?#)?#", "#(#?#)?#"]
    for _ in range(6000):
        cards, rules = generator.choices(range(9), k=4), generator.choice(RULES)
        numbers = iter(generator.sample([*cards, generator.choice(cards)], 4))
        marks = {"#": numbers.__next__, "?": lambda: generator.choice([*"+-*/" * 9, "×", "÷", "**", "%"])}
        answer = "".join(str(marks[mark]()) if mark in marks else mark for mark in generator.choice(shapes))
        target = game24.check(answer, cards).value if generator.random() < 0.7 else None
        for text in answer, "no solution":
            verdict = game24.check(text, cards, target or 24, rules=rules)
            yield verdict.reason, verdict.value, verdict.missing, verdict.extra


def deals():
    for seed, rules in product([0, 7, 2**64 - 1], HOUSES):
        deck = zhajinhua.Deck(rules=rules, dead="As 7d", seed=seed)
        yield cardtable.deal(seed=seed), [*map(str, deck.deal(16))], deck.reset(), str(deck.deal(1)[0])
        yield zhajinhua.deal_many(500, 5, rules=rules, seed=seed, start=2**40).tolist()


def equity():
    for rules, opponents in product(HOUSES, range(4)):
        for hand, known, dead in zhajinhua.deal_many(4, 3, rules=rules, seed=opponents).tolist():
            yield zhajinhua.equity(hand, opponents, rules=rules)
            yield zhajinhua.equity(hand, opponents, known=[known], dead=dead, rules=rules)


def simulate():
    for rules, players in product(HOUSES, [1, 2, 5, 17]):
        played = zhajinhua.simulate(20_001, players, rules=rules, seed=players, start=3)
        yield played.wins, played.ties, played.to_dict()


def command():
    # Formulas and messages may change, and later releases may add fields.
    commands = {
        "solve 3 3 8 8 --steps": "cards target solution steps",
        "solve 1 1 1 1/2 --all --target 99": "cards target solutions",
        "check 8/3+3*9 3 3 8 8": "cards target ok value reason missing extra",
        "puzzles 30 --size 5 --target 10..99 --seed 4": "cards target",
        "deal Ann Bo 张三 --seed 2 --rules brag": "player cards category winner",
        "equity As Kh Jd --opponents 2 --dead 2c": "win tie lose share exact stderr",
        "simulate 1e4 --seed 3": "rounds seed wins ties dealt won",
    }
    for words, fields in commands.items():
        arguments = ["cardtable", *words.split(), "--json"]
        printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
        with mock.patch.object(sys, "argv", arguments), contextlib.redirect_stdout(printed):
            code = main()
        yield code
        for record in map(json.loads, printed.buffer.getvalue().splitlines()):
            yield [record[field] for field in fields.split()]


KINDS = solvable, solutions, closest, targets, puzzles, verdicts, deals, equity, simulate, command


def digest(kind):
    return hashlib.sha256(repr(list(kind())).encode()).hexdigest()[:24]


if __name__ == "__main__":
    print(json.dumps({kind.__name__: digest(kind) for kind in KINDS}, indent=2))
