"""A game in a notebook: one output, drawn again in place before each question."""

import re
import time
from collections import deque
from collections.abc import Collection, Sequence
from html import escape
from typing import NamedTuple

from IPython.core.error import StdinNotImplementedError
from IPython.display import clear_output, display

from .._core.zhajinhua import Card, View
from .._display.drawings import RED, cards_html
from .._display.seats import seats, seats_html, state_of_play
from .._display.tables import html_table
from .screen import CARD_IN_TEXT, Screen

MOST_LINES = 16
# The question travels by another channel than the drawing. If it came first, the drawing would erase its box.
HEAD_START_SECONDS = 0.1


class Part(NamedTuple):
    html: str
    # For consoles that show no HTML, as Spyder's.
    text: str


def _line(text: str, style: str = "") -> Part:
    def coloured(card: re.Match[str]) -> str:
        colour = f"color:{RED};" if card[0][0] in "♥♦大" else ""
        # U+FE0E asks for the plain sign, and not for an emoji.
        return f'<b style="{colour}">{card[0][0]}&#xFE0E;{card[0][1:]}</b>'

    return Part(f'<div style="{style}">{re.sub(CARD_IN_TEXT, coloured, escape(text))}</div>', text)


def _stacked(parts: Collection[Part], style: str = "") -> Part:
    html, text = "".join(part.html for part in parts), "\n".join(part.text for part in parts if part.text)
    return Part(f'<div style="{style}">{html}</div>', text)


class Notebook(Screen):
    def __init__(self) -> None:
        # From top to bottom: the end of the hand or puzzle before, the heading, the cards, what was said.
        self.earlier: list[Part] = []
        self.title: list[Part] = []
        self.scene: list[Part] = []
        self.log: deque[Part] = deque(maxlen=MOST_LINES)
        self.menu: list[Part] = []
        self.is_table = False
        # How much of the log has been said since the last question, and so has not been seen.
        self.unseen = 0

    def say(self, *lines: str) -> None:
        for line in "\n".join(lines).split("\n"):
            self._add(_line(line))

    def heading(self, text: str) -> None:
        self.earlier = [*self.log][-self.unseen :] if self.unseen else []
        self.title, self.scene, self.menu = [_line(text, "font-weight:bold;margin:0.5em 0")], [], []
        self.log.clear()
        self.unseen = 0

    def show_cards(self, cards: Sequence[Card]) -> None:
        self.scene = [
            Part(f'<div style="margin:0.5em 0">{cards_html(cards, 32)}</div>', " ".join(map(str, cards)))
        ]

    def show_view(self, view: View) -> None:
        rows = (
            [seat.name, seat.chips, *map(str, filter(None, seat.cards)), seat.status] for seat in seats(view)
        )
        self.scene = [_line(state_of_play(view)), Part(seats_html(view), "\n".join(map("  ".join, rows)))]
        self.menu, self.is_table = [], True

    def show_menu(self, pieces: Sequence[str]) -> None:
        offers = "".join(
            f'<span style="display:inline-block;white-space:pre">{escape(each)}</span>' for each in pieces
        )
        self.menu = [Part(f'<div style="font-weight:bold;margin-top:0.5em">{offers}</div>', "".join(pieces))]

    def show_grid(self, head: list[str], rows: list[list[str]]) -> None:
        self._add(Part(html_table(head, rows), "\n".join(map("  ".join, [head, *rows]))))

    def read(self, prompt: str) -> str:
        time.sleep(HEAD_START_SECONDS)
        try:
            typed = input(prompt)
        # As when a notebook is run from a script.
        except StdinNotImplementedError:
            raise EOFError from None
        self.log.append(_line(prompt + typed[:200], "opacity:0.6"))
        return typed

    def flush(self) -> None:
        # Beside a table the log takes no more height. Under a puzzle's cards it is nearer the question.
        side_by_side = "display:flex;flex-wrap:wrap;align-items:flex-end;column-gap:2em" * self.is_table
        middle = _stacked([_stacked(self.scene), _stacked(self.log)], side_by_side)
        whole = _stacked([*self.earlier, *self.title, middle, *self.menu])
        html, text = f'<div class="tex2jax_ignore mathjax_ignore">{whole.html}</div>', whole.text
        # Clearing also takes away the last question and its answer, which the notebook adds to the output.
        clear_output(wait=True)  # type: ignore[no-untyped-call]
        display({"text/html": html, "text/plain": text}, raw=True)  # type: ignore[no-untyped-call]
        self.unseen = 0

    def _add(self, part: Part) -> None:
        self.log.append(part)
        self.unseen += 1
