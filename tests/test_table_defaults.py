"""What a table, a score and the odds mean when nothing more is said."""

import pickle

import pytest

from cardtable import bots
from cardtable.zhajinhua import (
    BRAG,
    MUFLIS,
    STANDARD,
    TEEN_PATTI,
    Betting,
    Category,
    Hand,
    IllegalAction,
    Rules,
    Table,
    equity,
    score,
    score_many,
    showdown,
)
from command import run

FLUSH_AND_STRAIGHT = ["2s 7s 9s", "4h 5d 6c"]


@pytest.mark.parametrize(("name", "rules"), [("teen_patti", TEEN_PATTI), ("brag", BRAG)])
def test_a_betting_brings_its_games_ranking(name, rules):
    table = Table(2, betting=name, hands=FLUSH_AND_STRAIGHT)
    table.play("show")
    assert table.winners == (1,) and pickle.loads(pickle.dumps(table)).view().rules == rules
    short = Betting.preset(name).replace(stakes=[1], max_rounds=1)
    assert short.rules == name and pickle.loads(pickle.dumps(short)) == Betting(**short.to_dict()) == short
    assert bots.equilibrium(betting=short).rules == rules
    assert Table(2, betting=short, rules="standard").view().rules == STANDARD
    seen = set()
    bots.match([lambda view: seen.add(view.rules) or "fold"] * 2, 2, betting=name)
    assert seen == {rules}


def test_hands_with_rules_of_their_own_must_agree_with_the_betting():
    def ranking(rules, betting):
        hands = [Hand(cards, rules=rules) for cards in FLUSH_AND_STRAIGHT]
        return Table(2, betting=betting, hands=hands).view().rules

    assert ranking(MUFLIS, "standard") == MUFLIS
    assert ranking(STANDARD, "brag") == ranking(BRAG, "brag") == BRAG
    with pytest.raises(ValueError, match="pass rules="):
        ranking(MUFLIS, "brag")


@pytest.mark.parametrize("typed", ["bet {}", "chaal {}", "下注{}", "闷{}", "明注{}"])
@pytest.mark.parametrize("has_looked", [False, True])
def test_a_bet_names_the_chips_paid(typed, has_looked):
    for chips in range(25):
        table = Table(2)
        if has_looked:
            table.play("look")
        if chips in [action.cost for action in table.actions() if action.cost]:
            table.play(typed.format(chips))
            assert table.pot == 2 + chips
        else:
            with pytest.raises(IllegalAction, match=r"call \(costs \d\), raise 2 \(costs \d\)") as refusal:
                table.play(typed.format(chips))
            assert refusal.value.reason == "wrong_price"


def test_a_bet_below_a_call_that_is_out_of_reach_has_the_wrong_price():
    table = Table(2, chips=2)
    table.play("look")
    with pytest.raises(IllegalAction, match="No call or raise costs 1"):
        table.play("下注1")


@pytest.mark.parametrize("typed", ["弃牌吧", "看牌啊", "弃牌了吧！", "弃牌唄"])
def test_out_of_turn_a_plea_is_chat(typed):
    table = Table(3)
    with pytest.raises(IllegalAction) as refusal:
        table.play(typed, 1)
    assert refusal.value.reason == "unreadable"
    assert table.play("弃牌了", 1)[0].kind == "fold" and table.play(typed, 0)


def test_words_of_public_games():
    table = Table(2, betting="brag")
    kinds = [table.play(typed)[0].kind for typed in ("暗跟", "see", "明跟", "see", "see 1")]
    assert kinds == ["call", "look", "call", "look", "compare"]
    with pytest.raises(IllegalAction) as refusal:
        Table(["Ann", "Bo"]).play("see Bo")
    assert refusal.value.reason == "unreadable"
    names = "trail,prial,Three of a kind,pure sequence,running flush,colour,sequence,run,散牌"
    assert [*map(Category, names.split(","))] == [5, 5, 5, 4, 4, 3, 2, 2, 0]


def test_hands_without_an_order_have_no_score():
    rules = Rules(special_235="aces")
    for call in (
        lambda: score("2s 3h 5d", rules=rules),
        lambda: Hand("As Ah Ad", rules=rules).score,
        lambda: score_many(["2s 3h 5d"], rules=rules),
    ):
        with pytest.raises(ValueError, match=r"compare.*showdown"):
            call()
    assert "2-3-5" in showdown(["2s 3h 5d", "As Ah Ad"], rules=rules)._repr_html_()


def test_known_hands_need_the_opponents_to_be_said():
    with pytest.raises(ValueError, match="opponents=0"):
        equity("As Ah 2d", known=["Ks Kh Ad"])
    assert equity("As Ah 2d", known=[]) == equity("As Ah 2d", 1)
    code, _, notes = run("equity", "As Ah 2d", "--known", "Ks Kh Ad")
    assert code == 2 and "--opponents 0" in notes[0]
