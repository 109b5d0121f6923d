"""Results as plain text, for `print` and for the command line."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence

from .._category import Category, in_words
from .._core.game24 import Step
from .._core.zhajinhua import Hand
from .._language import is_chinese
from .escapes import on_one_line
from .words import say


def percent(part: float, whole: float = 1.0) -> str:
    """A percentage, with extra decimals near 0% and 100% so that a rare event still shows."""
    if not whole:
        return "-"
    share = part / whole
    return f"{share:.4%}" if 0 < min(share, 1 - share) < 0.001 else f"{share:.2%}"


def pretty_step(step: Step) -> str:
    # Only an operator has spaces around it, so the slash of a fraction such as 8/3 is kept.
    return str(step).replace(" * ", " × ").replace(" / ", " ÷ ")


def category_name(category: Category) -> str:
    return category.chinese if is_chinese() else in_words(category)


def category_names(category: Category) -> str:
    """For drawings. The English names are little used at a table, so the Chinese ones go with them."""
    return category.chinese if is_chinese() else f"{category.chinese} {in_words(category)}"


def worth(hand: Hand) -> str:
    """The category, with any wild card or 2-3-5 rule that affects the hand's rank."""
    english, chinese = hand._describe()
    return chinese if is_chinese() else english


def _columns(cells: Sequence[str], widths: Sequence[int]) -> str:
    """The first cell is set left and the others right. A Chinese character takes two places."""
    padded: list[str] = []
    for cell, width in zip(cells, widths, strict=True):
        wide_marks = sum(unicodedata.east_asian_width(mark) == "W" for mark in cell)
        length = width - wide_marks
        padded.append(cell.rjust(length) if padded else cell.ljust(length))
    return " ".join(padded)


def outcome(player: object, winners: Sequence[object]) -> str:
    if player not in winners:
        return ""
    return say("wins" if len(winners) == 1 else "ties")


def showdown_text(winners: Sequence[object], players: Sequence[object], hands: Sequence[Hand]) -> str:
    lines = (
        [say("hand and worth", on_one_line(player), hand, worth(hand)), outcome(player, winners)]
        for player, hand in zip(players, hands, strict=True)
    )
    return "\n".join(" - ".join(filter(None, parts)) for parts in lines)


def accuracy(stderr: float | None) -> str:
    return say("exact") if stderr is None else say("sampled", stderr)


def equity_text(shares: Sequence[float], stderr: float | None) -> str:
    named = zip(("win", "tie", "lose", "share"), shares, strict=True)
    lines = "\n".join(_columns([say(name), percent(share)], [5, 8]) for name, share in named)
    return f"{lines} ({accuracy(stderr)})"


def category_counts(
    hands: int, dealt: Mapping[Category, int], won: Mapping[Category, int], name_of: Callable[[Category], str]
) -> list[list[str]]:
    """A table under its header."""
    head = [say("category"), say("dealt"), say("of all hands"), say("wins or ties")]
    rows = [
        [name_of(kind), f"{count:,}", percent(count, hands), percent(won[kind], count)]
        for kind, count in dealt.items()
    ]
    return [head, *rows]


def wins_by_seat(rounds: int, wins: Sequence[int], ties: int, names: Sequence[object] | None) -> str:
    shares = [percent(count, rounds) for count in wins]
    if names is None:
        return say("seats win", " ".join(shares), percent(ties, rounds))
    named = [f"{on_one_line(name)} {share}" for name, share in zip(names, shares, strict=True)]
    return say("players win", say("comma").join(named), percent(ties, rounds))


def simulation_text(title: str, table: list[list[str]], seats: str) -> str:
    return "\n".join([title, *(_columns(row, [14, 15, 13, 13]) for row in table), seats])
