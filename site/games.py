"""A page for each game, with the notebook's board and no Jupyter."""

import json
import os
import shutil
from pathlib import Path

from places import OUTPUT, PYODIDE, ROOT, SITE
from runtime import Wheel

PLAY = OUTPUT / "play"
BOARD = "python/cardtable/_play/board/static"


def build(wheel: Wheel) -> None:
    shutil.copytree(ROOT / BOARD, PLAY / "board", ignore=shutil.ignore_patterns("*.ts", "widget.js"))
    for name in "page.css", "saved.js", "worker.js", "open_board.py":
        shutil.copy(SITE / "play" / name, PLAY)
    # In the repository the import names the board's real place, so that tsc can check it.
    script = (SITE / "play/page.js").read_text(encoding="utf-8")
    (PLAY / "page.js").write_text(script.replace(f"../../{BOARD}", "./board"), encoding="utf-8")
    for game in "game24", "zhajinhua":
        page = (SITE / "play/page.html").read_text(encoding="utf-8")
        (PLAY / f"{game}.html").write_text(page.replace("{game}", game), encoding="utf-8")
    large = "pyodide.asm.wasm", "python_stdlib.zip", wheel.path.name
    manifest = {
        "folder": Path(os.path.relpath(PYODIDE, PLAY)).as_posix() + "/",
        "wheel": wheel.path.name,
        "bytes": sum((PYODIDE / name).stat().st_size for name in large),
    }
    (PLAY / "manifest.json").write_text(json.dumps(manifest))
