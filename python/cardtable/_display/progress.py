"""A progress bar that costs nothing until it shows."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

QUIET_SECONDS = 1.0


@contextmanager
def progress_bar(wanted: bool | None, title: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done. With None, only a long, watched run shows a bar."""
    if wanted not in (True, False, None):
        raise TypeError(f"progress must be True, False or None, not a {type(wanted).__name__}")
    started = time.monotonic()
    bar: Any = None

    def report(share: float) -> None:
        nonlocal bar
        if bar is None and (
            wanted or (wanted is None and time.monotonic() - started > QUIET_SECONDS and _is_watched())
        ):
            from tqdm import tqdm

            shape = "{l_bar}{bar}| [{elapsed}<{remaining}]"
            bar = tqdm(desc=title, total=1.0, initial=share, bar_format=shape, leave=bool(wanted))
        if bar is not None:
            bar.update(min(share, 1.0) - bar.n)

    try:
        yield report
        report(1.0)
    finally:
        if bar is not None:
            bar.close()


def _is_watched() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())
