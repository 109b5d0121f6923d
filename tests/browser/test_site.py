"""The site that `make site` wrote, served under a sub-path."""

import re
import threading
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from cardtable import game24, zhajinhua
from players import (
    LAPTOP,
    PHONE,
    button,
    overflow,
    play_hand,
    play_quiz,
    press,
    run_all_cells,
    solve_puzzle,
    values,
)

ROOT = Path(__file__).parents[2]
SITE = ROOT / "dist/site"
LOADING = 40_000


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / "some").mkdir()
    (folder / "some/path").symlink_to(SITE)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/some/path/"
    server.shutdown()


@pytest.fixture
def visit(page, address):
    """Opens a page. The test fails on any error in the console, and on any request outside the site."""
    faults = []

    def note_request(request):
        # JupyterLite's service worker answers its own heartbeat, which never leaves the browser.
        heartbeat = urljoin(address, "/api/service-worker-heartbeat")
        if not request.url.startswith((address, heartbeat, "blob:", "data:")):
            faults.append(request.url)

    page.context.on("request", note_request)
    page.context.on(
        "console",
        lambda message: message.type == "error" and faults.append(f"{message.text} {message.location}"),
    )
    page.on("pageerror", lambda error: faults.append(error))
    yield lambda path: page.goto(address + path)
    assert faults == []


def board_of(page):
    expect(page.locator(".ct-board")).to_be_visible(timeout=LOADING)
    return page.locator(".ct-board")


def test_the_24_game_loads_little_and_plays_the_seed_of_its_address(visit, page, address):
    fetched = []
    page.context.on("request", lambda request: fetched.append(urlsplit(request.url).path))
    visit("play/game24.html?lang=zh&seed=1&rounds=3&from=chat")
    expect(page.get_by_role("progressbar")).to_be_visible()
    board = board_of(page)
    sizes = [(SITE / path.removeprefix("/some/path/")).stat().st_size for path in fetched]
    assert 10**7 < sum(sizes) < 2 * 10**7
    assert tuple(values(board)) == game24.generate(1, seed=1)[0].cards and overflow(board) == 0
    play_quiz(board, 3)
    expect(board).to_contain_text("答对 3 题")


def test_zha_jin_hua_plays_on_a_phone_with_python_off_the_pages_thread(visit, page):
    page.set_viewport_size(PHONE)
    visit("play/zhajinhua.html?lang=en&seed=3&players=2&chips=8")
    board = board_of(page)
    press(board, "look")
    shown = {card.get_attribute("data-key") for card in board.locator(".ct-yours .ct-card").all()}
    assert shown == {*map(str, zhajinhua.Deck(seed=3).deal(1)[0])}
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for _ in range(3):
        if play_hand(board) == "next":
            press(board, "next")
    assert len(page.workers) == 1
    press(board, "leave")
    expect(button(board, "Play again")).to_be_visible()


def test_a_quiz_goes_on_after_a_reload_with_its_times(visit, page):
    visit("play/game24.html?lang=en&rounds=2")
    board = board_of(page)
    page.wait_for_timeout(1100)
    solve_puzzle(board)
    press(board, "next")
    cards = values(board)
    page.reload()
    assert values(board_of(page)) == cards
    solve_puzzle(board)
    press(board, "next")
    assert float(board.get_by_role("row").nth(1).get_by_role("cell").last.inner_text()) >= 1.1


def test_a_reload_gives_no_time_back(visit, page):
    visit("play/game24.html?lang=en&seconds=600")
    press(board_of(page), "start")
    page.wait_for_timeout(3000)
    page.reload()
    assert 500 < int(board_of(page).get_by_role("timer").inner_text()) <= 597


def test_a_hand_goes_on_in_the_other_language(visit, page):
    visit("play/zhajinhua.html?lang=en")
    board = board_of(page)
    press(board, "look")
    cards = board.locator(".ct-yours .ct-hand").inner_text()
    page.get_by_role("link", name="中文").click()
    expect(board).to_have_attribute("lang", "zh", timeout=LOADING)
    assert board.locator(".ct-yours .ct-hand").inner_text() == cards != ""


@pytest.mark.parametrize("screen", [PHONE, {"width": 740, "height": 360}, LAPTOP], ids=str)
def test_a_button_keeps_its_place_on_the_screen(visit, page, screen):
    page.set_viewport_size(screen)
    visit("play/zhajinhua.html?lang=en&seed=3&players=2")
    board = board_of(page)
    kept = [board.locator(f'button[data-key="{key}"]') for key in ("call", "fold", "raise 10")]
    places = [each.bounding_box() for each in kept]
    press(board, "look")
    assert [each.bounding_box() for each in kept] == places
    assert all(place["y"] + place["height"] <= screen["height"] for place in places)


@pytest.mark.parametrize("missing", ["*.wasm", "*.whl", "pyodide.mjs", "worker.js"])
def test_a_page_says_if_loading_fails(page, address, missing):
    page.context.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    page.goto(address + "play/game24.html?lang=en")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded", timeout=LOADING)


def test_a_bad_setting_is_named_as_text(visit, page):
    visit("play/game24.html?lang=zh&seed=<b>x")
    expect(page.get_by_role("alert")).to_contain_text("<b>x", timeout=LOADING)


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_from_top_to_bottom(visit, page, path):
    # So tall that every cell is drawn.
    page.set_viewport_size({"width": 1366, "height": 6000})
    visit(f"jupyter/notebooks/index.html?path=examples/{path.name}")
    expect(page.locator(".jp-KernelName")).to_contain_text("Pyodide", timeout=LOADING)
    run_all_cells(page)
    sources = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    last_prompt = page.locator(".jp-CodeCell .jp-InputPrompt").nth(len(sources) - 1)
    errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
    expect(last_prompt.filter(has_text=f"[{len(sources)}]").or_(errors).first).to_be_visible(
        timeout=2 * LOADING
    )
    assert errors.all_inner_texts() == []
    expect(page.locator(".ct-board[aria-busy=false]")).to_have_count(
        sum(".play()" in each for each in sources)
    )
    for board in page.locator(".ct-board[data-game=game24]").all():
        solve_puzzle(board)
    for board in page.locator(".ct-board[data-game=zhajinhua]").all():
        play_hand(board)


@pytest.mark.parametrize(
    ("words", "found"), [("worksheet", "The 24 game"), ("炸金花", "从原脚本迁移"), ("24点", "从原脚本迁移")]
)
def test_the_manual_is_searched_in_both_languages(visit, page, words, found):
    visit("index.html")
    page.get_by_role("searchbox").or_(page.locator(".sidebar-search")).fill(words)
    page.keyboard.press("Enter")
    expect(page.locator("#search-results")).to_contain_text(found)


def test_the_reference_has_the_docstrings(visit, page):
    visit("reference/cardtable.game24.html")
    for name in game24.__all__:
        if callable(thing := getattr(game24, name)):
            entry = page.locator(f'[id="cardtable.game24.{name}"] + dd')
            expect(entry).to_contain_text(re.match(r"[\w ]+", thing.__doc__)[0].strip())


def test_every_link_of_the_manual_leads_to_a_file():
    pages = [page for page in SITE.rglob("*.html") if "jupyter" not in page.relative_to(SITE).parts]
    for page in pages:
        for link in re.findall(r'(?:href|src)="([^"]+)"', page.read_text(encoding="utf-8")):
            parts = urlsplit(unescape(link))
            assert parts.scheme or (page.parent / unquote(parts.path)).exists(), (page, link)
    assert len(pages) > 20
