from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from cardtable.game24 import (
    Rules,
    check,
    check_many,
    closest,
    solvable,
    solvable_many,
    solve,
    solve_many,
    targets,
    targets_many,
)
from support import read_cases
from workloads import DECK_HANDS

CAUSES = {
    "ambiguous, separate the cards": "ambiguous: separate the cards",
    "Z is no card": "'Z' is no card",
}


def read(cards, **options):
    return sorted(closest(cards, 0, rules=Rules(operators="+", **options)).cards)


@pytest.mark.parametrize(("typed", "reading"), read_cases("cards24.tsv"))
def test_typed_hands(typed, reading):
    if reading.startswith("error: "):
        cause = reading.removeprefix("error: ")
        with pytest.raises(ValueError, match=CAUSES.get(cause, cause)):
            solve(typed)
    else:
        assert read(typed) == sorted(map(Fraction, reading.split()))


@pytest.mark.parametrize(
    "typed",
    [
        "1,5 2 4 2",
        "2,448",
        "1,000,2,3",
        "3,,8,8",
        "1. 3 3 8 8",
        "5² 1 1",
        "½ 2",
        "3 3 8 8 = 24",
        "3+3 8 8",
        "388.",
        '"1,5",2,4,2',
        "(1) 3 3 8 8",
        "1\u202f500 2 3",
        "1\u200b2 3 4",
        "1, 1 1/2, 3",
        "two aces",
        "3 of 4",
        "十三",
    ],
)
def test_what_could_be_other_cards_is_refused(typed):
    with pytest.raises(ValueError, match="ambiguous|no card"):
        solve(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "3388。",
        "3、3 8、8",
        "3, 3, 8 and 8.",
        "三三八八",
        " [3 3 8 8]]",
        "3 of hearts, 3 of clubs, 8 of clubs, 8 of spades",
    ],
)
def test_more_ways_to_type_a_hand(typed):
    assert read(typed) == [3, 3, 8, 8]


def test_cards_of_every_type():
    assert (
        read([0.1, np.float32(0.1), Decimal("0.1"), "1/10", Fraction(1, 10), 1e-1]) == [Fraction(1, 10)] * 6
    )
    assert read([np.uint64(3), 3.0, "３", "♠3", "100"]) == [3, 3, 3, 3, 100]
    assert read("J Q K A", faces_as_ten=True) == [1, 10, 10, 10]
    assert read("11 12", faces_as_ten=True) == [11, 12]
    assert solve([1, 2], "1/2").value == solve([1, 2], 0.5).value == Fraction(1, 2)


@pytest.mark.parametrize(
    ("card", "error", "message"),
    [
        (1 / 3, ValueError, "more than 9 decimal places.*Fraction"),
        (0.1 + 0.2, ValueError, "0.30000000000000004"),
        (float("nan"), ValueError, "nan"),
        (1e300, ValueError, "past the limit"),
        (True, TypeError, "not True"),
        (None, TypeError, "not None"),
        (1j, TypeError, "complex"),
        ([1], TypeError, "list"),
        ("3 8", ValueError, "not one card"),
    ],
)
def test_bad_cards(card, error, message):
    with pytest.raises(error, match=message):
        solve([1, card])
    with pytest.raises(error, match=f"row 1: .*{message}"):
        solve_many([[1, 2], [1, card]])


GRID = np.array(DECK_HANDS[::9])
LAYOUTS = {
    "lists": GRID.tolist(),
    "strings": [" ".join(map(str, hand)) for hand in GRID],
    **{dtype: GRID.astype(dtype) for dtype in ["u1", "i1", ">i2", "<u4", ">u8", "i8", "f4", "O", "U2"]},
    "fortran": np.asfortranarray(GRID),
    "strided": np.repeat(GRID, 2, axis=1)[:, ::-2],
    "frame": pd.DataFrame(GRID, index=range(len(GRID), 0, -1)),
    "mixed frame": pd.DataFrame(GRID).astype({0: "Int64", 1: float, 2: str}),
    "one column": pd.DataFrame([" ".join(map(str, hand)) for hand in GRID]),
    "series": pd.Series(GRID.tolist(), index=range(len(GRID), 0, -1)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_row_of_a_batch_is_the_single_call(layout):
    hands, rows = LAYOUTS[layout], GRID.tolist()
    goals = np.arange(len(rows)) % 30
    assert solve_many(hands) == [solve(hand) for hand in rows]
    assert solvable_many(hands, goals, threads=3).tolist() == list(map(solvable, rows, goals))
    assert [(np.flatnonzero(row) - 5).tolist() for row in targets_many(hands, -5, 30)] == [
        targets(hand, -5, 30) for hand in rows
    ]
    answers = pd.Series([str(solve(hand)) for hand in rows])
    assert check_many(answers, hands) == list(map(check, answers, rows))


def test_a_long_batch_keeps_its_rows_in_step():
    hands = [(row, 1) for row in range(100_000)]
    assert np.flatnonzero(~solvable_many(iter(hands), range(1, 100_001))).tolist() == []
    assert np.flatnonzero(targets_many(np.array(hands), 70_000, 70_000)).tolist() == [69_999, 70_000, 70_001]
    with pytest.raises(ValueError, match="row 99999: checking takes whole cards"):
        check_many(["1"] * 100_000, [*hands[1:], [-1]])


def test_ragged_and_empty_batches():
    assert solvable_many([[24], "4 6", (1, 1, 1)], "24").tolist() == [True, True, False]
    assert solve_many([]) == check_many([], np.empty((0, 4), int)) == []
    assert (solvable_many([]).dtype, targets_many([], 1, 5).shape) == (bool, (0, 5))


@pytest.mark.filterwarnings("ignore:.*masked element")
@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: solve_many([3, 3, 8, 8]), TypeError, "row 0: cards must be a list"),
        (lambda: solve_many("3388"), TypeError, "hands must be a list"),
        (lambda: solve_many([[1], [2]], [1]), ValueError, "2 hands, but the length of target is 1"),
        (lambda: solve_many([[1], [2]], [1, None]), TypeError, "row 1: a target"),
        (lambda: solve_many(np.ones((2, 9), int)), ValueError, "row 0: solving takes 1 to 8"),
        (lambda: solve_many(np.array([[2**64 - 1]], "u8")), ValueError, "row 0: .*past the limit"),
        (lambda: solve_many(np.ma.array([[1, 2]], mask=[[0, 1]])), ValueError, "row 0: .*masked"),
        (lambda: solve_many(pd.DataFrame([[1, 2], [None, 3]])), ValueError, "row 1 has an empty cell"),
        (lambda: solve_many(pd.DataFrame([[1, 2], [None, 3]], dtype="Int64")), ValueError, "row 1 has"),
        (lambda: solve_many([[1]], threads=0), ValueError, "threads must be an int from 1"),
        (lambda: solve(pd.DataFrame([[3, 3, 8, 8]])), TypeError, "DataFrame"),
        (lambda: solve_many(pd.DataFrame({"a": [1], "target": [1]})), ValueError, "'target'.* do not say"),
        (lambda: solve_many([[1], [2]], {1, 2}), TypeError, "order of the hands"),
        (lambda: Rules(use_all=0), TypeError, "use_all must be True or False, not 0"),
        (lambda: solve([1], None), TypeError, "a target"),
        (lambda: check_many(["1"], [[1], [2]]), ValueError, "length of answers is 1"),
        (lambda: check_many(["1", b"2"], [[1], [2]]), TypeError, "row 1: an answer must be text"),
    ],
)
def test_bad_batches(call, error, message):
    with pytest.raises(error, match=message):
        call()
