"""Paths and readers that the tests share."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


def read_lines(path):
    content = path.read_bytes()
    return (
        (gzip.decompress(content) if path.suffix == ".gz" else content)
        .decode()
        .removesuffix("\n")
        .split("\n")
    )


def read_cases(name):
    """The rows of a table of typed input, whose first column is JSON."""
    rows = [line.split("\t") for line in read_lines(DATA / name)[1:]]
    return [(json.loads(typed), *rest) for typed, *rest in rows]


def run_python(code, *arguments, timeout=120):
    """What `code` prints in a new interpreter, which must exit cleanly."""
    command = [sys.executable, "-X", "utf8", "-c", code, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=timeout)
    assert done.returncode == 0, done.stderr
    return done.stdout
