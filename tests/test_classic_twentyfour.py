import itertools
import json
import random
import re
import tempfile
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import plain_python
from cardtable import twentyfour
from support import DATA, read_cases, read_lines, run_python

FOUND = "24点结果 = "


def recorded(name):
    rows = (line.split("\t") for line in read_lines(DATA / name))
    return [
        ([float(card) if "." in card or "e" in card else int(card) for card in cards.split()], result)
        for cards, result in rows
    ]


def exact_value(answer):
    return eval(re.sub(r"\d+", r"Fraction(\g<0>)", answer.partition(" = ")[2]))


def first_exact_hit(cards, target=24):
    for (a, b, c, d), (p, q, r), shape in itertools.product(
        itertools.permutations(cards), itertools.product("+-*/", repeat=3), plain_python.BRACKETINGS
    ):
        answer = f"{target}点结果 = " + shape % (a, p, b, q, c, r, d)
        try:
            if exact_value(answer) == target:
                return answer
        except ZeroDivisionError:
            pass
    return "Not fond"


def test_the_six_hands_of_the_script():
    answers = [
        twentyfour(hand).removeprefix(FOUND) for hand in ["2484", "1126", "1127", "1128", "2484", "1111"]
    ]
    assert answers == ["(2+4)*(8-4)", "((1+1)+2)*6", "(1+2)*(1+7)", "(1+(1*2))*8", "(2+4)*(8-4)", "Not fond"]


@pytest.mark.parametrize(
    ("name", "count"), [("twentyfour_1_13.tsv.gz", 28_561), ("twentyfour_odd.tsv.gz", 850)]
)
def test_every_recorded_result_byte_for_byte(name, count):
    rows = recorded(name)
    assert len(rows) == count
    for cards, result in rows:
        assert twentyfour(cards, bug_compatible=True) == result, cards
        assert twentyfour(map(str, cards), bug_compatible=True) == result, cards


@pytest.mark.parametrize("first", [True, False])
def test_remembered_hands_answer_as_new_ones_do(first):
    code = """
import json, sys
from concurrent.futures import ThreadPoolExecutor
from cardtable import twentyfour
hands, first = json.load(open(sys.argv[1], "rb")), sys.argv[2] == "True"
def answers(as_script):
    return [twentyfour(hand, bug_compatible=as_script) for hand in hands]
with ThreadPoolExecutor(2) as pool:
    print(json.dumps(list(pool.map(answers, [first, first, not first, first, not first]))))
"""
    rows = recorded("twentyfour_1_13.tsv.gz") + recorded("twentyfour_odd.tsv.gz")
    expected = {True: [result for _, result in rows], False: [twentyfour(cards) for cards, _ in rows]}
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "hands.json")).write_text(json.dumps([cards for cards, _ in rows]), "utf-8")
        passes = json.loads(run_python(code, path, first))
    assert passes == [expected[mode] for mode in (first, first, not first, first, not first)]


def test_every_container_of_ints_gives_one_answer():
    for cards in itertools.product([0, 1, 3, 8, 13, 14, -2], repeat=4):
        forms = [cards, np.array(cards), np.array(cards[::-1], ">i2")[::-1], list(np.array(cards))]
        assert {twentyfour(form) for form in forms} == {twentyfour(" ".join(map(str, cards)))}


def test_among_a_deck_the_default_mends_only_3388():
    differing = {
        tuple(cards) for cards, result in recorded("twentyfour_1_13.tsv.gz") if twentyfour(cards) != result
    }
    assert differing == set(itertools.permutations([3, 3, 8, 8]))
    assert all(twentyfour(cards) == first_exact_hit(cards) != "Not fond" for cards in differing)


@pytest.mark.slow
def test_the_default_differs_only_where_the_script_is_wrong():
    mended = 0
    for cards, result in recorded("twentyfour_odd.tsv.gz"):
        answer = twentyfour(cards)
        if any(isinstance(card, float) for card in cards) or (
            result != "Not fond" and exact_value(result) == 24
        ):
            assert answer == result
        elif answer != result or result != "Not fond":
            assert answer == first_exact_hit(cards)
            mended += 1
    assert mended > 0


@pytest.mark.slow
def test_new_hands_against_the_original(script):
    generator = random.Random(5)
    pool = [
        0,
        1,
        2,
        3,
        4,
        6,
        8,
        12,
        24,
        -1,
        -6,
        0.5,
        0.1,
        2.4,
        1e-7,
        1e16,
        -0.0,
        97,
        300,
        10**9,
        "7",
        "1.50",
        "+3",
    ]
    for _ in range(60):
        cards = generator.choices(pool, k=4)
        assert twentyfour(cards, bug_compatible=True) == script.twentyfour(cards), cards


def test_a_float_gives_what_its_text_gives():
    generator = random.Random(1)
    odd = [
        -0.0,
        1e-4,
        1e-5,
        1e15,
        1e16,
        127.0,
        128.0,
        -128.0,
        2**50 + 0.25,
        2**-25,
        0.1 + 0.2,
        999999999.9999,
    ]
    hands = [[each, 0, 4.0, 6] for each in odd + [generator.uniform(0, 99) for _ in range(200)]]
    hands += [[generator.randint(-30, 130) / scale for _ in range(4)] for scale in (1, 2, 10) * 2000]
    for cards in hands:
        assert twentyfour(cards) == twentyfour([*map(str, cards)])


def test_whole_floats_against_the_original(script):
    for cards in [3.0, 3.0, 8.0, 8.0], [-0.0, 4, 6.0, 7], [127.0, -128.0, 25.0, 1.0], [1.0, 5, 5, 5]:
        assert twentyfour(cards) == script.twentyfour(cards)


@pytest.mark.slow
@pytest.mark.parametrize("target", [36, 1, 0, -7, 1000, 10**15])
def test_another_target_against_the_original_so_edited(originals_folder, target):
    source = (originals_folder / "twentyfour.py").read_text(encoding="utf-8")
    edited = {"__name__": "edited"}
    exec(source.replace("24.0", repr(float(target))).replace("24点", f"{target}点"), edited)
    generator, pool = random.Random(target), [*range(14), -3, 0.5, 0.1, 1e-11, 100, 10**6, 10**9, "7"]
    hands = [[10**9, 10**6, 3, 3], [1e-11, 1e-11, 1, 1], *(generator.choices(pool, k=4) for _ in range(14))]
    answers = [twentyfour(cards, target, bug_compatible=True) for cards in hands]
    assert answers == [*map(edited["twentyfour"], hands)] and set(answers) != {"Not fond"}


@pytest.mark.slow
def test_another_target_is_exact_by_default():
    assert twentyfour("3388", 24) == twentyfour("3388", target=np.int8(24)) == twentyfour("3388")
    assert twentyfour([3, 3, 8, 8], -24, bug_compatible=True) == "Not fond"
    generator = random.Random(2)
    games = [([3, 3, 8, 8], -24), *((generator.choices(range(14), k=4), n) for n in range(-5, 60, 5))]
    assert [twentyfour(*game) for game in games] == [first_exact_hit(*game) for game in games]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (([1, 2, 3, 4, 5],), ValueError),
        (("1 2 3 4 5", 36), ValueError),
        (("24845",), ValueError),
        (("1234", 10**16), ValueError),
        *((("1234", target), TypeError) for target in [36.0, "36", Fraction(1, 2), True, None]),
    ],
)
def test_what_the_script_cannot_do_is_sent_to_the_solver(arguments, error):
    with pytest.raises(error, match=r"game24\.solve"):
        twentyfour(*arguments)


@pytest.mark.parametrize(
    "cards",
    [
        (2, 4, 8, 4),
        iter([2, 4, 8, 4]),
        ["2", "4", 8, 4],
        np.array([2, 4, 8, 4], dtype=np.uint8),
        [Fraction(2), Decimal(4), np.int64(8), "♥4"],
        "2 4 8 4",
    ],
)
def test_cards_in_any_form(cards):
    assert twentyfour(cards) == FOUND + "(2+4)*(8-4)"


@pytest.mark.parametrize(("typed", "reading"), read_cases("cards24.tsv"))
def test_typed_hands(typed, reading):
    if reading.startswith("error") or len(reading.split()) != 4:
        with pytest.raises(ValueError, match="card|'1/0'"):
            twentyfour(typed)
    else:
        assert twentyfour(typed) == twentyfour(reading) == twentyfour(map(Fraction, reading.split()))


def test_a_fraction_keeps_its_meaning_in_the_answer():
    assert exact_value(twentyfour([Fraction(1, 3), 8, 1, 1])) == 24


@pytest.mark.parametrize(
    ("cards", "error", "message"),
    [
        ([1, 2, 3], ValueError, r"four cards are needed, but \[1, 2, 3\] holds 3"),
        ([1, 2, 3, 4, 5], ValueError, "holds 5"),
        (itertools.count(), ValueError, "holds more than 4"),
        (None, TypeError, "four cards are needed, not None"),
        (b"2484", TypeError, "bytes"),
        ([1, 2, 3, None], TypeError, "not None"),
        ([1, 2, 3, True], TypeError, "not True"),
        (np.ones(4, bool), TypeError, "True"),
        (np.ma.array([1, 2, 3, 4], mask=[0, 0, 0, 1]), ValueError, "no card"),
        (np.array([1, 2, 3, 2**63], np.uint64), ValueError, "past the limit"),
        ([1, 2, 3, float("nan")], ValueError, "'nan' is no card"),
        ([1, 2, 3, float("inf")], ValueError, "'inf' is no card"),
        ([1, 2, 3, 10**9 + 1], ValueError, r"1000000001 is past the limit of 10\*\*9"),
        ([1, 2, 3, "Z"], ValueError, "'Z' is no card"),
        ([1, 2, 3, "__import__('os')"], ValueError, "__import__"),
        ("__import__('os')", ValueError, "__import__"),
    ],
)
def test_bad_input_names_its_cause(cards, error, message):
    with pytest.raises(error, match=message):
        twentyfour(cards)
