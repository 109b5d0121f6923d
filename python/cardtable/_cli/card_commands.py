"""The commands `deal`, `equity` and `simulate`."""

import dataclasses
import re
from argparse import Namespace

from .. import zhajinhua
from .._language import speaking
from .output import print_json, spaced
from .words import say


def deal(options: Namespace) -> int:
    names = [name.strip() for word in options.players for name in re.split("[,，、]", word) if name.strip()]
    if not names:
        names = ["4"]
    is_count = len(names) == 1 and re.fullmatch(r"[-+]?\d+", names[0])
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(say("same name", repeated[0]))
    deck = zhajinhua.Deck(rules=options.rules, seed=options.seed)
    hands = deck.deal(int(names[0]) if is_count else len(names))
    if is_count:
        with speaking("en" if options.json else None):
            names = [say("player", seat + 1) for seat in range(len(hands))]
    shown = zhajinhua.showdown(dict(zip(names, hands, strict=True)))
    if not options.json:
        print(shown._text())
        return 0
    for name, hand in zip(names, hands, strict=True):
        category = hand.category.name.lower()
        print_json(
            {"player": name, "cards": hand.cards, "category": category, "winner": name in shown.winners}
        )
    return 0


def equity(options: Namespace) -> int:
    given = {name: getattr(options, name) for name in ("known", "dead", "rules", "samples", "seed")}
    if options.known and options.opponents is None:
        raise ValueError(say("known needs opponents"))
    floors = options.at_least
    opponents = 1 if options.opponents is None else options.opponents
    at_least = floors[0] if floors and len(floors) == 1 else floors
    chances = zhajinhua.equity(spaced(options.cards), opponents, at_least=at_least, **given)
    if options.json:
        print_json(dataclasses.asdict(chances))
        return 0
    limits = say("at least", ", ".join(floors)) if floors else ""
    print(say("opponents", opponents, limits, len(options.known)), chances._text(), sep="\n")
    return 0


def simulate(options: Namespace) -> int:
    given = {name: getattr(options, name) for name in ("rules", "seed", "start", "threads")}
    played = zhajinhua.simulate(options.rounds, options.players, **given)
    if not options.json:
        print(played._text())
        return 0
    counts = {
        name: {kind.name.lower(): count for kind, count in getattr(played, name).items()}
        for name in ("dealt", "won")
    }
    print_json(
        {"rounds": played.rounds, "seed": played.seed, "wins": played.wins, "ties": played.ties, **counts}
    )
    return 0
