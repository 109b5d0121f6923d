"""Times rivals in turn and keeps each one's best time, so that a noisy moment does not favour either."""

import ctypes
import gc
import json
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Work:
    """Something to time, and how many hands, rounds or puzzles one run of it does."""

    run: Callable[[], object]
    count: int = 1


def each(function: Callable[..., object], *columns: Sequence[Any]) -> Work:
    """Calls `function` once for each row, with as little Python between the calls as possible."""
    rows = list(zip(*columns, strict=True))
    return Work(lambda: deque(starmap(function, rows), maxlen=0), len(rows))


def in_a_loop(function: Callable[..., object], *columns: Sequence[Any]) -> Work:
    """Calls `function` once for each row from a `for` loop, where CPython calls Python functions fastest."""
    names = ", ".join("abcd"[: len(columns)])
    rows = list(zip(*columns, strict=True))
    # Compiled anew, so that the call is specialised for this function alone.
    scope: dict[str, Any] = {}
    exec(f"def loop(function, rows):\n    for {names}, in rows: function({names})", scope)
    return Work(lambda: scope["loop"](function, rows), len(rows))


def best_seconds(*rivals: Work, repeats: int = 5) -> list[float]:
    """Each rival's best time per item."""
    best = [float("inf")] * len(rivals)
    for _ in range(repeats):
        for index, work in enumerate(rivals):
            gc.collect()
            started = time.perf_counter()
            result = work.run()
            best[index] = min(best[index], (time.perf_counter() - started) / work.count)
            del result
    return best


def peak_megabytes(run: Callable[[], object]) -> float:
    """How far `run` raises the memory in use, on Linux."""

    def peak() -> float:
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024

    # Freed memory that the allocator still holds would be reused, and not be counted.
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = peak()
    run()
    return peak() - before


def heading(title: str, columns: str = "work, time, against, its time, ratio, range") -> None:
    print(json.dumps({"title": title, "columns": columns.split(", ")}), flush=True)


def row(*cells: str | tuple[str, float]) -> None:
    """Prints a row. A cell is text, or ("seconds" | "megabytes" | "ratio", value). A ratio is two columns."""
    print(json.dumps(cells), flush=True)


def report(work: str, ours: float, peer: str, theirs: float) -> None:
    row(work, ("seconds", ours), peer, ("seconds", theirs), ("ratio", theirs / ours))


def race(work: str, ours: Work, peer: str, theirs: Work, repeats: int = 5) -> None:
    our_time, their_time = best_seconds(ours, theirs, repeats=repeats)
    report(work, our_time, peer, their_time)
