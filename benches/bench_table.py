"""One random decision at a table, against OpenSpiel, which plays another game."""

import random
from typing import Any

import pyspiel

from cardtable import zhajinhua
from timing import Work, heading, race


def table_decisions(count: int) -> None:
    choose, table = random.Random(1).choice, zhajinhua.Table(2, 10**9, seed=1)
    for _ in range(count):
        if table.turn is None:
            table.next_hand()
        table.play(choose(table.actions()))


def leduc_decisions(count: int, observes: bool = False) -> None:
    choose, game = random.Random(1).choice, pyspiel.load_game("leduc_poker")
    state = game.new_initial_state()
    for _ in range(count):
        # A negative player is the dealer, or the end of the hand.
        while state.current_player() < 0:
            if state.is_terminal():
                state = game.new_initial_state()
            state.apply_action(choose(state.legal_actions()))
        if observes:
            state.observation_tensor()
        state.apply_action(choose(state.legal_actions()))


def run(_script: Any) -> None:
    heading("A table with betting")
    ours = Work(lambda: table_decisions(100_000), 100_000)
    race("a random decision", ours, "OpenSpiel's Leduc poker", Work(lambda: leduc_decisions(50_000), 50_000))
