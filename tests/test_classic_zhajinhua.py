import gzip
import itertools
import json
import random

import pytest

import cardtable
import recording
from cardtable import baozi, change, create_card, danzi, deal, evaluate, fapai, list_card, weights, winners
from cardtable.zhajinhua import Card, Hand
from recording import DECK, HANDS, SEEDS, TRIPLES, round_digest, scorer_results

RECORDED = json.loads(gzip.decompress(recording.RECORDING.read_bytes()))


def play_round():
    create_card()
    table = fapai()
    print(table)
    print([weights(hand) for hand in table.values()])
    print(sorted(evaluate(hand) for hand in table.values()))
    for name in winners(table):
        print(f"{name}赢了")


def test_the_recording_is_what_the_original_gives(script):
    assert recording.record(script) == RECORDED


def test_weights_and_evaluate_on_every_hand():
    assert [repr(weights(hand)) for hand in HANDS] == RECORDED["weights"]
    assert [repr(weights(hand[::-1])) for hand in HANDS] == RECORDED["weights"]
    assert [repr(evaluate(hand)) for hand in HANDS] == RECORDED["best"]


def test_the_scorers_on_all_ranks_in_any_order():
    assert [scorer_results(cardtable, ranks) for ranks in TRIPLES] == RECORDED["scorers"]


def test_the_scorers_on_unusual_numbers(script):
    for ranks in itertools.product([-1, 0, 1, 1.0, 2.0, 2.5, 10**9], repeat=3):
        assert scorer_results(cardtable, ranks) == scorer_results(script, ranks)


def test_each_shortcut_is_installed_and_answers_as_the_full_function_does():
    triples = [*itertools.product([-(10**9), -1, 0, 1, 2, 10**9], repeat=3)]
    calls = {name: [(ranks,) for ranks in triples] for name in ("danzi", "duizi", "shunzi", "baozi")}
    calls["simlar_colour_shunzi"] = [(ranks, [*suits]) for ranks in triples for suits in ("♠♠♠", "♠♥♠")]
    calls["twentyfour"] = [((*ranks, 8),) for ranks in triples]
    for name, arguments in calls.items():
        quick, full = getattr(cardtable, name), cardtable._core.classic._without_shortcut[name]
        assert quick is not full
        for first, *rest in arguments:
            assert repr(quick(first, *rest)) == repr(quick([*first], *rest)) == repr(full(first, *rest))
    with pytest.raises(ValueError, match="three suits"):
        cardtable.simlar_colour_shunzi([2, 5, 9], ["♠"])


def test_change_turns_faces_alone_into_numbers():
    assert [change(a=mark) for mark in ["J", "Q", "K", "A", "10", "j", 7, None]] == [
        11,
        12,
        13,
        14,
        "10",
        "j",
        7,
        None,
    ]


def test_a_round_prints_and_leaves_what_the_script_does():
    assert [round_digest(seed, play_round, list_card) for seed in SEEDS] == RECORDED["rounds"]


def test_the_scripts_own_closing_code_runs_again_and_again_in_one_namespace(script):
    notebook = {}
    exec("from cardtable import *", notebook)
    digests = [round_digest(seed, lambda: exec(script.closing_code, notebook), list_card) for seed in SEEDS]
    assert digests == RECORDED["rounds"]


def test_create_card_always_leaves_one_deck():
    assert create_card() is create_card() is list_card
    assert list_card == DECK


@pytest.mark.parametrize("size", [0, 1, 2, 3, 31, 32, 33, 52, 64, 65, 66, 500])
def test_the_shuffle_is_this_interpreters(size):
    for seed in range(20):
        rival, expected = random.Random(seed), list(range(size))
        rival.shuffle(expected)
        random.seed(seed)
        list_card[:] = range(size)
        assert fapai([]) == {}
        assert (list_card, random.getstate()) == (expected, rival.getstate())


def test_the_fifth_deal_says_why_it_fails_and_changes_nothing():
    create_card()
    for _ in range(4):
        fapai()
    before = list_card[:], random.getstate()
    with pytest.raises(
        IndexError, match="takes 12 cards, but there are 4 in list_card.*\n牌不够了.*只有 4 张"
    ):
        fapai()
    assert (list_card, random.getstate()) == before


def test_deal_gives_the_cards_of_fapai_and_touches_no_global():
    for seed in SEEDS:
        random.seed(seed)
        create_card()
        expected, before = fapai(), (list_card[:], random.getstate())
        assert deal(seed=seed) == expected
        assert (list_card, random.getstate()) == before
    assert deal(range(17)) != deal(range(17))


def test_the_lists_are_read_at_each_call():
    cardtable.list_user = ["a", "b"]
    cardtable.list_colour[:] = "♥★"
    cardtable.list_num = [1, 2, "K"]
    assert create_card() == ["♥1", "♥2", "♥K", "★1", "★2", "★K"]
    assert list(fapai()) == list(deal()) == ["a", "b"]
    assert weights(["★1", "♥1", "★K"]) == [131.1, 113, 0, 0, 0]


def test_a_hand_and_cards_weigh_as_their_text_does():
    for cards in HANDS[::97]:
        hand = Hand(cards)
        assert weights(hand) == weights(hand.cards) == weights([Card(cards[0]), *cards[1:]]) == weights(cards)
    assert winners({"Ann": Hand("2s 9s As"), "Bo": Hand("2h 2d 3c")}) == ["Bo"]


def test_winners_for_any_number_of_players():
    table = {1: ["♠A", "♠K", "♠9"], 2: ["♥2", "♥3", "♦5"], 3: "Ah Kd 9c"}
    assert (winners(table), winners({"solo": table[2]}), winners({})) == ([1, 3], ["solo"], [])


@pytest.mark.parametrize(
    ("function", "argument", "error", "message"),
    [
        (fapai, "张三", TypeError, "list of the players' names"),
        (fapai, 4, TypeError, "not 4"),
        (fapai, ["a", []], TypeError, "name"),
        (fapai, itertools.count(), ValueError, "more than 100000"),
        (deal, range(18), ValueError, "takes 54 cards"),
        (deal, ["a", "b", "a"], ValueError, "'a' is among the users twice"),
        (lambda seed: deal(seed=seed), -1, ValueError, "seed must be an int from 0"),
        (lambda seed: deal(seed=seed), 2**64, ValueError, "seed must be an int from 0"),
        (lambda seed: deal(seed=seed), "1", TypeError, "seed"),
        (weights, ["♠9", "♥9"], ValueError, "holds 2"),
        (weights, ["♠9", "♥9", "♥1"], ValueError, "'♥1' is no card"),
        (weights, ["♠9", "♥9", "大王"], ValueError, "no jokers"),
        (weights, ["♠9", "♥9", Card("大王")], ValueError, "no jokers"),
        (evaluate, [9, 9, 9], TypeError, "or a Card, not 9"),
        (evaluate, ["♠9", "♥9", 9], TypeError, "not 9"),
        (evaluate, itertools.repeat("♠9"), ValueError, "more than 3"),
        (danzi, [2, 3, float("nan")], ValueError, "nan"),
        (danzi, [2, 3, 10**30], ValueError, "past the limit"),
        (baozi, ["J", "J", "J"], TypeError, "not 'J'"),
        (baozi, None, TypeError, "not None"),
        (winners, [["♠9", "♥9", "♦9"]], TypeError, "dict"),
        (winners, {"Bo": ["♠9"]}, ValueError, "player 'Bo': three cards"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(function, argument, error, message):
    before = create_card()[:], random.getstate()
    with pytest.raises(error, match=message):
        function(argument)
    assert (list_card, random.getstate()) == before
