"""The lines of a file or a pipe, a block at a time."""

import codecs
import io
import os
import re
import stat
from collections.abc import Iterator

BLOCK_BYTES = 1 << 17
# A longer line is cut, and marked as undecodable so that it is refused.
LONGEST_LINE = 1 << 20
ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "cp1252"]
ENCODINGS += [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1", b"\x1f\x8b"
OPEN_RECORD = re.compile(r"\s*\{[^\r\n]*")
LINE_ENDS = re.compile("\r\n|[\r\x85\u2028\u2029]")


def size_of(file: io.BufferedReader) -> int:
    """0 for a pipe, which on Windows claims to be seekable."""
    status = os.fstat(file.fileno())
    return status.st_size if stat.S_ISREG(status.st_mode) else 0


class Lines:
    """`block()` waits for input only when none has come, so a pipe is answered line by line."""

    def __init__(self, file: io.BufferedReader, encoding: str | None) -> None:
        import chardet

        self._file, self._data = file, file.read1(BLOCK_BYTES)
        if self._data.startswith(WORKBOOKS):
            raise ValueError("this is a workbook, an archive or Parquet: save the sheet as CSV or JSON Lines")
        self.encoding = (
            encoding or chardet.detect(self._data, include_encodings=ENCODINGS)["encoding"] or "utf-8"
        )
        self._decoder = codecs.getincrementaldecoder(self.encoding)("replace")
        self._unfinished, self._follows_return = "", False
        # The lines that have come and are not yet taken, and the number of the first.
        self.waiting: list[str] = []
        self.number = 1

    def share_read(self) -> float:
        size = size_of(self._file)
        return self._file.tell() / size if size else 0.0

    def text_blocks(self) -> Iterator[str]:
        """The text that has not yet been made into lines."""
        while data := self._data or self._file.read1(BLOCK_BYTES):
            self._data = b""
            yield self._decoder.decode(data)
        yield self._decoder.decode(b"", final=True)

    def rest_of_text(self, most: int) -> str | None:
        """All that has not been taken, unless it is over `most` characters."""
        parts = ["".join(f"{line}\n" for line in self.waiting), self._unfinished]
        for text in self.text_blocks():
            parts.append(text)
            most -= len(text)
            if most < 0:
                return None
        return "".join(parts)

    def start(self) -> str:
        """The first text of the file. It holds the whole first line of a JSON object, if that can be kept."""
        for text in self.text_blocks():
            self._unfinished = (self._unfinished + text).removeprefix("\ufeff")
            if len(self._unfinished) > LONGEST_LINE or not OPEN_RECORD.fullmatch(self._unfinished):
                break
        return self._unfinished

    def wait_for_more(self) -> bool:
        """Adds to the waiting lines, and says whether there were any more."""
        blocks = self.text_blocks()
        while True:
            text, self._unfinished = self._unfinished, ""
            if self._follows_return and text:
                text, self._follows_return = text.removeprefix("\n"), False
            *lines, unfinished = LINE_ENDS.sub("\n", text).split("\n")
            self._unfinished = unfinished[:LONGEST_LINE] + "\ufffd" * (len(unfinished) > LONGEST_LINE)
            if lines:
                self._follows_return = text.endswith("\r")
                self.waiting += lines
                return True
            if (more := next(blocks, None)) is None:
                # DOS ends a file with Ctrl-Z.
                last, self._unfinished = self._unfinished.rstrip("\x1a"), ""
                self.waiting += [last] if last else []
                return bool(last)
            self._unfinished += more

    def take(self, count: int | None = None) -> list[str]:
        """The first `count` waiting lines, or all of them."""
        taken = self.waiting[:count]
        del self.waiting[:count]
        self.number += len(taken)
        return taken

    def undecodable(self, text: str) -> ValueError:
        if any(line[LONGEST_LINE:].startswith("\ufffd") for line in text.split("\n")):
            return ValueError("the line has over a million characters")
        return ValueError(f"these bytes are not {self.encoding}: name the file's encoding with --encoding")
