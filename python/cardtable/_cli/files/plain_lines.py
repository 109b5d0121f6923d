"""Files without a header: a hand a line, perhaps numbered, perhaps with an answer after it."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from ..._columns import count_cards
from .lines import Lines
from .rows import BLANK, CELL_END, Row, Table, delimited_rows, split

# These can be nothing but the number of an item.
NUMBER = re.compile(
    r"\s*(?:(?:No\.?|Q|#|Puzzle|题)\s*)?(?:\d+\s*(?:[.．](?=\s)|[:：)）])|[(（]\d+[)）](?!\s*[(（])|[①-⑳]|第\s*\d+\s*[题題][:：.、]?|#\d+\s|[-*•](?=\s))\s*",
    re.IGNORECASE,
)
# These may also separate cards, so they number a line only where the rest of it uses another separator.
MAYBE_NUMBER = re.compile(r"\s*(\d+)\s*([、\t,，;|.])\s*(.+)")
# As `solve --file` and `puzzles` print a line.
ANSWERED = re.compile(r"([^:：]*)[:：]\s*(.*)")
STATED_TARGET = re.compile(r"(?:= |no way to make )(-?\d+(?:/\d+)?)$")
SEVERAL_HANDS = re.compile(r"\w[\s,]{1,9}\w{1,20}\W{0,9}[\])]\W{0,9}[\[(]")
SIMPLE = re.compile(r"[\d \n]*|[\d,\n]*")


def first_lines(lines: Lines) -> list[str]:
    return [line for line in lines.waiting[:40] if not BLANK.fullmatch(line)]


def as_table(lines: Lines, has_options: bool) -> Table | None:
    """The lines as columns named 1, 2 and so on, if an option names some or a cell holds a whole hand."""
    sample = first_lines(lines)
    for delimiter in "\t,;|，；":
        rows = [split(line, delimiter) for line in sample]
        has_hands = all(
            sum(count_cards(cell) > 2 and not cell.isalnum() for cell in row) == 1 for row in rows[:3]
        )
        if (
            rows
            and len(rows[0]) > 1
            and (
                has_options
                or (has_hands and not is_numbered(sample) and not _is_sloppy(sample[0], delimiter))
            )
        ):
            return Table([str(place + 1) for place in range(len(rows[0]))], delimited_rows(lines, delimiter))
    if has_options and sample:
        return Table([str(place + 1) for place in range(len(sample[0].split()))], delimited_rows(lines, " "))
    return None


def _is_sloppy(line: str, delimiter: str) -> bool:
    """Whether this is one hand with mixed separators, such as `3, 3 8 8`."""
    return delimiter in ",，" and '"' not in line and count_cards(line) > 0


def _counts_up(numbers: list[str]) -> bool:
    return all(map(str.isdecimal, numbers)) and all(int(a) + 1 == int(b) for a, b in pairwise(numbers))


def is_numbered(sample: list[str]) -> bool:
    found = [match for line in sample if (match := MAYBE_NUMBER.fullmatch(line))]
    if (
        not found
        or len(found) < len(sample)
        or any(match[2] in match[3] and match[3][0] != '"' for match in found)
    ):
        return False
    numbers, marks = [match[1] for match in found], {match[2] for match in found}
    # Before a point or a comma the number may be part of a decimal, so it takes more lines to be sure.
    is_enough = len(found) >= (
        3 if marks & {*".,"} and found[0][3][0] != '"' else 1 if numbers[0] in "01" else 2
    )
    return (
        is_enough
        and _counts_up(numbers)
        and all(count_cards(match[3].partition(":")[0]) > 1 for match in found[:1])
    )


def refuse_a_column_that_counts(sample: list[str]) -> None:
    rows = [re.split(r"[\s,;|，；、]+", line.strip(" |")) for line in sample]
    if (
        len(rows) > 2
        and min(map(len, rows)) > 4
        and rows[0][0] in ("0", "1")
        and _counts_up([row[0] for row in rows])
    ):
        last = len(rows[0])
        raise ValueError(
            f"the first column may number the rows: pass --columns 2-{last}, or 1-{last} if it holds cards"
        )


def hand_lines(lines: Lines) -> Iterator[list[Row]]:
    """Rows of a hand, and of the answer and the target that follow it on a line such as `4 6: 4*6 = 24`."""
    sample = first_lines(lines)
    numbered = is_numbered(sample)
    if not numbered:
        refuse_a_column_that_counts(sample)

    def cells(line: str) -> list[str | None] | ValueError:
        if "\ufffd" in line:
            return lines.undecodable(line)
        maybe = MAYBE_NUMBER.fullmatch(line)
        if number := NUMBER.match(line):
            line = line[number.end() :]
        elif maybe and numbered:
            line = maybe[3]
        elif maybe and maybe[2] == "、" and not CELL_END.search(maybe[3]) and count_cards(maybe[3]) > 3:
            return ValueError("this may start with the number of an item: number every line in turn, or none")
        if SEVERAL_HANDS.search(line.partition(":")[0]):
            return ValueError("there are several hands on this line: give each its own, or save them as JSON")
        if (answered := ANSWERED.fullmatch(line)) and count_cards(answered[1]) > 1:
            target = STATED_TARGET.search(unicodedata.normalize("NFKC", answered[2]))
            return [
                answered[1],
                re.sub("^no way to make .*", "no solution", answered[2]),
                target and target[1],
            ]
        return [line, None, None]

    while lines.waiting or lines.wait_for_more():
        first, block = lines.number, lines.take()
        if not numbered and SIMPLE.fullmatch("\n".join(block)):
            yield [
                (number, [line, None, None]) for number, line in enumerate(block, first) if line.strip(" ,")
            ]
        else:
            yield [
                (number, cells(line)) for number, line in enumerate(block, first) if not BLANK.fullmatch(line)
            ]


def answer_lines(lines: Lines) -> Iterator[list[Row]]:
    while lines.waiting or lines.wait_for_more():
        first, block = lines.number, lines.take()
        yield [
            (
                number,
                lines.undecodable(line)
                if "\ufffd" in line
                else [split(line, "\0")[0] if line.startswith(('"', "'")) else line],
            )
            for number, line in enumerate(block, first)
            if line.strip()
        ]
