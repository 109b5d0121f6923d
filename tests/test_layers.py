"""Imports run one way."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from support import ROOT

LAYERS = {"common": 0, "classic": 1, "game24": 1, "zhajinhua": 1, "bots": 2, "python": 3}


def python_imports():
    """For each module of the package, the names of what it imports from the package."""
    imports = {}
    for path in (ROOT / "python").rglob("*.py"):
        parts = path.relative_to(ROOT / "python").with_suffix("").parts
        names = imports[".".join(parts).removesuffix(".__init__")] = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                names.update([source] if node.module else [f"{source}.{each.name}" for each in node.names])
            elif isinstance(node, ast.Import):
                names.update(each.name for each in node.names)
        names -= {name for name in names if not name.startswith("cardtable")}
    return imports


def test_no_python_modules_import_each_other():
    assert len([*TopologicalSorter(python_imports()).static_order()]) > 30


def test_the_readers_of_frames_do_not_call_the_extension():
    imports = python_imports()
    readers = {"cardtable._frames", "cardtable._columns", "cardtable._column_names"}
    assert all(imports[reader] <= readers for reader in readers)


def test_each_rust_folder_uses_only_those_below_it():
    for path in (ROOT / "src").glob("*/**/*.rs"):
        own, code = path.relative_to(ROOT / "src").parts[0], path.read_text(encoding="utf-8")
        used = re.findall(r"(?:crate::\{?|super::super::)(\w+)", code)
        assert all(name == own or LAYERS.get(name, -1) < LAYERS[own] for name in used), path
        assert own == "python" or "pyo3" not in code, path
        assert path.name == "imports.rs" or not re.search(r"[.:]import\(", code), path


@pytest.mark.parametrize("root", ["game24/checker", "python/classic"])
def test_the_files_of_a_folder_form_no_circle(root):
    root = ROOT / "src" / root
    for folder in root, *{path.parent for path in root.glob("*/*.rs")}:
        uses = {}
        for path in folder.rglob("*.rs"):
            own, code = (
                path.relative_to(folder).parts[0].removesuffix(".rs"),
                path.read_text(encoding="utf-8"),
            )
            prefixes = ["crate::" + "::".join(folder.relative_to(ROOT / "src").parts)]
            if folder == (path.parent.parent if path.name == "mod.rs" else path.parent):
                prefixes.append("super")
            uses.setdefault(own, set()).update(re.findall(rf"use (?:{'|'.join(prefixes)})::(\w+)", code))
        order = TopologicalSorter({own: used - {own} for own, used in uses.items()}).static_order()
        assert len([*order]) >= 3
