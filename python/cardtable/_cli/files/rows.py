"""Splits lines into rows of cells: CSV and its kin, and Markdown."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from ..output import complain, unguarded
from ..words import say
from .lines import BAD_BYTES, Lines

DELIMITERS = "\t,;|，；、"
CELL_END = re.compile(f"[{DELIMITERS}]")
BETWEEN_WORDS = rf"\s{DELIMITERS}\"'“”‘’`\[\]\u200b\x1a"
# A line of Markdown's dashes, or its fence, holds nothing either.
BLANK = re.compile(rf"[{BETWEEN_WORDS}]*|[\s|:+=-]{{3,}}|```\w*")
TOTAL = re.compile(r"\W*((grand |sub)?totals?|[合总總共小] *[计計]|[总總]和)\b[^\w=]*(\d|$)", re.IGNORECASE)
THOUSANDS = re.compile(r"\W*[1-9]\d{0,2}\.\d{3}\W*")
# Without any of these, a line's cells are just what stands between its delimiters.
NEEDS_CARE = '"', "'", "|", "`", BAD_BYTES, "---", "total", "计", "計", "和"
# Follows the last line. Only a quote that is left open takes it into a cell.
PAST_THE_END = "\udcfe"
csv.field_size_limit(10**7)

# The number of a row's line, and its cells or what is wrong with it.
Row = tuple[int, list[Any] | ValueError]


class Table(NamedTuple):
    names: list[str]
    blocks: Iterator[list[Row]]
    # Empty for JSON.
    delimiter: str = ""
    unit: str = "line"
    has_header: bool = True

    @property
    def is_json(self) -> bool:
        return not self.delimiter


def reads_two_ways(cells: Iterable[str]) -> ValueError | None:
    """Where a spreadsheet separates cells by semicolons, it may separate thousands by points."""
    for cell in cells:
        if "." in cell and THOUSANDS.fullmatch(cell):
            return ValueError(say("thousands", cell.strip()))
    return None


def holds_a_row(line: str, number: int) -> bool:
    if is_total := TOTAL.match(line):
        complain(say("total", number, line.strip()[:60]))
    return not is_total and not BLANK.fullmatch(line)


def split(line: str, delimiter: str) -> list[str]:
    reader = csv.reader(io.StringIO(line), delimiter=delimiter, skipinitialspace=True)
    return _cleaned(next(reader, []), line, delimiter)


def _cleaned(cells: list[str], line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return [cell.strip('"') for cell in re.findall(r'"[^"]*"(?!\S)|\S+', line)]
    # Markdown draws a bar on either side, and code marks around a formula.
    if line.lstrip().startswith("|"):
        inner = cells[1:] if cells[-1].strip() else cells[1:-1]
        cells = [cell.strip().strip("`") for cell in inner]
    return [unguarded(cell.strip()) for cell in cells]


def delimited(lines: Lines, delimiter: str, header: str = "") -> Table:
    """The remaining lines as a table, less repeats of its header. Without one, columns are numbered."""
    names = split(header or lines.first(), delimiter)
    # The quick way of splitting leaves the spaces around a cell.
    repeats = [names, header.split(delimiter)] if header else []
    rows = (_rows(lines, numbers, block, delimiter) for numbers, block in lines.blocks())
    blocks = ([row for row in block if row[1] not in repeats] for block in rows)
    numbers = [str(place + 1) for place in range(len(names))]
    return Table(names if header else numbers, blocks, delimiter, has_header=bool(header))


def _rows(lines: Lines, numbers: range, block: list[str], delimiter: str) -> Iterator[Row]:
    if delimiter != " " and not any(map("".join(block).lower().__contains__, NEEDS_CARE)):
        numbered, blank = zip(numbers, block, strict=True), f" \t{delimiter}"
        yield from [(number, line.split(delimiter)) for number, line in numbered if line.strip(blank)]
        return
    # A cell in quotes may hold line breaks, as a pupil's working does, and so run on past the block.
    source = chain(block, chain.from_iterable(iter(lambda: lines.take(1), [])), [PAST_THE_END])
    reader = csv.reader((f"{line}\n" for line in source), delimiter=delimiter, skipinitialspace=True)
    while (at := reader.line_num) < len(block):
        try:
            cells = next(reader)
        except csv.Error:
            raise ValueError(say("long quote", numbers[at])) from None
        text = delimiter.join(cells)
        if PAST_THE_END in text:
            more = reader.line_num - at - 2
            yield numbers[at], ValueError(say("open quote", more))
        elif holds_a_row(text, numbers[at]):
            yield numbers[at], lines.fault(text, len(text)) or _cleaned(cells, block[at], delimiter)
