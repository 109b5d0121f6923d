"""A plugin for pytest that skips the tests which need what Pyodide lacks."""

import re

import pytest

LIBRARIES = "datasets|joblib|jupyter_client|matplotlib|nbclient|nbformat|pandas|pettingzoo|polars|pyarrow"
LACKS = re.compile(
    rf"No module named '({LIBRARIES}|_multiprocessing|resource)'|needs matplotlib|needs PettingZoo"
    "|emscripten does not support processes|can't start new thread"
)
PINNED = "test_released_results.py", "test_classic_twentyfour.py", "test_classic_zhajinhua.py"


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if item.path.name in PINNED or not item.get_closest_marker("slow")]


def skip_if_lacking(report):
    if report.failed and (lack := LACKS.search("\n".join(re.findall(r"(?m)^E .*", report.longreprtext)))):
        report.outcome, report.longrepr = "skipped", (report.fspath, 0, lack[0])
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return skip_if_lacking((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return skip_if_lacking((yield))
