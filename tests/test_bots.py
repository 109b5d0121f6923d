import pickle

import numpy as np
import pytest

import naive3
import naive_betting
import rivals
from cardtable import bots
from cardtable.zhajinhua import IllegalAction, Rules, Table
from styles import STYLES


@pytest.mark.slow
@pytest.mark.parametrize("others", [1, 3])
@pytest.mark.parametrize("style", ["random", *STYLES])
def test_odds_bot_beats_simple_styles(style, others):
    deals = 1000 if others == 3 else 40_000 if style == "pairs or better" else 5000
    result = bots.match([bots.odds_bot(), *[STYLES.get(style, bots.random_bot())] * others], deals, seed=1)
    assert result.mean[0] > 3 * result.stderr[0] and sum(result.mean) == pytest.approx(0, abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "most"), [(2, 0.5), (4, 1.2)])
@pytest.mark.parametrize("rival", rivals.STARTS)
def test_rivals_gain_little_from_odds_bot(rival, seats, most):
    assert rivals.play(rival, seats, 30_000, 1).mean[0] < most


@pytest.mark.parametrize("seats", [2, 4])
def test_odds_bot_does_not_give_itself_away(seats):
    table, bot, raises = Table(seats, 10**6, seed=1), bots.odds_bot(1), set()
    for _ in range(1000):
        while table.turn is not None:
            table.play(action := bot(view := table.view(table.turn)))
            raises |= {(action.stake, view.hand is None)} if action.kind == "raise" else set()
        table.next_hand()
    assert len({stake for stake, _ in raises}) > 1 and {is_blind for _, is_blind in raises} == {True, False}


@pytest.mark.parametrize(
    ("moves", "chips"),
    [(["look", "raise 10"], 1000), (["raise 5"], 1000), (["look", "raise 10", "look"], {0: 1000, 1: 1})],
)
def test_odds_bot_never_folds_where_going_on_is_free(moves, chips):
    table, bot = Table(2, chips, hands=["2c 3d 7c", "Ad 9c 7d"]), bots.odds_bot(1)
    for move in moves:
        table.play(move)
    assert "fold" not in {bot(table.view(1)).kind for _ in range(1000)}


def test_odds_bot_plays_its_solved_strategy_under_special_235_too():
    def gain(special_235):
        return bots.match(
            [bots.odds_bot(), STYLES["always call"]], 20, rules=Rules(special_235=special_235), seed=1
        )

    assert gain("aces") == gain("off")


def test_odds_bot_beats_random_play_under_any_rules_and_betting():
    gains = []
    for generator, rules in naive3.random_rules(12, seed=1):
        players = [bots.odds_bot(), *[bots.random_bot()] * generator.randint(1, 4)]
        betting = naive_betting.random_betting(generator)
        chips = betting.ante * generator.choice([1, 10, 1000])
        gains.append(bots.match(players, 300, rules=rules, betting=betting, chips=chips, seed=1))
    assert [gain for gain in gains if gain.mean[0] < -3 * gain.stderr[0]] == []
    assert sum(gain.mean[0] > 3 * gain.stderr[0] for gain in gains) >= 4


@pytest.mark.parametrize("seeds", [(None, None), (1, 2)])
def test_a_match_is_the_same_with_the_bots_wrapped(seeds):
    def pair():
        return [bots.odds_bot(seeds[0]), bots.random_bot(seeds[1])]

    wrapped = [lambda view, bot=bot: str(bot(view)) for bot in pair()]
    assert (
        bots.match(pair(), 500, seed=3) == bots.match(wrapped, 500, seed=3) != bots.match(pair(), 500, seed=4)
    )


def test_rotating_the_seats_cancels_the_cards():
    result = bots.match([STYLES["always call"]] * 2, 200, seed=1)
    assert (result.mean, result.stderr) == ((0, 0), (0, 0))


@pytest.mark.slow
def test_the_standard_error_is_the_spread_of_the_means():
    gains = [
        bots.match([STYLES["pairs or better"], STYLES["always call"]], 400, seed=seed) for seed in range(40)
    ]
    spread = np.std([gain.mean[0] for gain in gains]) / np.mean([gain.stderr[0] for gain in gains])
    assert 0.7 < spread < 1.3


def test_a_pickled_bot_goes_on_alike():
    bot, view = bots.random_bot(1), Table(2).view(0)
    bot(view)
    twin = pickle.loads(pickle.dumps(bot))
    choices = [bot(view) for _ in range(200)]
    assert choices == [twin(view) for _ in range(200)] and set(choices) == set(view.actions)


def test_mistakes_name_their_cause():
    with pytest.raises(IllegalAction) as refusal:
        bots.match([STYLES["always call"], lambda view: "dance"], 1)
    assert refusal.value.__notes__ == ["This was bots[1]."]
    with pytest.raises(ValueError, match="table.turn"):
        bots.odds_bot()(Table(2).view(1))
    with pytest.raises(ValueError, match="two bots"):
        bots.match([bots.odds_bot()], 1)
