import hashlib
import pickle

import numpy as np
import pytest

from cardtable.zhajinhua import Card, Deck, Hand, Rules, deal_many


def ints(hands):
    return [[int(card) for card in hand] for hand in hands]


def assert_even(counts):
    expected, freedom = counts.mean(), counts.size - 1
    assert abs(((counts - expected) ** 2 / expected).sum() - freedom) < 4.5 * (2 * freedom) ** 0.5


def test_what_a_seed_deals_never_changes():
    assert deal_many(1, 2, seed=0).tolist() == [[[20, 39, 13], [46, 6, 51]]]
    assert deal_many(1, 2, seed=2**64 - 1, start=2**40).tolist() == [[[14, 22, 32], [47, 16, 4]]]
    assert deal_many(1, 2, seed=5, rules=Rules(lowest_rank=9, jokers=2), dead="As Th").tolist() == [
        [[47, 37, 49], [29, 40, 35]]
    ]
    assert hashlib.sha256(deal_many(200_000, 17, seed=24)).hexdigest()[:16] == "cdaa2dd9be6c6715"


def test_round_k_is_the_same_however_it_is_reached():
    whole = deal_many(200_000, 5, seed=3, threads=1)
    assert np.array_equal(whole, deal_many(200_000, 5, seed=3, threads=4))
    assert np.array_equal(whole[70_001:70_100, :2], deal_many(99, 2, seed=3, start=70_001))
    deck = Deck(seed=3)
    for cards in whole[:70]:
        assert ints(deck.deal(2) + deck.deal(3)) == cards.tolist()
        deck.reset()


def test_dealing_is_even_by_position_and_by_pair():
    cards = deal_many(300_000, 17, seed=1).reshape(-1, 51).astype(int)
    for place in range(51):
        assert_even(np.bincount(cards[:, place], minlength=52))
    for first, second in (0, 1), (1, 2), (0, 2), (2, 3), (11, 12), (0, 50), (49, 50):
        pairs = np.bincount(52 * cards[:, first] + cards[:, second], minlength=52**2).reshape(52, 52)
        assert_even(pairs[~np.eye(52, dtype=bool)])
    assert_even(np.bincount(52 * cards[:-1, 0] + cards[1:, 0]))


def test_neighbouring_seeds_and_unseeded_decks_are_even():
    assert_even(np.bincount([deal_many(1, 1, seed=seed)[0, 0, 0] for seed in range(10_000)]))
    assert len({int(Deck().deal(1)[0].cards[0]) for _ in range(3000)}) == 52
    assert not np.array_equal(deal_many(5), deal_many(5))


@pytest.mark.parametrize(
    "dead", ["As Th 大王 9c 9d", ["As", 34, Card(53), "9c 9d"], [Hand("As Th 9c"), 29, 53]]
)
def test_no_card_comes_twice_or_from_the_dead(dead):
    options = {"rules": Rules(lowest_rank=9, jokers=2), "dead": dead}
    live = sorted(set(range(30, 53)) - {51, 34})
    assert (np.sort(deal_many(5000, 7, **options).reshape(-1, 21)) == live).all()
    assert sorted(np.ravel(ints(Deck(**options).deal(7)))) == live


@pytest.mark.parametrize("seed", [None, 1])
def test_a_deck_runs_out_with_a_reason_and_loses_nothing(seed):
    deck = Deck(rules="brag", seed=seed)
    assert deck.deal(16)[0].rules.top_trips == 3
    twin = pickle.loads(pickle.dumps(deck))
    with pytest.raises(ValueError, match="2 need 6 cards, and the 4 left serve 1"):
        deck.deal(2)
    assert len(deck) == 4 and deck.deal(1) == twin.deal(1)
    deck.reset(), twin.reset()
    assert len(deck) == 52 and (deck.deal(9) == twin.deal(9)) == (seed is not None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 18}, "too many players"),
        ({"players": 0}, "players must be"),
        ({"players": 17, "dead": "As Ks"}, "50 left serve 16"),
        ({"dead": "As As"}, "dead: ♠A appears twice"),
        ({"dead": [52]}, "no jokers"),
        ({"start": -1}, "start must be"),
        ({"start": 2**64 - 1}, r"below 2\*\*64"),
        ({"seed": 2**64}, "seed must be"),
    ],
)
def test_bad_deals(options, message):
    with pytest.raises(ValueError, match=message):
        deal_many(2, **options)
