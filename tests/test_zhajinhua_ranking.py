import csv
import json
from itertools import combinations

import numpy as np
import pytest

import cardtable
import naive3
from cardtable import zhajinhua
from cardtable.zhajinhua import (
    AK47,
    STANDARD,
    Card,
    Category,
    Hand,
    Rules,
    all_hands,
    category_many,
    compare,
    frequencies,
    score,
    score_many,
    showdown,
    showdown_many,
)
from support import read_lines


def places(values):
    """Equal lists of places mean the same order and the same ties."""
    return np.unique(values, return_inverse=True)[1].tolist()


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("standard", STANDARD),
        ("a23_none", Rules(a23="none")),
        ("teen_patti", "teen_patti"),
        ("ak47", "AK47"),
        ("three_card_poker", "Three Card Poker"),
    ],
)
def test_every_hand_ranks_as_in_other_projects(outside, name, rules):
    rows = list(csv.reader(read_lines(outside / f"ranking_{name}.csv.gz")))[1:]
    assert len(rows) == 22_100
    assert places(score_many([row[:3] for row in rows], rules=rules)) == places(
        [float(row[3]) for row in rows]
    )


def test_the_script_preset_ranks_as_evaluate_does():
    hands = [[str(Card(card)) for card in hand] for hand in all_hands()]
    assert places(score_many(hands, rules="script")) == places(list(map(cardtable.evaluate, hands)))


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        (STANDARD, [52, 48, 1096, 720, 3744, 16_440]),
        (Rules(a23="none"), [52, 44, 1100, 660, 3744, 16_500]),
        (Rules(lowest_rank=9), [24, 16, 64, 240, 720, 960]),
        (AK47, [5780, 716, 2292, 1924, 6528, 4860]),
    ],
)
def test_known_frequencies(rules, counts):
    assert list(frequencies(rules=rules).items()) == list(zip(rules.order, counts, strict=True))


def test_all_hands_and_their_classes():
    assert all_hands().dtype == np.uint8 and all_hands().tolist() == list(
        map(list, combinations(range(52), 3))
    )
    assert len(set(score_many(all_hands()))) == 741


@pytest.mark.parametrize(
    ("rules", "better", "worse"),
    [
        ("standard", "2c 3d 4h", "As 2s 3h"),
        ("standard", "2c 3c 5c", "As Kd Qh"),
        ("teen_patti", "As 2s 3h", "Kc Qd Jh"),
        ("brag", "As 2s 3h", "Ac Kd Qh"),
        ("brag", "3c 3d 3h", "Ac Ad Ah"),
        ("article", "2c 2d 2h", "Ac Ad Ah"),
        ("article", "9s 8d 7d", "9h 8s 7s"),
        ("muflis", "2c 3d 5h", "2d 3h 6s"),
        ("three_card_poker", "2c 3c 4c", "Ac Ad Ah"),
        (Rules(suit_ties="all"), "9c 5d 2d", "9d 5s 2s"),
        (Rules(suit_ties="all"), "9s 9d Kd", "9h 9c Ks"),
        (Rules(suit_ties="straights"), "Ad 2d 3s", "As 2s 3h"),
        (Rules(special_235="aces"), "2c 3d 5h", "Ac Ad Ah"),
        (Rules(special_235="aces"), "Kc Kd Kh", "2c 3d 5h"),
        (Rules(special_235="trips"), "Kc Kd Kh", "2c 3c 5c"),
        (Rules(jokers=2), "joker joker 2c", "As Ks Qs"),
    ],
)
def test_what_the_options_mean(rules, better, worse):
    assert (compare(better, worse, rules=rules), compare(worse, better, rules=rules)) == (1, -1)


def test_235_knocks_out_trips_and_then_loses_to_the_rest():
    assert showdown(["Ac Ad Ah", "2c 3d 5h", "9c 7d 4h"], rules=Rules(special_235="trips")).winners == (2,)


@pytest.mark.slow
def test_random_rules_against_the_naive_game():
    for generator, rules in naive3.random_rules(40, seed=1):
        hands = [generator.sample(naive3.deck(rules), 3) for _ in range(300)] + [
            naive3.lively_cards(generator, rules, 3) for _ in range(300)
        ]
        keys, categories, _ = zip(*(naive3.worth(hand, rules) for hand in hands), strict=True)
        ordered = sorted(keys, reverse=rules.reverse)
        scored = rules.replace(special_235="off")
        assert places(score_many(hands, rules=scored)) == places([ordered.index(key) for key in keys]), rules
        assert (
            category_many(hands, rules=rules).tolist()
            == [Hand(hand, rules=rules).category for hand in hands]
            == list(categories)
        )
        assert [score(hand[::-1], rules=scored) for hand in hands] == score_many(hands, rules=scored).tolist()

        tables = np.array([naive3.lively_cards(generator, rules, 12) for _ in range(400)]).reshape(-1, 4, 3)
        for table, wins in zip(tables.tolist(), showdown_many(tables, rules=rules), strict=True):
            winners = showdown(table, rules=rules).winners
            assert winners and winners == naive3.winners(table, rules) == tuple(np.flatnonzero(wins)), rules
            assert showdown(table[::-1], rules=rules).winners == tuple(3 - seat for seat in reversed(winners))
            duel = {(0,): 1, (0, 1): 0, (1,): -1}[naive3.winners(table[:2], rules)]
            assert compare(*table[:2], rules=rules) == -compare(*table[1::-1], rules=rules) == duel


def test_rules_survive_json_and_repr():
    presets = [getattr(zhajinhua, name) for name in zhajinhua.__all__ if name.isupper()]
    assert len(set(presets)) == 8
    for rules in presets + [rules for _, rules in naive3.random_rules(50, seed=2)]:
        assert (
            Rules(**json.loads(json.dumps(rules.to_dict()))) == eval(repr(rules)) == rules.replace() == rules
        )
    assert (
        Rules(
            order=["豹子", "Straight Flush", Category.STRAIGHT, "FLUSH", "pair", "high-card"],
            a23="second",
            wild_ranks=["A", "k", 4, "7"],
        )
        == AK47
    )


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"special_235": "trips", "reverse": True}, ValueError, "special_235.*reverse"),
        ({"special_235": "aces", "lowest_rank": 3}, ValueError, "special_235.*lowest_rank"),
        ({"special_235": "aces", "order": ["pair", "high_card"]}, ValueError, "without trips"),
        ({"reverse": True, "jokers": 1}, ValueError, "reverse.*wild"),
        ({"reverse": True, "wild_ranks": [2]}, ValueError, "reverse.*wild"),
        ({"top_trips": 3, "lowest_rank": 9}, ValueError, "top_trips names 3"),
        ({"wild_ranks": [14, 4], "lowest_rank": 9}, ValueError, "wild_ranks names 4"),
        ({"wild_ranks": [1]}, ValueError, "wild_ranks must be an int from 2 to 14"),
        ({"wild_ranks": "AK"}, TypeError, "list of ranks"),
        ({"order": ["pair", "pair", "high_card"]}, ValueError, "'pair' twice"),
        ({"order": ["high_card", "pair"]}, ValueError, "must end with"),
        ({"order": ["quads"]}, ValueError, "order: .*'quads'"),
        ({"a23": "low"}, ValueError, "a23 cannot be 'low': choose from"),
        ({"special_235": True}, TypeError, "'off', 'trips', 'aces'"),
        ({"jokers": 3}, ValueError, "jokers"),
        ({"lowest_rank": "J"}, ValueError, "lowest_rank"),
        ({"colour": 1}, TypeError, "colour"),
    ],
)
def test_bad_rules_name_the_option(options, error, message):
    with pytest.raises(error, match=message):
        STANDARD.replace(**options)
