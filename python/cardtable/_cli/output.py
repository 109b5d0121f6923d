"""Printing, on any console. `json` and `csv` are imported where they are used, for a quicker start."""

import io
import re
import sys
from collections.abc import Iterable, Mapping, Sequence

from .._display.surroundings import SPELL_OUT


def prepare_streams() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=SPELL_OUT)


def make_room_for_chinese() -> None:
    """A pipe or file whose code page has no Chinese gets UTF-8, in place of a line of escapes."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper) and not "对".encode(stream.encoding, "ignore"):
            stream.reconfigure(encoding="utf-8", errors=SPELL_OUT)


def complain(message: str) -> None:
    print("cardtable:", *message.splitlines(), file=sys.stderr)


def json_line(record: Mapping[str, object]) -> str:
    """Fractions, expressions and cards become their text."""
    import json

    line = json.dumps(record, default=str, ensure_ascii=sys.stdout.encoding.lower() != "utf-8")
    # JSON allows these in a string, but many readers would end the line there.
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def print_json(record: Mapping[str, object]) -> None:
    print(json_line(record))


# What a spreadsheet would not show as it stands: a formula, a date or time, or a number that it would change.
NOT_KEPT = re.compile(
    r"'*(\s*(?!-\d+(\.\d+)?$)[-=+@＝＋－＠]|[\t\r]|\s*(\d+\s+)?\d+(\s*[-/:]\s*\d+)+[\d\s:.]*$|\d+\.\d+\.\d+$|\(\d+\)$|0\d+$|\d{12,}$|\d+[eE]\d+$)"
)


def guarded(cell: str) -> str:
    """`cell` with an apostrophe before it, if a spreadsheet would take it for anything but text."""
    return f"'{cell}" if NOT_KEPT.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and NOT_KEPT.match(cell) else cell


def print_csv(rows: Iterable[Sequence[object]]) -> None:
    import csv
    import json

    def text(cell: object) -> str:
        if isinstance(cell, (list, dict)):
            return json.dumps(cell, ensure_ascii=False)
        return "" if cell is None else guarded(str(cell))

    csv.writer(sys.stdout).writerows([*map(text, row)] for row in rows)


def start_csv(names: Sequence[str]) -> None:
    """Excel reads a file as UTF-8 only if it starts with a byte order mark."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=SPELL_OUT, newline="")
    sys.stdout.write("\ufeff")
    print_csv([names])


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))
