"""Opponents for a Zha Jin Hua table, and the means to train and judge them.

A bot is any callable from a `View` to an `Action` or its text.

>>> match([odds_bot(), random_bot()], 1000, seed=1).mean[0] > 0
True
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._core.bots import Solution as _Solution
from ._core.bots import Tables, _match, odds_bot, random_bot
from ._package import public_names
from ._strategy import Strategy
from ._values import public_dataclass

if TYPE_CHECKING:
    from ._core.bots import _Bot
    from ._core.zhajinhua import Betting, _Rules, _Seed
    from ._environment import Environment

__all__ = ["Match", "Strategy", "Tables", "env", "equilibrium", "match", "odds_bot", "random_bot"]
__dir__ = public_names(globals())


@public_dataclass("cardtable.bots")
@dataclasses.dataclass(frozen=True)
class Match:
    """Each bot's `.mean` gain in antes a hand, and its `.stderr`, over `.hands` deals of `.seed`."""

    mean: tuple[float, ...]
    stderr: tuple[float, ...]
    hands: int
    seed: int


def match(
    bots: Iterable[_Bot],
    hands: float,
    *,
    rules: _Rules = None,
    betting: Betting | str = "standard",
    chips: int = 1000,
    seed: _Seed = None,
) -> Match:
    """Play `hands` deals, each once from every rotation of the seats and from fresh chips.

    >>> match([lambda view: "fold", lambda view: "call"], 10).mean
    (-1.0, 1.0)

    Built-in bots without a seed of their own draw on the match's, so `seed` makes it repeatable.
    """
    results, deals, seed = _match(bots, hands, rules, betting, chips, seed)
    return Match(tuple(mean for mean, _ in results), tuple(stderr for _, stderr in results), deals, seed)


def env(
    players: int = 4,
    *,
    chips: int = 1000,
    rules: _Rules = None,
    betting: Betting | str = "standard",
    render_mode: str | None = None,
    opponents: _Bot | None = None,
) -> Environment:
    """Return a PettingZoo AEC environment whose episode is one hand. Needs `cardtable[rl]`.

    Observations and actions are those of `Tables`. `render_mode` is None, "ansi" or "human".
    `opponents` is a bot that plays every seat but the first, which leaves "player_0" as the only agent.
    """
    from ._environment import Environment

    return Environment(env, players, chips, rules, betting, render_mode, opponents)


def equilibrium(
    *,
    rules: _Rules = None,
    betting: Betting | str = "standard",
    exploitability: float = 0.001,
    threads: int | None = None,
    progress: bool | None = None,
) -> Strategy:
    """Solve the game for two players, until a best response gains at most `exploitability` antes a hand.

    >>> from cardtable.zhajinhua import Betting
    >>> equilibrium(betting=Betting(stakes=[1, 2], max_rounds=2)).exploitability <= 0.001
    True

    A large game, such as the standard one, can be solved only roughly: `exploitability=0.3` will do.
    Asked for less than can be had, this refuses, and names a figure that can.

    A game of up to 25,000 decisions and 120 million probabilities (1 GB) is solved whole: five rounds of
    the standard betting. The method is discounted counterfactual regret minimisation, and merges only hands
    that are the same with the suits renamed. `special_235` and a `bonus` are refused.

    A larger game is solved within a horizon: the strategy compares or folds by some early round, and tells
    only 64 strengths of hand apart. Its opponent has neither limit, so the exploitability is still exact
    for the whole game. Past the horizon, the network of `odds_bot` takes over. The standard game gets no
    lower than about 0.27, "teen_patti" 0.26, and "brag" about 1, which is no better than folding.
    """
    return Strategy(_Solution.solve(rules, betting, exploitability, threads, progress))
