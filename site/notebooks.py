"""The notebooks of examples/, in JupyterLite."""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

from places import NOTEBOOKS, ROOT, WORK

# The links lead to "notebooks", which shows one notebook alone, and so fits a phone.
APPS = "notebooks", "tree", "lab"
KERNEL_SETTINGS = {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
SETTINGS = {
    "appName": "cardtable",
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": KERNEL_SETTINGS},
}
NO_CHART = 'print("This chart needs matplotlib, which this site lacks. 本站没有 matplotlib，画不了这张图。")'


def build(has_charts: bool) -> None:
    source = WORK / "notebooks"
    (source / "files/examples").mkdir(parents=True)
    for path in (ROOT / "examples").glob("*.ipynb"):
        _copy_notebook(path, source / "files/examples" / path.name, has_charts)
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS}
    (source / "jupyter-lite.json").write_text(json.dumps(config))
    command = [sys.executable, "-Wignore", "-m", "jupyterlite_core", "build", f"--output-dir={NOTEBOOKS}"]
    options = [
        *(f"--apps={app}" for app in APPS),
        "--no-sourcemaps",
        "--no-unused-shared-packages",
        "--log-level=WARN",
    ]
    subprocess.run([*command, *options], cwd=source, check=True, stdout=subprocess.DEVNULL)
    # Until the page names its icon, a browser asks for one at the top of the host.
    for page in [NOTEBOOKS / folder / "index.html" for folder in ("", *APPS)]:
        html = page.read_text(encoding="utf-8")
        page.write_text(html.replace("</head>", '<link rel="icon" href="data:,"></head>'), encoding="utf-8")


def _copy_notebook(path: Path, copy: Path, has_charts: bool) -> None:
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["kernelspec"] = {
        "name": "python",
        "display_name": "Python (Pyodide)",
        "language": "python",
    }
    for cell in notebook["cells"]:
        text = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell["outputs"], cell["execution_count"] = [], None
        else:
            # Jupyter would look for a page of the manual among the notebooks.
            text = re.sub(r"\[([^][]*)\]\(\.\./[^)]*\)", r"\1", text)
        if "chart" in cell["metadata"].get("tags", []) and not has_charts:
            text = textwrap.indent(text, "# ") + "\n" + NO_CHART
        cell["source"] = text
    copy.write_text(json.dumps(notebook), encoding="utf-8")
