"""Results as small tables. They set no colour, so that they take the notebook's theme."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from .._category import Category, in_words
from .._core.game24 import Expression
from .._core.zhajinhua import Hand
from .drawings import cards_html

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
    footer = f"<small>{escape(note)}</small>" if note else ""
    # The classes keep MathJax from reading dollar signs in a player's name.
    return (
        '<div class="tex2jax_ignore mathjax_ignore"><table style="margin-left:0;margin-bottom:4px">'
        f"<thead>{line(head, 'th')}</thead><tbody>{body}</tbody></table>{footer}</div>"
    )


def percent(part: float, whole: float = 1.0) -> str:
    """A percentage, with extra decimals near 0% and 100% so that a rare event still shows."""
    if not whole:
        return "-"
    share = part / whole
    return f"{share:.4%}" if 0 < min(share, 1 - share) < 0.001 else f"{share:.2%}"


def category_html(hand: Hand) -> str:
    """The category in both languages, above any wild card or 2-3-5 rule that affects the hand's rank."""
    why = hand._describe()[0].partition(", ")[2]
    return f"{hand.category.chinese} {in_words(hand.category)}" + f"<br/><small>{why}</small>" * bool(why)


def hand_html(hand: Hand) -> str:
    words = '<span style="display:inline-block;margin-left:1em;vertical-align:middle">'
    return f"<div>{cards_html(hand.cards)}{words}{category_html(hand)}</span></div>"


def _hand_cells(player: object, hand: Hand) -> list[str]:
    return [escape(str(player)), cards_html(hand.cards, CARD_IN_A_TABLE), category_html(hand)]


def hands_table(hands: Sequence[Hand]) -> str:
    return html_table(["", "cards", "category"], map(_hand_cells, range(len(hands)), hands), align="left")


def showdown_table(winners: Sequence[object], players: Sequence[object], hands: Sequence[Hand]) -> str:
    seats = list(zip(players, hands, strict=True))
    best = max((hand.score for player, hand in seats if player in winners), default=0)

    def outcome(player: object, hand: Hand) -> str:
        if player in winners:
            return "<b>★ wins</b>" if len(winners) == 1 else "<b>★ ties</b>"
        # Only the 2-3-5 rule can make a higher score lose.
        return "knocked out by the 2-3-5" if hand.score > best else ""

    rows = ([*_hand_cells(*seat), outcome(*seat)] for seat in seats)
    return html_table(["player", "cards", "category", ""], rows, align="left")


def solutions_table(ways: Sequence[Expression]) -> str:
    def row(place: int, way: Expression) -> list[str]:
        # Only an operator has spaces around it, so the slash of a fraction such as 8/3 is kept.
        steps = ",&#8195;".join(map(str, way.steps)).replace(" * ", " × ").replace(" / ", " ÷ ")
        return [str(place), f"<b>{way.pretty()} = {way.value}</b>".replace("-", "−"), steps.replace("-", "−")]

    note = f"The first {MOST_SOLUTIONS} of {len(ways):,} solutions." * (len(ways) > MOST_SOLUTIONS)
    return html_table(["", "solution", "steps"], map(row, range(MOST_SOLUTIONS), ways), note, "left")


def equity_table(shares: Iterable[float], stderr: float | None) -> str:
    note = "exact" if stderr is None else f"sampled; the share's standard error is {stderr:.3%}"
    return html_table(["win", "tie", "lose", "share of the pot"], [[*map(percent, shares)]], note)


def simulation_table(
    rounds: int,
    players: int,
    seed: int,
    ties: int,
    dealt: Mapping[Category, int],
    won: Mapping[Category, int],
) -> str:
    rows = (
        [
            f"{category.chinese} {in_words(category)}",
            f"{count:,}",
            percent(count, rounds * players),
            percent(won[category], count),
        ]
        for category, count in dealt.items()
    )
    note = f"{rounds:,} rounds of {players} players, seed {seed}; ties: {percent(ties, rounds)}"
    return html_table(["category", "dealt", "of all hands", "wins or ties"], rows, note)
