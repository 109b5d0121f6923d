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
WORD = re.compile(r"[^\s,;|，；、\"'“”‘’`\ufeff\u200b\x1a]+")
# Names of columns whose numbers would be taken for cards.
OTHER_COLUMN = re.compile(
    r"^#|(?<![a-z])(id|no|index|row|rank|unnamed|target|goal|answer|result|total|sum|solvable)(?![a-z])"
    r"|序号|编号|题号|目标|答案|结果",
    re.IGNORECASE,
)


def hand_lines(path: str) -> Iterator[tuple[int, str | None]]:
    """Each hand's number and line, or None for one whose first cell is missing."""
    header, has_begun = "", False
    with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
        for number, line in enumerate(_lines(file), 1):
            if not WORD.search(line):
                continue
            if not has_begun and _is_header(line):
                header = line if any(mark.isalnum() for mark in line) else header
                complain(f"line {number}: skipped as a header: {line.strip()[:60]!r}")
                continue
            if not has_begun and (doubt := _other_column(header, line)):
                raise ValueError(f"line {number}: {doubt}: save the cards alone")
            has_begun = True
            yield number, None if _lacks_first_cell(header, line) else line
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


def _cells(line: str) -> list[str]:
    cells = CELL_END.split(line) if CELL_END.search(line) else line.split()
    return [cell.strip(" \"'\ufeff") for cell in cells]


def _lacks_first_cell(header: str, line: str) -> bool:
    if not CELL_END.match(line):
        return False
    names, cells = _cells(header), _cells(line)
    return len(names) == len(cells) and bool(names[0])


def _is_series(names: list[str]) -> bool:
    """Whether these are names such as c1 c2 c3, or a b c."""
    stem, count = names[0][:-1], len(names)
    endings = ["012345678"[:count], "123456789"[:count], "abcdefgh"[:count], "ABCDEFGH"[:count]]
    return any(names == [stem + mark for mark in marks] for marks in endings)


def _is_header(line: str) -> bool:
    cells = _cells(line)
    # These would read as clubs, and the numbers that pandas writes beside its index as a hand.
    if len(cells) > 2 and len(cells[0]) == 2 and cells[0][0].isalpha() and _is_series(cells):
        return True
    if cells[:2] == ["", "0"] and _is_series(cells[1:]):
        return True
    if _is_cards(line):
        return False
    words = WORD.findall(line)
    # A slip among digits, such as 3-3-8-8 or 388, is a bad hand and no title.
    others = [word for word in words if not _is_cards(word) and not re.fullmatch(r"\W*\d[\d\W]*", word)]
    # In "card 1, card 2" just half are words. A stray Latin letter is no word.
    are_words = all(word.isalpha() and (len(word) > 1 or not word.isascii()) for word in others)
    return 2 * len(others) > len(words) or (2 * len(others) == len(words) and are_words)


def _other_column(header: str, first_hand: str) -> str | None:
    """What the header shows of a column that holds no cards."""
    all_names, all_cells = _cells(header), _cells(first_hand)
    names, cells = [*filter(None, all_names)], [*filter(None, all_cells)]
    if not names:
        return None
    has_one_more = len(cells) == len(names) + 1 and len(names) > 2 and _is_series(names)
    if has_one_more or (all_cells[0] and not all_names[0]):
        return "the unnamed first column may number the rows"
    others = [name for name in names if OTHER_COLUMN.search(name)]
    could_be_title = len(names) == 4 and not CELL_END.search(header)
    if len(cells) == len(names) > len(others) > 0 and not could_be_title:
        return f"the column {others[0]!r} would be read as a card"
    return None
