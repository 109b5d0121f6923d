"""Printing, on any console."""

import codecs
import io
import json
import sys
from collections.abc import Iterable, Mapping

# "SA" and "H10" read back as the same cards.
SUIT_LETTERS = dict(zip("♠♥♣♦", "SHCD", strict=True))


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    unprintable = error.object[error.start]
    return SUIT_LETTERS.get(unprintable) or unprintable.encode(
        "ascii", "backslashreplace"
    ).decode(), error.start + 1


def prepare_streams() -> None:
    codecs.register_error("cardtable", _spell_out)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="cardtable")


def complain(message: str) -> None:
    print("cardtable:", *message.splitlines(), file=sys.stderr)


def print_json(record: Mapping[str, object]) -> None:
    """One line. Fractions, expressions and cards become their text."""
    print(json.dumps(record, default=str, ensure_ascii=sys.stdout.encoding.lower() != "utf-8"))


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))
