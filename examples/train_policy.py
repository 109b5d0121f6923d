"""Trains a linear policy with NumPy alone (REINFORCE against random play), and judges it in a match."""

import numpy as np
from numpy.typing import NDArray

from cardtable import bots
from cardtable.zhajinhua import Action, Betting, View

BETTING, TABLES = Betting(max_rounds=5), 2000
random = np.random.default_rng(1)


def features(observations: NDArray[np.float32]) -> NDArray[np.float64]:
    """A constant, the hand's percentile, the stake, the pot, and who has looked."""
    percentile, _round, stake, pot = observations[:, 54:58].T
    return np.column_stack([np.ones(len(pot)), percentile, stake / 10, pot / 50, observations[:, 59::5]])


def train() -> NDArray[np.float64]:
    weights = np.zeros((6, 10))
    for epoch in range(60):
        tables = bots.Tables(TABLES, players=2, betting=BETTING, seed=epoch)
        own_seat, is_playing = np.arange(TABLES) % 2, np.ones(TABLES, bool)
        gradients, gains = np.zeros((TABLES, *weights.shape)), np.zeros(TABLES)
        while is_playing.any():
            observations, masks, turns = tables.observe()
            inputs, is_ours = features(observations), (turns == own_seat) & is_playing
            chances = np.exp(inputs @ weights * is_ours[:, None]) * masks
            chances /= chances.sum(axis=1, keepdims=True)
            actions = (chances / random.exponential(size=chances.shape)).argmax(axis=1)
            surprise = (np.eye(10)[actions] - chances) * is_ours[:, None]
            gradients += inputs[:, :, None] * surprise[:, None, :]
            rewards, done = tables.step(actions)
            gains += rewards[np.arange(TABLES), own_seat] * is_playing
            is_playing &= ~done
        weights += 3 * np.tensordot((gains - gains.mean()) / gains.std(), gradients, 1) / TABLES
    return weights


def policy(view: View) -> Action:
    observation, actions = bots.Tables.encode(view)
    scores = (features(observation[None]) @ weights)[0]
    offers = {action: score for action, score in zip(actions, scores, strict=True) if action}
    return max(offers, key=offers.__getitem__)


weights = train()
result = bots.match([policy, bots.random_bot()], 2000, betting=BETTING, seed=1)
print(f"{result.mean[0]:.2f} +/- {result.stderr[0]:.2f} antes a hand against random_bot")
