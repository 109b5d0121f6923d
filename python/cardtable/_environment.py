"""A table as a PettingZoo environment. Importing this needs the extra "rl"."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from ._core.bots import Tables, _ask
from ._core.zhajinhua import Betting, Table, deal_many

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ImportError:
    raise ImportError("env needs PettingZoo, as in cardtable[rl]: pip install pettingzoo") from None

if TYPE_CHECKING:
    from ._core.bots import _Bot
    from ._core.zhajinhua import _Rules

# What a pickle keeps beside the arguments of `env`, in format 1. The first three exist before a `reset`.
STORED = ["_seed", "_episode", "_dealt", "agents", "agent_selection", "_skip_agent_selection"]
STORED += ["rewards", "_cumulative_rewards", "terminations", "truncations", "infos"]


class Environment(AECEnv):  # type: ignore[misc]
    """An episode is one hand. After `reset(seed=s)`, episode k has the cards of round k of that seed.

    Until then each episode draws fresh entropy, so that copies in workers never deal alike.
    """

    def __init__(
        self,
        make: Callable[..., Environment],
        players: int,
        chips: int,
        rules: _Rules,
        betting: Betting | str,
        render_mode: str | None,
        opponents: _Bot | None,
    ) -> None:
        """`make` is `bots.env`, passed in so that a pickle can name it without a circular import."""
        super().__init__()
        self._make = make
        self.metadata = {
            "name": "zhajinhua_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        if not isinstance(render_mode, str | None):
            raise TypeError(f"render_mode must be None or text, not a {type(render_mode).__name__}")
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r:.40}")
        view = Table(players, chips, rules=rules, betting=betting).view()
        observations, masks, _ = Tables(
            1, players, chips=chips, rules=view.rules, betting=view.betting, opponents=opponents
        ).observe()
        self._chips, self._rules, self._betting = chips, view.rules, view.betting
        self._seed: int | None = None
        self._episode = 0
        self._dealt: Table | None = None
        self._opponents, self._names = opponents, [f"player_{seat}" for seat in view.chips]
        self.render_mode, self.possible_agents = (
            render_mode,
            self._names[: players if opponents is None else 1],
        )
        most = np.float32(
            max(view.pot + sum(view.chips.values()), view.betting.max_rounds, *view.betting.stakes)
        )
        self.action_spaces = {agent: spaces.Discrete(masks.size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, float(most), observations[0].shape, np.float32),
                action_mask=spaces.Box(0, 1, masks[0].shape, np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def _table(self) -> Table:
        if self._dealt is None:
            raise ValueError("no hand has been dealt yet: call reset() first")
        return self._dealt

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        seed, episode = (self._seed, self._episode) if seed is None else (seed, 0)
        hands = deal_many(1, len(self._names), rules=self._rules, seed=seed, start=episode)[0]
        self._seed, self._episode, self.agents = seed, episode + 1, list(self.possible_agents)
        self._dealt = Table(
            self._names, self._chips, rules=self._rules, betting=self._betting, hands=hands.tolist()
        )
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]

    def observe(self, agent: str) -> dict[str, Any]:
        observation, actions = Tables.encode(self._table.view(agent))
        return {"observation": observation, "action_mask": np.array([*map(bool, actions)], np.int8)}

    def step(self, action: SupportsIndex | None) -> None:
        table, agent = self._table, self.agent_selection
        if not self.agents:
            raise ValueError("the episode is over: call reset()")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        offers = Tables.encode(table.view(agent))[1]
        allowed = {number: offer for number, offer in enumerate(offers) if offer}
        if action is None or operator.index(action) not in allowed:
            raise ValueError(f"{agent}: action {action} is not allowed, only {[*allowed]}")
        # Opponents play on a copy, so that nothing changes if one raises.
        table = table if self._opponents is None else table.copy()
        events = [*table.play(allowed[operator.index(action)])]
        while self._opponents is not None and table.turn not in (None, agent):
            events += table.play(_ask(self._opponents, table.view(table.turn), self._seed, self._episode - 1))
        self._dealt = table
        if self.render_mode == "human":
            print(*events, sep="\n")
        if payoffs := self._table.payoffs:
            self.rewards = {agent: payoffs[agent] / self._betting.ante for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = str(self._table.turn or self.agents[0])

    def render(self) -> str | None:
        """A spectator's view: returned for "ansi", and printed for "human"."""
        if self.render_mode == "human":
            print(self._table.view())
        return str(self._table.view()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def __reduce__(self) -> tuple[object, ...]:
        make = partial(
            self._make,
            chips=self._chips,
            rules=self._rules,
            betting=self._betting,
            render_mode=self.render_mode,
            opponents=self._opponents,
        )
        state = {name: vars(self)[name] for name in STORED if name in vars(self)}
        return make, (len(self._names),), (1, state)

    def __setstate__(self, stored: tuple[int, dict[str, Any]]) -> None:
        if stored[0] != 1:
            raise ValueError(f"this environment has format {stored[0]}, which needs a newer cardtable")
        for name, value in stored[1].items():
            setattr(self, name, value)
