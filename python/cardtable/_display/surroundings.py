"""Where output goes: to a notebook, or to a console whose code page may lack some characters."""

import codecs
import sys

from .._language import is_chinese

# "SA" and "H10" read back as the same cards.
STAND_INS = dict(zip("♠♥♣♦×÷−★◀", "SHCD*/-*<", strict=True)) | {"√": "sqrt"}
SUITS_IN_CHINESE = {"♠": "黑桃", "♥": "红桃", "♣": "梅花", "♦": "方块"}


def is_in_notebook() -> bool:
    """A kernel's forked worker has the kernel's streams, but cannot draw."""
    processes = sys.modules.get("multiprocessing")
    is_worker = processes is not None and processes.parent_process() is not None
    return type(sys.stderr).__module__.startswith(("ipykernel", "pyodide_kernel")) and not is_worker


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    mark = error.object[error.start]
    if mark in SUITS_IN_CHINESE and is_chinese() and "桃".encode(error.encoding, "ignore"):
        return SUITS_IN_CHINESE[mark], error.start + 1
    return STAND_INS.get(mark) or mark.encode("ascii", "backslashreplace").decode(), error.start + 1


# For `errors=`, where text is encoded.
SPELL_OUT = "cardtable"
codecs.register_error(SPELL_OUT, _spell_out)
