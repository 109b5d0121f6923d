"""Prints the results for rows of games as text, JSON Lines or CSV, with each row's other columns."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from .files import Game, Games
from .output import complain, json_line, print_csv, start_csv


class Report:
    def __init__(
        self, games: Games, options: Namespace, columns: Sequence[str], fields: Sequence[str]
    ) -> None:
        """`columns` are those of the results in CSV, and `fields` those in JSON."""
        self.games, self.options, self.columns, self.errors = games, options, [*columns, "error"], 0
        taken, self.names = {*self.columns, *fields}, []
        for name in games.kept.values():
            while name in taken:
                name = f"input_{name}"
            taken.add(name)
            self.names.append(name)
        self.has_begun = False

    def label(self, game: Game) -> str:
        cells = (
            " ".join(str(game[4][place]).split())
            for place in self.games.kept
            if game[4][place] not in (None, "")
        )
        return "".join(f"{cell} | " for cell in cells)

    def json_start(self, game: Game) -> str:
        """An object with the row's other columns, left open for more."""
        if not self.names:
            return "{"
        return (
            json_line(
                {name: game[4][place] for name, place in zip(self.names, self.games.kept, strict=True)}
            )[:-1]
            + ", "
        )

    def print_cells(self, rows: list[tuple[Game, Sequence[Any]]]) -> None:
        if not self.has_begun:
            start_csv([*self.names, *self.columns])
            self.has_begun = True
        print_csv([*(game[4][place] for place in self.games.kept), *cells] for game, cells in rows)

    def print(self, game: Game, text: str, record: dict[str, Any], lines: list[list[Any]]) -> None:
        """Prints one of `text`, the `record` for JSON, and the `lines` of cells for CSV."""
        if self.options.csv:
            self.print_cells([(game, [*cells, None]) for cells in lines])
        elif self.options.json:
            print(self.json_start(game) + json_line(record)[1:])
        else:
            print(self.label(game) + text)

    def print_error(self, game: Game, error: object) -> None:
        """A row that cannot be read stays in a CSV, where it would otherwise be lost."""
        if self.options.file is None:
            raise ValueError(str(error))
        self.errors += 1
        sys.stdout.flush()
        complain(f"{self.games.unit} {game[0]}: {error}")
        if self.options.csv:
            hand = None if isinstance(game[1], ValueError) else game[1]
            known = {
                "cards": " ".join(map(str, hand)) if isinstance(hand, tuple) else hand,
                "target": game[2],
            }
            known |= {"answer": game[3], "error": str(error)}
            self.print_cells([(game, [*map(known.get, self.columns)])])
