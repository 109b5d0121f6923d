"""Both boards in a real JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time
from uuid import uuid4

import nbformat
import pytest
from playwright.sync_api import expect

from players import (
    LAPTOP,
    PHONE,
    button,
    click_step,
    move,
    overflow,
    play_hand,
    play_quiz,
    press,
    run_all_cells,
    values,
)

OFFLINE = ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
OFFLINE += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """The folder that it serves, its address and its token."""
    folder, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    homes = {f"JUPYTER_{kind}_DIR": str(folder / f".{kind}") for kind in ("RUNTIME", "CONFIG", "DATA")}
    settings = folder / ".CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
    ]
    server = subprocess.Popen(
        [*command, *OFFLINE, "--expose-app-in-browser"],
        cwd=folder,
        env={**os.environ, **homes, "JUPYTER_TOKEN": token},
        stderr=subprocess.DEVNULL,
    )
    while not (found := [path for path in folder.glob(".RUNTIME/jpserver-*.json") if path.stat().st_size]):
        assert server.poll() is None
        time.sleep(0.2)
    time.sleep(1)
    yield folder, json.loads(found[0].read_text())["url"], token
    server.terminate()
    server.wait()


@pytest.fixture
def run(lab, page):
    """Runs these cells in a new notebook, and returns its boards."""
    folder, address, token = lab
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack))

    def run_cells(*sources):
        name = uuid4().hex
        cells = ["from cardtable import game24, zhajinhua; " + sources[0], *sources[1:]]
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, folder / f"{name}.ipynb")
        page.goto(f"{address}lab/workspaces/{name}/tree/{name}.ipynb?token={token}")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("(ipykernel) | Idle")
        run_all_cells(page)
        boards = page.locator(".ct-board")
        expect(boards.first).to_have_attribute("aria-busy", "false")
        return boards

    yield run_cells
    assert [error for error in errors if "blob:" in error] == []


def assert_fits(page, board):
    """Below its cell on a laptop, and across a phone."""
    room = page.locator(".jp-Notebook").bounding_box()["height"]
    assert board.bounding_box()["height"] <= room - 50 and overflow(board) == 0
    board.evaluate("(board, width) => { board.style.width = `${width}px`; }", PHONE["width"] - 40)
    assert overflow(board) == 0
    board.evaluate("board => { board.style.width = ''; }")
    assert page.viewport_size == LAPTOP


def test_the_24_game_is_played_to_its_end(run, page):
    board = run("game24.play(4, seed=2)")
    assert_fits(page, board)
    first, second, *_ = cards = values(board)
    click_step(board, first, "/", second)
    expect(board.locator(".ct-made")).to_have_attribute("aria-label", f"{first / second} = {first}÷{second}")
    click_step(board, *values(board)[:1], "+", values(board)[1])
    move(board, button(board, "Undo").dblclick)
    page.wait_for_timeout(300)
    assert len(values(board)) == 3
    board.get_by_role("textbox").fill("<img src=x>1")
    move(board, lambda: page.keyboard.press("Enter"))
    assert board.locator("img").count() == 0
    press(board, "undo")
    assert values(board) == cards
    play_quiz(board, 4)
    expect(board).to_contain_text("Score: 4 of 4.")
    press(board, "again")
    assert values(board) != cards


def test_the_keyboard_alone_plays_and_leaves_the_notebook_alone(run, page):
    board = run("game24.play(1, seed=1, seconds=5, lang='zh')")
    button(board, "开始").focus()
    move(board, lambda: page.keyboard.press("Enter"))
    for key in "Space", "+", "ArrowRight", "b", "m":
        page.keyboard.press(key)
    move(board, lambda: page.keyboard.press("Enter"))
    assert values(board) == [11, 9, 11] and page.locator(".jp-MarkdownCell").count() == 0
    expect(board.get_by_role("timer")).to_have_text("1")
    expect(board.locator(".ct-said")).to_contain_text("时间到了。 一种解法")
    move(board, lambda: page.keyboard.press("Enter"))
    expect(board).to_contain_text("答对 0 题")


@pytest.mark.parametrize("betting", ["standard", "teen_patti", "brag"])
def test_zha_jin_hua_is_played_until_the_chips_are_gone(run, page, betting):
    board = run(f"zhajinhua.play(3, chips=6, betting='{betting}', seed=3)")
    assert_fits(page, board)
    expect(board.locator(".ct-yours .ct-back")).to_have_count(3)
    press(board, "odds")
    expect(board).to_contain_text("Against random hands")
    while play_hand(board) == "next":
        expect(board.locator(".ct-outcome")).to_contain_text("win")
        press(board, "next")
    expect(board).to_contain_text("pay the ante")
    press(board, "leave")
    expect(board.get_by_role("row")).to_have_count(4)


def test_a_full_table_fits(run, page):
    assert_fits(page, run("zhajinhua.play(17)"))


@pytest.mark.parametrize("ending", ["session.kernel.restart()", "shutdown()"])
def test_boards_are_independent_and_say_when_their_kernel_is_gone(run, page, ending):
    page.set_viewport_size({**LAPTOP, "height": 1400})
    boards = run("game24.play(seed=1)", "game24.play(seed=1)", "print(6 * 7 * 1001)")
    expect(page.locator(".jp-Notebook")).to_contain_text("42042")
    press(boards.first, "skip")
    expect(boards.first).to_contain_text("One solution")
    click_step(boards.last, 5, "+", 6)
    assert (len(values(boards.first)), len(values(boards.last))) == (4, 3)
    page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{ending}")
    button(boards.last, "Hint").dispatch_event("click")
    expect(boards.last.get_by_role("alert")).to_contain_text("kernel is gone")
