"""Gives each argument of each public function things that it should not get, under a cap on memory.

Prints a line for each call: the seconds taken, the outcome and the call.
It writes files in the working folder.
"""

import contextlib
import inspect
import io
import itertools
import resource
import time
import warnings
from decimal import Decimal
from fractions import Fraction
from functools import partial
from unittest import mock

import numpy as np
import pandas as pd

import cardtable
from cardtable import bots, game24, zhajinhua

LOOP = []
LOOP.append(LOOP)
HOSTILE = {
    "None": lambda: None,
    "object": object,
    "True": lambda: True,
    "-1": lambda: -1,
    "10**13": lambda: 10**13,
    "2**63": lambda: 2**63,
    "huge int": lambda: 10**5000,
    "huge ints": lambda: [10**5000] * 3,
    "four huge ints": lambda: [-(10**5000)] * 4,
    "huge fractions": lambda: [Fraction(1, 10**5000)] * 4,
    "huge decimals": lambda: [Decimal("1e999999999")] * 4,
    "digits": lambda: "9" * 5000,
    "nan": lambda: float("nan"),
    "infinities": lambda: [float("inf")] * 4,
    "bytes": lambda: b"1234",
    "surrogate": lambda: "\ud800",
    "surrogates": lambda: ["\udfff"] * 3,
    "long text": lambda: "1 " * 10**7,
    "empty text": str,
    "empty list": list,
    "dict": lambda: {1: 2},
    "loop": lambda: LOOP,
    "endless ints": itertools.count,
    "endless hands": lambda: itertools.repeat([1, 2, 3]),
    "endless rows": lambda: [itertools.repeat(1)],
    "long range": lambda: range(10**12),
    "longer range": lambda: range(10**30),
    "vast lists": lambda: [[[0, 1, 2]] * 10**6] * 10**6,
    "vast array": lambda: np.broadcast_to(np.arange(3), (10**12, 3)),
    "vast tables": lambda: np.broadcast_to(np.arange(3, dtype="u1"), (10**6, 10**6, 3)),
    "vast floats": lambda: np.broadcast_to(1.5, (10**12, 3)),
    "wide nothing": lambda: np.empty((10**12, 0), int),
    "scalar array": lambda: np.array(3),
    "dates": lambda: np.zeros((2, 3), "datetime64[s]"),
    "records": lambda: np.zeros((2, 3), "i4,i4"),
    "matrix": lambda: np.asmatrix([[0, 1, 2]]),
    "missing": lambda: pd.Series([1, None, 3], dtype="Int64"),
    "missing rows": lambda: pd.DataFrame([[1, 2, None]]),
    "empty frame": pd.DataFrame,
}
HAND, SHOWN = ["♠A", "♥K", "♦2"], ["♣3", "♣4", "♣9"]
VIEW = zhajinhua.Table(2).view(0)
RECORD = zhajinhua.Table(2).to_dict()
SMALL_GAME = {
    "rules": zhajinhua.Rules(lowest_rank=10),
    "betting": zhajinhua.Betting(stakes=[1], max_rounds=1),
}
SOUND = {
    "a": HAND,
    "b": SHOWN,
    "hand": HAND,
    "list": [2, 3, 4],
    "list1": [2, 3, 4],
    "list2": "♠♠♠",
    "user_cards": {"Ann": HAND},
    "answer": "1",
    "answers": ["1"],
    "reply": "1",
    "replies": ["1"],
    "text": "1",
    "low": 1,
    "high": 2,
    "n": 1,
    "rounds": 1,
    "players": 2,
    "kind": "call",
    "bots": [bots.random_bot()] * 2,
    "text_or_int": 0,
    "left": 1,
    "op": "+",
    "right": 1,
    "result": 2,
    "remaining": [2],
    "target": 24,
    "solution": None,
    "puzzles": game24.generate(1),
}
# These ask for sound work that takes long.
LONG = {
    ("match", "hands", "10**13"),
    ("simulate", "rounds", "10**13"),
    ("equity", "samples", "10**13"),
    ("equity_many", "samples", "10**13"),
}
# The dataclasses hold what they are given.
UNCHECKED = {"Showdown", "Equity", "Simulation", "Category", "Expression", "Verdict", "Worksheet"}
UNCHECKED |= {"Event", "View", "IllegalAction", "Match", "Strategy"}


def with_a_path(function):
    def call(path="saved"):
        # A name that the system refuses is refused as with `open`, in a message that quotes all of it.
        with contextlib.suppress(OSError):
            function(path)

    return call


def unattended(play):
    def call(**options):
        with contextlib.redirect_stdout(io.StringIO()), mock.patch("builtins.input", side_effect=EOFError):
            play(**options)

    return call


def calls():
    for module in cardtable, game24, zhajinhua, bots:
        functions = {name: getattr(module, name) for name in set(module.__all__) - UNCHECKED}
        if module is cardtable:
            functions["set_language"] = lambda lang="en": cardtable.set_language(lang)
        if module is game24:
            sheet = game24.worksheet(SOUND["puzzles"])
            functions["Attempt.reply"] = lambda text="1+2": game24.Attempt("1234").reply(text)
            functions["Worksheet.save"] = with_a_path(sheet.save)
        if module is zhajinhua:
            functions["Betting.preset"] = lambda name="brag": zhajinhua.Betting.preset(name)
            functions["Betting.replace"] = lambda stakes=(1,): zhajinhua.Betting().replace(stakes=stakes)
            functions["Table.from_dict"] = lambda record=RECORD: zhajinhua.Table.from_dict(record)
            for key in RECORD:
                functions[f"Table.from_dict[{key}]"] = lambda part=RECORD[key], key=key: (
                    zhajinhua.Table.from_dict(RECORD | {key: part})
                )
            functions["Deck.deal"] = lambda players: zhajinhua.Deck().deal(players)
            functions["Table.play"] = lambda action="call", player=0: zhajinhua.Table(2).play(action, player)
            functions["Table.view"] = lambda player=0: zhajinhua.Table(2).view(player)
            functions["Table.join"] = lambda name="Ann", chips=10: zhajinhua.Table(2).join(name, chips)
            functions["Table.leave"] = lambda player=0: zhajinhua.Table(3).leave(player)
            functions["Table.add_chips"] = lambda name=0, chips=10: zhajinhua.Table(2).add_chips(name, chips)
            functions["plot_equity"] = None
        if module is bots:
            functions["equilibrium"] = partial(bots.equilibrium, **SMALL_GAME)
            strategy, view = functions["equilibrium"](), zhajinhua.Table(2, **SMALL_GAME).view(0)
            for name, bot in {
                "odds": bots.odds_bot(),
                "random": bots.random_bot(),
                "Strategy": strategy,
            }.items():
                functions[f"{name}.__call__"] = lambda view=view, bot=bot: bot(view)
            functions["Strategy.probabilities"] = partial(strategy.probabilities, view=view)
            functions["Strategy.save"] = with_a_path(strategy.save)
            strategy.save("saved")
            functions["Strategy.load"] = with_a_path(bots.Strategy.load)
            functions["a bot's answer"] = lambda action="fold": bots.match([lambda _: action] * 2, 1)
            functions["env.reset"] = lambda seed=1: bots.env().reset(seed)
            functions["env.step"] = lambda action=0: (lambda env: (env.reset(), env.step(action)))(bots.env())
            functions["Tables.step"] = lambda actions=(0,): bots.Tables(1).step(actions)
            functions["Tables.encode"] = lambda view=None: bots.Tables.encode(VIEW if view is None else view)
        for name, function in sorted(functions.items()):
            if not callable(function):
                continue
            hands = [HAND] if module is zhajinhua else [[1, 2, 3, 4]]
            cards = [hands] if name == "showdown_many" else hands if name.endswith("_many") else hands[0]
            parameters = inspect.signature(function).parameters
            sound = {**SOUND, "cards": cards, "hands": 1 if module is bots else hands}
            needed = {
                key: sound[key]
                for key, parameter in parameters.items()
                if parameter.default is parameter.empty
            }
            if name == "play":
                function = unattended(function)
            function(**needed)
            for key, (label, make) in itertools.product(parameters, HOSTILE.items()):
                if (name, key, label) not in LONG:
                    cardtable.create_card()
                    yield f"{module.__name__}.{name}({key}={label})", function, {**needed, key: make()}


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
    warnings.simplefilter("ignore")
    for title, function, arguments in calls():
        started, outcome = time.perf_counter(), "returned"
        try:
            function(**arguments)
        except (ValueError, TypeError, MemoryError) as error:
            outcome = "refused" if len(str(error)) < 400 else "rambled"
        except BaseException as error:
            outcome = type(error).__name__
        print(f"{time.perf_counter() - started:.3f}", outcome, title, flush=True)
