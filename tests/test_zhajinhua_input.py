import numpy as np
import pandas as pd
import pytest

import cardtable
from cardtable.zhajinhua import (
    BRAG,
    Card,
    Category,
    Hand,
    Rules,
    category_many,
    compare,
    deal_many,
    equity_many,
    score,
    score_many,
    showdown,
    showdown_many,
)
from support import read_cases

CAUSES = {
    "♠A twice": "♠A appears twice",
    "two cards, three needed": "three cards are needed, but 'As Kd' holds 2",
    "Thx is no card": "'Thx' is no card",
    "no suits": "no suit",
    "names the Cyrillic letter": "'с' is the Cyrillic letter U[+]0441, not the Latin 'c'",
}


@pytest.mark.parametrize(("typed", "reading"), read_cases("cards3.tsv"))
def test_typed_hands(typed, reading):
    if reading.startswith("error: "):
        cause = reading.removeprefix("error: ")
        with pytest.raises(ValueError, match=CAUSES.get(cause, cause)):
            Hand(typed)
    else:
        assert str(Hand(typed)) == reading


def test_every_card_in_every_notation():
    suits = [
        ("♣", "c", "梅花", "clubs"),
        ("♦", "d", "方块", "diamonds"),
        ("♥", "h", "红桃", "hearts"),
        ("♠", "s", "黑桃", "spades"),
    ]
    for rank, name in enumerate([*map(str, range(2, 11)), *"JQKA"], 2):
        for suit, (symbol, letter, chinese, english) in enumerate(suits):
            forms = [
                symbol + name,
                f"{english[:-1]}_{name}",
                f"{letter.upper()}_{name}",
                f"{name}-{english}",
                chinese[0] + name,
                name + symbol + "\ufe0f",
                name.lower() + letter,
                letter.upper() + name,
                chinese + name,
                f"{name} of {english}",
            ]
            [card] = {*map(Card, forms), Card(np.int8(4 * (rank - 2) + suit))}
            assert (card.rank, card.suit, str(card), eval(repr(card))) == (rank, suit, symbol + name, card)
    assert [int(Card(text)) for text in ["小王", "大王", "joker", "red joker"]] == [52, 53, 52, 53]


def test_plain_jokers_are_different_cards():
    table = showdown(["joker As Ks", "joker 2c 7d"], rules=Rules(jokers=2))
    assert [str(hand.cards[0]) for hand in table.hands] == ["小王", "大王"]


def test_a_hand_carries_its_rules():
    wheel, top = Hand("As 2d 3c", rules="brag"), Hand("Ah Kd Qc", rules=BRAG)
    assert wheel > top and wheel.score == score(wheel) > score(wheel, rules="standard")
    assert (compare(wheel, "Ah Kd Qc"), compare(wheel, top, rules="standard")) == (1, -1)
    assert (
        wheel
        == Hand(reversed(wheel.cards), rules=BRAG)
        == Hand(wheel)
        == eval(repr(wheel))
        != Hand("As 2d 3c")
    )
    assert len({wheel, Hand("3c 2d As", rules=BRAG)}) == 1
    assert score_many([wheel, top]).tolist() == [wheel.score, top.score]
    assert (wheel.category, wheel.category.chinese) == (Category.STRAIGHT, "顺子")
    for mix in (
        (lambda a, b: a < b),
        compare,
        (lambda *hands: showdown(hands)),
        (lambda *hands: score_many(hands)),
    ):
        with pytest.raises(ValueError, match="different rules"):
            mix(wheel, Hand("Ah Kd Qc"))
    with pytest.raises(TypeError, match="showdown"):
        sorted(Hand(text, rules=Rules(special_235="trips")) for text in ["As 2d 3c", "Ah Kd Qc"])


def test_the_scripts_deals_go_straight_into_showdown():
    for seed in range(100):
        table = cardtable.deal(seed=seed)
        assert list(showdown(table, rules="script").winners) == cardtable.winners(table)


TABLES = deal_many(50, 3, seed=1)
TEXT = [[[str(Card(card)) for card in hand] for hand in table] for table in TABLES]
LAYOUTS = {
    **{
        dtype: TABLES.astype(dtype)
        for dtype in ["u1", "i1", ">i2", "<u2", "i4", ">u4", "i8", ">i8", "u8", "O"]
    },
    "fortran": np.asfortranarray(TABLES),
    "strided": np.repeat(TABLES, 2, axis=2)[..., ::-2],
    "unaligned": np.frombuffer(b"\0" + TABLES.astype("i8").tobytes(), "i8", offset=1).reshape(TABLES.shape),
    "unmasked": np.ma.array(TABLES),
    "lists": TABLES.tolist(),
    "text": TEXT,
    "text array": np.array(TEXT),
    "strings": [[" ".join(hand) for hand in table] for table in TEXT],
    "frame of strings": pd.DataFrame([[" ".join(hand) for hand in table] for table in TEXT]),
    "hands": tuple(tuple(map(Hand, table)) for table in TEXT),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_arrays_agree_with_single_calls(layout):
    cards = LAYOUTS[layout]
    scores, categories, wins = score_many(cards), category_many(cards, threads=2), showdown_many(cards)
    assert (scores.dtype, categories.dtype, wins.dtype) == (np.int16, np.uint8, bool)
    assert scores.tolist() == [list(map(score, table)) for table in TEXT]
    assert categories.tolist() == [[Hand(hand).category for hand in table] for table in TEXT]
    assert [tuple(np.flatnonzero(row)) for row in wins] == [showdown(table).winners for table in TEXT]


def test_other_shapes():
    hands = TABLES[:, 0]
    for cards in (
        pd.DataFrame(hands),
        pd.DataFrame(hands, dtype="Int64"),
        pd.Series(hands.tolist()),
        iter(hands),
    ):
        assert score_many(cards).tolist() == list(map(score, hands))
    for one in hands[0], TEXT[0][0], " ".join(TEXT[0][0]):
        assert score_many(one).shape == () and score_many(one) == score(hands[0])
    assert [score_many(empty).shape for empty in ([], np.empty((0, 3), int), np.empty((2, 0, 3), "u1"))] == [
        (0,),
        (0,),
        (2, 0),
    ]
    assert (
        showdown_many(deal_many(0)).shape == (0, 4)
        and showdown_many([]).size == equity_many([])["win"].size == 0
    )


@pytest.mark.parametrize("dtype", ["u1", "i2", "i8"])
def test_a_long_array_keeps_its_rows_in_step(dtype):
    tables = deal_many(400_000, 3, seed=2).astype(dtype)
    assert np.array_equal(showdown_many(tables)[-50:], showdown_many(tables[-50:].tolist()))
    tables[[399_998, 399_999], 2, 1] = 77
    with pytest.raises(ValueError, match=r"row \(399998, 2\): 77 is no card"):
        score_many(tables)
    with pytest.raises(ValueError, match="row 399998: 77 is no card"):
        showdown_many(tables)


@pytest.mark.parametrize("function", [score_many, category_many, equity_many])
@pytest.mark.parametrize(
    ("cards", "error", "message"),
    [
        (np.array([[0, 1, 2], [0, 1, 259]]), ValueError, "row 1: 259 is no card"),
        (np.array([[0, 1, 67]], "u1"), ValueError, "row 0: 67 is no card"),
        (np.array([[0, 1, -1]], "i1"), ValueError, "row 0: -1 is no card"),
        (np.array([[0, 1, 2**64 - 1]], "u8"), ValueError, "18446744073709551615 is no card"),
        (np.array([[0, 1, 52]]), ValueError, "row 0: 小王 is not in the deck"),
        ([[0, 1, 2], [5, 5, 6]], ValueError, "row 1: ♦3 appears twice"),
        ([[0, 1, 2], [0, 1]], ValueError, "row 1: three cards are needed"),
        ([[[0, 1, 2]], []], ValueError, "row 1: its length is 0"),
        (["As Kd Qh", None], TypeError, "row 1: .*None"),
        (np.zeros((3, 4), int), ValueError, r"shape is \(3, 4\)"),
        (np.array([[0.0, 1, 2]]), TypeError, "row 0: .*float"),
        (np.array([[False, True, True]]), TypeError, "row 0: .*bool"),
        (np.ma.array([[0, 1, 2]], mask=[[0, 0, 1]]), TypeError, "row 0: .*masked"),
        (pd.DataFrame([[0, 1, 2], [0, 1, None]], dtype="Int64"), TypeError, "row 1: .*NA"),
        (pd.DataFrame([[0, 1, 2], [0, 1, None]]), TypeError, "missing value"),
    ],
)
def test_bad_batches_name_the_row(function, cards, error, message):
    with pytest.raises(error, match=message):
        function(cards)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: score([0, 1, 259]), ValueError, "259 is no card"),
        (lambda: score("kings queens jacks"), ValueError, "'kings' is no card"),
        (lambda: score([0, 1, True]), TypeError, "not True"),
        (lambda: score(b"\0\1\2"), TypeError, "bytes"),
        (lambda: score("As Ks 8s", rules=Rules(lowest_rank=9)), ValueError, "♠8 is not in the deck"),
        (lambda: score("As Ks 大王", rules=Rules(jokers=1)), ValueError, "one joker"),
        (lambda: score("As Ks Qs", rules="holdem"), ValueError, "'holdem': choose from"),
        (lambda: score("As Ks Qs", rules=cardtable.game24.STANDARD), TypeError, "zhajinhua.Rules"),
        (lambda: compare("As Ks Qs", "As 2d 3d"), ValueError, "♠A appears twice"),
        (lambda: showdown({"Ann": "As Ks Qs", "Bo": "2d 3d"}), ValueError, r"hands\['Bo'\]: three cards"),
        (lambda: deal_many(1, dead=cardtable.deal([0, 1])), TypeError, "dead must be .*dict"),
        (lambda: showdown([]), ValueError, "at least one hand"),
        (lambda: showdown_many([["As Ks Qs", "As 2d 3d"]]), ValueError, "row 0: ♠A appears twice"),
        (lambda: showdown_many(TABLES[0]), ValueError, r"\(rounds, players, 3\), not \(3, 3\)"),
        (lambda: showdown_many(np.zeros((1, 30, 3), int)), ValueError, "too many players"),
        (lambda: cardtable.game24.solve(Hand("As Ks Qs")), TypeError, "Card"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()
