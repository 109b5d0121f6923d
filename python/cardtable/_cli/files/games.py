"""Turns the rows of a file into games."""

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain
from operator import itemgetter
from typing import Any

from ..._columns import is_empty
from ..._display.progress import ProgressBar
from ..batch import Batch, Games
from ..output import complain
from ..words import say
from . import plain_lines
from .header import read_table, refuse_a_column_for_each_question
from .lines import Lines
from .records import read_records
from .roles import Roles, reads_two_ways
from .rows import Row, Table

note_once = cache(complain)


@contextmanager
def read_games(options: Namespace, wants_answers: bool) -> Iterator[Games]:
    """The games of `options.file`. If `options.cards` are given, the file holds only answers."""

    def watched(batches: Iterable[Batch]) -> Iterator[Batch]:
        batch = None
        for batch in batches:
            yield batch
            sys.stdout.flush()
            report(file.tell() / size if size else 0.0)
        if batch is None:
            raise ValueError(say("no answers" if options.cards else "no hands", name))

    is_piped, name = options.file == "-", "stdin" if options.file == "-" else options.file
    has_options = bool(options.columns or options.target_column or options.answer_column)
    with open(sys.stdin.fileno() if is_piped else options.file, "rb", closefd=not is_piped) as file:
        # On Windows a pipe claims to be seekable.
        size = status.st_size if stat.S_ISREG((status := os.fstat(file.fileno())).st_mode) else 0
        lines = Lines(file, options.encoding)
        # A file can be read ahead. Its last line, if it has no line end, comes only with a second read.
        for _ in range(2 if size else 0):
            lines.wait()
        table = read_records(lines, bool(options.target or options.target_column), wants_answers)
        if wants_answers and not (table or has_options or options.cards):
            refuse_a_column_for_each_question(lines)
        table = table or read_table(lines, bool(options.cards))
        if table is None and (has_options or not options.cards):
            table = plain_lines.as_table(lines, has_options)
        plain = Games(plain_lines.batches(lines, options, wants_answers), "line", {})
        games = _of_table(table, options, wants_answers) if table else plain
        with ProgressBar(None if size else False, "rows") as report:
            yield games._replace(batches=watched(games.batches))


def _of_table(table: Table, options: Namespace, wants_answers: bool) -> Games:
    first, names, usual = next(filter(None, table.blocks), []), table.names, options.target or 24
    roles = Roles(names, [row for _, row in first[:20] if isinstance(row, list)], options, wants_answers)
    cards, target, answer, width = roles.cards, roles.target, roles.answer, len(names)
    if width > 1:
        complain(roles.note())
    if wants_answers and not options.answer_column and (unmarked := roles.unmarked()):
        complain(say("unmarked", unmarked[0]))

    def hand(cells: list[Any]) -> Any:
        held = cards
        while len(held) > 1 and is_empty(cells[held[-1]]):
            held = held[:-1]
        used = held if target is None else [*held, target]
        if gaps := [place for place in used if is_empty(cells[place])]:
            what = "target" if gaps[0] == target else "card" if len(cards) > 1 else "hand"
            return ValueError(say(f"no {what} in cell", names[gaps[0]]))
        if held != cards:
            note_once(say("shorter hand"))
        doubt = table.delimiter == ";" and reads_two_ways(cells[place] for place in used)
        if doubt or len(cards) != 1:
            return doubt or tuple(cells[place] for place in held) or " ".join(options.cards)
        return str(cell) if isinstance(cell := cells[cards[0]], int) else cell

    def game(row: list[Any] | ValueError) -> tuple[Any, Any, Any, list[Any]]:
        if isinstance(row, ValueError):
            return row, usual, None, [None] * width
        cells, surplus = [*row[:width], *[None] * (width - len(row))], [*filter(str.strip, row[width:])]
        if surplus and answer == width - 1:
            # Working holds commas, and is not always in quotes.
            cells[-1], surplus = ", ".join([row[width - 1], *surplus]), []
        # In the JSON that `solve` and `puzzles` write, a solution of null says that there is none.
        if answer is not None and names[answer] == "solution" and row[answer : answer + 1] == [None]:
            cells[answer] = "no solution"
        error = surplus and ValueError(say("too many cells", len(row), width))
        stated = usual if target is None else cells[target]
        return error or hand(cells), stated, None if answer is None else cells[answer], cells

    def batch(block: list[Row]) -> Batch:
        numbers, rows = zip(*block, strict=True)
        # Nearly every block of a long file holds whole rows of text, which need no care.
        is_text = table.delimiter not in ("", ";") and answer is None and {*map(type, rows)} == {list}
        if is_text and {*map(len, rows)} == {width} and all(map(str.strip, chain.from_iterable(rows))):
            targets = [usual] * len(rows) if target is None else [*map(itemgetter(target), rows)]
            return Batch(numbers, [*map(itemgetter(*cards), rows)], targets, [None] * len(rows), rows)
        return Batch._make([numbers, *map(list, zip(*map(game, rows), strict=True))])

    return Games(map(batch, filter(None, chain([first], table.blocks))), table.unit, roles.others())
