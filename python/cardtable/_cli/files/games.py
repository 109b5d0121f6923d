"""Turns the rows of a file into games."""

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..._display.progress import ProgressBar
from ..batch import Batch, Games
from ..words import say
from . import plain_lines
from .header import read_table, refuse_a_column_for_each_question
from .lines import Lines
from .records import read_records
from .rows import Table
from .table_games import TableGames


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

    is_piped = options.file == "-"
    name = "stdin" if is_piped else options.file
    with open(sys.stdin.fileno() if is_piped else options.file, "rb", closefd=not is_piped) as file:
        # On Windows a pipe claims to be seekable.
        status = os.fstat(file.fileno())
        size = status.st_size if stat.S_ISREG(status.st_mode) else 0
        lines = Lines(file, options.encoding)
        # A file can be read ahead. Its last line, if it has no line end, comes only with a second read.
        if size:
            lines.wait()
            lines.wait()
        if table := _table_in(lines, options, wants_answers):
            games = TableGames(table, options, wants_answers).games()
        else:
            games = Games(plain_lines.batches(lines, options, wants_answers), "line", {})
        with ProgressBar(None if size else False, "rows") as report:
            yield games._replace(batches=watched(games.batches))


def _table_in(lines: Lines, options: Namespace, wants_answers: bool) -> Table | None:
    """None if the file has a hand on each line, and no columns."""
    has_options = bool(options.columns or options.target_column or options.answer_column)
    if table := read_records(lines, wants_answers):
        return table
    if wants_answers and not (has_options or options.cards):
        refuse_a_column_for_each_question(lines)
    if table := read_table(lines, holds_answers_alone=bool(options.cards)):
        return table
    if options.cards and not has_options:
        return plain_lines.answers_as_table(lines)
    return plain_lines.as_table(lines, has_options)
