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

# An object, or a list of objects, of lists or of whole hands. A line such as [3, 3, 8, 8] is a plain hand.
START = re.compile(r'\s*(\{\s*"|\[\s*(\{|\[[^\]]*,|"[^"]*\w[ ,]+\w|"\d{4}"))')
# Nothing, a comment, or Markdown's fence around code. "#1 3 3 8 8" is a numbered hand.
ASIDE = re.compile(r"\s*(//|#(?!\d)|```|$)")


def read_records(lines: Lines, is_target_chosen: bool, wants_answers: bool) -> Table | None:
    """The file as a table, if it is JSON."""
    while len(lines.waiting) < 1000 and all(map(ASIDE.match, lines.waiting)) and lines.wait():
        pass
    body = [line for line in lines.waiting[:1000] if not ASIDE.match(line)]
    if not START.match("\n".join(body[:20])):
        return None
    is_json_lines = len(body) > 1 and body[0][0] == body[-1][0] == "{"
    is_json_lines |= isinstance(first := _parsed(body[0]), dict) and _items_in(first) == [first]
    blocks = (
        [(number, record) for number, item in block for record in _records(item, wants_answers)]
        for block in _numbered_items(lines, is_json_lines)
    )
    sample = next(filter(None, blocks), [])
    names = dict.fromkeys(name for _, record in sample[:100] if isinstance(record, dict) for name in record)

    def row(number: int, record: Any) -> Row:
        if isinstance(record, ValueError):
            return number, record
        # The columns are chosen by now, so a target that only later records have would go unnoticed.
        for name in () if is_target_chosen else record.keys() - names.keys():
            if TARGET.search(plain(name)):
                return number, ValueError(f"the first records lack {name!r}: give it in all, or in none")
        return number, [*map(record.get, names)]

    rows = ([row(*numbered) for numbered in block] for block in chain([sample], blocks))
    return Table([*names], rows, unit="line" if is_json_lines else "item")


def _numbered_items(lines: Lines, is_json_lines: bool) -> Iterator[list[tuple[int, Any]]]:
    text = ""
    for numbers, block in lines.blocks():
        if is_json_lines:
            numbered = zip(numbers, block, strict=True)
            yield [(at, lines.fault(line) or _parsed(line)) for at, line in numbered if not ASIDE.match(line)]
        elif len(text := text + "\n".join([*block, ""])) > MOST_CHARACTERS:
            raise ValueError("one JSON document may have up to 100 million characters: save it as JSON Lines")
    if text:
        document = lines.fault(text, MOST_CHARACTERS) or _parsed(re.sub(r"(?m)^ *(//|#|```).*", "", text))
        if isinstance(document, ValueError):
            raise document
        yield [*enumerate(_items_in(document), 1)]


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return ValueError(f"this is no JSON: {error}")


def _flat(item: Any, prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in item.items() if isinstance(item, dict) else [("cards", item)]:
        flat |= _flat(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat


def _is_hand(value: Any) -> bool:
    return any(map(_is_hand, value.values())) if isinstance(value, dict) else _count_cards(value) > 1


def _records(item: Any, wants_answers: bool) -> list[Any]:
    """A record for each key if the keys are hands, as chat bots store them; otherwise just one."""
    keys = item if isinstance(item, dict) else ()
    if not keys or not all(len(key) > 2 and _is_hand(key) for key in keys) or _is_hand(item):
        return [item if isinstance(item, ValueError) else _flat(item)]
    return [
        {"hand": hand, **_flat(answer if isinstance(answer, dict) else {"answer": answer})}
        for hand, value in item.items()
        for answer in ((value or ["no solution"]) if wants_answers and isinstance(value, list) else [value])
    ]


def _items_in(document: Any) -> list[Any]:
    """The rows of a document: a list, columns side by side, a list under a name, or the document itself."""
    if isinstance(document, list):
        return document
    values = [*document.values()]
    lists = [value for value in values if isinstance(value, list) and value]
    nested = [value for value in lists if isinstance(value[0], (dict, list)) or _is_hand(value[0])]
    # pandas writes each column as an object by row number, or else the names apart from the rows.
    if values and all(isinstance(value, dict) and "".join(value).isdecimal() for value in values):
        return [{name: column.get(row) for name, column in document.items()} for row in values[0]]
    if document.get("columns") in lists and document.get("data") in nested:
        return [dict(zip(map(str, document["columns"]), row, strict=False)) for row in document["data"]]
    if nested and len(lists) == len(values) > 1 and len({*map(len, lists)}) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*lists, strict=True)]
    # Beside a hand, or as a list of messages, the list is one field of a record.
    is_field = any(_is_hand(value) for value in values if isinstance(value, str))
    if len(lists) != 1 or not nested or is_field or "role" in _flat(nested[0][0]):
        return [document]
    shared = {
        name: each for name, each in document.items() if TARGET.search(plain(name)) and each not in lists
    }
    return [shared | _flat(item) for item in nested[0]]
