import csv
from collections import Counter

import pandas as pd
import pytest

from cardtable.game24 import STANDARD, TV_COUNTDOWN, Rules, difficulty, generate, solvable
from naive24 import assert_legal
from support import read_lines
from workloads import DECK_HANDS

SOLVABLE = [hand for hand in DECK_HANDS if solvable(hand)]


def pairs(puzzles):
    return [(puzzle.cards, puzzle.target) for puzzle in puzzles]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"seed": 0}, [((3, 5, 7, 8), 24), ((2, 4, 9, 9), 24), ((4, 5, 7, 11), 24)]),
        (
            {"seed": 2**64 - 1, "solvable": False},
            [((4, 11, 11, 12), 24), ((4, 8, 10, 13), 24), ((8, 11, 12, 13), 24)],
        ),
        (
            {"seed": 7, "size": 3, "high": 100, "target": range(10, 100, 3)},
            [((1, 14, 84), 97), ((47, 54, 54), 46), ((2, 22, 29), 49)],
        ),
        (
            {"seed": 7, "size": 6, "high": 100, "target": range(100, 1000), "rules": "tv_countdown"},
            [
                ((13, 46, 58, 75, 89, 90), 913),
                ((19, 25, 76, 81, 88, 99), 164),
                ((26, 39, 54, 56, 61, 79), 564),
            ],
        ),
    ],
)
def test_what_a_seed_gives_never_changes(options, expected):
    assert pairs(generate(3, **options)) == pairs(generate(30, **options))[:3] == expected


def test_asking_for_all_gives_each_once():
    assert sorted(puzzle.cards for puzzle in generate(1362)) == SOLVABLE
    assert {puzzle.cards for puzzle in generate(458, solvable=False)} == set(DECK_HANDS) - set(SOLVABLE)
    assert len(set(generate(1820, solvable=None))) == 1820
    assert generate(0) == [] and generate(9) != generate(9)


@pytest.mark.parametrize(("high", "rules"), [(9, STANDARD), (9, TV_COUNTDOWN), (200, TV_COUNTDOWN)])
def test_puzzles_are_different_and_solved(high, rules):
    puzzles = generate(2000, high=high, low=0, target=range(50, 0, -2), rules=rules, seed=1)
    assert len(set(pairs(puzzles))) == 2000
    for puzzle in puzzles:
        assert puzzle.cards == tuple(sorted(puzzle.cards)) and puzzle.cards[-1] <= high
        assert puzzle.solution.value == puzzle.target in range(50, 0, -2)
        assert rules.use_all or puzzle.target not in puzzle.cards
        assert_legal(puzzle.solution, puzzle.cards, rules)


def test_no_puzzle_repeats_in_a_space_too_large_to_shuffle():
    # So many draws among 2**27 candidates meet an earlier one about 37 times.
    puzzles = generate(100_000, size=1, high=2**14, target=range(2**13), solvable=None, seed=1)
    assert len(set(pairs(puzzles))) == 100_000


def test_each_puzzle_is_as_likely_as_any_other():
    counts = Counter(generate(1, high=6, seed=seed)[0].cards for seed in range(20_000))
    kinds = sum(hand[-1] <= 6 for hand in SOLVABLE)
    chi_square = sum((count - 20_000 / kinds) ** 2 for count in counts.values()) * kinds / 20_000
    assert len(counts) == kinds and abs(chi_square - kinds) < 4 * (2 * kinds) ** 0.5


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (1363, {}, "only 1362 qualify"),
        (10**15, {}, "only 1362 qualify"),
        (1, {"high": 2}, "only 0 qualify"),
        (10**7, {"high": 50}, "only 292825 pairs"),
        (1, {"high": 1000, "target": 10**17}, "only 0 were found before 100000 candidates in a row failed"),
        (5, {"size": 8, "high": 1000, "target": range(10**15, 10**16), "seed": 1}, "100 candidates in a row"),
        (1, {"difficulty": "easy", "size": 5}, "difficulty applies only"),
        (1, {"difficulty": "easy", "target": 36}, "difficulty applies only"),
        (1, {"difficulty": "easy", "rules": Rules(fractions=False)}, "difficulty applies only"),
        (1, {"difficulty": "evil"}, "'easy', 'medium', 'hard'"),
        (1, {"low": 5, "high": 4}, "low=5 to high=4"),
        (1, {"low": -1}, "low must be"),
        (1, {"size": 9}, "size must be an int from 1 to 8"),
        (1, {"target": range(0)}, "empty"),
        (-1, {}, "n must be"),
    ],
)
def test_an_order_that_cannot_be_met_says_why(count, options, message):
    with pytest.raises(ValueError, match=message):
        generate(count, **options)


def test_difficulty_is_a_share_of_the_solvable_hands():
    scale = sorted(map(difficulty, SOLVABLE))
    assert max(abs(value - place / 1362) for place, value in enumerate(scale)) < 0.04
    assert scale[0] >= 0 and scale[-1] <= 1 and difficulty("1111") is None
    assert difficulty("8383") == difficulty("3388") > 0.95
    with pytest.raises(ValueError, match=r"four cards of 1\.\.13"):
        difficulty([1, 2, 3, 14])


def test_the_bands_are_thirds_of_the_scale():
    for third, band in enumerate(["easy", "medium", "hard"]):
        assert all(
            third <= 3 * difficulty(puzzle.cards) <= third + 1 for puzzle in generate(440, difficulty=band)
        )


def test_difficulty_ranks_hands_as_people_do(outside):
    people = list(csv.DictReader(read_lines(outside / "human_24.csv")))
    ranks = pd.DataFrame([(int(row["Rank"]), difficulty(row["Puzzles"])) for row in people])
    assert ranks.corr("spearman").iloc[0, 1] > 0.9
