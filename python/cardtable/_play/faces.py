"""Chooses the face that a game is played on."""

from importlib.util import find_spec

from .._display.surroundings import is_in_notebook
from .game24 import Quiz
from .words import say
from .zhajinhua import Evening


def play(game: Quiz | Evening, board: bool) -> None:
    if not isinstance(board, bool):
        raise TypeError(f"board must be True or False, not a {type(board).__name__}")
    if board and is_in_notebook():
        if find_spec("anywidget"):
            from .board.widget import show_board

            show_board(game)
            return
        print(say("get the board"))
    from .typing_games import play_by_typing

    play_by_typing(game)
