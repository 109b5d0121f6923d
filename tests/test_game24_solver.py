import ast
import itertools
import json
import re
from fractions import Fraction

import numpy as np
import pytest

from cardtable.game24 import (
    STANDARD,
    TV_COUNTDOWN,
    Rules,
    closest,
    difficulty,
    generate,
    solutions,
    solvable,
    solvable_many,
    solve,
    targets,
    targets_many,
)
from naive24 import assert_legal, random_games, reachable
from support import read_lines
from workloads import DECK_HANDS, countdown_selections


def hands(low, high):
    return list(itertools.combinations_with_replacement(range(low, high + 1), 4))


@pytest.mark.parametrize(
    ("low", "high", "rules", "count"),
    [
        (1, 13, STANDARD, 1362),
        (1, 13, Rules(fractions=False), 1346),
        (1, 10, STANDARD, 566),
        (0, 13, STANDARD, 1525),
    ],
)
def test_known_counts_of_solvable_hands(low, high, rules, count):
    assert sum(solvable(hand, rules=rules) for hand in hands(low, high)) == count


def test_solve_ignores_the_order_of_cards_and_prefers_plain_steps():
    plain = Rules(fractions=False, negatives=False)
    for hand in filter(solvable, DECK_HANDS):
        assert solve(hand) == solve(hand[::-1])
        assert_legal(solve(hand), hand, plain if solvable(hand, rules=plain) else STANDARD)


def test_no_product_wraps():
    assert solve([65536, 65536, 4, 6], rules=Rules(operators="+*")) is None
    assert solve([2**32, 2**32, 4, 6], rules=Rules(operators="+*", fractions=False)) is None
    big = [10**9, 10**9 - 1, 10**9 - 7]
    assert solve(big * 2, 1, rules=Rules(operators="*/")).value == 1


@pytest.mark.parametrize(("count", "sizes"), [(900, [1, 2, 3, 3, 4, 4]), (24, [5])])
def test_every_question_against_brute_force(count, sizes):
    for generator, cards, rules in random_games(count, sizes):
        fewest = reachable(cards, rules)
        small = [value for value in fewest if max(abs(value.numerator), value.denominator) <= 10**18]
        for target in [*generator.sample(small, min(3, len(small))), 0, 24, -1, Fraction(7, 2)]:
            game = cards, target, rules
            one, every = solve(cards, target, rules=rules), solutions(cards, target, rules=rules)
            assert solvable(cards, target, rules=rules) == bool(one) == bool(every) == (target in fewest), (
                game
            )
            for expression in [one, *every[:5]] if one else []:
                assert_legal(expression, cards, rules)
                assert expression.value == target

            near = closest(cards, target, rules=rules)
            best = min(((abs(value - target), size, value) for value, size in fewest.items()), default=None)
            assert (near and (abs(near.value - target), len(near.cards), near.value)) == best, game
            if near:
                assert_legal(near, cards, rules)
        for low, high in (-40, 60), (0, 30), (1, 300), (3, 4), (-9, -2):
            expected = [target for target in range(low, high + 1) if target in fewest]
            assert targets(cards, low, high, rules=rules) == expected, (cards, rules)


def test_large_hands_agree_between_the_search_and_the_list():
    solved = 0
    for _, cards, rules in random_games(30, [6, 6, 7]):
        if max(map(abs, cards)) < 100:
            listed = [target for target in targets(cards, -2000, 2000, rules=rules) if target % 97 == 0]
            found = [solve(cards, target, rules=rules) for target in range(-1940, 2000, 97)]
            assert [expression.value for expression in found if expression] == listed
            for expression in filter(None, found):
                assert_legal(expression, cards, rules)
                solved += 1
    assert solved > 30


@pytest.mark.parametrize(
    ("cards", "target"), [(range(1, 9), 9973), ([0, 3, 5, 7, 11, 13, 17, 19], 0), ([1] * 8, 18)]
)
def test_eight_cards(cards, target):
    assert_legal(solve(cards, target), cards, STANDARD)
    assert solve(cards, target).value == target


@pytest.mark.parametrize("rules", [STANDARD, TV_COUNTDOWN, Rules(powers=True)])
def test_no_value_wraps_round_at_32_bits(rules):
    assert targets([65536, 65537], 65530, 65540, rules=rules.replace(use_all=True)) == []
    [puzzle] = generate(1, target=range(10**15, 10**16), rules=rules, solvable=None, seed=1)
    assert puzzle.target >= 10**15


def test_large_cards_lose_no_solution():
    """A sum of three ratios is the same at any scale, whichever kind of number the search then runs on."""
    for scale in 1, 101, 1001, 1700, 10**6:
        cards = [card * scale for card in (2, 3, 5, 7, 11, 13)]
        ways = solutions(cards, Fraction(2, 3) + Fraction(5, 7) + Fraction(11, 13))
        assert all(way.value == Fraction(608, 273) for way in ways)
        assert any(sorted(step.op for step in way.steps) == [*"++///"] for way in ways)


def test_solutions_are_distinct_and_simplest_first():
    assert sum(len(solutions(hand)) for hand in DECK_HANDS) == 3015
    assert [str(way) for way in solutions([2, 2], 4)] == ["2+2", "2*2"]
    assert len(solutions([4, 6, 1, 1])) == len(solutions([4, 6, 9, 9])) == 1
    assert [len(way.cards) for way in solutions([3, 8, 21, 24], rules=TV_COUNTDOWN)][:3] == [1, 2, 2]
    for hand in DECK_HANDS:
        fractions = [any(step.result.denominator > 1 for step in way.steps) for way in solutions(hand)]
        assert fractions == sorted(fractions)


def test_distinct_counts_are_the_published_ones(outside):
    rows = [line.split("\t") for line in read_lines(outside / "distinct_24.tsv")]
    counted = [(hand, int(count), len(solutions(hand))) for hand, count, *_ in rows if count.isdigit()]
    assert len(counted) >= 1525
    assert [(hand, theirs - ours) for hand, theirs, ours in counted if theirs != ours] == [
        ("1 1 5 5", 1),
        ("5 5 7 7", 1),
    ]


def test_no_bracket_could_go():
    for way in itertools.chain.from_iterable(map(solutions, [*DECK_HANDS[::7], range(1, 6)])):
        text = str(way)
        assert ast.unparse(ast.parse(text)).replace(" ", "") == text
        assert not re.search(r"\+\([^()]*[-+][^()]*\)(?![*/])|\*\([^()+-]*\)", text)


def test_steps_and_other_faces_of_an_expression():
    way = solve([3, 3, 8, 8])
    assert [str(step) for step in way.steps] == ["8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24"]
    assert [step.remaining for step in way.steps] == [(Fraction(8, 3), 3, 8), (Fraction(1, 3), 8), (24,)]
    assert (way.pretty(), way.cards, repr(way)) == ("8÷(3-8÷3)", (8, 3, 8, 3), "<Expression 8/(3-8/3)>")
    assert way._repr_latex_() == r"$\displaystyle \frac{8}{3 - \frac{8}{3}}$"
    assert str(solve([-48, "-1/2"])) == "(-48)*(-1/2)"


def test_the_whole_countdown_table():
    table = targets_many(countdown_selections(), 100, 999, rules="tv_countdown")
    assert (table.shape, table.sum(), table.all(axis=1).sum()) == ((13_243, 900), 10_871_986, 1226)
    assert (100 + table.sum(axis=0).argmin(), table.sum(axis=0).min()) == (947, 9017)
    assert np.array_equal(
        table[::50, 847], solvable_many(countdown_selections()[::50], 947, rules=TV_COUNTDOWN)
    )


def test_closest_on_recorded_countdown_games(outside):
    games = [json.loads(line) for line in read_lines(outside / "countdown.jsonl")]
    assert len(games) == 127
    for game in games:
        way = closest(game["selection"], game["target"], rules=TV_COUNTDOWN)
        assert abs(way.value - game["target"]) == game["numAway"]
        assert len(way.cards) <= game["countNumbersUsed"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve([]), "1 to 8 cards, not 0"),
        (lambda: solve(range(9)), "1 to 8 cards, not 9"),
        (lambda: solutions(range(7)), "1 to 6 cards, not 7"),
        (lambda: closest(range(8)), "1 to 7 cards, not 8"),
        (lambda: targets(range(8), 1, 2), "1 to 7 cards, not 8"),
        (lambda: targets([1], 0, 10**9), r"up to 10\*\*7"),
        (lambda: targets([1], 5, 4), r"low \(5\) is above high \(4\)"),
        (lambda: solve([10**19]), r"10000000000000000000 is past the limit.*10\*\*18"),
        (lambda: solve([1], Fraction(1, 10**19)), "past the limit"),
        (lambda: solve([1], rules="Countdown"), "names two games.*tv_countdown"),
        (lambda: solve([1], rules="poker"), "'poker': choose from 'standard', 'tv_countdown'"),
        (lambda: Rules(operators="+^"), r"'\+\^'"),
        (lambda: Rules(operators="**"), "each once"),
        (lambda: Rules(operators=""), "one or more"),
    ],
)
def test_past_a_limit_the_error_names_it(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_closest_and_targets_of_large_hands_agree_with_the_search_for_one_value():
    near = 0
    for generator, cards, rules in random_games(41, [6, 6, 7]):
        middle = generator.choice([0, 30, 1000, 20_000])
        listed = targets(cards, middle - 20, middle + 20, rules=rules)
        assert listed == [
            target for target in range(middle - 20, middle + 21) if solvable(cards, target, rules=rules)
        ]
        # Without fractions, the closest value to anything near a whole target is among the whole ones.
        if listed and not rules.fractions and all(card == int(card) for card in cards):
            target = middle + Fraction(1, 3)
            assert closest(cards, target, rules=rules).value == min(
                listed, key=lambda value: abs(value - target)
            )
            near += 1
    assert near > 3


def test_zero_over_a_value_with_a_huge_denominator_is_a_solution():
    cards = [*(Fraction(1, n) for n in (3072, 6144, 2048, 2049, 4096)), 2047]
    assert len(solutions(cards, 0, rules=Rules(operators="+-/"))) == 162


def test_a_part_whose_search_outgrows_machine_numbers_loses_no_solution():
    def count(denominator):
        hands = (
            [Fraction(3, denominator), 1 - Fraction(3, denominator), 1, 1],
            [0, Fraction(3, denominator), Fraction(5, denominator - 2)],
        )
        return [
            (solve(hand, target).value, len(solutions(hand, target)))
            for hand, target in zip(hands, [2, 0], strict=True)
        ]

    assert count(10_000_019) == count(101)
    assert 0 <= difficulty([0, 5157, 8132, 5930, 7046], 0) <= 1
