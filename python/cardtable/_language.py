"""The language of whatever is drawn or played."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

_chosen: str | None = None
_for_now: ContextVar[str | None] = ContextVar("language", default=None)


def set_language(lang: str) -> None:
    """Draw and play in "zh" (Chinese) or "en" from now on. The default is CARDTABLE_LANG, or else "en".

    It governs drawings, charts and `play`, and is the default of `lang=`. It does not change `str()`,
    `repr()`, `.message`, `.chinese` or JSON. An exception's text stays English too, but under "zh" the usual
    ones gain a note in Chinese, which a traceback shows from Python 3.11 on.
    """
    global _chosen
    _chosen = read_language(lang, "lang")


def read_language(name: object, what: str) -> str:
    """Takes a locale's name too, such as zh-CN or en_US.UTF-8."""
    # On Windows, `set NAME="zh"` keeps the quotes.
    found = isinstance(name, str) and re.fullmatch(r"(en|zh)([-_.].*)?", name.strip(" \"'").lower())
    if not found:
        shown = repr(name[:40]) if isinstance(name, str) else f"a {type(name).__name__}"
        raise ValueError(f"{what} must be 'en' or 'zh', not {shown}")
    return found[1]


def language(lang: str | None = None) -> str:
    """The language that an argument `lang=` stands for."""
    if lang is not None:
        return read_language(lang, "lang")
    default = os.environ.get("CARDTABLE_LANG", "").strip() or "en"
    return _for_now.get() or _chosen or read_language(default, "CARDTABLE_LANG")


def is_chinese() -> bool:
    return language() == "zh"


def add_chinese(error: BaseException, chinese: str) -> None:
    """The command line prints `.chinese`. A note is shown in a traceback, and changes no `str()`."""
    vars(error)["chinese"] = chinese
    # A bad CARDTABLE_LANG must not hide the error.
    with suppress(ValueError):
        if chinese and is_chinese():
            vars(error)["__notes__"] = [chinese]


@contextmanager
def speaking(lang: str | None) -> Iterator[None]:
    """Sets the language for a while, in this thread alone."""
    token = _for_now.set(language(lang))
    try:
        yield
    finally:
        _for_now.reset(token)


class Words(dict[str, tuple[str, str]]):
    """Phrases by key, each in English and in Chinese. Call it with a key, and the values for its blanks."""

    def __call__(self, key: str, /, *values: object, **named: object) -> str:
        return self[key][is_chinese()].format(*values, **named)
