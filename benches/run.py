"""Runs the benchmark, and prints its tables as Markdown."""

import argparse
from importlib import import_module
from pathlib import Path

import originals
import plain_python

PARTS = ["classic", "solver", "checker", "files", "cards", "odds", "table", "bots", "scaling"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument("--originals", type=Path, metavar="DIR", help="the folder of the two original scripts")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(sorted(unknown))}")

print("The script is", "the original." if options.originals else "benches/plain_python.py.")
script = originals.load(options.originals) if options.originals else plain_python
for part in options.parts or PARTS:
    import_module(f"bench_{part}").run(script)
