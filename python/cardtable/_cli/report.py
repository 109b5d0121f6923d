"""Prints the results for rows of games as text, JSON Lines or CSV, with each row's other columns."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import islice
from typing import Any

from .._display.escapes import escaped
from .._errors import in_users_language
from .batch import Batch, Games
from .output import complain, json_line, print_csv, spaced, start_csv
from .words import say


class Report:
    def __init__(
        self, games: Games, options: Namespace, columns: Sequence[str], fields: Sequence[str]
    ) -> None:
        """`columns` are those of the results in CSV, and `fields` those in JSON."""
        self.unit, self.options = games.unit, options
        self.columns = [*columns, "error"]
        self.errors = 0
        # `games.others` grows if a later record of JSON has a new key.
        self.given_others, self.taken_names = games.others, {*self.columns, *fields}
        self.others: dict[int, str] = {}
        self.with_formulas = games.with_formulas
        self.others_seen, self.has_begun = 0, False

    def _add_others(self) -> None:
        for place, name in islice(self.given_others.items(), self.others_seen, None):
            if self.has_begun:
                complain(say("late key", name))
                continue
            if name in self.taken_names:
                name = f"input_{name}"
            if name in self.taken_names:
                name = f"{name}_{place + 1}"
            self.taken_names.add(name)
            self.others[place] = name
        self.others_seen = len(self.given_others)

    def print(self, batch: Batch, results: list[Any], errors: dict[int, Exception]) -> None:
        """Each result is text, a line of JSON, or for CSV some rows of cells. `errors` are by place."""
        self._add_others()
        start = 0
        for end in *errors, len(results):
            self._print_results(batch.cells[start:end], results[start:end])
            if end in errors:
                self._print_error(batch, end, errors[end])
            start = end + 1

    def _print_results(self, rows: Sequence[Sequence[Any]], results: list[Any]) -> None:
        pairs = zip(rows, results, strict=True)
        if self.options.csv:
            if not self.has_begun and results:
                start_csv([*self.others.values(), *self.columns])
                self.has_begun = True
            lines = ([*map(row.__getitem__, self.others), *own] for row, result in pairs for own in result)
            print_csv(cells + [None] * (len(self.others) + len(self.columns) - len(cells)) for cells in lines)
        elif self.others:
            label = self._with_other_fields if self.options.json else self._with_label
            sys.stdout.write(escaped("".join([label(row, result) for row, result in pairs])))
        else:
            sys.stdout.write("".join(results))

    def _with_label(self, row: Sequence[Any], text: str) -> str:
        cells = [row[place] for place in self.others if place not in self.with_formulas]
        labels = [" ".join(str(cell).split()) for cell in cells if cell not in (None, "")]
        return " | ".join([*labels, text])

    def _with_other_fields(self, row: Sequence[Any], line: str) -> str:
        others = json_line({name: row[place] for place, name in self.others.items()})
        # The two objects become one, without the braces where they meet.
        return f"{others[:-1]}, {line[1:]}"

    def _print_error(self, batch: Batch, place: int, cause: Exception) -> None:
        """A row that cannot be read stays in a CSV, where it would otherwise be lost."""
        if self.options.file is None:
            raise cause
        self.errors += 1
        error = in_users_language(cause)
        sys.stdout.flush()
        complain(say(self.unit, batch.numbers[place], error))
        if self.options.csv:
            hand = batch.hands[place]
            if isinstance(hand, ValueError):
                cards = None
            elif isinstance(hand, tuple):
                cards = spaced(hand)
            else:
                cards = hand
            known = {
                "cards": cards,
                "target": batch.targets[place],
                "answer": batch.answers[place],
                "error": error,
            }
            self._print_results([batch.cells[place]], [[map(known.get, self.columns)]])
