"""Files without a header: a hand a line, perhaps numbered, perhaps with an answer after it."""

import re
import unicodedata
from argparse import Namespace
from collections.abc import Iterator
from statistics import mode
from typing import Any

from ..._columns import counts_up, is_number, likely_cards
from ..._core.game24 import _count_cards
from ..batch import Batch
from ..output import complain
from ..words import say
from .answers import is_an_answer
from .lines import Lines
from .rows import BETWEEN_WORDS, BLANK, CELL_END, Table, delimited, holds_a_row, reads_two_ways, split

# These can be nothing but the number of an item, unless the line is one of FLOATS.
NUMBER = re.compile(
    r"\s*(?:(?:No\.?|Q|#|Puzzle|题)\s*)?(?:\d+\s*(?:[.．](?=\s)|[:：)）])|[(（]\d+[)）](?!\s*[(（])|[①-⑳]|第\s*\d+\s*[题題][:：.、]?|#\d+\s|[-*•](?=\s))\s*",
    re.IGNORECASE,
)
# As NumPy prints them: every number has a point, and a whole one is padded, as in `1. 2.` and `1.  2.5`.
FLOATS = re.compile(r"\s*\d+\.(?=  |.*\d\.(?!\d))(\s+-?\d+\.\d*)+[\s\]]*(:|$)")
# These may also separate cards, so they number a line only where the rest of it uses another separator.
MAYBE_NUMBER = re.compile(r"\s*(\d+)\s*([、\t,，;|.．])\s*(.+)")
STATED_TARGET = re.compile(r"(?:= |no way to make |算不出 )(-?\d+(?:/\d+)?)$")
SEVERAL_HANDS = re.compile(r"\w[\s,]{1,9}\w{1,20}\W{0,9}[\])]\W{0,9}[\[(]")


def as_table(lines: Lines, has_options: bool) -> Table | None:
    """The lines as numbered columns, if an option names some or a cell holds a whole hand."""
    sample = [line for line in lines.waiting[:40] if not BLANK.fullmatch(line)]
    if not sample:
        return None
    for delimiter in "\t,;|，；":
        rows = [split(line, delimiter) for line in sample[:3]]
        hands = {sum(_count_cards(cell) > 2 and not cell.isalnum() for cell in row) for row in rows}
        # Such as `3, 3 8 8`, or `1,5;2;4` with a decimal comma.
        is_one_hand = delimiter in ",，" and (
            (_count_cards(sample[0]) and '"' not in sample[0]) or re.match(r"\d+,\d+[;\t]", sample[0])
        )
        has_hand_cell = hands == {1} and not is_one_hand
        if len(rows[0]) > 1 and (has_options or (has_hand_cell and not _are_numbered(sample))):
            return delimited(lines, delimiter)
    return delimited(lines, " ") if has_options else None


def answers_as_table(lines: Lines) -> Table:
    """Each line is an answer, unless each starts with a name."""
    sample = [line for line in lines.waiting[:20] if not BLANK.fullmatch(line)]
    for delimiter in "\t,，":
        rows = [split(line, delimiter) for line in sample]
        if rows and all(len(row) == 2 and not is_an_answer(row[0]) for row in rows):
            return delimited(lines, delimiter)._replace(names=["name", "answer"], has_header=True)
    return delimited(lines, "\x1f")._replace(names=["answer"], has_header=True)


def _are_numbered(sample: list[str]) -> bool:
    found = [match for line in sample if (match := MAYBE_NUMBER.fullmatch(line))]
    if not found or len(found) < len(sample):
        return False
    # A mark that comes again in the rest of the line, outside quotes, separates cards.
    if any(each[2] in each[3] and each[3][0] != '"' for each in found):
        return False
    number, mark, rest = found[0].groups()
    # Before a point or a comma the number may be part of a decimal, so it takes more lines to be sure.
    may_be_decimal = mark in ".," and rest[0] != '"'
    if may_be_decimal:
        fewest = 3
    elif mark == "．" or int(number) > 1:
        fewest = 2
    else:
        fewest = 1
    is_hand = _count_cards(rest.partition(":")[0]) > 1
    return is_hand and len(found) >= fewest and counts_up([each[1] for each in found])


def batches(lines: Lines, options: Namespace, wants_answers: bool) -> Iterator[Batch]:
    usual = options.target or 24
    first, *rest = [line for line in lines.waiting if not BLANK.fullmatch(line)] or [""]
    # Online judges put the number of hands above them.
    if rest and first.strip() == str(len(rest)):
        complain(say("count", lines.number, lines.take(1)[0]))
        first, *rest = rest
    elif (
        first.strip().isdecimal()
        and len(rest) > 1000
        and _count_cards(rest[0])
        and not rest[0].strip().isalnum()
    ):
        raise ValueError(say("maybe count", lines.number, first.strip()))
    sample = [first, *rest[:39]]
    numbered, most_cards = _are_numbered(sample), max(map(_count_cards, sample))
    if not numbered:
        _refuse_a_column_of_other_numbers(sample)

    def game(line: str) -> tuple[Any, Any, str | None]:
        hand, answer = _hand_and_answer(line, numbered)
        # `solve --file` and `puzzles` end a line with its target, as in "= 24".
        stated = STATED_TARGET.search(unicodedata.normalize("NFKC", answer or ""))
        target = options.target or (stated[1] if stated else "24")
        cells = [cell.strip() for cell in re.split("[,;\t]", line)]
        if not options.ragged and "" in cells and 0 < _count_cards(line) < most_cards:
            hand = ValueError(say("no card in cell", str(cells.index("") + 1)))
        elif wants_answers and answer is None and isinstance(hand, str):
            hand = ValueError(say("no answer"))
        elif wants_answers and not options.target and target != "24":
            hand = ValueError(say("target or result", target))
        return lines.fault(line) or hand, target, answer

    for numbers, block in lines.blocks():
        count, text = len(block), "\n".join(["", *block, ""]).encode(errors="replace")
        # Nearly every long file holds bare numbers, which need no care.
        is_bare = not text.translate(None, b"0123456789 ,\n") and not re.search(rb"\n\n|, *\n|\n +\n", text)
        if is_bare and not (numbered or wants_answers):
            yield Batch(numbers, block, [usual] * count, [None] * count, [()] * count)
        elif games := [
            (number, *game(part), ())
            for number, line in zip(numbers, block, strict=True)
            for part in ([line] if wants_answers else line.splitlines())
            if holds_a_row(part, number)
        ]:
            yield Batch._make(map(list, zip(*games, strict=True)))


def _refuse_a_column_of_other_numbers(sample: list[str]) -> None:
    rows = [re.findall(f"[^{BETWEEN_WORDS}]+", line) for line in sample]
    # An odd line, such as a bad hand or a total, has no say.
    width = mode(map(len, rows))
    rows = [row for row in rows if len(row) == width]
    are_numbers = any(all(is_number(cell) or _count_cards(cell) for cell in row) for row in rows)
    if are_numbers and len(places := likely_cards(rows)) < width:
        raise ValueError(say("maybe no cards", places.start + 1, places.stop, width))


def _hand_and_answer(line: str, numbered: bool) -> tuple[str | ValueError, str | None]:
    maybe = MAYBE_NUMBER.fullmatch(line)
    if (number := NUMBER.match(line)) and not FLOATS.match(line):
        line = line[number.end() :]
    elif maybe and numbered:
        line = maybe[3]
    elif maybe and maybe[2] == "、" and not CELL_END.search(maybe[3]) and _count_cards(maybe[3]) > 3:
        return ValueError(say("item number")), None
    hand, *answer = re.split(r"[:：]\s*", line, maxsplit=1)
    if SEVERAL_HANDS.search(hand):
        return ValueError(say("several hands")), None
    doubt = reads_two_ways(hand.split(";")) if ";" in hand else None
    if answer and _count_cards(hand) != 1:
        return doubt or hand, answer[0]
    return doubt or line, None
