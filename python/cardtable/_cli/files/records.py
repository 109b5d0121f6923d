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
    # Waits past comments, but "#1 3 3 8 8" may be a numbered hand.
    while (
        all(ASIDE.match(line) and not re.search(r"\d\W+\d", line) for line in lines.waiting[:999])
        and lines.wait()
    ):
        pass
    body = [line for line in lines.waiting[:1000] if not ASIDE.match(line)]
    # Only objects may follow a comment: there "[[3, 3, 8, 8]]" is left to be read as a plain line.
    if not START.match("\n".join(body[:20])) or (
        "{" not in body[0][:9] and lines.first().startswith(("#", "/", "`"))
    ):
        return None
    first = _parsed(body[0])
    is_a_record_a_line = body[0].startswith("{") and body[-1].startswith("{") and len(body) > 1
    is_a_record_a_line |= isinstance(first, dict) and _items_in(first) == [first]
    blocks = _json_lines(lines) if is_a_record_a_line else _json_items(lines)
    blocks = (
        [(number, each) for number, item in block for each in _by_hand(item, wants_answers)]
        for block in blocks
    )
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


def _is_hand(value: Any) -> bool:
    return any(map(_is_hand, value.values())) if isinstance(value, dict) else _count_cards(value) > 1


def _by_hand(item: Any, wants_answers: bool) -> list[Any]:
    """A record for each key if the keys are hands, as chat bots store them; otherwise the item itself."""
    if (
        not isinstance(item, dict)
        or not all(len(key) > 2 and _is_hand(key) for key in item)
        or _is_hand(item)
    ):
        return [item]
    return [
        {"hand": hand, **(answer if isinstance(answer, dict) else {"answer": answer})}
        for hand, value in item.items()
        for answer in ((value or ["no solution"]) if wants_answers and isinstance(value, list) else [value])
    ] or [item]


def _items_in(document: Any) -> list[Any]:
    """The rows of a document: a list, lists side by side, a list under a name, or the document itself."""
    if isinstance(document, list):
        return document
    lists = [value for value in document.values() if isinstance(value, list) and value]
    nested = [value for value in lists if isinstance(value[0], (dict, list)) or _is_hand(value[0])]
    if nested and len(lists) == len(document) > 1 and len({*map(len, lists)}) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*lists, strict=True)]
    # Beside a hand, or as a list of messages, the list is one field of a record.
    is_field = any(_is_hand(value) for value in document.values() if isinstance(value, str))
    if len(lists) != 1 or not nested or is_field or "role" in _flat(nested[0][0]):
        return [document]
    target = {
        name: value
        for name, value in document.items()
        if TARGET.search(plain(name)) and value is not nested[0]
    }
    return [target | _flat(item) for item in nested[0]] if target else nested[0]


def _json_lines(lines: Lines) -> Iterator[Items]:
    for numbers, block in lines.blocks():
        numbered = zip(numbers, block, strict=True)
        yield [
            (number, lines.fault(line) or _parsed(line)) for number, line in numbered if not ASIDE.match(line)
        ]


def _json_items(lines: Lines) -> Iterator[Items]:
    text = ""
    for _, block in lines.blocks():
        text += "\n".join([*block, ""])
        if len(text) > MOST_CHARACTERS:
            raise ValueError("one JSON document may have up to 100 million characters: save it as JSON Lines")
    if isinstance(document := lines.fault(text, MOST_CHARACTERS) or _parsed(text), ValueError):
        raise document
    items = _items_in(document)
    for first in range(0, len(items), ITEMS_A_BLOCK):
        yield [*enumerate(items[first : first + ITEMS_A_BLOCK], first + 1)]
