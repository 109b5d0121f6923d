import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import naive3
from cardtable.zhajinhua import (
    Category,
    Hand,
    all_hands,
    category_many,
    equity,
    equity_many,
    score,
    score_many,
)


def deals(cards, floors, rules):
    """Every way to give each opponent three of `cards` that reach their floor."""
    if not floors:
        yield []
        return
    for hand in combinations(cards, 3):
        ordered = rules.replace(special_235="off")
        if floors[0] is None or score(hand, rules=ordered) >= score(floors[0], rules=ordered):
            rest = [card for card in cards if card not in hand]
            yield from ([hand, *others] for others in deals(rest, floors[1:], rules))


@pytest.mark.parametrize(
    ("held", "opponents", "left"), [(3, 1, 10), (3, 2, 8), (3, 3, 9), (2, 1, 9), (2, 2, 8)]
)
def test_at_least_agrees_with_a_direct_count(held, opponents, left):
    counted = 0
    for generator, rules in naive3.random_rules(16, seed=held + 10 * opponents):
        cards = naive3.lively_cards(generator, rules, held + left)
        hand, unseen = cards[:held], cards[held:]
        floors = [
            generator.choice([None, *[generator.sample(naive3.deck(rules), 3)] * 3]) for _ in range(opponents)
        ]
        results = [
            naive3.winners([[*hand, *drawn], *others], rules)
            for drawn in combinations(unseen, 3 - held)
            for others in deals([card for card in unseen if card not in drawn], floors, rules)
        ]
        options = {"at_least": floors, "dead": sorted(set(naive3.deck(rules)) - set(cards)), "rules": rules}
        if not results:
            with pytest.raises(ValueError, match="at_least"):
                equity(hand, opponents, **options)
            continue
        odds, counted = equity(hand, opponents, **options), counted + 1
        share = sum(Fraction(1, len(winners)) for winners in results if 0 in winners) / len(results)
        assert odds.exact and (odds.win, odds.share) == pytest.approx(
            (results.count((0,)) / len(results), share)
        )
    assert counted > 5


def test_a_category_its_name_and_its_lowest_hand_are_one_floor():
    hands = all_hands()
    others = hands[~np.isin(hands, [int(card) for card in Hand("Ks Kh 9d").cards]).any(axis=1)]
    scores = score_many(others[category_many(others) >= Category.PAIR])
    for floor in Category.PAIR, "pair", "对子", "2c 2d 3c", Hand("2c 2d 3c"), ["pair"]:
        assert equity("Ks Kh 9d", at_least=floor).win == (scores < score("Ks Kh 9d")).mean()


@pytest.mark.parametrize("floors", ["pair", ["trips", "trips", "flush"], [None, "straight", "Ac Kd 2h"]])
def test_sampling_agrees_with_the_exact_odds(floors):
    hand = "Qs Qh Qd" if "trips" in floors else "As Ks 9s"
    exact = equity(hand, 3, at_least=floors)
    sampled = equity(hand, 3, at_least=floors, samples=100_000, seed=1)
    assert exact.exact and not sampled.exact and abs(sampled.share - exact.share) < 4 * sampled.stderr


def test_a_row_of_equity_many_is_the_single_call():
    hands = random.Random(1).sample(all_hands().tolist(), 40)
    for options in {"at_least": ["pair", None]}, {"at_least": "flush", "samples": 500, "seed": 1}:
        shares = equity_many(hands, 2, **options)["share"]
        assert shares.tolist() == [equity(hand, 2, **options).share for hand in hands]


def test_two_cards_are_exact_and_a_sample_is_never_sure():
    odds = equity("As Ks", 1)
    thirds = [equity([51, 47, third]).share for third in range(52) if third not in (51, 47)]
    assert odds.exact and odds.share == pytest.approx(np.mean(thirds))
    assert equity("2s 3h 7d", 5, seed=1).stderr > 0


@pytest.mark.parametrize(("floors", "cause"), [(["pair"] * 3, "3"), ("full house", "full house")])
def test_a_bad_floor_names_the_cause(floors, cause):
    with pytest.raises(ValueError, match=cause):
        equity("As Ks 9s", 2, at_least=floors)
