import math
import pickle
import random
from collections import Counter
from decimal import Decimal

import pytest

import cardtable
from cardtable import zhajinhua
from cardtable.zhajinhua import Card, Hand, Rules, deal_many, simulate


def ranks(cards):
    return sorted(Card(card).rank or 15 for card in cards)


def highest_cards(cards):
    return tuple(ranks(cards)[::-1])


def hearts(cards):
    return sum(card[0] == "♥" for card in cards)


class OnlyLess:
    def __init__(self, cards):
        self.total = sum(ranks(cards))

    def __lt__(self, other):
        return self.total < other.total


@pytest.mark.parametrize("key", [highest_cards, hearts, OnlyLess, ranks, lambda cards: 0])
@pytest.mark.parametrize("rules", ["script", Rules(special_235="trips", jokers=2), Rules(lowest_rank=9)])
def test_the_counts_are_those_of_a_plain_loop(key, rules):
    wins, ties, dealt, won = [0] * 5, 0, Counter(), Counter()
    for table in deal_many(777, 5, rules=rules, seed=3, start=9).tolist():
        hands = [Hand(hand, rules=rules) for hand in table]
        values = [key([str(card) for card in hand]) for hand in hands]
        winners = [seat for seat, value in enumerate(values) if not value < max(values)]
        wins[winners[0]] += len(winners) == 1
        ties += len(winners) > 1
        dealt.update(hand.category for hand in hands)
        won.update(hands[seat].category for seat in winners)
    played = simulate(777, 5, key=key, rules=rules, seed=3, start=9)
    assert (played.wins, played.ties) == (tuple(wins), ties)
    assert (Counter(played.dealt), Counter(played.won)) == (dealt, won)


def test_the_key_gets_each_hand_once_lowest_card_first():
    calls = []

    def key(cards):
        calls.append(cards[:])
        value = cardtable.evaluate(cards)
        cards.clear()
        return value

    simulate(10**6, key=key)
    assert calls[:22_100] == [[str(Card(card)) for card in hand] for hand in zhajinhua.all_hands().tolist()]
    assert len(calls) < 22_100 * 1.03


def test_a_key_that_ranks_as_the_rules_gives_their_result():
    assert simulate(999, key=cardtable.evaluate, rules="script", seed=1) == simulate(
        999, rules="script", seed=1
    )
    assert simulate(999, key=Hand, seed=1) == simulate(999, seed=1)


def test_shards_add_up_only_if_their_keys_rank_alike():
    first = simulate(100, key=hearts, seed=1)
    doubled = simulate(50, key=lambda cards: hearts(cards) * 2.5, seed=1, start=100)
    assert first + pickle.loads(pickle.dumps(doubled)) == simulate(150, key=hearts, seed=1)
    for key in highest_cards, None:
        with pytest.raises(ValueError, match="keys rank the hands differently"):
            first + simulate(50, key=key, seed=1, start=100)


def odd_one_out(value, usual=hearts):
    return lambda cards: value if {*cards} == {"♣3", "♥7", "♠K"} else usual(cards)


@pytest.mark.parametrize(
    ("key", "error"),
    [
        (odd_one_out(math.nan), ValueError),
        (odd_one_out((math.nan, 1), lambda cards: (hearts(cards), 1)), ValueError),
        (lambda cards: (cardtable.evaluate(cards), odd_one_out(math.nan)(cards)), ValueError),
        (odd_one_out(Decimal("NaN")), TypeError),
        (odd_one_out(None), TypeError),
        (odd_one_out("three"), TypeError),
        (odd_one_out({1}, lambda cards: {2}), ValueError),
        (lambda cards: 1 / odd_one_out(0, len)(cards), ValueError),
    ],
)
def test_a_fault_of_the_key_shows_the_hand(key, error):
    with pytest.raises(error, match=r"\['♣3', '♥7', '♠K'\]"):
        simulate(1, key=key)


def unsorted_straight_flush(cards):
    low, middle, high = (Card(card).rank for card in cards)
    is_one = (middle - low, high - middle) == (1, 1) and len({card[0] for card in cards}) == 1
    return high + 100 if is_one else max(low, middle, high)


@pytest.mark.parametrize(
    "key",
    [
        lambda cards: Card(cards[-1]).rank,
        lambda cards: cards[0][1:] == cards[1][1:],
        unsorted_straight_flush,
        lambda cards: random.random(),
        tuple,
        lambda cards: 1e10 + Card(cards[0]).rank,
    ],
)
def test_a_key_that_depends_on_the_order_is_refused(key):
    with pytest.raises(ValueError, match=r"for \['.*order of the cards"):
        simulate(1, key=key)


def test_rounding_is_no_dependence_on_the_order():
    def unsorted(cards):
        return 0, sum(0.1 * Card(card).rank for card in cards)

    assert simulate(999, key=unsorted, seed=1) == simulate(
        999, key=lambda cards: unsorted(sorted(cards, key=Card)), seed=1
    )


def test_an_interrupt_in_the_key_stays_one_and_bad_arguments_come_first():
    def key(cards):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(1, key=key)
    with pytest.raises(ValueError, match="too many players"):
        simulate(1, 18, key=key)


def test_names_are_printed_as_text_and_kept():
    names = ["张三", "<b>\x1b[2J", 7]
    played = simulate(1000, names, seed=1)
    assert (played.names, played.wins) == (tuple(names), simulate(1000, 3, seed=1).wins)
    assert f"张三 {played.wins[0] / 1000:.2%}, <b>\\x1b[2J " in str(played) and "张三" in played.chinese
    assert "&lt;b&gt;" in played._repr_html_() and pickle.loads(pickle.dumps(played)) == played
    assert (played + simulate(1, names, seed=1, start=1000)).names == tuple(names)
    with pytest.raises(ValueError, match="different players"):
        played + simulate(1, names[::-1], seed=1, start=1000)


@pytest.mark.parametrize(
    "players", [[], ["Ann", "Ann"], "Ann", {"Ann"}, [None], [""], [*map(str, range(18))]]
)
def test_bad_names_are_refused(players):
    with pytest.raises((ValueError, TypeError), match="name|players"):
        simulate(1, players)
