"""The commands `play` and `play 24`."""

import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from .._display.surroundings import is_in_notebook
from .output import complain
from .words import say

if TYPE_CHECKING:
    from .._play.game24 import Quiz
    from .._play.zhajinhua import Evening


def play(options: Namespace) -> int:
    from .._play.zhajinhua import Evening

    return _run(
        Evening(options.players, options.chips, options.rules, options.betting, options.seed), "zhajinhua"
    )


def play_24(options: Namespace) -> int:
    from .._play.game24 import Quiz

    quiz = Quiz(
        options.rounds, options.difficulty, options.rules, options.target, options.seconds, options.seed
    )
    return _run(quiz, "game24")


def _run(game: "Quiz | Evening", module: str) -> int:
    from .._play.typing_games import play_by_typing

    # Under "!", a kernel gives the command a terminal that nobody can type at. On Windows it gives a pipe,
    # which cannot be told from one that has input.
    if "JPY_PARENT_PID" in os.environ and not is_in_notebook():
        if sys.stdin.isatty():
            raise ValueError(say("in a notebook", module))
        if sys.platform == "win32":
            complain(say("in a notebook", module))
    # In a notebook, an exit code would be shown as a traceback.
    if play_by_typing(game) and not is_in_notebook():
        raise KeyboardInterrupt
    return 0
