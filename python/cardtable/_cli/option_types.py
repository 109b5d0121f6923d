"""Reads the values of options."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable

from .._core.game24 import STANDARD, TV_COUNTDOWN, Rules
from .._errors import in_users_language
from .._language import read_language
from .words import say

SWITCHES = ("powers", "factorials", "roots", "joined", "ordered")


def whole(text: str) -> int:
    from decimal import Decimal

    plain = text.strip()
    if re.fullmatch(r"\d{1,3}(,\d{3})+", plain):
        plain = plain.replace(",", "")
    if re.fullmatch(r"[-+]?\d[\d_]{0,40}(\.\d+)?([eE]\+?\d{1,2})?", plain):
        number = Decimal(plain)
        if number == int(number):
            return int(number)
    raise ArgumentTypeError(say("no whole number", text.strip()))


def target_or_range(text: str) -> str | range:
    ends = re.split(r"\.\.|(?<=\d)-", text, maxsplit=1)
    return range(whole(ends[0]), whole(ends[1]) + 1) if len(ends) == 2 else text


def tiles(text: str) -> str | list[int]:
    return [*map(whole, re.findall(r"[^\s,，、\[\]]+", text))] if re.search(r"\d", text) else text


def encoding(name: str) -> str:
    try:
        "1".encode(name)
    except (LookupError, ValueError):
        raise ArgumentTypeError(say("no encoding", name)) from None
    return name


def lang(name: str) -> str:
    try:
        return read_language(name, "the language")
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def rules_reader(rules_class: Callable[..., object]) -> Callable[[str], object]:
    def read(text: str) -> object:
        words = re.findall(r"\w+", text.lower())
        if rules_class is Rules and words and set(words) <= {*SWITCHES, "tv_countdown"}:
            preset = TV_COUNTDOWN if "tv_countdown" in words else STANDARD
            return preset.replace(**{switch: switch in words for switch in SWITCHES})
        if not any(mark in text for mark in "{=:"):
            return text
        import json

        try:
            return rules_class(**json.loads(text))
        except json.JSONDecodeError as error:
            raise ArgumentTypeError(say("no json option", text)) from error
        except (ValueError, TypeError, RecursionError) as error:
            raise ArgumentTypeError(in_users_language(error)) from error

    return read
