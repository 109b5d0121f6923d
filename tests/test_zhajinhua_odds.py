import dataclasses
import json
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import naive3
from cardtable.zhajinhua import (
    THREE_CARD_POKER,
    Category,
    Hand,
    Rules,
    all_hands,
    category_many,
    deal_many,
    equity,
    equity_many,
    frequencies,
    score,
    score_many,
    showdown_many,
    simulate,
)


@pytest.mark.parametrize(
    ("hand", "counts"),
    [("A♠K♠Q♠", (18_378, 3, 43)), ("A♠K♥J♦", (13_672, 26, 4726)), ("2♠2♥3♦", (13_647, 3, 4774))],
)
def test_known_odds_against_one_hand(hand, counts):
    odds = equity(hand)
    assert (odds.win, odds.tie, odds.lose) == tuple(count / 18_424 for count in counts)
    assert (odds.share, odds.exact, odds.stderr) == ((counts[0] + counts[1] / 2) / 18_424, True, 0)


def test_known_odds_over_all_hands_and_against_three():
    assert (equity_many(all_hands())["tie"] * 18_424).round().sum() == 450_528
    assert equity("A♠K♥J♦", 3).win == 235_519_082_189 / 575_247_577_520


@pytest.mark.slow
@pytest.mark.parametrize("opponents", [2, 3])
def test_the_shares_of_all_hands_make_an_even_share(opponents):
    rules = Rules(special_235="trips", jokers=1)
    assert equity_many(all_hands(rules=rules), opponents, rules=rules)["share"].mean() == pytest.approx(
        1 / (opponents + 1), abs=1e-12
    )


def deals(cards, hands):
    if not hands:
        yield ()
    for first in combinations(cards, 3) if hands else ():
        for rest in deals([card for card in cards if card not in first], hands - 1):
            yield (first, *rest)


def test_exact_odds_equal_a_brute_force_count():
    for generator, rules in naive3.random_rules(60, seed=3):
        opponents, known = generator.choice([(0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (3, 0), (3, 1)])
        cards = naive3.lively_cards(generator, rules, 16)
        seen, unseen = np.reshape(cards[: 3 + 3 * known], (-1, 3)).tolist(), cards[3 + 3 * known :][:10]
        dead = set(naive3.deck(rules)) - set(cards[: 3 + 3 * known] + unseen)
        wins = showdown_many(np.array([[*seen, *deal] for deal in deals(unseen, opponents)]), rules=rules)
        outcomes = Counter((wins.sum(axis=1) * wins[:, 0]).tolist())
        share = sum(Fraction(count, winners) for winners, count in outcomes.items() if winners) / len(wins)
        expected = (
            outcomes[1] / len(wins),
            (len(wins) - outcomes[0] - outcomes[1]) / len(wins),
            outcomes[0] / len(wins),
            float(share),
        )
        assert (
            dataclasses.astuple(equity(seen[0], opponents, known=seen[1:], dead=dead, rules=rules))[:4]
            == expected
        ), rules


def test_the_casinos_edge_in_three_card_poker():
    hands = all_hands()
    scores, categories = (function(hands, rules=THREE_CARD_POKER) for function in (score_many, category_many))
    bits = (np.uint64(1) << hands.astype(np.uint64)).sum(axis=1)
    qualifies = scores >= score("Qs 3h 2d", rules=THREE_CARD_POKER)
    bonus = {Category.STRAIGHT_FLUSH: 5, Category.TRIPS: 4, Category.STRAIGHT: 1}
    total, played = 0, []
    for own, category, held in zip(scores, categories, bits, strict=True):
        possible = bits & held == 0
        contested = scores[possible & qualifies]
        gain = (
            18_424 * (1 + bonus.get(category, 0)) - len(contested) + 2 * int(np.sign(own - contested).sum())
        )
        total += max(gain, -18_424)
        played += [own] if gain > -18_424 else []
    assert (total, min(played)) == (-13_733_780, score("Qs 6h 4d", rules=THREE_CARD_POKER))
    pair_plus = zip(frequencies(rules=THREE_CARD_POKER).values(), [40, 30, 6, 4, 1, -1], strict=True)
    assert sum(count * pay for count, pay in pair_plus) == -512


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        ("As Kh Jd", {"opponents": 3}),
        (
            "2s 3h 5d",
            {
                "opponents": 1,
                "known": ["9c 9d 9h"],
                "rules": Rules(special_235="trips", wild_ranks=[14], jokers=2),
            },
        ),
        (
            "Ks Kh Ad",
            {"opponents": 2, "dead": "As Ah", "rules": Rules(lowest_rank=10, order=["trips", "high_card"])},
        ),
    ],
)
def test_samples_lie_within_their_stated_error(hand, options):
    exact = equity(hand, **options).share
    samples = [equity(hand, **options, samples=5001, seed=seed) for seed in range(300)]
    errors = np.array([(odds.share - exact) / odds.stderr for odds in samples])
    assert not any(odds.exact for odds in samples)
    assert abs(errors.mean()) < 0.25 and 0.85 < errors.std() < 1.15 and abs(errors).max() < 4.5


def test_fewer_cards_and_more_opponents_are_sampled():
    unknown = equity([], 16, seed=1)
    assert not unknown.exact and abs(unknown.share - 1 / 17) < 4 * unknown.stderr
    thirds = [equity([51, 50, third], 2).share for third in range(50)]
    aces = equity("As Ah", 2, samples=10**6, seed=1, threads=1)
    assert abs(aces.share - np.mean(thirds)) < 4 * aces.stderr
    assert aces == equity("As Ah", 2, samples=10**6, seed=1, threads=3)


@pytest.mark.parametrize(
    "options",
    [{"opponents": 3}, {"opponents": 2, "rules": "article"}, {"opponents": 5, "samples": 999, "seed": 1}],
)
def test_a_row_of_equity_many_is_the_single_call(options):
    hands = [*deal_many(20, 1, seed=1)[:, 0].tolist(), "As Kh Qd", "Qs Ah Kd"]
    assert pd.DataFrame(equity_many(hands, **options)).to_dict("records") == [
        dataclasses.asdict(equity(hand, **options)) for hand in hands
    ]


@pytest.mark.parametrize("rules", ["standard", "ak47", Rules(special_235="trips", jokers=1, lowest_rank=2)])
def test_hands_that_share_their_sampled_deals_agree_with_the_exact_odds(rules):
    hands = [*deal_many(300, 1, rules=rules, seed=1)[:, 0].tolist(), "2c 3d 5h", "As Ah Ad", "2s 2h 2d"]
    exact, sampled = (
        equity_many(hands, 3, rules=rules),
        equity_many(hands, 3, rules=rules, samples=200_001, seed=1),
    )
    for field in "win", "tie", "lose", "share":
        spread = (exact[field] * (1 - exact[field]) / 200_000) ** 0.5
        assert (abs(sampled[field] - exact[field]) <= 4.5 * spread + 1e-5).all(), field
    assert not sampled["exact"].any() and sampled["stderr"].max() <= 0.5 / 200_000**0.5
    again = equity_many(hands, 3, rules=rules, samples=200_001, seed=1, threads=1)
    assert (again["share"] == sampled["share"]).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hand": "As Ks Qs Js"}, "hand must be up to 3 cards"),
        ({"known": ["As 2d 3d"]}, "♠A appears twice"),
        ({"known": ["2d 3d"]}, r"known\[0\]: three cards"),
        ({"dead": "Ks"}, "♠K appears twice"),
        ({"opponents": 17}, "too many players"),
        ({"opponents": -1}, "opponents must be"),
        ({"samples": 0}, "samples must be"),
        ({"hand": Hand("As Ks Qs"), "known": [Hand("2d 3d 4d", rules="brag")]}, "different rules"),
    ],
)
def test_bad_situations(options, message):
    with pytest.raises(ValueError, match=message):
        equity(**{"hand": "As Ks Qs", "opponents": 1, **options})


def test_simulate_counts_the_rounds_of_deal_many():
    for generator, rules in naive3.random_rules(20, seed=4):
        options = {
            "rounds": 40_001,
            "players": generator.randint(1, len(naive3.deck(rules)) // 3),
            "rules": rules,
            "seed": 9,
            "start": 77,
        }
        played, cards = simulate(**options), deal_many(**options)
        wins, categories = showdown_many(cards, rules=rules), category_many(cards, rules=rules)
        alone = wins.sum(axis=1) == 1
        assert (played.rounds, played.wins, played.ties) == (
            40_001,
            tuple(wins[alone].sum(axis=0)),
            (~alone).sum(),
        )
        assert played.dealt == {category: (categories == category).sum() for category in rules.order}
        assert played.won == {category: (categories[wins] == category).sum() for category in rules.order}


def test_shards_add_in_any_order():
    whole = simulate(300_000, threads=1)
    shards = [simulate(100_000, seed=whole.seed, start=start, threads=3) for start in (200_000, 0, 100_000)]
    assert (
        sum(shards)
        == shards[2] + (shards[0] + shards[1]) + simulate(0, seed=whole.seed)
        == whole
        != simulate(300_000)
    )
    assert hash(sum(shards)) == hash(whole)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 2}, "different seeds"),
        ({"players": 3}, "different players"),
        ({"rules": "brag"}, "different rules"),
        ({"start": 29}, "round 29"),
    ],
)
def test_shards_that_do_not_belong_together_refuse_to_add(options, message):
    with pytest.raises(ValueError, match=message):
        (
            simulate(10, seed=1)
            + simulate(10, seed=1, start=20)
            + simulate(10, **{"seed": 1, "start": 10, **options})
        )


def test_a_simulation_as_columns_and_as_a_value():
    played = simulate(1e3, rules="script", seed=1)
    frame = pd.DataFrame(json.loads(json.dumps(played.to_dict())))
    assert (
        frame.category.tolist() == ["trips", "straight_flush", "straight", "pair", "high_card"]
        and frame.dealt.sum() == 4000
    )
    with pytest.raises(TypeError, match="cannot change"):
        played.dealt[Category.PAIR] = 0


@pytest.mark.parametrize(("progress", "shows"), [(True, True), (False, False), (None, False)])
def test_the_progress_bar_can_be_forced(capsys, progress, shows):
    simulate(1000, progress=progress)
    equity_many(["As Ks Qs"], progress=progress)
    printed = capsys.readouterr().err
    assert ("simulate: 100%" in printed and "equity: 100%" in printed) if shows else printed == ""
