"""A progress bar that costs nothing until it shows."""

import sys
import time
from typing import Any, Self

QUIET_SECONDS = 1.0


class ProgressBar:
    """Call this with the fraction done.

    If `wanted` is None, a bar appears only for a long run in a terminal or a notebook.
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

            shape = "{l_bar}{bar}| [{elapsed}<{remaining}]"
            # A notebook cannot erase a bar, and would show an empty red strip in its place.
            stays = bool(self._wanted) or _is_in_notebook()
            self._bar = tqdm(desc=self._title, total=1.0, initial=share, bar_format=shape, leave=stays)
        if self._bar is not None:
            self._bar.update(min(share, 1.0) - self._bar.n)

    def close(self, is_done: bool) -> None:
        if is_done:
            self(1.0)
        if self._bar is not None:
            self._bar.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self.close(error is None)


def _is_in_notebook() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel")


def _is_watched() -> bool:
    return _is_in_notebook() or (sys.stderr is not None and sys.stderr.isatty())
