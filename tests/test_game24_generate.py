import csv
import json
from collections import Counter
from itertools import combinations
from statistics import median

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
        (
            {"seed": 7, "tiles": [1, 1, 2, 3, 5, 8, 13, 21]},
            [((1, 3, 5, 13), 24), ((1, 2, 5, 21), 24), ((1, 1, 3, 8), 24)],
        ),
        (
            {
                "seed": 7,
                "size": 6,
                "tiles": "tv_countdown",
                "large": 2,
                "target": range(100, 1000),
                "rules": "tv_countdown",
            },
            [((1, 4, 6, 9, 50, 75), 157), ((2, 7, 10, 10, 25, 50), 168), ((2, 4, 5, 8, 25, 75), 317)],
        ),
    ],
)
def test_what_a_seed_gives_never_changes(options, expected):
    assert pairs(generate(3, **options)) == pairs(generate(30, threads=3, **options))[:3] == expected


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (1363, {}, "only 1362 qualify"),
        (10**15, {}, "only 1362 qualify"),
        (1, {"high": 2}, "only 0 qualify"),
        (10**7, {"high": 50}, "only 292825 pairs"),
        (1, {"high": 1000, "target": 10**17}, "only 0 were found before 100000 candidates in a row failed"),
        (5, {"size": 8, "high": 1000, "target": range(10**15, 10**16), "seed": 1}, "100 candidates in a row"),
        (1, {"difficulty": "easy", "size": 7}, "difficulty applies only"),
        (1, {"difficulty": "easy", "solvable": False}, "difficulty applies only"),
        (1, {"tiles": [1, 2, 3]}, "needs 4 tiles, but the bag has 3"),
        (1, {"tiles": "tv_countdown", "size": 6, "large": 5}, "needs 5 tiles above 10, but the bag has 4"),
        (1, {"tiles": "tv_countdown", "size": 2, "large": 3}, "large=3 is more than size=2"),
        (2, {"tiles": [1, 2, 3, 4]}, "only 1 qualify: ask for fewer, or widen tiles"),
        (1, {"tiles": "scrabble"}, "choose from 'tv_countdown'"),
        (1, {"tiles": [1] * 9, "high": 100}, "either tiles or low and high"),
        (1, {"large": 1}, "large needs a bag"),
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
    with pytest.raises(ValueError, match="2 to 6 whole cards, not 1/2 48"):
        difficulty(["1/2", 48])


def test_the_bands_are_thirds_of_the_scale():
    for third, band in enumerate(["easy", "medium", "hard"]):
        assert all(
            third <= 3 * difficulty(puzzle.cards) <= third + 1 for puzzle in generate(440, difficulty=band)
        )


def test_difficulty_ranks_hands_as_people_do(outside):
    people = list(csv.DictReader(read_lines(outside / "human_24.csv")))
    ranks = pd.DataFrame([(int(row["Rank"]), difficulty(row["Puzzles"])) for row in people])
    assert ranks.corr("spearman").iloc[0, 1] > 0.9


PRIMARY = Rules(fractions=False, negatives=False)


def test_only_the_solutions_that_the_rules_allow_take_part():
    graded = [(difficulty(hand), difficulty(hand, rules=PRIMARY)) for hand in SOLVABLE]
    assert sum(primary is None for _, primary in graded) == 1362 - 1346
    assert all(primary >= usual for usual, primary in graded if primary is not None)
    assert any(primary > usual for usual, primary in graded if primary is not None)
    for puzzle in generate(20, high=10, rules=PRIMARY, difficulty="easy"):
        assert difficulty(puzzle.cards, rules=PRIMARY) < 1 / 3


@pytest.mark.parametrize(
    ("easier", "harder"),
    [
        (([10, 20, 30, 40], 100), ([3, 3, 8, 8], 24)),
        (([1, 2, 3, 4], 10), ([1, 3, 4, 6], 24)),
        (([1, 2, 3, 4], 10), ([1, 1, 5, 8], 10)),
        (([1, 2, 3, 4, 5], 15), ([1, 1, 5, 5, 5], "124/5")),
        (([2, 3, 5], 10), ([37, 59, 83], 2100)),
        (([25, 50, 75, 100, 3, 6], 259), ([25, 50, 75, 100, 3, 6], 952)),
    ],
)
def test_other_games_are_ordered_as_a_person_would_expect(easier, harder):
    assert 0 < difficulty(*easier) < difficulty(*harder) < 1


def test_more_cards_and_larger_ones_are_harder_on_the_whole():
    def usual(**order):
        return median(
            difficulty(each.cards, each.target)
            for each in generate(90, target=range(30, 90), seed=1, **order)
        )

    levels = [usual(size=2, high=20), usual(size=3), usual(size=4), usual(size=5), usual(size=5, high=100)]
    assert levels == sorted(levels)
    assert difficulty([25, 4, 9, 7, 3], 100, rules=TV_COUNTDOWN) < difficulty(
        [25, 4, 9, 7, 3], 100, rules=PRIMARY
    )
    assert difficulty([1, 1, 1, 1, 1], 99) is None


def test_the_bands_of_another_game_are_thirds_of_its_puzzles():
    order = {"size": 3, "high": 6, "target": range(10, 20)}
    count = sum(bool(each.solution) for each in generate(560, solvable=None, **order))
    thirds = [generate(count // 3, difficulty=band, **order) for band in ("easy", "medium", "hard")]
    levels = [sorted(difficulty(each.cards, each.target) for each in third) for third in thirds]
    assert levels[0][-1] <= levels[1][0] and levels[1][-1] <= levels[2][0]
    assert len({each for third in thirds for each in third}) == count // 3 * 3


@pytest.mark.parametrize("size", [4, 5, 6])
def test_the_bands_of_a_large_game_do_not_depend_on_the_seed(size):
    order = {"size": size, "tiles": "tv_countdown", "target": range(100, 1000), "rules": "tv_countdown"}
    easy, hard = (generate(30, difficulty=band, **order) for band in ("easy", "hard"))
    easy, hard = (
        [difficulty(each.cards, each.target, rules="tv_countdown") for each in band] for band in (easy, hard)
    )
    assert max(easy) < min(hard)


@pytest.mark.parametrize("large", [None, 0, 2])
def test_draws_from_tiles_are_uniform_over_the_different_hands(large):
    bag = [1, 1, 1, 2, 2, 3, 10, 11, 25, 25]
    hands = {hand for hand in combinations(bag, 4) if large in (None, sum(tile > 10 for tile in hand))}
    order = {"tiles": bag[::-1], "large": large, "solvable": None}
    assert {puzzle.cards for puzzle in generate(len(hands), **order)} == hands
    with pytest.raises(ValueError, match=f"only {len(hands)} qualify"):
        generate(len(hands) + 1, **order)
    # With so many targets the candidates are sampled, not shuffled.
    counts = Counter(puzzle.cards for puzzle in generate(30_000, target=range(10**9), seed=1, **order))
    chi_square = sum((count - 30_000 / len(hands)) ** 2 for count in counts.values()) * len(hands) / 30_000
    assert set(counts) == hands and abs(chi_square - len(hands)) < 4 * (2 * len(hands)) ** 0.5


def test_the_shows_bag_has_its_known_number_of_draws():
    with pytest.raises(ValueError, match="only 13243 qualify"):
        generate(13_244, size=6, tiles="tv_countdown", target=10**12, solvable=None)


def test_a_puzzle_as_a_dict_and_in_a_notebook(capsys):
    from IPython.core.formatters import DisplayFormatter

    [puzzle] = generate(1, target="1/3", seed=1, progress=True)
    assert json.loads(json.dumps(puzzle.to_dict())) == {
        "cards": [*puzzle.cards],
        "target": "1/3",
        "solution": str(puzzle.solution),
    }
    shown = [DisplayFormatter().format(each)[0] for each in (puzzle, [puzzle])]
    assert (
        "text/html" in shown[0] and "Expression" not in str(shown) and str(puzzle.solution) not in str(shown)
    )
    assert "generate: 100%" in capsys.readouterr().err
