"""JSON and JSON Lines as rows of cells."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ... import _columns as columns
from .lines import Lines
from .rows import Row, Table

MOST_CHARACTERS = 10**8
ITEMS_A_BLOCK = 10_000
# An object, or a list of objects, of lists or of whole hands. A line such as [3, 3, 8, 8] is a plain hand.
START = re.compile(r'\s*(\{\s*"|\[\s*(\{|\[[^\]]*,|"[^"]*\w[ ,]+\w|"\d{4}"))')
# A comment, or Markdown's fence around code.
ASIDE = re.compile(r"(\s*(//|#|```)[^\r\n]*)+")

Items = list[tuple[int, Any]]


def read_records(lines: Lines, is_target_chosen: bool) -> Table | None:
    """The file as a table, if it is JSON."""
    start = lines.start()
    if aside := ASIDE.match(start):
        start = start[aside.end() :]
    # Under a comment, "[[3, 3" may as well be a plain line, which is read as one.
    if not START.match(start) or (aside and not start.lstrip().startswith("{")):
        return None
    first = _parsed(re.split("[\r\n]", start.strip(), maxsplit=1)[0])
    is_a_record_a_line = isinstance(first, dict) and _items_in(first) == [first]
    blocks = _json_lines(lines) if is_a_record_a_line else _json_items(lines)
    sample = next(filter(None, blocks), [])
    records = [_flat(item) for _, item in sample[:100] if not isinstance(item, ValueError)]
    names = [*dict.fromkeys(chain.from_iterable(records))]

    known = {*names}

    def row(number: int, item: Any) -> Row:
        if isinstance(item, ValueError):
            return number, item
        record = _flat(item)
        # The columns are chosen by now, so a target that only later records have would go unnoticed.
        for name in () if is_target_chosen else record.keys() - known:
            if columns.TARGET.search(columns.plain(name)):
                return number, ValueError(
                    f"the first records lack {name!r}: give it in all of them, or in none"
                )
        return number, [*map(record.get, names)]

    rows = ([row(*numbered) for numbered in block] for block in chain([sample], blocks))
    return Table(names, rows, "line" if is_a_record_a_line else "item")


def _flat(item: Any, prefix: str = "") -> dict[str, Any]:
    if not isinstance(item, dict):
        return {"cards": item}
    flat: dict[str, Any] = {}
    for name, value in item.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{name}.")
        else:
            flat[prefix + name] = value
    return flat


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return ValueError(f"this is no JSON: {error}")


def _items_in(document: Any) -> list[Any]:
    """The rows of a document: a list, a list under one name, lists side by side, or one record."""
    if isinstance(document, list):
        return document
    values = [*document.values()]
    lists = [value for value in values if isinstance(value, list) and value]
    nested = [value for value in lists if isinstance(value[0], (dict, list))]
    if nested and len(lists) == len(values) > 1 and len({*map(len, lists)}) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*lists, strict=True)]
    # A list of messages is a record's prompt.
    is_wrapper = len(nested) == len(lists) == 1 and not (
        isinstance(nested[0][0], dict) and "role" in nested[0][0]
    )
    return nested[0] if is_wrapper else [document]


def _json_lines(lines: Lines) -> Iterator[Items]:
    while lines.waiting or lines.wait_for_more():
        first = lines.number
        numbered = (
            (number, line)
            for number, line in enumerate(lines.take(), first)
            if line.startswith("{") or (line.strip() and not ASIDE.match(line))
        )
        yield [
            (number, lines.undecodable(line) if "\ufffd" in line else _parsed(line))
            for number, line in numbered
        ]


def _json_items(lines: Lines) -> Iterator[Items]:
    text = lines.rest_of_text(MOST_CHARACTERS)
    if text is None:
        raise ValueError("one JSON document may have up to 100 million characters: save it as JSON Lines")
    if "\ufffd" in text:
        raise lines.undecodable(text)
    if isinstance(document := _parsed(text), ValueError):
        raise document
    items = _items_in(document)
    for first in range(0, len(items), ITEMS_A_BLOCK):
        yield [*enumerate(items[first : first + ITEMS_A_BLOCK], first + 1)]
