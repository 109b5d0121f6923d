"""Results as small tables. They set no colour, so that they take the notebook's theme."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from .._category import Category, in_words
from .._core.zhajinhua import Hand
from .drawings import cards_svg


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
    """A share in which a rare event still shows, and a near certainty is not rounded to 100%."""
    if not whole:
        return "-"
    share = part / whole
    return f"{share:.4%}" if 0 < min(share, 1 - share) < 0.001 else f"{share:.2%}"


def showdown_table(winners: Sequence[object], players: Sequence[object], hands: Sequence[Hand]) -> str:
    prize = "<b>★ wins</b>" if len(winners) == 1 else "<b>★ ties</b>"
    rows = (
        [
            escape(str(player)),
            cards_svg(hand.cards, 0.6),
            f"{hand.category.chinese} {in_words(hand.category)}",
            prize if player in winners else "",
        ]
        for player, hand in zip(players, hands, strict=True)
    )
    return html_table(["player", "cards", "category", ""], rows, align="left")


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
