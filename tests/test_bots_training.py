import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import naive_betting
from cardtable import bots
from cardtable.zhajinhua import Table, all_hands, deal_many, score, score_many
from support import ROOT, run_python


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "options",
    [{}, {"players": 3, "betting": "teen_patti"}, {"players": 2, "chips": 4}, {"opponents": bots.odds_bot()}],
)
def test_pettingzoo_accepts_the_environment(options):
    api_test(bots.env(**options), num_cycles=300)
    seed_test(lambda: bots.env(**options))
    environment = bots.env(render_mode="ansi", **options)
    environment.reset()
    assert "player_0" in environment.render()


@pytest.mark.parametrize("opponents", [None, bots.random_bot()])
def test_tables_and_env_agree(opponents):
    generator, hands = random.Random(1), 0
    for seed in range(60):
        betting = naive_betting.random_house(generator)
        game = {
            "players": generator.randint(2, 6),
            "chips": betting.ante * generator.choice([3, 500]),
            "betting": betting,
            "opponents": opponents,
        }
        tables, environment = bots.Tables(1, seed=seed, **game), bots.env(**game)
        environment.reset(seed=seed)
        for _ in range(100):
            (observation,), (mask,), (turn,) = tables.observe()
            seen = environment.last()[0]
            assert environment.agent_selection == f"player_{turn}"
            assert (seen["observation"].tolist(), seen["action_mask"].tolist()) == (
                observation.tolist(),
                mask.tolist(),
            )
            action = generator.choice(np.flatnonzero(mask).tolist())
            environment.step(action)
            (rewards,), (done,) = tables.step([action])
            assert rewards.tolist()[: 1 if opponents else None] == pytest.approx(
                [*environment.rewards.values()]
            )
            assert done == all(environment.terminations.values())
            if done:
                hands += 1
                environment.reset()
    assert hands > 300


def test_opponents_play_the_other_seats_with_the_cards_of_deal_many():
    tables, gains = bots.Tables(500, 3, seed=1, opponents=lambda view: "call"), np.full(500, np.nan)
    for _ in range(20):
        assert not tables.observe()[2].any()
        rewards, done = tables.step([2] * 500)
        gains[done] = rewards[done, 0]
    scores = score_many(deal_many(500, 3, seed=1).reshape(-1, 3)).reshape(500, 3)
    assert done.all() and ((gains > 0) == (scores[:, 0] == scores.max(axis=1))).all()


def test_an_opponent_that_fails_changes_nothing():
    answers = iter(["call", "dance", "call", "dance"])
    tables, environment = (
        bots.Tables(2, 2, opponents=lambda _: next(answers)),
        bots.env(3, opponents=lambda _: next(answers)),
    )
    environment.reset()
    before = *tables.observe(), environment.last()[0]["observation"]
    for step in lambda: tables.step([2, 2]), lambda: environment.step(2):
        with pytest.raises(ValueError, match="dance"):
            step()
    assert all(map(np.array_equal, before, (*tables.observe(), environment.last()[0]["observation"])))


def test_a_step_made_during_another_is_the_only_one_that_counts():
    def opponent(view):
        if pending:
            tables.step(pending.pop())
        return "call"

    pending, tables = [[2]], bots.Tables(1, 2, seed=1, opponents=opponent)
    with pytest.raises(ValueError, match="stepped again"):
        tables.step([6])
    (alone := bots.Tables(1, 2, seed=1, opponents=lambda _: "call")).step([2])
    assert all(map(np.array_equal, tables.observe(), alone.observe()))


def test_truncated_agents_leave_as_pettingzoo_has_them():
    (environment := bots.env(3)).reset()
    environment.truncations = dict.fromkeys(environment.agents, True)
    assert [
        environment.step(None) or agent for agent in environment.agent_iter()
    ] == environment.possible_agents


def test_the_observation_and_the_numbering_never_changes():
    table = Table(3, 50, hands=["2c 3d 9h", "As Ks 2d", "4c 4d 4h"])
    for text in "call", "look", "raise 2", "call", "call":
        table.play(text)
    observation, actions = bots.Tables.encode(table.view(1))
    assert np.flatnonzero(observation[:54]).tolist() == [1, 47, 51]
    assert observation[54] == pytest.approx((score_many(all_hands()) < score("As Ks 2d")).mean())
    assert observation[55:].tolist() == [2, 2, 12, *[1, 1, 0, 5, 45], *[1, 0, 0, 3, 47], *[1, 0, 1, 4, 46]]
    assert [action and str(action) for action in actions] == [
        *["fold", None, "call", None, None, None],
        *[None, "raise 5", "raise 10", "compare 2", "compare 0"],
    ]


@pytest.mark.parametrize("threads", [1, 3])
def test_each_table_has_its_own_round_of_the_seed(threads):
    tables = bots.Tables(5000, 2, seed=7, threads=threads)
    for cards in deal_many(10_000, 2, seed=7).reshape(2, 5000, 2, 3):
        tables.step(np.ones(5000, np.uint8))
        assert (np.nonzero(tables.observe()[0][:, :54])[1].reshape(-1, 3) == np.sort(cards[:, 0])).all()
        assert tables.step(np.zeros(10_000, int)[::2])[1].all()


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([2, 2, 4], "table 2"),
        ([2, -1, 2], "table 1"),
        ([99, 2, 2], "table 0"),
        ([2, 2], "3 tables"),
        ([2, 2.5, 2], "2.5"),
    ],
)
def test_a_bad_action_changes_no_table(actions, cause):
    tables = bots.Tables(3)
    before = tables.observe()
    with pytest.raises((ValueError, TypeError), match=cause):
        tables.step(actions)
    assert all(map(np.array_equal, before, tables.observe()))


def test_without_the_extra_env_says_what_to_install():
    code = """
import sys
sys.modules["pettingzoo"] = None
import cardtable
try:
    cardtable.bots.env()
except ImportError as error:
    print(error)
"""
    assert "cardtable[rl]" in run_python(code)


def test_the_example_trains_a_policy_that_beats_random_play():
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", ROOT / "examples/train_policy.py"]
    ).split()
    assert float(printed[0]) > 3 * float(printed[2]) > 0


def cards_seen(environment):
    environment.reset()
    environment.step(1)
    return tuple(environment.last()[0]["observation"][:54])


def test_copies_of_an_environment_deal_alike_only_once_it_is_seeded():
    environment = bots.env(2, rules="brag", betting="brag")
    environment.reset()
    assert len({cards_seen(copy.deepcopy(environment)) for _ in range(6)}) > 3
    environment.reset(seed=1)
    environment.step(0)
    twin = pickle.loads(pickle.dumps(environment))
    assert twin.last()[1:] == environment.last()[1:] and cards_seen(twin) == cards_seen(environment)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: bots.env(2).step(2), "call reset"),
        (lambda: bots.Tables(2, 2).step({0: 2, 1: 2}), "list or an array"),
        (lambda: bots.env(opponents="odds"), "callable"),
        (lambda: bots.Tables(2, 2).step({0, 2}), "list or an array"),
        (lambda: bots.match([bots.odds_bot, bots.random_bot], 1), "call it first"),
    ],
)
def test_a_trainers_slips_are_named(slip, message):
    with pytest.raises((TypeError, ValueError), match=message):
        slip()
