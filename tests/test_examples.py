import os
import runpy
import subprocess
import sys

import nbformat
import pytest
from jupyter_client.manager import KernelManager
from nbclient import NotebookClient

from support import ROOT

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples"


def printed_by(name):
    """In the code page of a pipe on an English Windows."""
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, EXAMPLES / name]
    return subprocess.check_output(command, env=environment, encoding="utf-8", timeout=200).splitlines()


def test_the_demo():
    lines = printed_by("demo.py")
    assert lines[0] == "2484 24点结果 = (2+4)*(8-4)" and lines[-1].endswith("赢了")


def test_a_chat_room_outlasts_restarts_and_ignores_chat_and_strangers(tmp_path):
    room, sent = runpy.run_path(EXAMPLES / "chat_room.py")["Room"], []
    typed = ("王五", "上桌"), ("李四", "我跟你说"), ("张三", "不要了"), ("王五", "战绩"), ("路人", "下一局")
    for player, text in typed:
        room(tmp_path / "room.json", ["张三", "李四"], lambda *message: sent.append(message)).on_message(
            player, text
        )
    to_all = [text.splitlines()[0] for to, text in sent if to is None]
    assert to_all == ["王五 上桌", "张三 弃牌", "张三 -1，李四 +1，王五 +0"]


def test_a_dask_cluster_gives_the_single_run():
    assert printed_by("dask_simulation.py")[-1] == "the same as one run: True"


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("moving_from_the_scripts", {"text/html"}),
        ("moving_from_the_scripts.zh", {"text/html", "text/latex"}),
        ("the_24_game", {"text/latex", "image/png"}),
        ("zhajinhua_odds", {"image/svg+xml", "text/html", "image/png"}),
        ("playing_and_solving", {"text/html", "image/png"}),
    ],
)
def test_a_real_kernel_runs_the_notebook(name, kinds, kernel_config, monkeypatch):
    # A kernel draws charts inline only where no other backend is named.
    monkeypatch.delenv("MPLBACKEND", raising=False)
    source = nbformat.read(EXAMPLES / f"{name}.ipynb", 4)
    notebook = NotebookClient(source, timeout=120, config=kernel_config).execute()
    assert {
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        for kind in output.get("data", {})
    } >= kinds


def test_a_kernel_shows_progress_and_can_be_interrupted(kernel_config):
    (manager := KernelManager(config=kernel_config)).start_kernel()
    (client := manager.client()).start_channels()
    client.wait_for_ready(timeout=60)

    def interrupt_on_progress(message):
        if "simulate:" in str(message["content"].get("data")) and not seen:
            seen.append(message)
            manager.interrupt_kernel()

    try:
        seen, code = [], "from cardtable.zhajinhua import simulate; simulate(10**14)"
        reply = client.execute_interactive(code, output_hook=interrupt_on_progress, timeout=60)
        assert reply["content"]["ename"] == "KeyboardInterrupt"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
