import dataclasses
import inspect
import re
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

import cardtable
from cardtable import bots, game24, zhajinhua
from support import DATA, ROOT, read_lines, run_python

WITHOUT_CONSTRUCTOR = (zhajinhua.Category, zhajinhua.Event, zhajinhua.View, game24.Expression, game24.Verdict)


def public_things():
    for module in cardtable, game24, zhajinhua, bots:
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"{module.__name__}.{name}", thing
            if inspect.isclass(thing):
                fields = (
                    [field.name for field in dataclasses.fields(thing)]
                    if dataclasses.is_dataclass(thing)
                    else []
                )
                for member in sorted({*vars(thing), *fields, *getattr(thing, "__members__", ())}):
                    if not member.startswith("_"):
                        yield f"{module.__name__}.{name}.{member}", getattr(thing, member, None)


def describe(name, thing):
    if isinstance(thing, zhajinhua.Category):
        return f"{name} = {thing.value}"
    if not callable(thing) or thing in WITHOUT_CONSTRUCTOR:
        return name
    parameters = [
        each.replace(annotation=each.empty) for each in inspect.signature(thing).parameters.values()
    ]
    return f"{name}{inspect.Signature([each for each in parameters if each.name != 'self'])}"


def test_the_public_names_and_signatures_are_the_listed_ones():
    assert sorted(describe(*each) for each in public_things()) == read_lines(DATA / "public_api.txt")


def test_help_has_something_to_say():
    assert [
        name
        for name, thing in public_things()
        if (callable(thing) or inspect.isdatadescriptor(thing)) and not thing.__doc__
    ] == []


@pytest.mark.slow
def test_the_stubs_match_the_extension(tmp_path):
    # The stubs need none of these, and with their newest releases mypy runs for many minutes.
    (config := tmp_path / "mypy.ini").write_text(
        "[mypy]\nmypy_path = python\nignore_missing_imports = True\n"
        "[mypy-matplotlib.*,pettingzoo.*,gymnasium.*,anywidget.*,traitlets.*,IPython.*,rich.*]\n"
        "follow_imports = skip\nfollow_imports_for_stubs = True\n"
    )
    command = [sys.executable, "-m", "mypy.stubtest", "cardtable._core", "--mypy-config-file", config]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout


def test_importing_loads_no_other_package():
    code = """
import sys
before = set(sys.modules)
import cardtable
print(sorted(name for name in set(sys.modules) - before if not name.startswith("cardtable")))
cardtable.game24.solve("3388"), cardtable.zhajinhua.simulate(10)
print({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert run_python(code).splitlines() == ["[]", "{'cardtable'}"]


def test_there_is_one_version():
    assert cardtable.__version__ == version("cardtable")


@pytest.mark.skipif(not shutil.which("cargo"), reason="needs cargo")
def test_the_notices_name_every_crate_that_is_linked():
    command = "cargo tree --locked --features python --edges normal,no-proc-macro --prefix none"
    tree = subprocess.check_output(command.split(), cwd=ROOT, encoding="utf-8").splitlines()
    crates = {"  {} {}".format(*re.match(r"(\S+) v(\S+)", line).groups()) for line in tree[1:]}
    assert len(crates) > 10 and crates - set(read_lines(ROOT / "licenses/NOTICES.txt")) == set()
