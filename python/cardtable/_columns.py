"""Which columns of a table hold cards: one rule for files and for data frames."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from math import isnan
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ._column_names import HAND, LIKE_A_CARD, LISTED, plain, series_among

if TYPE_CHECKING:
    # A "bare hand" reads as a hand and is written without a space, as 3388, Q1 and 1,5 are.
    _Kind = Literal["hand", "bare hand", "number", "other", "empty"]

# How many rows decide what a column holds.
SAMPLE_ROWS = 20
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")
_ONE_WORD = re.compile(r"\w+|\d+,\d+")


class Column(NamedTuple):
    place: int
    # In its plain form.
    name: str
    kinds: list[_Kind]
    has_numbers: bool

    def holds(self, *kinds: _Kind) -> bool:
        """Whether at least half of its filled cells are of these kinds."""
        return 2 * sum(kind in kinds for kind in self.kinds) >= len(self.kinds) > 0


class CardsInDoubt(Exception):
    """`choices` are the places of the columns that might hold the cards; none if no column seems to."""

    def __init__(self, *choices: list[Column]) -> None:
        self.choices = [sorted(column.place for column in choice) for choice in choices]


def card_columns(columns: list[Column]) -> list[int]:
    """The places of the columns that hold the cards. The manual states this rule."""
    unlisted = [column for column in columns if not LISTED.search(column.name)]
    numbers = [column for column in unlisted if column.has_numbers]
    candidates = _hands_and_series(unlisted, is_only_column=len(columns) == 1)
    if not candidates and len(numbers) == len(unlisted) == 4:
        return [column.place for column in numbers]
    uses_listed = not candidates
    if uses_listed:
        candidates = _hands_and_series(columns, is_only_column=len(columns) == 1)

    candidates = [each for each in candidates if HAND.search(each[0].name)] or candidates
    if len(candidates) != 1:
        raise CardsInDoubt(*candidates)
    [cards] = candidates
    places = {column.place for column in cards}
    beside = [column for column in numbers if column.place not in places]
    # A column of numbers may go on a short series, or be the cards in place of a listed one.
    if beside and len(cards) > 1 and (len(cards) < 4 or uses_listed):
        raise CardsInDoubt(cards, cards + beside)
    return sorted(places)


def _hands_and_series(columns: list[Column], is_only_column: bool) -> list[list[Column]]:
    like_cards = [
        column
        for column in columns
        if LIKE_A_CARD.search(column.name) and (column.has_numbers or not column.kinds)
    ]
    series = []
    for run in series_among([column.name for column in columns]):
        # A column of blanks or dashes still belongs to its series, so that its rows lack a card.
        members = [columns[place] for place in run]
        filled = [column for column in members if column.kinds]
        if 2 * sum(column.has_numbers for column in filled) > len(filled):
            series.append(members + like_cards)

    def holds_hands(column: Column) -> bool:
        # A bare hand such as 3388 may also be a year or an id, so it counts only where hands are expected.
        is_for_hands = HAND.search(column.name) and not LISTED.search(column.name) and column.name != "input"
        if is_only_column or (is_for_hands and not series):
            return column.holds("hand", "bare hand")
        return column.holds("hand")

    return [[column] for column in columns if holds_hands(column)] + series


def columns_of(
    names: Sequence[object], rows: Sequence[Sequence[Any]], counts: Sequence[Sequence[int]]
) -> list[Column]:
    """`rows` are the first rows, and `counts` says how many cards each of their cells holds."""
    columns = []
    for place, name in enumerate(names):
        cells = [
            (row[place], count[place]) for row, count in zip(rows, counts, strict=True) if place < len(row)
        ]
        filled = [(cell, count) for cell, count in cells if not is_empty(cell)]
        numbers = sum(count == 1 or is_number(cell) for cell, count in filled)
        kinds = [kind_of(cell, count) for cell, count in filled]
        columns.append(Column(place, plain(name), kinds, has_numbers=2 * numbers >= len(filled) > 0))
    return columns


def kind_of(cell: object, count: int) -> _Kind:
    """`count` is how many cards the cell holds."""
    if is_empty(cell):
        return "empty"
    if count > 1:
        return "bare hand" if _ONE_WORD.fullmatch(str(cell).strip()) else "hand"
    return "number" if count == 1 or is_number(cell) else "other"


def is_number(cell: object) -> bool:
    if not isinstance(cell, str):
        return type(cell) in (int, float)
    text = cell.strip()
    # Text with two commas or more, such as 3,3,8,8, is a hand.
    return bool(_NUMBER.fullmatch(text)) and text.count(",") < 2


def is_24(cell: object) -> bool:
    return str(cell).strip() in ("24", "24.0")


def counts_up(cells: Sequence[object]) -> bool:
    """Whether most cells are one more than the last. A deleted row or a new page may break the count."""
    numbers = [int(text) for text in map(str, cells) if text.isdecimal() and len(text) < 30]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    return len(numbers) == len(cells) and (not steps or 2 * steps.count(1) > len(steps))


def likely_cards(rows: Sequence[Sequence[object]]) -> range:
    """The places of the cards in nameless rows. Of five or more, the ends may be a number and the target."""
    width = len(rows[0])
    if width < 5:
        return range(width)
    are_numbered = len(rows) > 2 and counts_up([row[0] for row in rows])
    end_in_24 = all(is_24(row[-1]) for row in rows)
    start = 1 if are_numbered else 0
    stop = width - 1 if end_in_24 else width
    return range(start, stop)


def is_empty(cell: object) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or (isinstance(cell, float) and isnan(cell))
