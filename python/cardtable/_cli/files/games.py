"""Turns the rows of a file into games."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter
from typing import Any

from ... import _columns as columns
from ..._display.progress import ProgressBar
from ..output import complain
from . import plain_lines, roles
from .lines import Lines, size_of
from .records import read_records
from .rows import Row, Table, read_table

SAMPLE_ROWS = 20

# A row's number, its hand or what is wrong with the row, its target and answer, and all its cells.
Game = tuple[int, Any, Any, Any, Sequence[Any]]


@dataclass
class Games:
    blocks: Iterator[list[Game]]
    # What the rows' numbers count: lines, or the items of a JSON document.
    unit: str
    # The columns that hold no cards, target or answer: their places and names.
    kept: dict[int, str] = field(default_factory=dict)


@contextmanager
def read_games(options: Namespace, wants_answers: bool) -> Iterator[Games]:
    """The games of `options.file`. If `options.cards` are given, the file holds only answers."""
    path, has_cards = options.file, bool(options.cards)
    with (
        open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file,
        ProgressBar(None if size_of(file) else False, "rows") as report,
    ):
        lines = Lines(file, options.encoding)
        has_options = bool(
            options.columns or options.target_column or (wants_answers and options.answer_column)
        )
        table = read_records(lines, bool(options.target or options.target_column)) or read_table(
            lines, has_cards
        )
        if table is None and (has_options or not has_cards):
            table = plain_lines.as_table(lines, has_options)
        if table:
            games = _of_table(table, options, wants_answers)
        else:
            games = Games(
                _of_answers(lines, options) if has_cards else _of_lines(lines, options, wants_answers), "line"
            )

        def watched(blocks: Iterator[list[Game]]) -> Iterator[list[Game]]:
            is_empty = True
            for block in filter(None, blocks):
                is_empty = False
                yield block
                sys.stdout.flush()
                report(lines.share_read())
            if is_empty:
                raise ValueError(
                    f"no {'answers' if has_cards else 'hands'} in {'stdin' if path == '-' else path}"
                )

        games.blocks = watched(games.blocks)
        yield games


def _of_answers(lines: Lines, options: Namespace) -> Iterator[list[Game]]:
    cards, target = " ".join(options.cards), options.target or 24
    for block in plain_lines.answer_lines(lines):
        yield [
            (at, row, target, None, ()) if isinstance(row, ValueError) else (at, cards, target, row[0], ())
            for at, row in block
        ]


def _of_lines(lines: Lines, options: Namespace, wants_answers: bool) -> Iterator[list[Game]]:
    given, usual = options.target, options.target or 24

    def game(number: int, row: list[Any] | ValueError) -> Game:
        if isinstance(row, ValueError):
            return number, row, usual, None, ()
        hand, answer, stated = row
        if wants_answers and answer is None:
            hand = ValueError(
                "no answer follows the cards: write it after a colon, or give the file a header"
            )
        elif wants_answers and not given and stated not in (None, "24"):
            # A wrong answer must not set its own target.
            hand = ValueError(
                f"{stated} may be the target or a wrong result: pass --target, or save the file as CSV"
            )
        return number, hand, given or stated or 24, answer, ()

    for block in plain_lines.hand_lines(lines):
        yield [
            (number, row[0], usual, None, ())
            if not wants_answers and type(row) is list and row[2] is None
            else game(number, row)
            for number, row in block
        ]


def _of_table(table: Table, options: Namespace, wants_answers: bool) -> Games:
    first = next(filter(None, table.blocks), [])
    names, sample = table.names, [row for _, row in first[:SAMPLE_ROWS] if isinstance(row, list)]
    answer = roles.answer_column(names, sample, options.answer_column) if wants_answers else None
    target = (
        roles.place_of(options.target_column, names, "--target-column") if options.target_column else None
    )
    cards = [] if options.cards else roles.card_columns(names, sample, options.columns, {answer, target})
    if target is None and not options.target:
        target = roles.target_column(names, sample, {answer, *cards})

    used: list[tuple[str, Sequence[int | None]]] = [
        ("cards", cards),
        ("targets", [target]),
        ("answers", [answer]),
    ]
    quoted = [(what, [repr(names[place]) for place in places if place is not None]) for what, places in used]
    if len(names) > 1:
        complain("; ".join(f"{what} from {', '.join(chosen)}" for what, chosen in quoted if chosen))
    is_there = [
        bool(name) or any(place < len(row) and row[place] for row in sample)
        for place, name in enumerate(names)
    ]
    kept = {
        place: name
        for place, name in enumerate(names)
        if place not in (*cards, target, answer) and is_there[place]
    }
    width, usual = len(names), options.target or 24
    hand_of = itemgetter(*cards) if cards else lambda _: " ".join(options.cards)

    def game(number: int, row: list[Any] | ValueError) -> Game:
        if isinstance(row, ValueError):
            return number, row, usual, None, [None] * width
        surplus = [cell for cell in row[width:] if cell.strip()]
        cells: list[Any] = [*row[:width], *[None] * (width - len(row))]
        if surplus and answer == width - 1:
            # Working holds commas, and is not always in quotes.
            cells[-1], surplus = ", ".join([cells[-1] or "", *surplus]), []
        # In the JSON that `solve` and `puzzles` write, a solution of null says that there is none.
        if answer is not None and names[answer] == "solution" and answer < len(row) and row[answer] is None:
            cells[answer] = "no solution"
        lacking = [
            place for place in (*cards, target) if place is not None and columns.is_empty(cells[place])
        ]
        hand: Any = str(hand_of(cells)) if isinstance(hand_of(cells), int) else hand_of(cells)
        if surplus:
            hand = ValueError(
                f"there are {len(row)} cells, but the header names {width}: put a list of cards in quotes"
            )
        elif lacking:
            what = "target" if lacking[0] == target else "card" if len(cards) > 1 else "hand"
            hand = ValueError(f"the {what} in the column {names[lacking[0]]!r} is missing")
        return (
            number,
            hand,
            usual if target is None else cells[target],
            None if answer is None else cells[answer],
            cells,
        )

    def games(block: list[Row]) -> list[Game]:
        # Nearly every row is whole, and needs none of the care above.
        return [
            (number, hand_of(row), usual if target is None else row[target], None, row)
            if answer is None
            and type(row) is list
            and len(row) == width
            and all(row)
            and type(row[cards[0]]) is not int
            else game(number, row)
            for number, row in block
        ]

    return Games(map(games, chain([first], table.blocks)), table.unit, kept)
