"""Printing, on any console. `json` and `csv` are imported where they are used, for a quicker start."""

import io
import re
import sys
from collections.abc import Iterable, Mapping, Sequence

from .._display.escapes import STEERING, escaped, without_controls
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
    print("cardtable:", *escaped(message).splitlines(), file=sys.stderr)


def json_line(record: Mapping[str, object]) -> str:
    """Fractions, expressions and cards become their text."""
    import json

    line = json.dumps(record, default=str, ensure_ascii=sys.stdout.encoding.lower() != "utf-8")
    if line.isprintable():
        return line
    # JSON allows some of these in a string, but a terminal would obey them, or a reader end the line there.
    return STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def print_json(record: Mapping[str, object]) -> None:
    print(json_line(record))


# What a spreadsheet would not show as it stands: a formula, a date or time, or a number that it would change.
NOT_KEPT = re.compile(
    r"'+\s*-|'*(\s*(?!-\d+(\.\d+)?$)[-=+@＝＋－＠]|[\t\r]|\s*(\d+\s+)?\d+(\s*[-/:]\s*\d+)+[\d\s:.]*$|\d+\.\d+\.\d+$|\(\d+\)$|0\d+$|\d{12,}$|\d+[eE]\d+$)"
)


# A spreadsheet whose separator is ";" ignores our quotes, and starts a cell after each ";" or line end.
INNER_FORMULA = re.compile(r"""[;\t\r\n](?=(?:['"]|[^\S\t\r\n])*[-=+@＝＋－＠])""")
INNER_GUARD = re.compile(f"({INNER_FORMULA.pattern})'")


def guarded(cell: str) -> str:
    """`cell` with an apostrophe wherever a spreadsheet would take what follows for anything but text."""
    if ";" in cell or not cell.isprintable():
        cell = INNER_FORMULA.sub(lambda found: f"{found[0]}'", without_controls(cell))
    return f"'{cell}" if NOT_KEPT.match(cell) else cell


def unguarded(cell: str) -> str:
    if "'" not in cell:
        return cell
    if cell.startswith("'") and NOT_KEPT.match(cell):
        cell = cell[1:]
    return INNER_GUARD.sub(r"\1", cell)


def print_csv(rows: Iterable[Sequence[object]]) -> None:
    import csv
    import json

    def text(cell: object) -> str:
        if isinstance(cell, (list, dict)):
            cell = json.dumps(cell, ensure_ascii=False)
        return "" if cell is None else guarded(str(cell))

    def cells(row: Sequence[object]) -> list[str]:
        texts = [*map(text, row)]
        # A spreadsheet that splits at ";" takes the whole line for one cell, so "-3,4" would be a formula.
        if texts[0].lstrip().startswith("-"):
            texts[0] = f"'{texts[0]}"
        return texts

    csv.writer(sys.stdout).writerows(map(cells, rows))


def start_csv(names: Sequence[str]) -> None:
    """Excel reads a file as UTF-8 only if it starts with a byte order mark."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=SPELL_OUT, newline="")
    sys.stdout.write("\ufeff")
    print_csv([names])


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))
