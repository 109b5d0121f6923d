"""The notebooks of examples/, in JupyterLite."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from places import NOTEBOOKS, ROOT, WORK

KERNEL_SETTINGS = {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
SETTINGS = {
    "appName": "cardtable",
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": KERNEL_SETTINGS},
}
NO_CHART = 'print("This chart needs matplotlib, which this site lacks. 本站没有 matplotlib，画不了这张图。")'


def build(has_charts: bool) -> None:
    source = WORK / "notebooks"
    # The notebooks link to the manual's pages, and Jupyter opens those itself.
    shutil.copytree(ROOT / "docs", source / "files/docs")
    (source / "files/examples").mkdir()
    for path in (ROOT / "examples").glob("*.ipynb"):
        _copy_notebook(path, source / "files/examples" / path.name, has_charts)
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS}
    (source / "jupyter-lite.json").write_text(json.dumps(config))
    command = [sys.executable, "-Wignore", "-m", "jupyterlite_core", "build", f"--output-dir={NOTEBOOKS}"]
    options = ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages", "--log-level=WARN"]
    subprocess.run([*command, *options], cwd=source, check=True, stdout=subprocess.DEVNULL)


def _copy_notebook(path: Path, copy: Path, has_charts: bool) -> None:
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["kernelspec"] = {
        "name": "python",
        "display_name": "Python (Pyodide)",
        "language": "python",
    }
    for cell in notebook["cells"]:
        if "chart" in cell["metadata"].get("tags", []) and not has_charts:
            cell["source"] = [f"# {line}" for line in cell["source"]] + ["\n", NO_CHART]
            cell["outputs"] = []
    copy.write_text(json.dumps(notebook), encoding="utf-8")
