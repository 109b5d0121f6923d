"""JSON and JSON Lines as rows of cells."""

import json
import re
from collections.abc import Iterable
from typing import Any

from ..._column_names import TARGET, plain
from ..._core.game24 import _count_cards
from ..words import say
from .lines import MOST_CHARACTERS, Lines
from .rows import Row, Table

MOST_KEYS = 1000
# An object, or a list of objects, of lists or of whole hands. A line such as [3, 3, 8, 8] is a plain hand.
START = re.compile(r'\s*(\{\s*"|\[\s*(\{|\[[^\]]*,|"[^"]*\w[ ,]+\w|"\d{4}"))')
# Nothing, a comment, or Markdown's fence around code. "#1 3 3 8 8" is a numbered hand.
ASIDE = re.compile(r"\s*(//|#(?!\d+\s.*\d)|```|$)")
SPACES = re.compile(r"\s*")
# A list of single cards, or the last bracket.
ONE_LIST = re.compile(r"(?!.*\w +\w)\s*(\[+[^\[\]{(]*)?\][\],\s]*")


def read_records(lines: Lines, wants_answers: bool) -> Table | None:
    """The file as a table, if it is JSON."""
    lines.skip(SPACES)
    while len(lines.waiting) < 1000 and all(map(ASIDE.match, lines.waiting)) and lines.wait():
        pass
    body = [line.strip() for line in lines.waiting[:1000] if not ASIDE.match(line)]
    if not START.match("\n".join(body[:20])):
        return None
    items: Iterable[list[tuple[int, Any]]]
    if is_json_lines := _is_json_lines(body):
        items = (_parsed_lines(lines, *block) for block in lines.blocks())
    elif not isinstance(document := _document(lines), ValueError):
        items = [[*enumerate(_items_in(document), 1)]]
    elif all(ASIDE.match(line) or ONE_LIST.fullmatch(line) for line in lines.waiting):
        # Python and NumPy print lists that are no JSON, but with a hand a line they are plain lines.
        return None
    else:
        raise document
    blocks = ([(at, each) for at, item in block for each in _records(item, wants_answers)] for block in items)
    names: list[str] = []
    known: set[str] = set()

    def row(number: int, record: Any) -> Row:
        if isinstance(record, ValueError):
            return number, record
        if not known.issuperset(record):
            names.extend([name for name in record if name not in known])
            known.update(record)
        if len(names) > MOST_KEYS:
            raise ValueError(say("many keys", MOST_KEYS))
        # `solve` and `puzzles` write "no solution" as null or as an empty list.
        for name, none in ("solution", None), ("solutions", []):
            if wants_answers and record.get(name, "") == none:
                record[name] = "no solution"
        return number, [*map(record.get, names)]

    rows = ([row(*numbered) for numbered in block] for block in blocks)
    return Table(names, rows, unit="line" if is_json_lines else "item")


def _is_json_lines(body: list[str]) -> bool:
    # In one document, an object starts the second line only if the first is left open.
    if len(body) > 1 and body[0][0] == body[1][0] == "{":
        return body[0][-1] not in "[{,:"
    first = _parsed(body[0])
    return isinstance(first, dict) and _items_in(first) == [first]


def _parsed_lines(lines: Lines, numbers: range, block: list[str]) -> list[tuple[int, Any]]:
    numbered = zip(numbers, block, strict=True)
    return [(at, lines.fault(line) or _parsed(line)) for at, line in numbered if not ASIDE.match(line)]


def _document(lines: Lines) -> Any:
    """All the lines as one value. They are left waiting."""
    size = 0
    while block := lines.wait():
        size += sum(map(len, block)) + len(block)
        if size > MOST_CHARACTERS:
            raise ValueError(say("long document"))
    text = re.sub(r"(?m)^ *(//|#|```).*", "", "\n".join(lines.waiting))
    return lines.fault(text, len(text)) or _parsed(text)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return ValueError(say("no json", error))


def _flat(item: Any, prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in item.items() if isinstance(item, dict) else [("cards", item)]:
        flat |= _flat(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat


def _is_hand(value: Any) -> bool:
    return any(map(_is_hand, value.values())) if isinstance(value, dict) else _count_cards(value) > 1


def _is_record(value: Any) -> bool:
    """Whether this is an object whose keys are names, and not the numbers of rows or users."""
    return isinstance(value, dict) and not "".join(value).isdecimal()


def _records(item: Any, wants_answers: bool) -> list[Any]:
    """A record for each key if the keys are hands, as chat bots store them; otherwise just one."""
    keys = item if isinstance(item, dict) else ()
    if not keys or not all(len(key) > 2 and _is_hand(key) for key in keys) or _is_hand(item):
        return [item if isinstance(item, ValueError) else _flat(item)]
    records = []
    for hand, value in item.items():
        answers = [value]
        if wants_answers and isinstance(value, list):
            answers = value or ["no solution"]
        for answer in answers:
            fields = answer if _is_record(answer) else {"answer": answer}
            records.append({"hand": hand, **_flat(fields)})
    return records


def _items_in(document: Any) -> list[Any]:
    """The rows of a document: a list, columns side by side, a list under a name, or the document itself."""
    if isinstance(document, list):
        return document
    values = [*document.values()]
    lists = [value for value in values if isinstance(value, list) and value]
    nested = [value for value in lists if isinstance(value[0], (dict, list)) or _is_hand(value[0])]
    # The messages of a chat are one field of a record, and no rows.
    nested = [value for value in nested if not {"role", "content"} <= _flat(value[0]).keys()]
    # pandas writes each column as an object by row number, or each row so, or the names apart from the rows.
    keys = {tuple(value) if isinstance(value, dict) and not _is_record(value) else () for value in values}
    if len(keys) == 1 and all(keys) and (len(values) > 1 or _is_hand(document)):
        return [{name: column[row] for name, column in document.items()} for row in values[0]]
    if not _is_record(document) and all(map(_is_record, values)) and _is_hand(document):
        return values
    if document.keys() - {"index"} == {"columns", "data"} and document["columns"] in lists:
        names, ragged = [*map(str, document["columns"])], ValueError(say("ragged"))
        return [
            dict(zip(names, row, strict=True)) if isinstance(row, list) and len(row) == len(names) else ragged
            for row in document["data"]
        ]
    if nested and len(lists) == len(values) > 1 and len({*map(len, lists)}) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*lists, strict=True)]
    # Beside a hand, the list is one field of a record.
    is_field = any(_is_hand(value) for value in values if isinstance(value, str))
    if len(lists) != 1 or not nested or is_field:
        return [document]
    beside = {name: each for name, each in _flat(document).items() if each is not nested[0]}
    target = {name: each for name, each in beside.items() if TARGET.search(plain(name))}
    return [target | _flat(item) for item in nested[0]]
