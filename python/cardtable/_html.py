"""Results as small tables. They set no colour, so that they take the notebook's theme."""

from collections.abc import Iterable
from html import escape

from ._category import in_words
from ._drawing import cards_svg
from ._results import Equity, Showdown, Simulation


def _table(head: list[str], rows: Iterable[list[str]], note: str = "", align: str = "right") -> str:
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


def showdown_table(showdown: Showdown) -> str:
    prize = "<b>★ wins</b>" if len(showdown.winners) == 1 else "<b>★ ties</b>"
    rows = (
        [
            escape(str(player)),
            cards_svg(hand.cards, 0.6),
            f"{hand.category.chinese} {in_words(hand.category)}",
            prize if player in showdown.winners else "",
        ]
        for player, hand in zip(showdown.players, showdown.hands, strict=True)
    )
    return _table(["player", "cards", "category", ""], rows, align="left")


def equity_table(equity: Equity) -> str:
    note = "exact" if equity.exact else f"sampled; the share's standard error is {equity.stderr:.3%}"
    shares = [percent(share) for share in (equity.win, equity.tie, equity.lose, equity.share)]
    return _table(["win", "tie", "lose", "share of the pot"], [shares], note)


def simulation_table(simulation: Simulation) -> str:
    players = len(simulation.wins)
    rows = (
        [
            f"{category.chinese} {in_words(category)}",
            f"{dealt:,}",
            percent(dealt, simulation.rounds * players),
            percent(simulation.won[category], dealt),
        ]
        for category, dealt in simulation.dealt.items()
    )
    ties = percent(simulation.ties, simulation.rounds)
    note = f"{simulation.rounds:,} rounds of {players} players, seed {simulation.seed}; ties: {ties}"
    return _table(["category", "dealt", "of all hands", "wins or ties"], rows, note)
