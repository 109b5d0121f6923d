"""A table as one player sees it. Only a `View` is used, so hidden cards cannot leak."""

from html import escape

from .._core.zhajinhua import View
from .drawings import cards_html
from .tables import CARD_IN_A_TABLE, category_html, html_table


def view_html(view: View) -> str:
    wins = {event.player: event.chips for event in view.history if event.kind == "win"}

    def row(name: str | int, chips: int) -> list[str]:
        hand, is_live = view.hand if name == view.player else view.shown.get(name), name in view.live
        cards = cards_html(hand.cards if hand else [None] * 3, CARD_IN_A_TABLE) if hand or is_live else ""
        status = "out" if not is_live else "seen" if name in view.seen else "blind"
        mark = f"<b>★ wins {wins[name]:,}</b>" if name in wins else "<b>◀ to play</b>" * (name == view.turn)
        category = category_html(hand) if hand else ""
        return [
            escape(str(name)) + " (you)" * (name == view.player),
            f"{chips:,}",
            cards,
            category,
            status,
            mark,
        ]

    note = f"Round {view.round}: the pot is {view.pot:,} and the stake {view.stake:,}."
    offers = ", ".join(
        f"{action} (costs {action.cost:,})" if action.cost else str(action) for action in view.actions
    )
    note = "The hand is over." if view.turn is None else note + f" You may: {offers}." * bool(offers)
    return html_table(
        ["player", "chips", "cards", "", "", ""], [row(*seat) for seat in view.chips.items()], note, "left"
    )
