"""Finds the header among the lines above a file's first row. The other lines there are titles."""

import re
from typing import NamedTuple

from ..._column_names import ANSWER, HAND, KEY, LISTED, MAYBE_TARGET, TARGET, plain, series_among
from ..._columns import is_number, kind_of
from ..._core.game24 import _count_cards
from ..output import complain
from ..words import say
from .answers import FORMULA, is_an_answer
from .lines import Lines
from .rows import BETWEEN_WORDS, BLANK, CELL_END, DELIMITERS, Table, delimited, split

MOST_TITLES = 100
MOST_LINES_IN_A_ROW = 50
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[ ,;]*')


class Line(NamedTuple):
    """A line, with the further lines that its quoted cells take in."""

    text: str
    # Its places among the waiting lines.
    start: int
    end: int


class Header(NamedTuple):
    line: Line
    delimiter: str
    # How many names it has, and how many of those say something.
    filled: int
    known: int

    def rank(self) -> tuple[int, int]:
        """Of two lines with the same score, the later one is the header."""
        return self.filled + self.known, self.line.start


def read_table(lines: Lines, holds_answers_alone: bool) -> Table | None:
    """The file as a table; or None if it has no header. Its lines are then waiting, less any titles."""
    stated = ""
    if separator_line := SEPARATOR_LINE.fullmatch(lines.first()):
        stated = separator_line[1]
        lines.take(1)
    lines.skip(BLANK)
    while True:
        above, first_row = _up_to_first_row(lines, stated, holds_answers_alone)
        below = [*above[1:], first_row] if first_row else above[1:]
        headers = [_as_header(*pair, stated) for pair in zip(above, below, strict=False)]
        if holds_answers_alone:
            # A pupil who gave no formula is no header.
            headers = [each for each in headers if each and each.known]
        header = max(filter(None, headers), key=Header.rank, default=None)
        if first_row or header or len(above) >= MOST_TITLES or not lines.wait():
            break
    taken = 0
    for line in above:
        is_title = line.start < header.line.start if header else _is_title(line.text, holds_answers_alone)
        if not is_title:
            break
        _refuse_bad_bytes(lines, line)
        complain(say("title", lines.number + line.start, line.text.strip()[:60]))
        taken = line.end
    if header is None:
        lines.take(taken)
        lines.skip(BLANK)
        # Plain lines know the usual separators.
        if stated not in DELIMITERS and len(split(lines.first(), stated)) > 1:
            return delimited(lines, stated)
        return None
    _refuse_bad_bytes(lines, header.line)
    lines.take(header.line.end)
    lines.skip(BLANK)
    return _under_header(lines, header)


def _refuse_bad_bytes(lines: Lines, line: Line) -> None:
    if fault := lines.fault(line.text):
        raise ValueError(say("line", lines.number + line.start, fault))


def _under_header(lines: Lines, header: Header) -> Table:
    table = delimited(lines, header.delimiter, header.line.text)
    cells = split(lines.first(), header.delimiter)
    # pandas and R print no name above the numbers of the rows.
    if len(cells) == len(table.names) + 1 and cells[0] in ("0", "1") and cells[-1]:
        if header.delimiter != " ":
            raise ValueError(say("one cell more"))
        return table._replace(names=["", *table.names])
    return table


def _up_to_first_row(lines: Lines, stated: str, holds_answers_alone: bool) -> tuple[list[Line], Line | None]:
    """The waiting lines above the first that is surely a row, and that one."""
    above: list[Line] = []
    start = 0
    while start < len(lines.waiting) and len(above) < MOST_TITLES:
        line = _line_at(lines.waiting, start)
        start = line.end
        if BLANK.fullmatch(line.text):
            continue
        text = line.text.replace(stated or ",", ",")
        if is_an_answer(text) if holds_answers_alone else _holds_a_hand(text):
            return above, line
        above.append(line)
    return above, None


def _line_at(waiting: list[str], start: int) -> Line:
    quotes, end = 0, start + 1
    for place, line in enumerate(waiting[start : start + MOST_LINES_IN_A_ROW], start + 1):
        quotes += line.count('"')
        if quotes % 2 == 0:
            end = place
            break
    # NumPy writes its header as a comment.
    return Line("\n".join(waiting[start:end]).removeprefix("# "), start, end)


def _cells(line: str) -> list[str]:
    cells = CELL_END.split(line.strip(" |")) if CELL_END.search(line) else line.split()
    return [cell.strip(" \"'") for cell in cells]


def _words(line: str) -> list[str]:
    return re.findall(f"[^{BETWEEN_WORDS}:：]+", line)


def _holds_a_hand(line: str) -> bool:
    cells = _cells(line)
    if _are_counted_names([plain(cell) for cell in cells]):
        return False
    if _count_cards(line) or not re.search(r"[^\W\d]", line) or FORMULA.search(line):
        return True
    numbers = sum(map(is_number, cells if CELL_END.search(line) else _words(line)))
    return numbers > 2 or any(kind_of(cell, _count_cards(cell)) == "hand" for cell in cells)


def _are_counted_names(cells: list[str]) -> bool:
    """Such names read as cards: c1,c2,c3,c4; or the ,0,1,2,3 that pandas writes."""
    if numbers := [cell for cell in cells if is_number(cell)]:
        counts_from_zero = len(numbers) > 1 and numbers == [str(count) for count in range(len(numbers))]
        others = [cell for cell in cells if not is_number(cell)]
        return counts_from_zero and not is_number(cells[0]) and all(map(LISTED.search, others))
    endings = ["".join(cells[place][-1] for place in run) for run in series_among(cells)]
    return any(each.startswith(("123", "012")) for each in endings)


def _is_title(line: str, holds_answers_alone: bool) -> bool:
    if holds_answers_alone:
        return bool(ANSWER.search(plain(line)) or KEY.search(plain(line)))
    # A title is mostly words that are no cards. "3 Z" is a bad hand.
    words = _words(line)
    others = [word for word in words if not _count_cards(word) and not is_number(word)]
    are_words = all(len(word) > 1 or not word.isascii() for word in others)
    if 2 * len(others) == len(words):
        return are_words
    return 2 * len(others) > len(words)


def _as_header(line: Line, below: Line, stated: str) -> Header | None:
    """The line as the header of the one below it, if it can be that."""
    if stated:
        delimiters = stated
    elif CELL_END.search(line.text + below.text.replace("\t", " ")):
        delimiters = DELIMITERS
    else:
        delimiters = " "
    delimiter = max(delimiters, key=lambda each: len(split(line.text, each)))
    names, cells = [*map(plain, split(line.text, delimiter))], split(below.text, delimiter)
    in_series = {place for run in series_among(names) for place in run}
    filled = [place for place, name in enumerate(names) if name]
    known = [at for at in filled if at in in_series or LISTED.search(names[at]) or HAND.search(names[at])]
    if delimiter == " ":
        # A title has spaces too, so they separate names only if those cannot be a sentence.
        has_target = any(TARGET.search(name) or MAYBE_TARGET.search(name) for name in names)
        are_names = len(in_series) > 2 or has_target or LISTED.search(names[0]) or line.text.startswith('"')
        has_number = any(is_number(names[place]) for place in filled if place not in in_series)
        fits = len(cells) - len(names) in (0, 1) and bool(are_names) and not has_number
    else:
        # "Hands, easy" above four cards is a title. "id,cards" is a header whose rows lack their quotes.
        is_sure = bool(known) and (len(known) == len(filled) or len(names) >= sum(map(bool, cells)))
        fits = len(names) == len(cells) or (is_sure and (delimiter in below.text or '"' in below.text))
    has_names = len(filled) > 1 or (len(names) == 2 and known == [1])
    return Header(line, delimiter, len(filled), len(known)) if fits and has_names else None


def refuse_a_column_for_each_question(lines: Lines) -> None:
    """Such a sheet has several formulas in a row, and no cards."""
    for cells in map(_cells, filter(CELL_END.search, lines.waiting[:5])):
        formulas = [at for at, cell in enumerate(cells) if FORMULA.search(cell) and "=" not in cell[:-4]]
        if len(formulas) > 1 and sum(map(_count_cards, cells)) < 2:
            # Where the questions are headed 1, 2 and so on, the option takes a number for a name.
            names, first = _cells(lines.first()), formulas[0]
            is_numbered = first < len(names) and names[first] == "1"
            raise ValueError(say("column for each question", 1 if is_numbered else first + 1))
