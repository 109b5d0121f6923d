"""The notebooks of examples/, in JupyterLite."""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

from places import NOTEBOOKS, ROOT, WORK

# The links lead to "notebooks", which shows one notebook alone, and so fits a phone.
APPS = "notebooks", "tree", "edit", "lab"
KERNEL_SETTINGS = {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
SETTINGS = {
    "appName": "cardtable",
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": KERNEL_SETTINGS},
}
ABOUT = (
    "*This runs in your browser. To stop a long cell, choose Kernel, Restart Kernel. "
    "Files that you save are under File, Open. The manual is on the page that you came from.*",
    "*这里的代码在你的浏览器里运行。想停下耗时很长的单元格，请在菜单里选 Kernel → Restart Kernel。"
    "保存的文件在 File → Open 里。使用说明在你来时的那个网页上。*",
)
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
            # Jupyter would seek the manual among the notebooks, and a link cannot name this host.
            text = re.sub(r"\[([^][]*)\]\(\.\./[^)]*\)", r"\1", text)
        if "chart" in cell["metadata"].get("tags", []) and not has_charts:
            text = textwrap.indent(text, "# ") + "\n" + NO_CHART
        cell["source"] = text
    notebook["cells"].insert(
        0,
        {
            "cell_type": "markdown",
            "id": "browser",
            "metadata": {},
            "source": ABOUT[path.stem.endswith(".zh")],
        },
    )
    copy.write_text(json.dumps(notebook), encoding="utf-8")
