"""Runs the command line."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "cardtable"]


def run(*arguments, stdin=b"", encoding="utf-8"):
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, env=environment, timeout=60
    )
    return (
        done.returncode,
        done.stdout.decode(encoding).splitlines(),
        done.stderr.decode(encoding).splitlines(),
    )


def records(*arguments, **options):
    return list(map(json.loads, run(*arguments, "--json", **options)[1]))
