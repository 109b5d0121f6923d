"""Who won a hand, and why, as far as one player may know."""

from ..._core.zhajinhua import Event, Hand, View
from ..._display.text import category_name
from .words import say

CONSEQUENCES = "lose", "show", "win", "bonus"


def last_move(view: View) -> list[Event]:
    """The latest action, and the events that it led to."""
    actions = [place for place, event in enumerate(view.history) if event.kind not in CONSEQUENCES]
    return list(view.history[max(actions, default=0) :])


def reasons(view: View) -> list[str]:
    """Why the hand ended as it did."""
    events = last_move(view)
    lines = [say(event.limit) for event in events if event.limit]
    winners = [event.player for event in events if event.kind == "win"]
    # A comparison may be followed by a showdown, which then decides.
    shown = {event.player for event in events if event.kind == "show"}
    losers = (shown or {event.player for event in events if event.kind == "lose"}) - set(winners)
    if len(winners) > 1:
        return [*lines, say("split")]
    if not losers:
        return [*lines, say("all folded")]
    hands = {name: view.hand if name == view.player else view.shown.get(name) for name in view.chips}
    winning, losing = hands[winners[0]], [hand for name, hand in hands.items() if hand and name in losers]
    if not winning or not losing:
        return [*lines, say("hidden win")]
    return lines + _how_it_beat(winning, losing)


def _how_it_beat(winning: Hand, losing: list[Hand]) -> list[str]:
    plain_rules = winning.rules.replace(special_235="off")
    winning, *losing = (Hand(hand, rules=plain_rules) for hand in (winning, *losing))
    # Only the 2-3-5 rule can make a higher hand lose.
    lines = [say("235")] if max(losing) > winning else []
    runner_up = max((hand for hand in losing if hand <= winning), default=None)
    if runner_up is None:
        return lines
    if runner_up.score == winning.score:
        return [*lines, say("tie loses")]
    if runner_up.category == winning.category:
        return [*lines, say("cards decide", category_name(winning.category))]
    return [
        *lines,
        say("beats", category_name(winning.category), category_name(runner_up.category)).capitalize(),
    ]
