"""Splits a file into a header and rows of cells: CSV and its kin, and Markdown."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..._columns import ANSWER, HAND, SOLUTION, count_cards, names_no_cards, plain, series_in
from ..output import complain, unguarded
from .lines import Lines

MOST_TITLE_LINES = 100
LONGEST_ROW = 10**7
DELIMITERS = "\t,;|，；、"
CELL_END = re.compile(f"[{DELIMITERS}]")
WORD = re.compile(r"[^\s,;|，；、\"'“”‘’`\[\]\ufeff\u200b\x1a]+")
THREE_NUMBERS = re.compile(r"(?<![\w-])\d+([ ,;|\t，、]+\d+){2}(?![\w-])")
# A line of Markdown's dashes holds nothing either.
BLANK = re.compile(r"[\s,;|，；、\"'“”‘’`\[\]\ufeff\u200b\x1a]*|[\s|:+=-]{3,}")

# The number of a row's line, and its cells or what is wrong with it.
Row = tuple[int, list[Any] | ValueError]


@dataclass
class Table:
    names: list[str]
    blocks: Iterator[list[Row]]
    unit: str = "line"


def read_table(lines: Lines, holds_answers_alone: bool) -> Table | None:
    """The file as a table; or None if it is plain lines, which are then waiting, less any titles."""
    csv.field_size_limit(LONGEST_ROW)
    titles = _titles(lines, holds_answers_alone)
    first = next((line for line in lines.waiting if not BLANK.fullmatch(line)), "")
    delimiter = _delimiter(titles[-1][1], first) if titles else None
    names = split(titles.pop()[1], delimiter) if delimiter else []
    for number, title in titles:
        complain(f"line {number}: skipped as a header: {title.strip()[:60]!r}")
    if not delimiter:
        return None
    # pandas and R print no name above the numbers of the rows.
    if (
        len(split(first, delimiter)) == len(names) + 1
        and re.match(r'"?[01]\W', first)
        and split(first, delimiter)[-1]
    ):
        if delimiter != " " or len(names) < 3:
            raise ValueError(
                "the rows are longer than the header, so their first cell may be their number: name it"
            )
        names.insert(0, "")
    return Table(names, delimited_rows(lines, delimiter))


def split(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    return _cleaned(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []), line)


def _cleaned(cells: list[str], line: str) -> list[str]:
    cells = [unguarded(cell.strip()) for cell in cells]
    # Markdown draws a bar on either side, and code marks around a formula.
    return (
        [cell.strip("`") for cell in cells[1 : -1 if not cells[-1] else None]]
        if line.lstrip().startswith("|")
        else cells
    )


def _is_named_header(cells: list[str]) -> bool:
    """Whether these cells are names that we know, though some would read as cards: c1 c2, or ,0,1,2."""
    numbers = [cell for cell in cells if re.fullmatch(r"\W*\d[\d\W]*", cell)]
    if numbers:
        is_pandas = numbers == [*map(str, range(len(numbers)))] and len(numbers) > 1
        return (
            is_pandas
            and cells[0] not in numbers
            and all(not cell or names_no_cards(cell) for cell in cells if cell not in numbers)
        )
    for places in series_in(cells):
        endings = "".join(cells[place][-1] for place in places).lower()
        is_counted = any(marks.startswith(endings) for marks in ("012345678", "123456789", "abcdefgh"))
        if (is_counted and len(places) > 2) or not count_cards(" ".join(cells)):
            return True
    return any(kind.search(plain(cell)) for cell in cells for kind in (HAND, ANSWER, SOLUTION)) and not any(
        count_cards(cell) > 1 for cell in cells
    )


def _loose_cells(line: str) -> list[str]:
    cells = (
        CELL_END.split(line.strip().strip("|") if "|" in line else line)
        if CELL_END.search(line)
        else line.split()
    )
    return [cell.strip(" \"'\ufeff") for cell in cells]


def _is_title(line: str, holds_answers_alone: bool) -> bool:
    cells = _loose_cells(line)
    if holds_answers_alone:
        return not re.search(r"\d\s*[-+*/×÷x=加减乘除＋－]", line) and any(
            ANSWER.search(plain(cell)) or SOLUTION.search(plain(cell)) for cell in cells
        )
    if _is_named_header(cells) and not re.search(
        r"\d\W+\d+\W+\d", re.sub(r"[^\W\d]\W?\d|^\W*0[\d\W]*", "", line)
    ):
        return True
    if count_cards(line) or THREE_NUMBERS.search(line):
        return False
    words = WORD.findall(line)
    # A slip among digits, such as 3-3-8-8 or 388, is a bad hand and no title.
    others = [word for word in words if not count_cards(word) and not re.fullmatch(r"\W*\d[\d\W]*", word)]
    # In "card 1, card 2" just half are words. A stray Latin letter is no word.
    are_words = all(word.isalpha() and (len(word) > 1 or not word.isascii()) for word in others)
    return 2 * len(others) > len(words) or (2 * len(others) == len(words) and are_words)


def _is_above_header(lines: list[str]) -> bool:
    """Whether a header follows soon, and no hand before it. Some titles look like rows."""
    for line in lines[:6]:
        cells = _loose_cells(line)
        if sum(map(bool, cells)) > 1 and CELL_END.search(line) and _is_named_header(cells):
            return True
        if THREE_NUMBERS.search(line):
            break
    return False


def _titles(lines: Lines, holds_answers_alone: bool) -> list[tuple[int, str]]:
    """Takes the lines above the first row, and returns those that hold anything."""
    titles: list[tuple[int, str]] = []
    while len(titles) < MOST_TITLE_LINES and (lines.waiting or lines.wait_for_more()):
        line = lines.waiting[0]
        if not BLANK.fullmatch(line) and not re.fullmatch('"?sep=."?', line.strip()):
            above = _loose_cells(titles[-1][1]) if titles else []
            cells = _loose_cells(line)
            is_under_header = (
                sum(map(bool, above)) > 1 and _is_named_header(above) and not _is_named_header(cells)
            )
            # With a quote left open, the rest of its cells are on later lines.
            fits = is_under_header and (
                line.count('"') % 2 or (CELL_END.search(line) and len(cells) >= len(above))
            )
            is_title = _is_title(line, holds_answers_alone) or _is_above_header(lines.waiting)
            if fits or not is_title or (holds_answers_alone and titles):
                break
            if "\ufffd" in line:
                raise ValueError(f"line {lines.number}: {lines.undecodable(line)}")
            titles.append((lines.number, line))
        lines.take(1)
    return titles


def _delimiter(header: str, first: str) -> str | None:
    """What separates the names of `header`, if it is a header for rows like `first` and no title."""
    is_known = _is_named_header(_loose_cells(header))
    for delimiter in sorted(DELIMITERS, key=lambda delimiter: -len(split(header, delimiter))):
        names, cells = split(header, delimiter), split(first, delimiter)
        may_have_cells = delimiter in first or _ends_in_quotes(first, delimiter)
        if sum(map(bool, names)) > 1 and may_have_cells and (is_known or len(names) == len(cells)):
            return delimiter
        if sum(map(bool, names)) == 1 and is_known and not names[0] and len(names) == len(cells) == 2:
            return delimiter
    names, cells = header.split(), first.split()
    has_other = (
        any(map(names_no_cards, names))
        and len(names) == len(cells) != 4
        and not re.search(r"\b\d+\b", header)
    )
    is_series = (
        len(names) > 2
        and (series_in(names) or names == [*map(str, range(len(names)))])
        and len(cells) - len(names) in (0, 1)
    )
    return (
        " " if not CELL_END.search(header + first.replace("\t", " ")) and (has_other or is_series) else None
    )


def delimited_rows(lines: Lines, delimiter: str) -> Iterator[list[Row]]:
    while lines.waiting or lines.wait_for_more():
        number, block = lines.number, lines.take()
        text = "".join(block)
        if delimiter != " " and not re.search("[\"'|\ufffd]|---", text):
            yield [
                (at, line.split(delimiter))
                for at, line in enumerate(block, number)
                if line.strip(f" {delimiter}")
            ]
            continue
        rows: list[Row] = []
        numbered = enumerate(block, number)
        for at, line in numbered:
            # A cell in quotes may hold line breaks, as a pupil's working and a model's reasoning do.
            parts, length, is_open = [line], len(line), _ends_in_quotes(line, delimiter)
            while is_open:
                more = next(numbered, (0, None))[1]
                if more is None and (lines.waiting or lines.wait_for_more()):
                    [more] = lines.take(1)
                if more is None:
                    break
                parts.append(more)
                if (length := length + len(more) + 1) > LONGEST_ROW:
                    raise ValueError(f"line {at}: a quote is not closed within ten million characters")
                is_open = _ends_in_quotes(f'"{more}', delimiter)
            line = "\n".join(parts)
            if "\ufffd" in line:
                rows.append((at, lines.undecodable(line)))
            elif is_open:
                rows.append(
                    (at, ValueError(f"a quote is never closed, and takes in {len(parts) - 1} more lines"))
                )
            elif not BLANK.fullmatch(line):
                rows.append((at, split(line, delimiter)))
        yield rows


def _ends_in_quotes(line: str, delimiter: str) -> bool:
    if '"' not in line or delimiter == " ":
        return False
    reader = csv.reader([line, ""], delimiter=delimiter, skipinitialspace=True)
    next(reader)
    return reader.line_num > 1
