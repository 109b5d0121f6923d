import random
import sys
import tempfile
from pathlib import Path

import pytest
from traitlets.config import Config

import cardtable
import originals
from cardtable._dealer import shared_memory


def pytest_addoption(parser):
    parser.addoption("--originals", type=Path, help="the folder of the two original scripts")
    parser.addoption("--outside", type=Path, help="the folder of other projects' results")


def folder_or_skip(request, option):
    return request.config.getoption(option) or pytest.skip(f"needs {option}=DIR")


@pytest.fixture
def originals_folder(request):
    return folder_or_skip(request, "--originals")


@pytest.fixture
def script(originals_folder):
    return originals.load(originals_folder)


@pytest.fixture
def outside(request):
    return folder_or_skip(request, "--outside")


@pytest.fixture
def kernel_config():
    """Socket files, as a parallel test can take a port between Jupyter's picking it and binding it."""
    with tempfile.TemporaryDirectory() as folder:
        files = {"KernelManager": {"transport": "ipc", "ip": f"{folder}/kernel"}}
        yield Config({} if sys.platform == "win32" else files)


@pytest.fixture(autouse=True)
def untouched_globals():
    names = [name for name in cardtable.__all__ if name.startswith("list_")]
    lists = {name: (getattr(cardtable, name), getattr(cardtable, name)[:]) for name in names}
    state, memory = random.getstate(), shared_memory.copy()
    yield
    shared_memory.update(memory)
    random.setstate(state)
    for name, (same_list, items) in lists.items():
        same_list[:] = items
        setattr(cardtable, name, same_list)
