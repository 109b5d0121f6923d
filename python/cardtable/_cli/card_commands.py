"""The commands of Zha Jin Hua. Their docstrings are their help."""

import dataclasses
import re
from argparse import Namespace

from .. import zhajinhua
from .._category import in_words
from .._display.tables import percent
from .output import print_json, spaced


def deal(options: Namespace) -> int:
    """deal a round of Zha Jin Hua and name the winner"""
    names = [
        name.strip() for word in options.players for name in re.split("[,，、]", word) if name.strip()
    ] or ["4"]
    is_count = len(names) == 1 and re.fullmatch(r"[-+]?\d+", names[0])
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"{repeated[0]!r} is among the players twice: each needs a name of their own")
    hands = zhajinhua.Deck(rules=options.rules, seed=options.seed).deal(
        int(names[0]) if is_count else len(names)
    )
    winners = zhajinhua.showdown(hands).winners
    for seat, hand in enumerate(hands):
        name = f"player {seat + 1}" if is_count else names[seat]
        if options.json:
            print_json(
                {
                    "player": name,
                    "cards": hand.cards,
                    "category": hand.category.name.lower(),
                    "winner": seat in winners,
                }
            )
        else:
            prize = "" if seat not in winners else " - wins" if len(winners) == 1 else " - ties"
            print(f"{name}: {hand} ({hand._describe()[0]}){prize}")
    return 0


def equity(options: Namespace) -> int:
    """work out a hand's chances"""
    given = {name: getattr(options, name) for name in ("known", "dead", "rules", "samples", "seed")}
    floors = options.at_least
    at_least = floors[0] if floors and len(floors) == 1 else floors
    chances = zhajinhua.equity(spaced(options.cards), options.opponents, at_least=at_least, **given)
    if options.json:
        print_json(dataclasses.asdict(chances))
        return 0
    limits = f" (at least {', '.join(floors)})" if floors else ""
    print(f"opponents: {options.opponents} unknown{limits}, {len(options.known)} known")
    for name in "win", "tie", "lose":
        print(f"{name:<5} {percent(getattr(chances, name)):>8}")
    print(
        f"share {percent(chances.share):>8}",
        "(exact)" if chances.exact else f"(sampled, standard error {chances.stderr:.3%})",
    )
    return 0


def simulate(options: Namespace) -> int:
    """play many rounds and count what wins"""
    given = {name: getattr(options, name) for name in ("rules", "seed", "start", "threads")}
    played = zhajinhua.simulate(options.rounds, options.players, **given)
    if options.json:
        counts = {
            name: {kind.name.lower(): count for kind, count in getattr(played, name).items()}
            for name in ("dealt", "won")
        }
        print_json(
            {"rounds": played.rounds, "seed": played.seed, "wins": played.wins, "ties": played.ties, **counts}
        )
        return 0
    print(f"{played.rounds:,} rounds of {options.players} players, seed {played.seed}")
    print(f"{'category':<14} {'dealt':>15} {'of all hands':>13} {'wins or ties':>13}")
    for category, dealt in played.dealt.items():
        shares = percent(dealt, played.rounds * options.players), percent(played.won[category], dealt)
        print(f"{in_words(category):<14} {dealt:>15,} {shares[0]:>13} {shares[1]:>13}")
    print(
        "seats win",
        spaced(percent(wins, played.rounds) for wins in played.wins),
        "- ties",
        percent(played.ties, played.rounds),
    )
    return 0
