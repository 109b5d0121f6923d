"""Where the site comes from, and where it goes."""

from pathlib import Path

SITE = Path(__file__).parent
ROOT = SITE.parent
WORK = ROOT / "target/site"
OUTPUT = ROOT / "dist/site"
NOTEBOOKS = OUTPUT / "jupyter"
# The notebooks and the games share one Python, so that a browser fetches it once.
PYODIDE = NOTEBOOKS / "static/pyodide"
