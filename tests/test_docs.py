import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cardtable
from cardtable import bots, game24, zhajinhua
from support import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def assert_transcript(text, names, title):
    test = doctest.DocTestParser().get_doctest(text, {}, title, None, 0)
    test.globs = names
    results = doctest.DocTestRunner().run(test, clear_globs=False)
    assert results.failed == 0, title
    return results.attempted


def run_in_shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
    return subprocess.run(
        command,
        shell=True,
        cwd=ROOT,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ).stdout


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_runs_and_every_link_leads_somewhere(page):
    text, names = page.read_text(encoding="utf-8"), {}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language == "python":
            exec(block, names)
        elif language == "pycon":
            assert_transcript(block, names, page.name)
        elif language == "console" and os.name == "posix":
            for command, printed in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
                assert run_in_shell(command) == printed
    links = [page.parent / link for link in re.findall(r"\]\((?!https:)([^)#]+)", text)]
    paths = [ROOT / path for path in re.findall(r"`((?:src|tests|benches|\.github)/[^`]*)`", text)]
    assert [path for path in links + paths if not path.exists()] == []


@pytest.mark.parametrize("module", [cardtable, game24, zhajinhua, bots], ids=lambda module: module.__name__)
def test_the_examples_in_help(module):
    names = {name: getattr(module, name) for name in module.__all__}
    things = module, *names.values()
    assert sum(assert_transcript(thing.__doc__, dict(names), repr(thing)) for thing in things) > 5
