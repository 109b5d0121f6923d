"""A board in a notebook. Nothing else loads anywidget."""

import re
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from ..game24 import Quiz
from ..zhajinhua import Evening
from .base import Board, Message
from .game24 import QuizBoard
from .words import say
from .zhajinhua import EveningBoard

STATIC = files(__package__) / "static"
# Each after those that it imports.
MODULES = "dom.js", "parts.js", "game24.js", "zhajinhua.js", "board.js", "widget.js"
STYLES = "board.css", "game24.css", "zhajinhua.css"


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


class BoardWidget(anywidget.AnyWidget):
    # A widget is one module, with no address from which it could import another.
    _esm = re.sub(r'^import .* from "\./.*";$', "", _joined(MODULES), flags=re.MULTILINE)
    _css = _joined(STYLES)
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, board: Board) -> None:
        self._board, self._plain_form = board, say("plain form")
        super().__init__(scene=board.scene())
        self.on_msg(self._answer)

    def _answer(self, _widget: Any, message: Message, _buffers: Any) -> None:
        try:
            self._board.receive(message)
        # The board waits for a scene, even after an interrupt.
        finally:
            self.scene = self._board.scene()

    def __repr__(self) -> str:
        return self._plain_form


def show_board(game: Quiz | Evening) -> None:
    board = QuizBoard(game) if isinstance(game, Quiz) else EveningBoard(game)
    display(BoardWidget(board))  # type: ignore[no-untyped-call]
