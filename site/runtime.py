"""Pyodide, and the wheels that the notebooks import."""

import hashlib
import json
import shutil
import subprocess
import sys
from importlib.metadata import PackageMetadata, PathDistribution
from pathlib import Path
from typing import NamedTuple
from zipfile import Path as ZipPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from places import PYODIDE, ROOT

INTERPRETER = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"
PLATFORM = "--only-binary=:all:", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"
MARKERS = {
    "sys_platform": "emscripten",
    "python_version": "3.14",
    "python_full_version": "3.14.2",
    "extra": "",
}
# JupyterLite's kernel is made for these versions.
KERNEL = "ipython==9.12.0", "jedi==0.19.2", "micropip==0.11.1", "comm"
# The front ends of widgets, which JupyterLite has built in.
NEVER_IMPORTED = "jupyterlab-widgets", "widgetsnbextension"


class Wheel(NamedTuple):
    path: Path
    metadata: PackageMetadata


def fetch_wheels(folder: Path) -> dict[str, Wheel]:
    """By name. matplotlib is among them only if the package index has a wheel of it for Pyodide."""
    [ours] = (ROOT / "dist/browser").glob("*.whl")
    download = [sys.executable, "-m", "pip", "download", "--quiet", *PLATFORM, f"--dest={folder}"]
    download += [str(ours), "anywidget", *KERNEL]
    if subprocess.run([*download, "matplotlib"], capture_output=True).returncode:
        print("matplotlib cannot be had for Pyodide, so the notebooks will have no charts.")
        subprocess.run(download, check=True)
    wheels = [Wheel(path, _metadata(path)) for path in sorted(folder.glob("*.whl"))]
    named = {str(canonicalize_name(wheel.metadata["Name"])): wheel for wheel in wheels}
    return {name: wheel for name, wheel in named.items() if name not in NEVER_IMPORTED}


def _metadata(wheel: Path) -> PackageMetadata:
    [folder] = [each for each in ZipPath(wheel).iterdir() if each.name.endswith(".dist-info")]
    return PathDistribution(folder).metadata


def install(wheels: dict[str, Wheel]) -> None:
    """Lists the wheels as Pyodide's own packages, which an `import` then loads by itself."""
    source = ROOT / "node_modules/pyodide"
    PYODIDE.mkdir(parents=True)
    for path in [source / name for name in INTERPRETER] + [wheel.path for wheel in wheels.values()]:
        shutil.copy(path, PYODIDE)
    packages = {name: _entry(name, wheel, wheels) for name, wheel in wheels.items()}
    info = json.loads((source / "pyodide-lock.json").read_bytes())["info"]
    (PYODIDE / "pyodide-lock.json").write_text(json.dumps({"info": info, "packages": packages}))


def _entry(name: str, wheel: Wheel, wheels: dict[str, Wheel]) -> dict[str, object]:
    requirements = map(Requirement, wheel.metadata.get_all("Requires-Dist", []))
    needs = {
        canonicalize_name(each.name)
        for each in requirements
        if not each.marker or each.marker.evaluate(MARKERS)
    }
    # The package imports these late, where Pyodide cannot see it.
    extras = {"anywidget", "matplotlib"} if name == "cardtable" else set()
    tops = [each.name.removesuffix(".py") for each in ZipPath(wheel.path).iterdir()]
    return {
        "name": name,
        "version": wheel.metadata["Version"],
        "file_name": wheel.path.name,
        "sha256": hashlib.sha256(wheel.path.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [top for top in tops if top.isidentifier()],
        "depends": sorted(wheels.keys() & (needs | extras)),
    }
