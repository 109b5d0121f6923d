"""JSON and JSON Lines as rows of cells."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..._columns import TARGET, plain
from ..._core.game24 import _count_cards
from .lines import MOST_CHARACTERS, Lines
from .rows import Row, Table

ITEMS_A_BLOCK = 10_000
# An object, or a list of objects, of lists or of whole hands. A line such as [3, 3, 8, 8] is a plain hand.
START = re.compile(r'\s*(\{\s*"|\[\s*(\{|\[[^\]]*,|"[^"]*\w[ ,]+\w|"\d{4}"))')
# Nothing, a comment, or Markdown's fence around code.
ASIDE = re.compile(r"\s*(//|#|```|$)")

Items = list[tuple[int, Any]]


def read_records(lines: Lines, is_target_chosen: bool, wants_answers: bool) -> Table | None:
    """The file as a table, if it is JSON."""
    while all(map(ASIDE.match, lines.waiting)) and len(lines.waiting) < 1000 and lines.wait():
        pass
    body = [line for line in lines.waiting[:1000] if not ASIDE.match(line)]
    if not START.match("\n".join(body[:20])):
        return None
    first = _parsed(body[0])
    is_a_record_a_line = isinstance(first, dict) and _items_in(first, wants_answers) == [first]
    # Under a comment, "[[3, 3" may as well be a plain line, which is read as one.
    if (
        not body[0].lstrip().startswith("{")
        and "".join(lines.waiting[: lines.waiting.index(body[0])]).strip()
    ):
        return None
    blocks = _json_lines(lines) if is_a_record_a_line else _json_items(lines, wants_answers)
    sample = next(filter(None, blocks), [])
    records = [_flat(item) for _, item in sample[:100] if not isinstance(item, ValueError)]
    names = dict.fromkeys(chain.from_iterable(records))

    def row(number: int, item: Any) -> Row:
        if isinstance(item, ValueError):
            return number, item
        record = _flat(item)
        # The columns are chosen by now, so a target that only later records have would go unnoticed.
        for name in () if is_target_chosen else record.keys() - names.keys():
            if TARGET.search(plain(name)):
                return number, ValueError(
                    f"the first records lack {name!r}: give it in all of them, or in none"
                )
        return number, [*map(record.get, names)]

    rows = ([row(*numbered) for numbered in block] for block in chain([sample], blocks))
    return Table([*names], rows, unit="line" if is_a_record_a_line else "item")


def _flat(item: Any, prefix: str = "") -> dict[str, Any]:
    if not isinstance(item, dict):
        return {"cards": item}
    flat: dict[str, Any] = {}
    for name, value in item.items():
        flat |= _flat(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return ValueError(f"this is no JSON: {error}")


def _items_in(document: Any, wants_answers: bool) -> list[Any]:
    """The rows of a document: a list, hands as keys, a list under a name, lists side by side, or itself."""
    if isinstance(document, list):
        return document
    if document and all(_count_cards(key) > 1 for key in document):
        return [
            {"hand": hand, **(answer if isinstance(answer, dict) else {"answer": answer})}
            for hand, value in document.items()
            for answer in (
                (value or ["no solution"]) if wants_answers and isinstance(value, list) else [value]
            )
        ]
    lists = [value for value in document.values() if isinstance(value, list) and value]
    nested = [value for value in lists if isinstance(value[0], (dict, list))]
    if nested and len(lists) == len(document) > 1 and len({*map(len, lists)}) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*lists, strict=True)]
    # A list of messages is a record's prompt.
    is_wrapper = len(nested) == len(lists) == 1 and not (
        isinstance(nested[0][0], dict) and "role" in nested[0][0]
    )
    return nested[0] if is_wrapper else [document]


def _json_lines(lines: Lines) -> Iterator[Items]:
    for numbers, block in lines.blocks():
        numbered = zip(numbers, block, strict=True)
        yield [
            (number, lines.fault(line) or _parsed(line)) for number, line in numbered if not ASIDE.match(line)
        ]


def _json_items(lines: Lines, wants_answers: bool) -> Iterator[Items]:
    text = ""
    for _, block in lines.blocks():
        text += "\n".join([*block, ""])
        if len(text) > MOST_CHARACTERS:
            raise ValueError("one JSON document may have up to 100 million characters: save it as JSON Lines")
    if isinstance(document := lines.fault(text, MOST_CHARACTERS) or _parsed(text), ValueError):
        raise document
    items = _items_in(document, wants_answers)
    for first in range(0, len(items), ITEMS_A_BLOCK):
        yield [*enumerate(items[first : first + ITEMS_A_BLOCK], first + 1)]
