import pickle
import random
import re
import tracemalloc
import zipfile
from functools import cache

import numpy as np
import pytest

from cardtable import bots
from cardtable.zhajinhua import TEEN_PATTI, Betting, Rules, Table, all_hands, score_many
from support import DATA, run_python

SHORT, SMALL = Rules(lowest_rank=10), Betting(stakes=(1, 2), max_rounds=2)


@cache
def small_game():
    return bots.equilibrium(rules=SHORT, betting=SMALL, exploitability=0.002)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stakes", "rounds", "value", "theirs", "ours"),
    [
        ((1, 2, 4), 2, 0.000131, 0.000084, 0.0002),
        ((1, 2), 4, -0.039139, 0.00096, 0.001),
        ((1, 2, 4), 4, -0.039781, 0.00061, 0.003),
    ],
)
def test_the_values_that_dbxd320_teenpatti1_publishes(stakes, rounds, value, theirs, ours):
    betting = Betting.preset("teen_patti").replace(stakes=stakes, max_rounds=rounds)
    strategy = bots.equilibrium(rules=TEEN_PATTI.replace(a23="highest"), betting=betting, exploitability=ours)
    assert strategy.exploitability <= ours
    assert abs(strategy.value - value) < 2 * (theirs + strategy.exploitability)


def plain_value(strategy, player, responds):
    """`player`'s gain from a matrix of every pair of hands, with a real table for each of them."""
    rules, hands = strategy.rules, all_hands(rules=strategy.rules).tolist()
    scores, bits = (
        score_many(hands, rules=rules),
        np.array([sum(1 << card for card in hand) for hand in hands]),
    )
    apart, order = (bits[:, None] & bits) == 0, np.sign(scores[:, None] - scores)

    def table(own, other):
        pair = [hands[own], hands[other]]
        return Table(2, rules=rules, betting=strategy.betting, hands=pair[::-1] if player else pair)

    def after(start, actions):
        start = start.copy()
        for action in actions:
            start.play(action)
        return start

    samples = {
        sign: table(*pairs[0]) for sign in (-1, 0, 1) if len(pairs := np.argwhere(apart & (order == sign)))
    }
    partners = list(enumerate(apart.argmax(axis=1)))
    holding = {
        player: [table(*pair) for pair in partners],
        1 - player: [table(*pair[::-1]) for pair in partners],
    }

    def values(history, reach):
        now = after(samples[1], history)
        if (turn := now.turn) is None:
            gains = sum(
                (order == sign) * after(start, history).payoffs[player] for sign, start in samples.items()
            )
            return (gains * apart) @ reach / apart[0].sum()
        chances = np.array(
            [[*strategy.probabilities(after(start, history).view(turn)).values()] for start in holding[turn]]
        ).T
        if turn != player:
            taken = [(action, reach * row) for action, row in zip(now.actions(), chances, strict=True)]
            return sum(values([*history, action], row) for action, row in taken if row.any())
        rows = np.array([values([*history, action], reach) for action in now.actions()])
        if not responds:
            return (rows * chances).sum(axis=0)
        return rows.max(axis=0) if now.view(turn).hand else rows[rows.sum(axis=1).argmax()]

    return values([], np.ones(len(hands))).mean() / strategy.betting.ante


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "betting"),
    [
        (SHORT, Betting(stakes=[1], max_rounds=2)),
        (
            SHORT.replace(jokers=1, suit_ties="straights"),
            Betting(ante=3, stakes=[1, 2], max_rounds=1, compare_from=1),
        ),
    ],
)
def test_value_and_exploitability_are_those_of_a_plain_best_response(rules, betting):
    strategy = bots.equilibrium(rules=rules, betting=betting, exploitability=0.05)
    assert plain_value(strategy, 0, responds=False) == pytest.approx(strategy.value, abs=1e-5)
    best = (plain_value(strategy, 0, responds=True) + plain_value(strategy, 1, responds=True)) / 2
    assert best == pytest.approx(strategy.exploitability, abs=1e-5) and best > 1e-4


@pytest.mark.slow
def test_a_horizons_exploitability_is_that_of_a_plain_best_response():
    stored = bots.Strategy.load(DATA / "strategy_format_2.zip")
    assert stored.betting.max_rounds == 50 and stored == pickle.loads(pickle.dumps(stored))
    best = (plain_value(stored, 0, responds=True) + plain_value(stored, 1, responds=True)) / 2
    assert best == pytest.approx(stored.exploitability, abs=1e-5) and best > 1e-3


@pytest.mark.parametrize("stored", [False, True])
def test_the_best_hand_never_folds_and_no_decision_is_left_uniform(stored):
    strategy = (
        bots.Strategy.load(DATA / "strategy_format_1.zip")
        if stored
        else bots.equilibrium(betting=Betting(max_rounds=2))
    )
    generator, game = random.Random(1), {"rules": strategy.rules, "betting": strategy.betting}
    for hands in [["As Ah Ad", "Tc Jd Kc"], ["Tc Jd Kc", "As Ah Ad"]] * 300:
        table = Table(2, hands=hands, **game)
        while table.turn is not None:
            chances = strategy.probabilities(view := table.view(table.turn))
            assert len(set(chances.values())) > 1 and sum(chances.values()) == pytest.approx(1)
            if hands[table.turn] == "As Ah Ad" and (view.hand or not stored):
                assert chances[view.actions[-1]] == 0 and view.actions[-1].kind == "fold"
            table.play(generator.choice(view.actions[:-1]))


def test_the_value_is_what_the_first_player_gains_in_a_match():
    strategy, gains = small_game(), []

    for seed in range(30_000):
        table = Table(2, rules=SHORT, betting=SMALL, seed=seed)
        while table.turn is not None:
            table.play(strategy(table.view(table.turn)))
        gains.append(table.payoffs[0])
    assert abs(np.mean(gains) - strategy.value) < 5 * np.std(gains) / len(gains) ** 0.5
    game = {"rules": SHORT, "betting": SMALL, "seed": 1}
    itself, against_odds = (
        bots.match([strategy, other], 5000, **game) for other in (strategy, bots.odds_bot())
    )
    assert abs(itself.mean[0]) < 4 * itself.stderr[0] and against_odds.mean[0] > -3 * against_odds.stderr[0]
    assert itself == bots.match([lambda view: strategy(view)] * 2, 5000, **game)


def test_the_deepest_tree_fits_a_small_stack():
    code = """
import threading
from cardtable import bots, zhajinhua
game = {"rules": zhajinhua.Rules(lowest_rank=10), "betting": zhajinhua.Betting(stakes=[1], max_rounds=50)}
threading.stack_size(512 * 1024)
threading.Thread(target=lambda: print(bots.equilibrium(**game, exploitability=9, threads=1))).start()
"""
    assert "Strategy" in run_python(code)


def test_threads_change_nothing():
    one, three = (bots.equilibrium(betting=SMALL, exploitability=0.01, threads=count) for count in (1, 3))
    assert one == three and one != small_game()


def test_a_look_out_of_turn_counts_when_the_turn_comes():
    early, late = (Table(2, rules=SHORT, betting=SMALL, seed=1) for _ in range(2))
    early.play("look", 1), early.play("call"), late.play("call"), late.play("look")
    assert small_game().probabilities(early.view(1)) == small_game().probabilities(late.view(1))


def test_a_saved_strategy_is_the_same_and_a_damaged_one_is_refused(tmp_path):
    small_game().save(path := tmp_path / "strategy")
    assert bots.Strategy.load(path) == small_game() == pickle.loads(pickle.dumps(small_game()))
    saved = path.read_bytes()
    flipped = [saved[:at] + bytes([saved[at] ^ 16]) + saved[at + 1 :] for at in (0, 60, 400, len(saved) // 2)]
    for damaged in b"", saved[:-30], saved[:100], pickle.dumps(print), *flipped:
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="damaged"):
            bots.Strategy.load(path)


def test_the_stored_strategy_never_changes():
    stored = bots.Strategy.load(DATA / "strategy_format_1.zip")
    assert (stored.rules, stored.betting) == (SHORT, SMALL) and stored.exploitability <= 0.002
    assert stored.value == pytest.approx(small_game().value, abs=0.008)


@pytest.mark.slow
def test_a_game_too_large_is_refused_with_what_can_be_had():
    with pytest.raises(ValueError, match="max_rounds=5 would fit") as refusal:
        bots.equilibrium()
    figure = float(re.search(r"exploitability=(\S+)", str(refusal.value))[1])
    strategy = bots.equilibrium(exploitability=figure)
    assert strategy.exploitability <= figure < 0.4
    result = bots.match([strategy, bots.random_bot()], 2000, seed=1)
    assert result.mean[0] > 3 * result.stderr[0]


def test_a_game_with_no_one_order_is_refused():
    with pytest.raises(ValueError, match="special_235"):
        bots.equilibrium(rules=Rules(special_235="aces"), betting=SMALL)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (Table(2, betting=SMALL), "other rules"),
        (Table(3, rules=SHORT, betting=SMALL), "two players"),
        (Table(2, 2, rules=SHORT, betting=SMALL), "chips enough"),
    ],
)
def test_another_game_is_refused(table, cause):
    with pytest.raises(ValueError, match=cause):
        small_game()(table.view(0))


def test_the_plot_shows_the_commonest_decisions():
    figure = small_game().plot()
    assert "first player, blind (100.0% of hands)" in figure.axes[0].get_title()
    shares = [float(re.search(r"([\d.]+)% of hands", ax.get_title())[1]) for ax in figure.axes]
    assert shares == sorted(shares, reverse=True) and shares[-1] >= 0.1
    assert sum(bar.get_height() for bar in figure.axes[0].patches) == pytest.approx(100 * 50)


@pytest.mark.parametrize("part", ["game.json", "weights"])
@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_small_file_that_unpacks_to_much_is_refused_unread(part, method, tmp_path):
    with zipfile.ZipFile(DATA / "strategy_format_1.zip") as stored:
        parts = {name: stored.read(name) for name in stored.namelist()}
    parts[part] += b" " * 30_000_000
    with zipfile.ZipFile(path := tmp_path / "large.zip", "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content, method if name == part else zipfile.ZIP_STORED)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="damaged"):
            bots.Strategy.load(path)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
