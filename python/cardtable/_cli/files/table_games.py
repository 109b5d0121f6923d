"""Turns the rows of a table into games, and holds each row to the roles of the first ones."""

from argparse import Namespace
from collections.abc import Iterable
from itertools import chain
from operator import itemgetter
from typing import Any

from ..._columns import SAMPLE_ROWS, is_empty, kind_of
from ..batch import Batch, Games
from ..output import complain
from ..words import say
from .answers import as_one_answer, calculates, several_answers
from .roles import Sample, count_cards, hand_in, is_another_target
from .rows import Row, Table, reads_two_ways


class TableGames:
    def __init__(self, table: Table, options: Namespace, wants_answers: bool) -> None:
        self.table, self.options, self.wants_answers = table, options, wants_answers
        self.first_block = next(filter(None, table.blocks), [])
        rows = [row for _, row in self.first_block if isinstance(row, list)][:SAMPLE_ROWS]
        if self.first_block and not rows:
            number, fault = self.first_block[0]
            raise ValueError(say(table.unit, number, fault))
        if rows and not wants_answers and all(any(row[len(table.names) :]) for row in rows):
            raise ValueError(say("too many cells", len(rows[0]), len(table.names)))
        # The names of JSON grow as later records bring new keys.
        width = max(map(len, rows), default=0) if table.is_json else len(table.names)
        self.sample = Sample(table.names[:width], [row[:width] for row in rows], table.has_header)
        self.roles = self.sample.roles(options, wants_answers)
        self.undecided = self.sample.undecided(self.roles)
        self.possible_rivals = self.sample.possible_rivals(self.roles, options)
        self.usual_target = options.target or 24
        # What a later row changes, by the place and the kind of an undecided cell.
        self.changes: dict[object, ValueError | None] = {}

    def games(self) -> Games:
        (cards, target, answer), names = self.roles, self.table.names
        used = {*cards, target, answer}
        nameless = {
            column.place for column in self.sample.columns if not names[column.place] and not column.kinds
        }
        others = {
            place: name for place, name in enumerate(names) if place not in used and place not in nameless
        }
        if len(names) > 1:
            uses: dict[str, Iterable[int | None]] = {
                "cards from": cards,
                "targets from": [target],
                "answers from": [answer],
                "not used": others,
            }
            quoted = {
                use: [repr(names[at]) for at in places if at is not None] for use, places in uses.items()
            }
            complain(say("semicolon").join(say(use, ", ".join(each)) for use, each in quoted.items() if each))
        self.others, self.width = others, len(names)
        blocks = filter(None, chain([self.first_block], self.table.blocks))
        return Games(map(self._batch, blocks), self.table.unit, others, self._with_formulas())

    def _with_formulas(self) -> set[int]:
        if not self.wants_answers:
            return set()
        others = [column for column in self.sample.columns if column.place in self.others]
        return {column.place for column in self.sample.with_formulas(others, self.roles.cards, self.options)}

    def _batch(self, block: list[Row]) -> Batch:
        for place in range(self.width, len(self.table.names)):
            self.others[place] = self.table.names[place]
        self.width = len(self.table.names)
        numbers, rows = zip(*block, strict=True)
        if not self._is_plain(rows):
            return Batch._make([numbers, *map(list, zip(*map(self._game, rows), strict=True))])
        cards, target, _ = self.roles
        targets = [self.usual_target] * len(rows) if target is None else [*map(itemgetter(target), rows)]
        return Batch(numbers, [*map(itemgetter(*cards), rows)], targets, [None] * len(rows), rows)

    def _is_plain(self, rows: tuple[Any, ...]) -> bool:
        """Nearly every block of a long file holds whole rows of text, which need no care."""
        if self.table.is_json or self.table.delimiter == ";" or self.wants_answers:
            return False
        if {*map(type, rows)} != {list} or {*map(len, rows)} != {self.width}:
            return False
        if any({*map(itemgetter(place), rows)} - {"", "24"} for place in self.undecided):
            return False
        used = [place for place in (*self.roles.cards, self.roles.target) if place is not None]
        return all(all(map(str.strip, map(itemgetter(place), rows))) for place in used)

    def _game(self, row: list[Any] | ValueError) -> tuple[Any, Any, Any, list[Any]]:
        (_, target, answer), width = self.roles, self.width
        if isinstance(row, ValueError):
            return row, self.usual_target, None, [None] * width
        cells = row[:width] + [None] * (width - len(row))
        surplus = [cell for cell in row[width:] if cell.strip()]
        if surplus and answer == width - 1:
            # Working holds commas, and is not always in quotes.
            cells[-1], surplus = ", ".join([row[width - 1], *surplus]), []
        hand = ValueError(say("too many cells", len(row), width)) if surplus else self._hand(cells)
        given = None if answer is None else cells[answer]
        if not isinstance(hand, ValueError):
            hand = self._change_of_roles(cells, hand) or several_answers(given, hand) or hand
        stated = self.usual_target if target is None else cells[target]
        return hand, stated, as_one_answer(given), cells

    def _hand(self, cells: list[Any]) -> Any:
        (cards, target, _), names = self.roles, self.table.names
        if self.options.ragged:
            cards = [place for place in cards if not is_empty(cells[place])] or cards
        for place in cards:
            if is_empty(cells[place]):
                what = "card" if len(self.roles.cards) > 1 else "hand"
                return ValueError(say(f"no {what} in cell", names[place]))
        if target is not None and is_empty(cells[target]):
            return ValueError(say("no target in cell", names[target]))
        if self.table.delimiter == ";":
            used = cards if target is None else [*cards, target]
            if doubt := reads_two_ways(cells[place] for place in used):
                return doubt
        if len(self.roles.cards) > 1:
            return tuple([cells[place] for place in cards])
        if not cards:
            return " ".join(self.options.cards)
        if self.wants_answers and not self.options.ragged and count_cards(cells[cards[0]]) == 1:
            return ValueError(say("one card in cell", names[cards[0]]))
        return hand_in(cells, cards)

    def _change_of_roles(self, cells: list[Any], hand: Any) -> ValueError | None:
        """Why the columns would have had other roles, had this row been among the first."""
        later_keys = range(len(self.sample.names), len(cells))
        filled = [place for place in (*self.undecided, *later_keys) if not is_empty(cells[place])]
        filled += [place for place in self.possible_rivals if calculates(cells[place], hand)]
        for place in filled:
            cell = cells[place]
            is_formula = self.wants_answers and calculates(cell, hand)
            content = place, kind_of(cell, count_cards(cell)), is_another_target(cell), is_formula
            if content not in self.changes:
                self.changes[content] = self._change_with(cells, place)
            if self.changes[content]:
                return self.changes[content]
        return None

    def _change_with(self, cells: list[Any], place: int) -> ValueError | None:
        """Each cell is judged by itself, so that the outcome holds for all cells like it."""
        others = {*self.undecided, *self.possible_rivals} - {place}
        places = sorted({*range(len(self.sample.names)), place})
        names = [self.table.names[at] for at in places]
        row = [None if at in others else cells[at] for at in places]
        try:
            sample = Sample(names, [*self.sample.rows, row], self.table.has_header)
            if sample.roles(self.options, self.wants_answers) == self.roles:
                return None
        except ValueError as refusal:
            return refusal
        return ValueError(say("late column", self.table.names[place]))
