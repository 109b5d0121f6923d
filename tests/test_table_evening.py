"""A whole evening: coming and going, the bonus, who starts, and showing cards."""

import json
import pickle
import random
from collections import Counter

import pytest

import naive_betting
from cardtable import bots
from cardtable.zhajinhua import Action, Betting, Category, Hand, IllegalAction, Rules, Table, deal_many
from support import DATA

NAMES = ["Ann", "Bo", "Cy", "Di", "张三", "李四", 7]


def refusal_of(call, *arguments):
    with pytest.raises(IllegalAction) as refusal:
        call(*arguments)
    return refusal.value.reason


def take_random_step(generator, table, model, met):
    hand, name, kind = model.hand, generator.choice(NAMES), generator.random()
    if hand.turn is not None and hand.asker is not None and kind < 0.3:
        # Sideshows are rare, so one of the two often leaves.
        name, kind = generator.choice([hand.asker, hand.turn]), 0
    is_here, is_over = any(player.name == name for player in model.players), hand.turn is None
    if kind < 0.12 and not is_here:
        if len(model.players) == 6:
            met[refusal_of(table.join, name, 5)] += 1
            return
        table.join(name, chips := generator.choice([0, 3, 40, 900]))
        model.players.append(model.Player(name, chips))
        met["back in the same hand"] += name in model.before
    elif kind < 0.04:
        met["left in turn"] += name == hand.turn
        met["left a sideshow"] += not is_over and hand.asker is not None and name in (hand.asker, hand.turn)
        met["left last but one"] += not is_over and name in hand.live and len(hand.live) == 2
        assert table.leave(name) == model.leave(name)
    elif kind < 0.08:
        table.add_chips(name, 30)
        model.find(name).added += 30
    elif not is_over:
        offers = list(hand.offers())
        action = generator.choices(offers, [0.2 if kind == "fold" else 1 for kind, *_ in offers])[0]
        hand.play(hand.turn, action)
        events = table.play(Action(action[0], stake=action[1], against=action[2]))
        bonuses = [event for event in events if event.kind == "bonus"]
        met["tied bonus"] += len({event.against for event in bonuses}) > 1
        met["short of the bonus"] += any(hand.chips[event.player] == 0 for event in bonuses)
    elif kind < 0.5 and name in model.may_know(name) - hand.public:
        assert [event.hand for event in table.play("亮牌", name)] == [
            Hand(hand.cards[name], rules=hand.rules)
        ]
        hand.public.add(name)
    elif sum(stack >= hand.betting.ante for stack in model.chips().values()) < 2:
        met[refusal_of(table.next_hand)] += 1
        for player in model.players:
            table.add_chips(player.name, 300)
            player.added += 300
    else:
        table.next_hand()
        model.next_hand()


def test_random_evenings_agree_with_a_plain_model():
    # A deck of 20 cards seats six, and often ties.
    generator, met, rules = random.Random(1), Counter(), Rules(lowest_rank=10)
    for seed in range(150):
        betting = naive_betting.random_house(generator)
        chips = {
            name: betting.ante * generator.choice([2, 9, 300]) for name in NAMES[: generator.randint(2, 6)]
        }

        def deal(players, number, seed=seed):
            return deal_many(1, players, rules=rules, seed=seed, start=number)[0].tolist()

        table = Table(chips, chips, rules=rules, betting=betting, seed=seed)
        model = naive_betting.Evening(chips, rules, betting, deal)
        for _ in range(200):
            take_random_step(generator, table, model, met)
            viewer = generator.choice([None, *(player.name for player in model.players)])
            view = table.view(viewer)
            if generator.random() < 0.2:
                table = Table.from_dict(json.loads(json.dumps(table.to_dict())))
                assert table.view(viewer) == view and str(table.view(viewer).history) == str(view.history)
            assert (table.turn, table.pot) == (model.hand.turn, model.hand.pot)
            assert [*table.chips.items()] == [*model.chips().items()]
            assert table.totals == model.totals() and sum(table.totals.values()) == 0
            assert {
                (each.kind, each.stake, each.against): each.cost for each in table.actions()
            } == model.hand.offers()
            known = {**view.shown, **({viewer: view.hand} if view.hand else {})}
            assert known == {
                name: Hand(model.hand.cards[name], rules=rules) for name in model.may_know(viewer)
            }
            public = model.hand.public
            assert all(event.player in public for event in view.history if event.hand)
            with pytest.raises(IllegalAction) as refusal:
                table.play("raise 9999", viewer)
            assert not set("♠♥♦♣") & set(f"{refusal.value}{refusal.value.chinese}")
    assert len(met) == 8 and min(met.values()) >= 2, met


def test_the_record_grows_only_by_a_total_for_each_name():
    table, sizes = Table(3, 10**6, seed=1), []
    for _ in range(2000):
        table.leave(2), table.join(2, 10**6), table.add_chips(0, 1)
        while table.turn is not None:
            table.play("fold")
        table.next_hand()
        sizes.append(len(json.dumps(table.to_dict())))
    assert max(sizes) < min(sizes) + 40


def evening_midway():
    betting = Betting(bonus={"high_card": 2}, first="winner", look_to_compare=True)
    table = Table(NAMES[:4], 50, betting=betting, seed=5)
    for _ in range(3):
        table.play("fold")
    table.next_hand()
    table.play("raise 2"), table.leave("Bo"), table.join("Bo", 20), table.add_chips("Cy", 5)
    return table


def test_the_stored_evening_never_changes():
    table = Table.from_dict(json.loads((DATA / "table_format_2.json").read_text(encoding="utf-8")))
    for each in table, (twin := evening_midway()):
        each.play("fold"), each.play("fold")
    assert table.view("Cy") == twin.view("Cy") and table.totals == twin.totals
    assert table.chips == {"Ann": 44, "Cy": 49, "Di": 66, "Bo": 20}


def test_a_bonus_is_in_the_events_and_the_rewards_and_not_in_the_observation():
    betting, hands = Betting(bonus={"炸弹": 10, Category.PAIR: 1}), ["2c 3d 9h", "As Ah Ad"]
    assert (
        betting.bonus == {Category.TRIPS: 10, Category.PAIR: 1}
        and pickle.loads(pickle.dumps(betting)) == betting
    )
    table = Table(["Ann", "Bo"], betting=betting, hands=hands)
    assert [*map(str, table.play("fold"))][1:] == [
        "Bo shows ♠A ♥A ♦A (trips)",
        "Bo wins 2",
        "Ann pays Bo a bonus of 10",
    ]
    assert table.payoffs == {"Ann": -11, "Bo": 11}
    assert bots.Tables.encode(table.view("Ann"))[0][61] == 1
    with pytest.raises(ValueError, match="bonus"):
        bots.equilibrium(betting=betting)
    for bonus in {"trips": 1, "豹子": 2}, {"quads": 1}, {"trips": -1}, [("trips", 1)]:
        with pytest.raises((ValueError, TypeError), match="bonus"):
            Betting(bonus=bonus)


@pytest.mark.parametrize(
    ("limit", "english", "chinese"),
    [("max_rounds", "last round", "轮数"), ("pot_limit", "pot is at", "封顶")],
)
def test_a_forced_showdown_names_its_limit(limit, english, chinese):
    table = Table(2, betting=Betting(**{limit: 4}))
    while table.turn is not None:
        events = table.play("call")
    shown = pickle.loads(pickle.dumps(events[1]))
    assert shown.limit == limit and english in str(shown) and chinese in shown.chinese


def test_refusals_have_reasons():
    table = Table(["Ann", "Bo"], {"Ann": 3, "Bo": 9}, betting=Betting(compare_from=1, look_to_compare=True))
    assert refusal_of(table.play, "call", "Bo") == "not_your_turn"
    assert [refusal_of(table.play, text) for text in ("raise 5", "compare", "亮牌")] == [
        "cannot_pay",
        "must_look",
        "hand_is_not_over",
    ]
    assert (refusal_of(table.join, "Bo", 5), refusal_of(table.leave, "Cy")) == (
        "name_taken",
        "no_such_player",
    )
    table.play("fold"), table.play("show", "Bo")
    assert [refusal_of(table.play, text, "Bo") for text in ("show", "call", "nice")] == [
        "already_shown",
        "hand_is_over",
        "unreadable",
    ]
    assert refusal_of(table.play, "大家好", "a stranger") == "unreadable"


def test_categories_by_name():
    assert [Category(name) for name in ("金花", "Flush", "三条", "单牌", 1)] == [3, 3, 5, 0, 1]
    assert Rules(order=["炸弹", "顺金", "金花", "顺子", "对子", "单牌"]) == Rules()
    with pytest.raises(ValueError, match="straight_flush"):
        Category("quads")
