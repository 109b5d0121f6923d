"""Who won a hand, and why, as far as one player may know."""

from ..._core.zhajinhua import Event, View, _showdown, compare
from ..._display.text import worth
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
    losers = {event.player for event in events if event.kind in ("lose", "show")} - set(winners)
    if len(winners) > 1:
        return [*lines, say("split")]
    if not losers:
        return [*lines, say("all folded")]
    hands = {name: view.hand if name == view.player else view.shown.get(name) for name in view.chips}
    winning, losing = hands.get(winners[0]), [hand for name, hand in hands.items() if hand and name in losers]
    if not winning or not losing:
        return [*lines, say("hidden win")]
    runner_up = losing[_showdown(losing, None)[0][0]]
    if compare(winning, runner_up) == 0:
        return [*lines, say("tie loses")]
    if worth(winning) == worth(runner_up):
        return [*lines, say("cards decide", worth(winning))]
    sentence = say("beats", worth(winning), worth(runner_up))
    return [*lines, sentence[0].upper() + sentence[1:]]
