"""The drop-in names against the scripts."""

import random
from itertools import product
from typing import Any

import cardtable
from timing import Work, each, heading, race


def script_hands(count: int) -> list[list[str]]:
    generator, deck = random.Random(3), list(cardtable.create_card())
    return [generator.sample(deck, 3) for _ in range(count)]


def run(script: Any) -> None:
    heading("The scripts' functions")
    generator = random.Random(1)
    for high, aim in (13, 20_000), (40, 15_000):
        hands = [list(hand) for hand in generator.sample(list(product(range(1, high + 1), repeat=4)), 20_000)]
        sample = hands[:300]
        assert [cardtable.twentyfour(hand, bug_compatible=True) for hand in sample[:20]] == [
            *map(script.twentyfour, sample[:20])
        ]
        ours, theirs = each(cardtable.twentyfour, hands), each(script.twentyfour, sample)
        race(f"`twentyfour`, hands of 1..{high}", ours, "the script", theirs, aim, repeats=3)

    hands = script_hands(20_000)
    assert [*map(cardtable.evaluate, hands)] == [max(script.weights(hand)) for hand in hands]
    race(
        "`evaluate`",
        each(cardtable.evaluate, hands),
        "the script's loop body",
        each(script.weights, hands),
        10,
    )

    def deals(module: Any) -> Work:
        create_card, fapai, list_card = module.create_card, module.fapai, module.list_card

        def deal_often() -> None:
            for _ in range(5000):
                list_card.clear()
                create_card()
                fapai()

        return Work(deal_often, 5000)

    race("`create_card()` then `fapai()`", deals(cardtable), "the script", deals(script), 4)

    ranks = [sorted(int(cardtable.change(card[1:])) for card in hand) for hand in hands]
    suits = [[card[0] for card in hand] for hand in hands]
    for name in "danzi", "duizi", "shunzi", "simlar_colour_shunzi", "baozi":
        columns = (ranks, suits) if name == "simlar_colour_shunzi" else (ranks,)
        race(
            f"`{name}`",
            each(getattr(cardtable, name), *columns),
            "the script",
            each(getattr(script, name), *columns),
        )
