"""The manual, by Sphinx: the front pages, docs/, and a reference made from the docstrings."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from places import OUTPUT, ROOT, SITE, WORK
from runtime import Wheel

SOURCE = WORK / "manual"
# The pages, and whatever they link to.
COPIED = (
    "README.zh.md",
    "CHANGELOG.md",
    "LICENSE",
    "docs",
    "examples",
    "licenses",
    "benches/fit_difficulty.py",
    "src/game24/puzzles/difficulty_fit.rs",
)
MODULES = "cardtable", "cardtable.game24", "cardtable.zhajinhua", "cardtable.bots"


def build(wheels: dict[str, Wheel]) -> None:
    for name in COPIED:
        (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, SOURCE / name)
    front = (ROOT / "README.md").read_text(encoding="utf-8")
    (SOURCE / "index.md").write_text(front + _contents(front), encoding="utf-8")
    for page in [*SOURCE.rglob("*.md")]:
        page.write_text(_with_site_links(page), encoding="utf-8")
    _write_reference()
    _write_notices(wheels)
    options = [
        "--quiet",
        "--fail-on-warning",
        f"--conf-dir={SITE / 'sphinx'}",
        f"--doctree-dir={WORK / 'doctrees'}",
    ]
    subprocess.run([sys.executable, "-m", "sphinx", *options, SOURCE, OUTPUT], check=True)


def _contents(front: str) -> str:
    """The sidebar. The English pages come in the order of the front page's table."""
    parts = {
        "中文": [
            "简介和安装 <README.zh>",
            *sorted(f"docs/{page.stem}" for page in (ROOT / "docs").glob("*.zh.md")),
        ],
        "Guide": re.findall(r"^\| \[.*?\]\((docs/\w+)\.md\)", front, re.MULTILINE),
        "Reference": [*(f"reference/{module}" for module in MODULES), "CHANGELOG", "notices"],
    }
    tree = "\n```{{toctree}}\n:hidden:\n:caption: {}\n\n{}\n```\n"
    return "".join(tree.format(caption, "\n".join(pages)) for caption, pages in parts.items())


def _with_site_links(page: Path) -> str:
    """The front page is the index here, and a notebook opens in JupyterLite."""
    top = "../" * (len(page.relative_to(SOURCE).parts) - 1)

    def to_notebook(link: re.Match[str]) -> str:
        if not (ROOT / link[2]).exists():
            raise FileNotFoundError(f"{page.name} links to {link[2]}")
        app = "notebooks" if link[2].endswith(".ipynb") else "lab"
        return f'<a href="{top}jupyter/{app}/index.html?path={link[2]}">{link[1].replace("`", "")}</a>'

    text = re.sub(r"(?<=[(/])README\.md(?=[)#])", "index.md", page.read_text(encoding="utf-8"))
    return re.sub(r"\[([^][]*)\]\((?:\.\./)?(examples(?:/\S+\.ipynb)?)\)", to_notebook, text)


def _write_reference() -> None:
    (SOURCE / "reference").mkdir()
    for module in MODULES:
        page = f"{module}\n{'=' * len(module)}\n\n.. automodule:: {module}\n"
        if module == "cardtable":
            page += "\n.. autofunction:: set_language\n"
        (SOURCE / f"reference/{module}.rst").write_text(page, encoding="utf-8")


def _write_notices(wheels: dict[str, Wheel]) -> None:
    rows = [
        f"| {name} | {wheel.metadata['Version']} | {_licence(wheel)} |\n" for name, wheel in wheels.items()
    ]
    notices = (SITE / "notices.md").read_text(encoding="utf-8")
    (SOURCE / "notices.md").write_text(notices + "".join(rows), encoding="utf-8")


def _licence(wheel: Wheel) -> str:
    classifiers = wheel.metadata.get_all("Classifier", [])
    classified = [each.rpartition(" :: ")[2] for each in classifiers if each.startswith("License")]
    named = wheel.metadata.get_all("License-Expression") or classified or wheel.metadata.get_all("License")
    return named[0].splitlines()[0] if named else "see the wheel"
