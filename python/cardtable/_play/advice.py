"""What a player of Zha Jin Hua may ask at any time: the rules, and the odds."""

from collections.abc import Iterator
from contextlib import suppress

from .._category import Category
from .._core.zhajinhua import Betting, Rules, View, _equity
from .._display.text import category_name
from .words import say

BETS = "call", "raise", "compare", "all_in"


def help_lines(betting: Betting, rules: Rules, is_typed: bool) -> Iterator[str]:
    """Only what this betting allows."""
    if betting.blind_rounds < betting.max_rounds:
        yield say("help look")
        if betting.blind_rounds:
            yield say("help blind", betting.blind_rounds + 1)
    yield say("help call")
    if len(betting.stakes) > 1:
        yield say("help raise", betting.stakes[1] * betting.ante)
    if (first_round := max(betting.compare_from, betting.blind_rounds + 1)) <= betting.max_rounds:
        yield say("help compare", first_round)
        if betting.look_to_compare:
            yield say("help look first")
        if betting.compare != "anyone":
            yield say(f"help {betting.compare}")
    if betting.all_in:
        yield say("help all in")
    if is_typed:
        yield say("help others")
    yield say("help rounds", betting.max_rounds)
    if betting.pot_limit:
        yield say("help pot", betting.pot_limit * betting.ante)
    for category, antes in (betting.bonus or {}).items():
        yield say("help bonus", category_name(category), antes * betting.ante)
    order = rules.order[::-1] if rules.reverse else rules.order
    yield say("help order", say("comma").join(map(category_name, order)))


def odds_lines(view: View) -> Iterator[str]:
    """Those who look and then bet seldom hold a random hand, so odds against better hands follow."""
    others = [name for name in view.live if name != view.player]
    looked, bettors = set(), set()
    for event in view.history:
        if event.kind == "look":
            looked.add(event.player)
        elif event.kind in BETS and event.player in looked:
            bettors.add(event.player)
    dead = [card for name, hand in view.shown.items() if name not in view.live for card in hand.cards]

    def share(floor: Category | None) -> str:
        floors = [floor if name in bettors else None for name in others]
        samples = None if view.hand and len(others) < 4 else 100_000
        options = view.rules, samples, 0, None
        pot_share = _equity(view.hand or (), len(others), floors, (), dead, options)[3]
        return f"{pot_share:.1%}"

    yield say("at random", share(None) if view.hand else f"{1 / len(view.live):.1%}")
    names = say("comma").join(str(name) for name in others if name in bettors)
    if not names:
        yield say("nobody bet")
        return
    # Where the worst hand wins, a pair or better says nothing.
    if view.rules.reverse:
        return
    for floor in Category.PAIR, Category.FLUSH:
        # The deck may not hold so many such hands.
        with suppress(ValueError):
            yield say("at least", names, category_name(floor), share(floor))
