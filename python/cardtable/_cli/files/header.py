"""Finds the header among the lines above a file's first row. The other lines there are titles."""

import re

from ..._columns import ANSWER, HAND, KEY, LISTED, NEVER_CARDS, plain, series_in
from ..._core.game24 import _count_cards
from ..output import complain
from ..words import say
from .lines import Lines
from .rows import BETWEEN_WORDS, BLANK, CELL_END, DELIMITERS, Table, delimited, split

THREE_NUMBERS = re.compile(r"(?<![\w-])\d+([ ,;|\t，、]+\d+){2}(?![\w-])")
NUMBER = re.compile(r"\W*\d[\d\W]*")
FORMULA = re.compile(r"\d\W*[+*×÷x=加减乘除＋－]|\d[-/]\(")


def read_table(lines: Lines, holds_answers_alone: bool) -> Table | None:
    """The file as a table; or None if it is plain lines, which are then waiting, less any titles."""
    titles: list[tuple[int, str]] = []
    stated = ""
    while len(titles) < 100 and (lines.waiting or lines.wait()):
        line = lines.waiting[0]
        if excels := re.fullmatch(r'"?sep=(.)"?[ ,;]*', line):
            stated = excels[1]
        elif not BLANK.fullmatch(line):
            head = [titles[-1][1] if titles else "", *lines.waiting[:6]]
            if not _is_title([each.replace(stated or ",", ",") for each in head], holds_answers_alone):
                break
            if fault := lines.fault(line):
                raise ValueError(say("line", lines.number, fault))
            # NumPy writes its header as a comment.
            titles.append((lines.number, line.removeprefix("# ")))
        lines.take(1)
    first = lines.first()
    delimiter = titles and ((stated in titles[-1][1] and stated) or _delimiter(titles[-1][1], first))
    header = titles.pop()[1] if delimiter else ""
    for number, title in titles:
        complain(say("title", number, title.strip()[:60]))
    if not delimiter:
        return delimited(lines, stated) if stated and len(split(first, stated)) > 1 else None
    table, cells = delimited(lines, delimiter, header), split(first, delimiter)
    # pandas and R print no name above the numbers of the rows.
    if len(cells) == len(table.names) + 1 and cells[0] in ("0", "1") and cells[-1]:
        if delimiter != " ":
            raise ValueError(say("one cell more"))
        return table._replace(names=["", *table.names])
    return table


def refuse_a_column_for_each_question(lines: Lines) -> None:
    """Such a sheet has several formulas in a row, and no cards."""
    for cells in map(_cells, filter(CELL_END.search, lines.waiting[:5])):
        formulas = [at for at, cell in enumerate(cells) if FORMULA.search(cell) and "=" not in cell[:-4]]
        if len(formulas) > 1 and sum(map(_count_cards, cells)) < 2:
            # Where the questions are headed 1, 2 and so on, the option takes a number for a name.
            column = 1 if _cells(lines.first())[formulas[0] :][:1] == ["1"] else formulas[0] + 1
            raise ValueError(say("column for each question", column))


def _cells(line: str) -> list[str]:
    cells = CELL_END.split(line.strip(" |")) if CELL_END.search(line) else line.split()
    return [cell.strip(" \"'") for cell in cells]


def _has(cells: list[str], *kinds: re.Pattern[str]) -> bool:
    return any(kind.search(plain(cell)) for cell in cells for kind in kinds)


def _are_names(cells: list[str]) -> bool:
    """Whether these cells are names that we know, though some would read as cards: c1 c2, or ,0,1,2."""
    if numbers := [*filter(NUMBER.fullmatch, cells)]:
        are_listed = all(not cell or cell in numbers or _has([cell], LISTED) for cell in cells)
        is_pandas = len(numbers) > 1 and numbers == [*map(str, range(len(numbers)))]
        return is_pandas and are_listed and cells[0] not in numbers
    for places in series_in(cells).values():
        endings = "".join(cells[place][-1] for place in places).lower()
        is_counted = any(marks.startswith(endings) for marks in ("012345678", "123456789", "abcdefgh"))
        if (is_counted and len(places) > 2) or not _count_cards(" ".join(cells)):
            return True
    return _has(cells, HAND, ANSWER, KEY) and max(map(_count_cards, cells)) < 2


def _is_header(line: str) -> bool:
    return sum(map(bool, _cells(line))) > 1 and _are_names(_cells(line))


def _is_title(around: list[str], holds_answers_alone: bool) -> bool:
    """Whether a line is a title or a header, given the title above it (or ""), itself and those below."""
    above, line, *_ = around
    is_under_header = _is_header(above) and _delimiter(above, line).strip(" ")
    if above and (holds_answers_alone or (is_under_header and not _are_names(_cells(line)))):
        return False
    # Some titles look like rows, but then a header follows before any hand does.
    for later in around[1:]:
        if CELL_END.search(later) and _is_header(later):
            return True
        if THREE_NUMBERS.search(later):
            break
    if holds_answers_alone:
        is_named = _has([line], ANSWER, KEY) or (_has(_cells(line)[:1], LISTED) and len(_cells(line)) > 2)
        return is_named and not FORMULA.search(line) and "no solution" not in line.lower()
    # Names may be numbered, as in "n1 n2 n3", but three numbers on their own are a hand.
    if _are_names(_cells(line)) and not re.search(r"\d\W+\d+\W+\d", re.sub(r"[^\W\d]\W?\d", "", line)):
        return True
    # A slip among digits, such as 3-3-8-8 or 388, is a bad hand and no title.
    words = re.findall(f"[^{BETWEEN_WORDS}]+", line)
    others = [word for word in words if not _count_cards(word) and not NUMBER.fullmatch(word)]
    # A title is mostly words that are no cards. Half will do, as in "card 1, card 2", but not in "3 Z".
    are_words = all(word.isalpha() and (len(word) > 1 or not word.isascii()) for word in others)
    return 2 * len(others) + are_words > len(words) and not (_count_cards(line) or THREE_NUMBERS.search(line))


def _delimiter(header: str, first: str) -> str:
    """What separates the names of `header`, if it is a header for rows like `first` and no title."""
    is_known = _are_names(_cells(header))
    for delimiter in sorted(DELIMITERS, key=lambda delimiter: -len(split(header, delimiter))):
        names, cells = split(header, delimiter), split(first, delimiter)
        # "Hands, easy" above four cards is a title. "id,cards" is a header whose rows lack their quotes.
        single_words = [name for name in names if " " not in name]
        is_sure = series_in(names) or _has(names, ANSWER) or _has(single_words, LISTED)
        fits = len(names) == len(cells) or (is_known and (is_sure or len(names) >= sum(map(bool, cells))))
        has_names = sum(map(bool, names)) > 1 or (is_known and len(names) == 2 and not names[0])
        # With a quote left open, the rest of a row's cells are on later lines.
        if has_names and fits and (delimiter in first or first.count('"') % 2):
            return delimiter
    # R numbers its rows in quotes.
    if first.startswith('"1" ') and len(split(first, " ")) == len(split(header, " ")) + 1:
        return " "
    # Spaces separate names only in a series, or beside a listed name. "Hands for the next game" is a title.
    names, cells = header.split(), first.split()
    runs = [run for stem, run in series_in(names).items() if stem != "*" or len(run) > 2]
    is_series = len(names) > 2 and len(cells) - len(names) in (0, 1) and runs
    above_cards = [name for name, cell in zip(names, cells, strict=False) if _count_cards(cell) == 1]
    has_other = _has(names, NEVER_CARDS if _has(above_cards, HAND) else LISTED)
    is_header = has_other and len(names) == len(cells) not in (1, 4) and not re.search(r"\b\d+\b", header)
    return " " if (is_series or is_header) and not CELL_END.search(header + first.replace("\t", " ")) else ""
