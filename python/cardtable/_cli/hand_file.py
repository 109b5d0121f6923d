"""Streams the hands of a file, as editors and spreadsheets save it."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from .._core.game24 import _read_game
from .output import complain

# More than the reader of cards takes, so that a line cut to this length is refused, not misread.
LONGEST_LINE = 20_000
MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
CELL_END = re.compile(r"[,;|\t，；、]")
WORD = re.compile(r"[^\s,;|，；、\"'“”‘’\ufeff\u200b\x1a]+")
# Their numbers would be taken for cards.
OTHER_COLUMNS = {
    "#",
    "id",
    "no",
    "no.",
    "index",
    "row",
    "rank",
    "target",
    "goal",
    "answer",
    "序号",
    "编号",
    "题号",
    "目标",
    "答案",
}


def hand_lines(path: str) -> Iterator[tuple[int, str]]:
    """Each line that should be a hand, with its number. Empty rows and headers are left out."""
    has_begun = has_unnamed_column = False
    with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
        for number, line in enumerate(_lines(file), 1):
            if not WORD.search(line):
                continue
            starts_empty = CELL_END.match(line.lstrip(' "\ufeff')) is not None
            if not has_begun and _is_header(line):
                _refuse_other_columns(line, number)
                has_unnamed_column = starts_empty
                complain(f"line {number}: skipped as a header: {line.strip()[:60]!r}")
                continue
            if not has_begun and has_unnamed_column and not starts_empty:
                raise ValueError(
                    f"line {number}: the unnamed first column may number the rows: save the cards alone"
                )
            has_begun = True
            yield number, line
            if not file.seekable():
                sys.stdout.flush()
    if not has_begun:
        raise ValueError(f"no hands in {'stdin' if path == '-' else path}")


def _lines(file: io.BufferedReader) -> Iterator[str]:
    encoding = _wide_encoding(file.peek(64)[:64])
    text = io.TextIOWrapper(file, encoding or "utf-8", "replace" if encoding else "surrogateescape")
    while line := text.readline(LONGEST_LINE):
        rest = line
        while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
            rest = text.readline(LONGEST_LINE)
        # DOS ends a file with Ctrl-Z.
        yield from (line if encoding or line.isascii() else _redecoded(line)).rstrip("\x1a").splitlines()


def _wide_encoding(start: bytes) -> str | None:
    if start.startswith(WORKBOOKS):
        raise ValueError("this is a workbook or an archive: save the sheet as CSV")
    for mark, encoding in MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero that is half of each digit.
    even, odd = start[::2].count(0), start[1::2].count(0)
    return None if max(even, odd) * 8 <= len(start) else "utf-16-be" if even > odd else "utf-16-le"


def _redecoded(line: str) -> str:
    """The line in the first likely encoding that gives cards, else in the first that gives text."""
    readings = []
    for encoding in "utf-8", "gb18030", "cp1252":
        with suppress(UnicodeDecodeError):
            readings.append(line.encode(errors="surrogateescape").decode(encoding))
    return next(filter(_is_cards, readings), readings[0] if readings else line)


def _is_cards(text: str) -> bool:
    try:
        _read_game(text, 24, "standard")
    except ValueError:
        return False
    return True


def _is_header(line: str) -> bool:
    # What pandas writes above unnamed columns.
    if re.fullmatch(r"\ufeff?,0,1,2(,\d)*", line):
        return True
    if _is_cards(line):
        return False
    words = WORD.findall(line)
    # A slip among digits, such as 3-3-8-8 or 388, is a bad hand and no title.
    others = [word for word in words if not _is_cards(word) and not re.fullmatch(r"\W*\d[\d\W]*", word)]
    # In "card 1, card 2" just half are words. A stray Latin letter is no word.
    are_words = all(len(word) > 1 or not word.isascii() for word in others)
    return 2 * len(others) > len(words) or (2 * len(others) == len(words) and are_words)


def _refuse_other_columns(header: str, number: int) -> None:
    cells = [cell.strip(" \"'\ufeff").lower() for cell in CELL_END.split(header)]
    for cell in cells:
        if cell in OTHER_COLUMNS and len([*filter(None, cells)]) > 1:
            raise ValueError(
                f"line {number}: the column {cell!r} would be read as a card: save the cards alone"
            )
