"""A table as one player sees it. Only a `View` is used, so hidden cards cannot leak."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from .._core.zhajinhua import Card, Hand, View
from .._language import is_chinese
from .drawings import cards_html
from .tables import CARD_IN_A_TABLE, category_html, html_table
from .words import say


class Seat(NamedTuple):
    name: str
    chips: str
    # None is a card face down.
    cards: Sequence[Card | None]
    hand: Hand | None
    status: str
    mark: str


def highest_first(hand: Hand) -> list[Card]:
    return sorted(hand.cards, reverse=True)


def seats(view: View) -> list[Seat]:
    wins = {event.player: event.chips for event in view.history if event.kind == "win"}

    def status(name: str | int) -> str:
        if name in view.live:
            return "seen" if name in view.seen else "blind"
        has_folded = any(event.kind == "fold" and event.player == name for event in view.history)
        return "folded" if has_folded else "out"

    def cards(name: str | int, hand: Hand | None) -> Sequence[Card | None]:
        if hand:
            return highest_first(hand)
        return [None, None, None] if name in view.live else []

    def mark(name: str | int) -> str:
        if name in wins:
            return say("wins chips", wins[name])
        return say("to play") if name == view.turn else ""

    def seat(name: str | int, chips: int) -> Seat:
        hand = view.hand if name == view.player else view.shown.get(name)
        needs_pointing_out = name == view.player and name != say("you")
        return Seat(
            say("name of you", name) if needs_pointing_out else str(name),
            f"{chips:,}",
            cards(name, hand),
            hand,
            say(status(name)),
            mark(name),
        )

    return [seat(*each) for each in view.chips.items()]


def state_of_play(view: View) -> str:
    return say("hand is over") if view.turn is None else say("pot", view.round, view.pot, view.stake)


def menu(view: View) -> list[str]:
    """The sentence that offers the player's actions, in pieces between which a line may break."""
    named = [(action.chinese if is_chinese() else str(action), action.cost) for action in view.actions]
    offers = [say("costs", name, cost) if cost else name for name, cost in named]
    if not offers:
        return []
    *others, last = offers
    comma = say("comma")
    return [say("you may"), *(offer + comma for offer in others), last + say("full stop")]


def seats_html(view: View, note: str = "") -> str:
    rows = (
        [
            escape(seat.name),
            seat.chips,
            cards_html(seat.cards, CARD_IN_A_TABLE),
            category_html(seat.hand) if seat.hand else "",
            seat.status,
            f"<b>{seat.mark}</b>",
        ]
        for seat in seats(view)
    )
    return html_table([say("player"), say("chips"), say("cards"), "", "", ""], rows, note, "left")


def view_html(view: View) -> str:
    return seats_html(view, f"{state_of_play(view)} {''.join(menu(view))}".strip())
