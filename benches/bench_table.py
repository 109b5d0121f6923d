"""One random decision at a table, against two poker engines. Neither engine plays Zha Jin Hua."""

import random
from typing import Any

import pokerkit
import pyspiel

from cardtable import zhajinhua
from timing import Work, each, heading, race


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


def pokerkit_decisions(count: int) -> None:
    choose = random.Random(1).choice
    game = pokerkit.FixedLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, (1, 2), 2, 4)
    state = game(1000, 2)
    for _ in range(count):
        if not state.status:
            state = game(1000, 2)
        offers = [
            (state.can_fold, state.fold),
            (state.can_check_or_call, state.check_or_call),
            (state.can_complete_bet_or_raise_to, state.complete_bet_or_raise_to),
        ]
        choose([action for is_allowed, action in offers if is_allowed()])()


def run(_script: Any) -> None:
    heading("A table with betting")
    ours = Work(lambda: table_decisions(100_000), 100_000)
    race("a random decision", ours, "OpenSpiel's Leduc poker", Work(lambda: leduc_decisions(50_000), 50_000))
    race(
        "a random decision",
        ours,
        "PokerKit's fixed-limit hold'em",
        Work(lambda: pokerkit_decisions(1000), 1000),
    )

    hands = random.Random(1).sample(zhajinhua.all_hands().tolist(), 40)

    def odds(opponents: int, floors: str | list[str] | None) -> Work:
        return each(lambda hand: zhajinhua.equity(hand, opponents, at_least=floors), hands)

    for opponents, floors in (1, "pair"), (2, "pair"), (3, "pair"), (3, ["pair", "straight", "flush"]):
        race(
            f"exact `equity` against {opponents}, `at_least={floors!r}`",
            odds(opponents, floors),
            "the same without `at_least`",
            odds(opponents, None),
        )
