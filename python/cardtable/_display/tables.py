"""Results as small tables. They set no colour, so that they take the notebook's theme."""

from collections.abc import Iterable, Sequence
from html import escape

from .._core.game24 import Expression
from .._core.zhajinhua import Hand, score
from .drawings import cards_html
from .text import accuracy, category_names, outcome, percent, pretty_step, worth
from .words import say

CARD_IN_A_TABLE = 16
MOST_SOLUTIONS = 30


def html_table(head: list[str], rows: Iterable[list[str]], note: str = "", align: str = "right") -> str:
    def line(cells: list[str], tag: str) -> str:
        return (
            "<tr>"
            + "".join(
                f'<{tag} style="text-align:{align};vertical-align:middle">{cell}</{tag}>' for cell in cells
            )
            + "</tr>"
        )

    body = "".join(line(row, "td") for row in rows)
    footer = f"<small>{'<br/>'.join(map(escape, note.splitlines()))}</small>" if note else ""
    # The classes keep MathJax from reading dollar signs in a player's name.
    return (
        '<div class="tex2jax_ignore mathjax_ignore"><table style="margin-left:0;margin-bottom:4px">'
        f"<thead>{line(head, 'th')}</thead><tbody>{body}</tbody></table>{footer}</div>"
    )


def category_html(hand: Hand) -> str:
    """The category, above any wild card or 2-3-5 rule that affects the hand's rank."""
    why = worth(hand).replace("，", ", ").partition(", ")[2]
    names = category_names(hand.category)
    return f"{names}<br/><small>{why}</small>" if why else names


def hand_html(hand: Hand) -> str:
    words = '<span style="display:inline-block;margin-left:1em;vertical-align:middle">'
    return f"<div>{cards_html(hand.cards)}{words}{category_html(hand)}</span></div>"


def _hand_cells(player: object, hand: Hand) -> list[str]:
    return [escape(str(player)), cards_html(hand.cards, CARD_IN_A_TABLE), category_html(hand)]


def hands_table(hands: Sequence[Hand]) -> str:
    return html_table(
        ["", say("cards"), say("category")], map(_hand_cells, range(len(hands)), hands), align="left"
    )


def showdown_table(winners: Sequence[object], players: Sequence[object], hands: Sequence[Hand]) -> str:
    seats = list(zip(players, hands, strict=True))

    def plain_score(hand: Hand) -> int:
        return score(hand, rules=hand.rules.replace(special_235="off"))

    best = max((plain_score(hand) for player, hand in seats if player in winners), default=0)

    def remark(player: object, hand: Hand) -> str:
        if player in winners:
            return f"<b>★ {outcome(player, winners)}</b>"
        # Only the 2-3-5 rule can make a higher score lose.
        return say("beaten by 235") if plain_score(hand) > best else ""

    rows = ([*_hand_cells(*seat), remark(*seat)] for seat in seats)
    return html_table([say("player"), say("cards"), say("category"), ""], rows, align="left")


def solutions_table(ways: Sequence[Expression]) -> str:
    def row(place: int, way: Expression) -> list[str]:
        steps = ",&#8195;".join(map(pretty_step, way.steps))
        return [str(place), f"<b>{way.pretty()} = {way.value}</b>".replace("-", "−"), steps.replace("-", "−")]

    note = say("first solutions", MOST_SOLUTIONS, len(ways)) if len(ways) > MOST_SOLUTIONS else ""
    return html_table(
        ["", say("solution"), say("steps")], map(row, range(MOST_SOLUTIONS), ways), note, "left"
    )


def equity_table(shares: Iterable[float], stderr: float | None) -> str:
    head = [say("win"), say("tie"), say("lose"), say("share of the pot")]
    return html_table(head, [[*map(percent, shares)]], accuracy(stderr))


def simulation_table(title: str, table: list[list[str]], seats: str) -> str:
    return html_table(table[0], table[1:], f"{title}\n{seats}")
