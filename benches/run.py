"""Runs the benchmark several times, each part in a new process, and prints its tables as Markdown."""

import argparse
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import originals
import plain_python
from summary import markdown

PARTS = [
    "scripts",
    "classic",
    "solver",
    "wider",
    "checker",
    "files",
    "cards",
    "tables",
    "odds",
    "table",
    "bots",
    "scaling",
    "strength",
]
# These parts are seeded and measure no time, so every run gives the same results.
RUN_ONCE = {"strength"}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument("--originals", type=Path, metavar="DIR", help="the folder of the two original scripts")
parser.add_argument("--runs", type=int, default=5, help="how many times to run each part (5)")
parser.add_argument("--raw", action="store_true", help="run once in this process, and print rows as JSON")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(sorted(unknown))}")
parts = options.parts or PARTS

if options.raw:
    script = originals.load(options.originals) if options.originals else plain_python
    for part in parts:
        import_module(f"bench_{part}").run(script)
    sys.exit()

command = [sys.executable, __file__, "--raw", *[f"--originals={options.originals}"] * bool(options.originals)]
runs: dict[str, list[list[object]]] = {part: [] for part in parts}
# The parts take turns, so that a slow spell of the machine does not hit every run of one part.
for number in range(options.runs):
    for part in parts if number == 0 else [part for part in parts if part not in RUN_ONCE]:
        print(f"run {number + 1} of {options.runs}: {part}", file=sys.stderr)
        runs[part].append([*map(json.loads, subprocess.check_output([*command, part]).splitlines())])
print("The script is", "the original." if options.originals else "benches/plain_python.py.")
print(*map(markdown, runs.values()), sep="\n")
