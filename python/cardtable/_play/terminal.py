"""A screen of text: a terminal, a pipe, or a notebook without the board. Nothing else loads rich."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from .._core.zhajinhua import Card, View
from .._display.escapes import escaped
from .._display.seats import seats, state_of_play
from .._display.surroundings import SPELL_OUT, is_in_notebook
from .._display.text import worth
from .game import Summary
from .words import command_in

MOST_COLUMNS = 80
# A line may break after a space or a Chinese stop, and elsewhere only if a piece is longer than a line.
PIECE = re.compile(r"[^ ，。、；：！？]*[ ，。、；：！？]*")
FACE_DOWN = "##"
CARD_IN_TEXT = r"([♠♥♣♦](?:10|[2-9JQKA])|[大小]王)"


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit the process.
        raise BrokenPipeError


class Terminal:
    def __init__(self) -> None:
        has_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self.console = _Console(color_system="auto" if has_colour else None, force_jupyter=False)
        self.console.width = min(self.console.width, MOST_COLUMNS) if sys.stdout.isatty() else MOST_COLUMNS
        # PyCharm's console is a pipe that shows what is typed.
        self.is_echoed = sys.stdin.isatty() or "PYCHARM_HOSTED" in os.environ or is_in_notebook()
        # Importing readline gives `input` line editing. A console on Windows has its own.
        with suppress(ImportError):
            if sys.stdin.isatty():
                import readline  # noqa: F401

    def say(self, *lines: str) -> None:
        for line in "\n".join(lines).split("\n"):
            self._fill(PIECE.findall(line))

    def heading(self, text: str) -> None:
        self.console.print()
        self.console.print(self._styled(text, "bold underline"))

    def show_cards(self, cards: Sequence[Card]) -> None:
        faces = Table.grid()
        faces.add_row(*(Panel.fit(self._styled(str(card))) for card in cards))
        self.console.print(faces)

    def show_view(self, view: View) -> None:
        self.console.print()
        self.say(state_of_play(view))
        rows = (
            [
                seat.name,
                seat.chips,
                " ".join(str(card or FACE_DOWN) for card in seat.cards),
                worth(seat.hand) if seat.hand else "",
                seat.status,
                seat.mark,
            ]
            for seat in seats(view)
        )
        self.console.print(self._table(None, rows, numbers=[1]))

    def show_menu(self, pieces: Sequence[str]) -> None:
        """A line may break between the pieces."""
        self._fill(pieces)

    def show_grid(self, summary: Summary) -> None:
        if summary.rows:
            self.console.print(self._table(summary.head, summary.rows, numbers=range(1, len(summary.head))))

    def show_summary(self, summary: Summary) -> None:
        self.heading(summary.title)
        self.show_grid(summary)
        self.say(summary.remark)
        sys.stdout.flush()

    def ask(self, prompt: str) -> str:
        """Raises `EOFError` for "quit", as at the end of input."""
        sys.stdout.flush()
        # Bytes that do not decode arrive as surrogates, and a piped file may have a byte order mark.
        typed = self._read(prompt).encode(errors="replace").decode("utf-8-sig").strip()
        if command_in(typed) == "quit":
            raise EOFError
        return typed

    def _read(self, prompt: str) -> str:
        try:
            typed = input(self._printable(prompt))
        # A notebook that is run from a script takes no input.
        except NotImplementedError:
            raise EOFError from None
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        if not self.is_echoed:
            print(self._printable(typed))
        return typed

    def _printable(self, text: str) -> str:
        return escaped(text).encode(self.console.encoding, SPELL_OUT).decode(self.console.encoding)

    def _styled(self, text: str, style: str = "") -> Text:
        styled = Text(style=style)
        for place, part in enumerate(re.split(CARD_IN_TEXT, text)):
            face = f"bold {'red' if part.startswith(('♥', '♦', '大')) else 'black'} on bright_white"
            styled.append(self._printable(part), face if place % 2 else None)
        styled.highlight_words([FACE_DOWN], "blue on blue")
        return styled

    def _fill(self, pieces: Iterable[str]) -> None:
        lines = [""]
        for piece in pieces:
            if lines[-1] and cell_len(lines[-1] + piece.rstrip()) >= self.console.width:
                lines.append("  ")
            lines[-1] += piece
        for line in filter(None, lines):
            self.console.print(self._styled(line.rstrip()))

    def _table(
        self, head: list[str] | None, rows: Iterable[list[str]], numbers: Iterable[int]
    ) -> RenderableType:
        table = Table(*map(self._printable, head or ()), show_header=bool(head), box=None)
        for row in rows:
            table.add_row(*map(self._styled, row))
        for place in numbers:
            table.columns[place].justify = "right"
        return table
