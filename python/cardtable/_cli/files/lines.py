"""The lines of a file or a pipe, a block at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain, takewhile

from ..._core.game24 import _guess_encoding
from ..output import complain
from ..words import say

BLOCK_BYTES = 1 << 16
LONGEST_LINE = 1 << 20
# The most that is held at once: one line, or one JSON document.
MOST_CHARACTERS = 10**8
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1", b"\x1f\x8b"
# UTF-32's marks start as UTF-16's do.
MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Where the web's name for an encoding means more characters than Python's does.
CODECS = {"GBK": "gb18030", "Big5": "cp950", "Shift_JIS": "cp932", "EUC-KR": "cp949", "windows-874": "cp874"}
# Stands for bytes that do not decode. No text holds it, whereas any may hold U+FFFD.
BAD_BYTES = "\udcff"
codecs.register_error("cardtable.mark", lambda error: (BAD_BYTES, getattr(error, "end", 0)))


def encoding_of(sample: bytes) -> str:
    for mark, encoding in MARKS.items():
        if sample.startswith(mark):
            return encoding
    guess = _guess_encoding(sample)
    encoding = codecs.lookup(CODECS.get(guess, guess)).name
    # No text holds a NUL, but UTF-16 without its mark reads as if it did.
    if 0 in sample or BAD_BYTES in sample.decode(encoding, "cardtable.mark"):
        raise ValueError(say("unknown encoding"))
    return encoding


class Lines:
    """Waits for input only when all that has come is taken, so a pipe is answered line by line."""

    def __init__(self, file: io.BufferedReader, encoding: str | None) -> None:
        if file.peek(4).startswith(WORKBOOKS):
            raise ValueError(say("workbook"))
        self.encoding, self._blocks = encoding, _split(self._decode(file))
        # The lines that have come and are not yet taken, and the number of the first.
        self.waiting: list[str] = []
        self.number = 1

    def wait(self) -> list[str]:
        """Adds to the waiting lines, and returns those that are new; none at the end of the file."""
        block = next(self._blocks, [])
        # Unicode's own line ends may stand in a cell, so they count only where there are no others.
        is_first_block = self.number == 1 and not self.waiting
        if is_first_block and len(block) == 1 and "{" not in block[0]:
            block = block[0].splitlines() or block
        self.waiting += block
        return block

    def take(self, count: int | None = None) -> list[str]:
        """The first `count` lines that have come, or all of them; none at the end of the file."""
        taken = self.waiting[:count] if self.waiting or self.wait() else []
        del self.waiting[:count]
        self.number += len(taken)
        return taken

    def skip(self, pattern: re.Pattern[str]) -> None:
        """Takes the leading lines that match."""
        while self.waiting or self.wait():
            count = sum(1 for _ in takewhile(pattern.fullmatch, self.waiting))
            if not self.take(count) or self.waiting:
                return

    def first(self) -> str:
        return self.waiting[0] if self.waiting else ""

    def blocks(self) -> Iterator[tuple[range, list[str]]]:
        """The remaining lines, with their numbers."""
        while block := self.take():
            yield range(self.number - len(block), self.number), block

    def fault(self, text: str, longest: int = LONGEST_LINE) -> ValueError | None:
        if BAD_BYTES in text:
            return ValueError(say("bad bytes", self.encoding))
        return ValueError(say("long line")) if len(text) > longest else None

    def _decode(self, file: io.BufferedReader) -> Iterator[str]:
        # ASCII reads alike in all the encodings, so the choice waits for the first block that is not.
        blocks = iter(lambda: file.read1(BLOCK_BYTES), b"")
        while (data := next(blocks, b"")) and not self.encoding and data.isascii() and 0 not in data:
            yield data.decode()
        if data and not self.encoding:
            # The block may end inside a character, so the choice goes by whole lines where it can.
            sample = data[: max(map(data.rfind, b"\r\n")) + 1]
            if sample.isascii() and 0 not in data:
                sample = data = data + file.readline(MOST_CHARACTERS)
            self.encoding = encoding_of(sample or data)
            if self.encoding != "utf-8":
                complain(say("read as", self.encoding))
        try:
            yield from codecs.iterdecode(chain([data], blocks), self.encoding or "utf-8", "cardtable.mark")
        except UnicodeError:
            # utf-16 and utf-32 need a byte order mark.
            raise ValueError(say("unknown encoding")) from None


def _split(texts: Iterator[str]) -> Iterator[list[str]]:
    unfinished = ""
    for text in map(io.IncrementalNewlineDecoder(None, translate=True).decode, texts):
        # Files that are joined end to end bring a byte order mark each.
        *lines, rest = text.replace("\ufeff", "").split("\n")
        if lines:
            lines[0], unfinished = unfinished + lines[0], ""
            yield lines
        unfinished += rest
        if len(unfinished) > MOST_CHARACTERS:
            raise ValueError(say("endless line"))
    # DOS ends a file with Ctrl-Z.
    if last := unfinished.rstrip("\x1a"):
        yield [last]
