"""A family of short bots that is made to beat a bot which reads bets too simply, and how one is tuned.

A rival stays blind until a player who has looked bets. It then demands a better hand for each such bet, and
raises with a poor one where the others have only called.
"""

import random
from typing import NamedTuple

from cardtable import bots
from cardtable.zhajinhua import Action, View
from styles import first_offered


def pressure(view: View) -> int:
    """One for each bet that a live opponent has made since looking, and two for each raise."""
    weights, looked, total = {"call": 1, "compare": 1, "raise": 2}, set(), 0
    for event in view.history:
        if event.kind == "look" and event.player != view.player and event.player in view.live:
            looked.add(event.player)
        total += weights.get(event.kind, 0) if event.player in looked else 0
    return total


class Rival(NamedTuple):
    """Each number is from 0 to 1. `benches/fit_policy` has the same family in Rust."""

    narrowing: float  # the share of its hands that it keeps for each point of pressure
    crowding: float  # how much more it demands against more opponents
    strong: float  # the share of hands that it raises with
    jumps: float  # above a half, it raises to the top
    bluffs: float  # the share of hands that it bluffs with
    bluff_jumps: float
    playable: float  # the share of hands that it compares with
    thrift: float  # how much the pot odds count

    def __call__(self, view: View) -> Action:
        bets, kinds = pressure(view), {action.kind for action in view.actions}
        raises = [action for action in view.actions if action.kind == "raise"]
        if view.hand is None:
            return first_offered(view, *["call"] * (bets == 0 and view.stake <= 10), "look")
        width = self.narrowing**bets / (len(view.live) - 1) ** self.crowding
        better = 1 - float(bots.Tables.encode(view)[0][54])
        if "accept" in kinds:
            return first_offered(view, "refuse" if better < self.strong * width else "accept")
        if better < self.strong * width or "call" not in kinds:
            return raises[-(self.jumps > 0.5)] if raises else first_offered(view)
        if raises and bets <= 1 and view.stake < 5 and better > 1 - self.bluffs:
            return raises[-(self.bluff_jumps > 0.5)]
        odds = (view.pot / (view.pot + 4 * view.stake)) ** (2 * self.thrift)
        return first_offered(view, "compare" if better < self.playable * width * odds else "fold")


STARTS = [Rival(0.7, 0, 0.5, 0, 0.8, 1, 0.4, 0), Rival(0.7, 0.5, 0.2, 1, 1, 0, 0.5, 0.25)]


def play(rival: Rival, seats: int, hands: int, seed: int) -> bots.Match:
    return bots.match([rival, *[bots.odds_bot()] * (seats - 1)], hands // seats, seed=seed)


def tuned(seats: int, tries: int = 160) -> Rival:
    """The best rival against `odds_bot` that a climb finds, from `STARTS` and from random ones."""
    generator = random.Random(seats)
    starts = [*STARTS, *(Rival(*(generator.random() for _ in range(8))) for _ in range(tries // 4))]
    gain, best = max((play(rival, seats, 30_000, 1).mean[0], rival) for rival in starts)
    for _ in range(tries - len(starts)):
        steps = [generator.gauss(0, 0.25) * (generator.random() < 0.35) for _ in best]
        rival = Rival(*(min(max(number + step, 0), 1) for number, step in zip(best, steps, strict=True)))
        gain, best = max((gain, best), (play(rival, seats, 30_000, 1).mean[0], rival))
    return best
