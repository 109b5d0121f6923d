"""The command line on long files, against the same work from Python. Linux only."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from cardtable import game24
from timing import Work, heading, race, row


def solve_file(path: Path) -> float:
    """Runs the command, and returns its peak memory in MB."""
    command = [sys.executable, "-m", "cardtable", "solve", "--file", path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        peak = 0
        while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()
            peak = int(status[0]) if status else peak
            time.sleep(0.005)
    return peak / 1024


def run(_script: Any) -> None:
    heading("Files")
    hands = np.random.default_rng(1).integers(1, 14, (2_000_000, 4))
    with tempfile.TemporaryDirectory() as folder:
        short, long, table = (Path(folder, name) for name in ("short.txt", "long.txt", "table.csv"))
        np.savetxt(short, hands[:200_000], "%d")
        np.savetxt(long, hands, "%d")
        np.savetxt(table, hands[:200_000], "%d", ",", header="a,b,c,d", comments="")
        batch = Work(partial(game24.solve_many, hands[:200_000], threads=1))
        for kind, path in ("plain lines", short), ("rows of CSV", table):
            race(
                f"`solve --file`, 200,000 {kind}",
                Work(partial(solve_file, path)),
                "`solve_many`",
                batch,
                repeats=2,
            )
        start, bare = (
            Work(partial(subprocess.check_output, [sys.executable, *words]))
            for words in (["-m", "cardtable", "solve", "3388"], ["-c", "pass"])
        )
        race("`cardtable solve 3388`", start, "a bare Python's start", bare, repeats=15)
        heading("Memory for files", "work, peak memory")
        for count, path in ("200,000", short), ("two million", long):
            row(f"`solve --file`, {count} lines", ("megabytes", solve_file(path)))
