"""A plugin for pytest that skips the tests which need what Pyodide lacks."""

import re
import sys

import pytest

MATPLOTLIB_PARTS = "artist", "figure", "font_manager", "ft2font", "pyplot", "text"
ABSENT = ["datasets", "joblib", "pandas", "polars", "pyarrow"]
ABSENT += ["jupyter_client", "jupyter_client.manager", "nbclient", "nbformat"]
ABSENT += ["matplotlib", *(f"matplotlib.{part}" for part in MATPLOTLIB_PARTS)]
ABSENT += ["pettingzoo", "pettingzoo.test"]
LACKS = re.compile(
    "No module named '(_multiprocessing|resource)'|needs matplotlib|needs PettingZoo"
    "|emscripten does not support processes|can't start new thread"
)
PINNED = "test_released_results.py", "test_classic_twentyfour.py", "test_classic_zhajinhua.py"


class StandIn:
    """Lets a file of tests be imported, and skips each test that then uses it."""

    is_collecting = True

    def __getattr__(self, name):
        if name.startswith("__") or name in ("pytestmark", "_pytestfixturefunction"):
            raise AttributeError(name)
        return self()

    def __call__(self, *_, **__):
        if not StandIn.is_collecting:
            pytest.skip("needs a library that Pyodide lacks")
        return self

    __getitem__ = __call__


def pytest_configure():
    sys.modules.update({name: StandIn() for name in ABSENT})


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if item.path.name in PINNED or not item.get_closest_marker("slow")]
    StandIn.is_collecting = False


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed and (lack := LACKS.search("\n".join(re.findall(r"(?m)^E .*", report.longreprtext)))):
        report.outcome, report.longrepr = "skipped", (report.fspath, 0, lack[0])
    return report
