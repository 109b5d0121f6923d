"""Plays a board as a person does, by what it shows."""

from fractions import Fraction

from playwright.sync_api import expect

from cardtable import game24

LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 375, "height": 667}
expect.set_options(timeout=20_000)


def button(board, name):
    return board.get_by_role("button", name=name, exact=True)


def run_all_cells(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()


def move(board, act):
    """Makes a move, and waits for the scene that answers it."""
    version = board.get_attribute("data-version")
    act()
    expect(board).not_to_have_attribute("data-version", version)


def press(board, key):
    move(board, board.locator(f'button[data-key="{key}"]').click)


def values(board):
    labels = [tile.get_attribute("aria-label") for tile in board.locator(".ct-tile").all()]
    return [Fraction(label.partition(" = ")[0].replace("−", "-")) for label in labels]


def click_step(board, left, sign, right):
    shown, tiles = values(board), board.locator(".ct-tile")
    first = shown.index(left)
    second = next(place for place, value in enumerate(shown) if value == right and place != first)
    tiles.nth(first).click()
    board.locator(f'.ct-operator[data-key="{sign}"]').click()
    move(board, tiles.nth(second).click)


def solve_puzzle(board):
    way = game24.solve(values(board))
    if way is None:
        press(board, "no solution")
    for step in way.steps if way else ():
        click_step(board, step.left, step.op, step.right)
    expect(board.locator(".ct-puzzle")).to_have_attribute("data-outcome", "right")


def play_quiz(board, rounds):
    for _ in range(rounds):
        expect(board.locator(".ct-tile")).to_have_count(4)
        solve_puzzle(board)
        press(board, "next")
    expect(board.get_by_role("row")).to_have_count(rounds + 1)


def play_hand(board):
    """Looks, and calls until it can compare. Returns the key of the button that is offered after the hand."""
    while True:
        main = board.locator(".ct-actions .ct-main, .ct-actions .ct-risky").first
        expect(main).to_be_visible()
        key = main.get_attribute("data-key")
        if key in ("next", "again"):
            return key
        if board.locator("button.ct-yours").count():
            move(board, board.locator("button.ct-yours").click)
        elif board.locator('[data-key="compare"]').count():
            board.locator('[data-key="compare"]').click()
            move(board, board.locator(".ct-target").first.click)
        else:
            move(board, main.click)


def overflow(board):
    """How many pixels any part sticks out at the board's sides."""
    return board.evaluate(
        """board => Math.max(0, ...[...board.querySelectorAll("*")].map(part => {
            const inner = part.getBoundingClientRect(), outer = board.getBoundingClientRect();
            return inner.width ? Math.max(inner.right - outer.right, outer.left - inner.left) : 0;
        }))"""
    )
