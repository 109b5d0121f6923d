"""Runs in a game's page: opens the board that the address asks for, and passes it each move."""

import json
import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from cardtable import set_language
from cardtable._cli.option_types import rules_reader, target_or_range, whole
from cardtable._core import game24, zhajinhua
from cardtable._errors import in_users_language
from cardtable._play.board.base import Board
from cardtable._play.board.game24 import QuizBoard
from cardtable._play.board.zhajinhua import EveningBoard
from cardtable._play.game24 import Quiz
from cardtable._play.zhajinhua import Evening


def seconds(text: str) -> float:
    return float(text) if re.fullmatch(r"\d+\.\d+", text) else whole(text)


# The arguments of `play`, read as the command line reads them. Other settings are passed over, as chat
# programs add their own to a link.
READERS: dict[str, dict[str, Callable[[str], Any]]] = {
    "game24": {
        "seed": whole,
        "rounds": whole,
        "seconds": seconds,
        "difficulty": str,
        "target": target_or_range,
        "rules": rules_reader(game24.Rules),
    },
    "zhajinhua": {
        "seed": whole,
        "players": whole,
        "chips": whole,
        "rules": rules_reader(zhajinhua.Rules),
        "betting": rules_reader(zhajinhua.Betting),
    },
}

board: Board | None = None


def open_board(game: str, lang: str, settings: dict[str, str]) -> Board:
    set_language(lang)
    options = {}
    for name, read in READERS[game].items():
        try:
            if settings.get(name):
                options[name] = read(settings[name])
        except ArgumentTypeError as error:
            raise ValueError(f"{name}: {error}") from None
    return QuizBoard(Quiz(**options)) if game == "game24" else EveningBoard(Evening(**options))


def answer(text: str) -> str:
    global board
    message = json.loads(text)
    if board is not None:
        board.receive(message)
        return json.dumps({"scene": board.scene()})
    try:
        board = open_board(message["game"], message["lang"], message["settings"])
    except ValueError as error:
        return json.dumps({"refused": in_users_language(error)})
    for move in message["moves"]:
        # A quiz times each move from the scene before it.
        if isinstance(board, QuizBoard):
            board.scene()
        board.receive(move)
    return json.dumps({"scene": board.scene()})
