"""A progress bar that costs nothing until it shows."""

import sys
import time
from typing import Any

from .surroundings import is_in_notebook

QUIET_SECONDS = 1.0


class ProgressBar:
    """Call this with the fraction done. `title` is a key of the drawings' words.

    If `wanted` is None, a bar appears only during a long run in a terminal or a notebook.
    """

    def __init__(self, wanted: bool | None, title: str) -> None:
        if hasattr(wanted, "__len__") or wanted not in (True, False, None):
            raise TypeError(f"progress must be True, False or None, not a {type(wanted).__name__}")
        self._wanted, self._title, self._started = wanted, title, time.monotonic()
        self._bar: Any = None

    def __call__(self, share: float) -> None:
        is_long = time.monotonic() - self._started > QUIET_SECONDS
        if self._bar is None and (self._wanted or (self._wanted is None and is_long and _is_watched())):
            from tqdm import tqdm

            from .words import say

            # Pyodide cannot start the thread that watches over the bars.
            if sys.platform == "emscripten":
                tqdm.monitor_interval = 0
            self._bar = tqdm(
                desc=say(self._title),
                total=1.0,
                initial=share,
                bar_format="{l_bar}{bar}| [{elapsed}<{remaining}]",
                leave=bool(self._wanted),
                file=_LineInNotebook() if is_in_notebook() else None,
            )
        if self._bar is not None:
            self._bar.update(min(share, 1.0) - self._bar.n)

    def close(self, is_done: bool) -> None:
        if is_done:
            self(1.0)
        if self._bar is not None:
            self._bar.close()

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self.close(error is None)


class _LineInNotebook:
    """A file that shows its last line in place. On stderr, a notebook would store every state of the bar."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._output = sys.modules["IPython.display"].display({"text/plain": ""}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        if line := text.strip("\r\n"):
            self._output.update({"text/plain": line.strip()}, raw=True)


def _is_watched() -> bool:
    return is_in_notebook() or (sys.stderr is not None and sys.stderr.isatty())
